// The debugger's part of docs/studio-protocol.md.

/** Brains are numbered from 1, and a node by its index in one. */
export interface Placed {
  brain?: number;
  node?: number;
}

export interface LitBrain {
  brain: number;
  focus: number | null;
  active: number[];
  fired: number[];
  tests: [node: number, held: boolean, value: string, old: boolean][];
}

export interface Thoughts {
  /** Steps since the agent's last turn, or null before its first. */
  waited: number | null;
  /** Its own brain comes first. */
  brains: LitBrain[];
}

export interface Line extends Placed {
  text: string;
}

export interface Named {
  name: string;
  value: string;
  /** It was read in an earlier turn, and may have changed since. */
  old?: boolean;
}

export interface Mind {
  step: number;
  senses: Named[];
  variables: Named[];
  facts: { text: string; source: "own" | "percept" | "told" | "shared" }[];
  intentions: { text: string; frames: Line[] }[];
  actions: Line[];
  goals: Line[];
  plan: Line[];
  timers: (Line & { due: number })[];
  mail: { text: string; verb: string | null; sender: string | null; seconds: number }[];
}

export interface Why {
  step: number;
  reasons: (Line & { level: number })[];
}

export interface Breakpoint {
  id: number;
  path: string;
  /** The node's id. */
  node: string;
  label: string;
  /** Null while no brain has the node. */
  line: number | null;
  condition: string;
  enabled: boolean;
  hits: number;
}

export interface Hit extends Placed {
  reason: "breakpoint";
  breakpoint: number;
  agent: number;
}
