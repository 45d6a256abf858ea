import type { PlayState } from "./protocol";

export interface Move {
  step?: number;
  count?: number;
  speed?: number;
}

/** Does for an exported page what the server's playing methods do. */
export class Playhead {
  private timer = 0;

  constructor(
    public state: PlayState,
    private readonly rate: number,
    private readonly onChange: () => void,
  ) {}

  /** Returns false for any other method. */
  obey(method: string, { step = 0, count = 1, speed = 1 }: Move): boolean {
    const now = this.state;
    switch (method) {
      case "state":
        return true;
      case "play":
        return this.change({ playing: true }, now.step < now.last_step ? now.step : now.first_step);
      case "pause":
        return this.change({ playing: false }, now.step);
      case "step":
        return this.change({ playing: false }, now.step + count);
      case "seek":
        return this.change({}, step);
      case "speed":
        return this.change({ speed }, now.step);
      default:
        return false;
    }
  }

  private change(changes: Partial<PlayState>, step: number): true {
    this.state = { ...this.state, ...changes };
    this.moveTo(step);
    clearInterval(this.timer);
    if (this.state.playing) this.run();
    return true;
  }

  private run(): void {
    const began = performance.now();
    const { step: from, speed } = this.state;
    this.timer = setInterval(() => {
      const step = from + Math.floor(((performance.now() - began) / 1000) * this.rate * speed);
      if (step !== this.state.step) this.moveTo(step);
      if (!this.state.playing) clearInterval(this.timer);
    }, 1000 / 60);
  }

  private moveTo(wanted: number): void {
    const { first_step, last_step, playing } = this.state;
    const step = Math.max(first_step, Math.min(last_step, Math.round(wanted)));
    const ends = playing && step === last_step;
    const stopped = ends ? ({ reason: "end" } as const) : null;
    this.state = { ...this.state, step, playing: playing && !ends, stopped };
    this.onChange();
  }
}
