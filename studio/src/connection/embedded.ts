import { CallError, Connection } from "./connection";
import { readJsonPart, readPart, type Series, unpack } from "./parts";
import { type Move, Playhead } from "./playhead";
import type { Frame, PlayState, Subject } from "./protocol";

interface Index {
  steps_in_part: number;
  methods: Record<string, "once" | "agent" | "step" | "agent_step">;
}

interface Params extends Move {
  agent?: number;
}

const KEPT_SERIES = 12;

/** Answers from the parts of an exported page. */
export class EmbeddedConnection extends Connection {
  readonly served = false;
  private readonly series = new Map<string, Promise<string[]>>();
  private readonly opened = this.open();
  private announcing = false;

  constructor() {
    super();
    this.opened.catch((error) => this.reportDamage(error));
  }

  async call<Result>(method: string, params: Params = {}): Promise<Result> {
    const { index, playhead } = await this.opened;
    if (playhead.obey(method, params)) return playhead.state as Result;
    const scope = index.methods[method];
    if (!scope) throw new CallError("not-exported", "This needs the studio: run 'wits studio'.");
    const name = scope.startsWith("agent") ? `${method}/${params.agent}` : method;
    if (!scope.endsWith("step")) return readJsonPart(name);
    const step = params.step ?? playhead.state.step;
    const steps = await this.readSeries(`${name}/${Math.floor(step / index.steps_in_part)}`);
    return JSON.parse(steps[step % index.steps_in_part] ?? "null");
  }

  file(name: string): Promise<Blob> {
    return readPart(`file/${name}`);
  }

  private async open(): Promise<{ index: Index; playhead: Playhead }> {
    const index = await readJsonPart<Index>("index");
    const state = await readJsonPart<PlayState>("state");
    const { rate } = await readJsonPart<Subject>("subject");
    const playhead = new Playhead(state, rate, () => this.announceState(playhead));
    this.link.value = "open";
    this.announceState(playhead);
    return { index, playhead };
  }

  // Unpacking takes a while, so states that come and go meanwhile are skipped.
  private async announceState(playhead: Playhead): Promise<void> {
    if (this.announcing) return;
    this.announcing = true;
    try {
      for (let state: PlayState | undefined; state !== playhead.state; ) {
        state = playhead.state;
        const frame = await this.call<Frame>("frame", { step: state.step });
        this.announce("state", { ...state, seconds: frame.seconds, frame });
      }
    } catch (error) {
      this.reportDamage(error as Error);
    } finally {
      this.announcing = false;
    }
  }

  private reportDamage({ message }: Error): void {
    this.announce("log", { diagnostics: [{ severity: "error", code: "damaged", message }] });
  }

  private readSeries(name: string): Promise<string[]> {
    const steps = this.series.get(name) ?? readJsonPart<Series>(name).then(unpack);
    // A map keeps the order of insertion, so its first entry is the one unused for longest.
    this.series.delete(name);
    this.series.set(name, steps);
    for (const old of [...this.series.keys()].slice(0, -KEPT_SERIES)) this.series.delete(old);
    return steps;
  }
}
