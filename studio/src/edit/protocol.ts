// The shapes of "Editing" in docs/studio-protocol.md, and of docs/visual-edits.md.
import type { Diagnostic } from "../connection";

/** In bytes of UTF-8. */
export interface Span {
  begin: number;
  end: number;
}

export interface Field {
  name: string;
  type: string;
  help: string;
  value: string;
  choices: string[];
  span: Span;
}

export interface Part {
  id: string;
  kind: string;
  label: string;
  node: string | null;
  parent: string | null;
  targets: string[];
  definition: string | null;
  span: Span;
  fields: Field[];
  into: string[];
  beside: string[];
  instead: string[];
  arrows: string[];
  is_target: boolean;
  is_movable: boolean;
  is_removable: boolean;
  is_implied: boolean;
}

export interface PartKind {
  name: string;
  help: string;
  is_arrow: boolean;
  fields: Field[];
}

export interface PaletteEntry {
  group: string;
  kind: string;
  name: string;
  part: string | null;
}

export interface Outline {
  language: string;
  dialect: string;
  read_only: string | null;
  loads: boolean;
  parts: Part[];
  kinds: PartKind[];
  palette: PaletteEntry[];
  starts: string[];
  repairs: string[];
}

export type Settings = Record<string, string>;

export interface Edit {
  operation: "start" | "add" | "set" | "move" | "delete" | "connect" | "reconnect" | "repair";
  part?: string;
  kind?: string;
  place?: "into" | "before" | "after" | "instead";
  anchor?: string;
  from?: string;
  to?: string;
  settings?: Settings;
  must_load?: boolean;
}

export interface Splice extends Span {
  text: string;
}

/** Either the splices to make, or the whole new text. */
export interface Change {
  splices?: Splice[];
  text?: string;
  part?: string | null;
}

export interface Finding extends Diagnostic {
  span?: Span;
}

export interface Study {
  outline: Outline | null;
  diagnostics: Finding[];
}

export interface Parameter {
  name: string;
  description: string;
  type: string;
  choices?: string[];
  optional: boolean;
  default: string | number | boolean | null;
}

export interface Word {
  kind: "sense" | "action" | "function";
  name: string;
  description: string;
  type?: string;
  variadic: boolean;
  parameters: Parameter[];
}

export interface Percept {
  name: string;
  arguments: string[];
  description: string;
}

export interface Vocabulary {
  words: Word[];
  percepts: Percept[];
}

export interface DiskText {
  text: string;
  /** Null for a file that is not there. */
  version: string | null;
}

/** What a name stands for. Only what a file of the folder defines has a place. */
export interface Meaning {
  name: string;
  kind: string;
  detail: string;
  help: string;
  path?: string;
  line?: number;
  column?: number;
}
