const SILENT = 0.0001;
const SWELL_START = 0.04;

/** One sound at a time, from nodes that are made once. A node for each sound would be garbage. */
export class Voice {
  private readonly volume: AudioParam;
  private readonly pitch: AudioParam;

  /** `noise` is hiss through a low-pass filter, whose cut-off stands in for the pitch. */
  constructor(
    output: AudioNode,
    wave: OscillatorType | 'noise',
    private readonly loudness: number,
  ) {
    const { context } = output;
    const gain = new GainNode(context, { gain: 0 });
    gain.connect(output);
    this.volume = gain.gain;
    if (wave === 'noise') {
      const buffer = new AudioBuffer({ length: context.sampleRate, sampleRate: context.sampleRate });
      buffer.copyToChannel(
        Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
        0,
      );
      const source = new AudioBufferSourceNode(context, { buffer, loop: true });
      const filter = new BiquadFilterNode(context);
      source.connect(filter).connect(gain);
      source.start();
      this.pitch = filter.frequency;
    } else {
      const source = new OscillatorNode(context, { type: wave });
      source.connect(gain);
      source.start();
      this.pitch = source.frequency;
    }
  }

  /** Slides from one pitch to another as it fades, and cuts off what was playing. */
  play(atSeconds: number, fromHz: number, toHz: number, seconds: number): void {
    const { pitch, volume } = this;
    pitch.cancelScheduledValues(atSeconds).setValueAtTime(fromHz, atSeconds);
    pitch.exponentialRampToValueAtTime(toHz, atSeconds + seconds);
    volume.cancelScheduledValues(atSeconds).setValueAtTime(this.loudness, atSeconds);
    volume.exponentialRampToValueAtTime(SILENT, atSeconds + seconds);
  }

  /** The same sound on a tape that runs backwards: it swells, and stops dead. */
  playBackwards(atSeconds: number, fromHz: number, toHz: number, seconds: number): void {
    const { pitch, volume } = this;
    const endSeconds = atSeconds + seconds;
    pitch.cancelScheduledValues(atSeconds).setValueAtTime(toHz, atSeconds);
    pitch.exponentialRampToValueAtTime(fromHz, endSeconds);
    volume.cancelScheduledValues(atSeconds).setValueAtTime(SWELL_START * this.loudness, atSeconds);
    volume.exponentialRampToValueAtTime(this.loudness, endSeconds).setValueAtTime(0, endSeconds);
  }
}
