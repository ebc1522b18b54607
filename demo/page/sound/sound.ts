import { Cue } from '../../game/effects.js';
import type { Game } from '../../game/game.js';
import { readText, writeText } from '../storage.js';
import { Music } from './music.js';
import { Voice } from './voice.js';

const MUTED_KEY = 'framemem-demo-muted';

type Effect = readonly [
  Cue,
  wave: OscillatorType | 'noise',
  loudness: number,
  fromHz: number,
  toHz: number,
  seconds: number,
];

const EFFECTS: readonly Effect[] = [
  [Cue.Shot, 'square', 0.03, 900, 220, 0.12],
  [Cue.Hit, 'noise', 0.07, 5000, 1200, 0.08],
  [Cue.Kill, 'noise', 0.6, 2600, 120, 0.7],
  [Cue.Blast, 'noise', 1.2, 1400, 30, 2.4],
  [Cue.Gem, 'sine', 0.14, 1320, 2640, 0.25],
  [Cue.Upgrade, 'triangle', 0.4, 440, 3520, 1],
  [Cue.Graze, 'sine', 0.06, 3200, 2400, 0.08],
  [Cue.Alarm, 'sawtooth', 0.3, 220, 520, 1.6],
  [Cue.RewindStart, 'sawtooth', 0.45, 1400, 30, 1.1],
  [Cue.RewindEnd, 'triangle', 0.6, 90, 2800, 0.4],
];

/** Effects and music, all synthesised. The audio device is opened on first use, and sleeps while nothing may sound. */
export class Sound {
  private context: AudioContext | undefined = undefined;
  private voices: Voice[] = [];
  private music: Music | undefined = undefined;
  private muted = readText(MUTED_KEY) === 'true';
  private awake = false;

  constructor(private readonly muteButton: HTMLElement) {
    muteButton.ariaPressed = String(this.muted);
    muteButton.addEventListener('click', () => this.toggleMute());
    const resume = (): void => {
      if (this.awake && this.context?.state !== 'running') this.context?.resume();
    };
    // Safari starts audio only from within a gesture, and a game begun by gamepad has had none.
    for (const gesture of ['pointerup', 'keydown']) addEventListener(gesture, resume, { capture: true });
  }

  toggleMute(): void {
    this.muted = !this.muted;
    this.muteButton.ariaPressed = String(this.muted);
    writeText(MUTED_KEY, String(this.muted));
  }

  update(audible: boolean, { effects, state, direction }: Game): void {
    if (this.awake !== (audible && !this.muted)) this.setAwake(!this.awake);
    if (!this.awake || !this.context) return;
    const now = this.context.currentTime;
    this.music?.update(now, state, direction);
    for (let index = 0; index < EFFECTS.length; index++) {
      const effect = EFFECTS[index];
      if (effects.cues & effect[0]) this.voices[index].play(now, effect[3], effect[4], effect[5]);
    }
  }

  private setAwake(awake: boolean): void {
    this.awake = awake;
    this.context ??= this.open();
    if (awake) this.context.resume();
    else this.context.suspend();
  }

  private open(): AudioContext {
    const context = new AudioContext();
    const output = new DynamicsCompressorNode(context);
    output.connect(new GainNode(context, { gain: 0.5 })).connect(context.destination);
    this.voices = EFFECTS.map(([, wave, loudness]) => new Voice(output, wave, loudness));
    this.music = new Music(output);
    return context;
  }
}
