import type { Input } from '../../game/input.js';

/** What a device can ask for, besides flying the ship. */
export interface Commands {
  confirm(): void;
  back(): void;
  togglePause(): void;
  switchMode(): void;
  toggleMute(): void;
}

export interface Device {
  /** Adds to this tick's input. A press that came and went between two ticks counts for one. */
  apply(input: Input): void;
  /** Forgets input that no tick has seen, such as a press or a drag while a menu shows. */
  flush(): void;
}
