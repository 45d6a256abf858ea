// A brain as the C side describes it. Nodes and boxes refer to each other by index.

export interface BrainFile {
  path: string;
  text: string;
}

export interface BrainNode {
  /** Its path of names, which outlasts an edit. */
  id: string;
  kind: string;
  label: string;
  parent: number | null;
  file: number;
  /** In bytes of UTF-8. */
  span: [number, number];
  line: number;
  drawn: "nothing" | "box" | "row" | "arrow" | "effect" | "merged";
  /** Its own box, or the one that it lies in or leaves. */
  box: number | null;
  /** The node that is drawn for it, which is mostly itself. */
  shown_by: number | null;
  /** How many rows a row lies within. */
  depth: number;
  role: "test" | "action" | "call" | "fact" | "rule" | "other";
  /** The brain that it calls as an action. */
  calls: number | null;
}

export type Shape =
  "card" | "file" | "state" | "region" | "start" | "final" | "history" | "choice" | "bar";

export interface Box {
  shape: Shape;
  title: string;
  kind: string;
  /** Null if it only gathers nodes. */
  node: number | null;
  frame: number | null;
}

export interface Link {
  from: number;
  to: number;
  kind: string;
}

export interface Brain {
  engine: string;
  is_machine: boolean;
  files: BrainFile[];
  nodes: BrainNode[];
  boxes: Box[];
  links: Link[];
}

/** What is shown on a node besides its label. */
export interface Mark {
  /** `fired` is what the last turn went through, and `active` where the agent still is. */
  lit?: "active" | "fired";
  test?: { held: boolean; value: string; old: boolean };
  breakpoint?: "enabled" | "disabled";
  /** Points it out, as a reason or an error does. */
  flagged?: boolean;
}

export type Marks = ReadonlyMap<number, Mark>;

export function fileName(path: string): string {
  return path.replace(/^.*[/\\]/, "");
}
