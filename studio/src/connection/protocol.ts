// The shapes of docs/studio-protocol.md. Any text in them may come from users' files.

export interface Diagnostic {
  severity: string;
  code: string;
  message: string;
  path: string | null;
  line: number | null;
  column: number | null;
  text: string | null;
}

export interface Hello {
  version: string;
  mode: "studio" | "link" | "page";
  folder: string | null;
  /** What the paths of its files start with, unless it is ".". */
  given_folder: string | null;
  methods: string[];
}

export interface Builtin {
  name: string;
  description: string;
}

export interface Game extends Builtin {
  minutes: number;
  least_teams: number;
  /** 0 for any number. */
  most_teams: number;
  steerable: boolean;
  maps: Builtin[];
  teams: Builtin[];
}

export interface FolderFile {
  path: string;
  kind: "brain" | "map" | "replay" | "trace" | "other";
  engine: string | null;
}

export interface Folder {
  files: FolderFile[];
  teams: string[];
  /** Folders that hold a JGOMAS map. */
  maps: string[];
  more: boolean;
}

export interface Example extends Builtin {
  title: string;
}

export interface Setup {
  game: string;
  teams: string[];
  map?: string;
  seed?: number | string;
  minutes?: number;
  score_limit?: number;
  free_for_all?: boolean;
}

export interface Scene {
  game: string;
  map: string;
  width: number;
  height: number;
  walls: string[];
  body_radius: number;
  body_height: number;
  field_of_view: number;
  sight_range: number;
  steerable: boolean;
}

export interface Agent {
  name: string;
  team: number | null;
  brain: string | null;
  /** A host's agents come and go. */
  first_step?: number;
  last_step?: number | null;
}

export interface Subject {
  kind: "match" | "replay" | "trace" | "host";
  title: string;
  path: string | null;
  rate: number;
  start: Setup | null;
  teams: string[];
  agents: Agent[];
  scene: Scene | null;
}

/** In cells: across, down and up. */
export type Place = readonly [number, number, number];

export interface Body {
  name: string;
  team: number;
  state: "alive" | "dead" | "out";
  place: Place;
  heading: number;
  health: number;
  armour: number;
  ammo: number;
  score: number;
  holding: string;
  effect: string;
  played: boolean;
  action: string;
  purpose: string;
  plan: string;
  goal: Place | null;
  route: Place[];
  sees: number[];
  remembers: number[];
}

export type ThingKind =
  "weapon" | "ammo" | "health" | "armour" | "power" | "projectile" | "flag" | "building" | "base";

export interface Thing {
  id: number;
  kind: ThingKind;
  name: string;
  team: number | null;
  place: Place;
  off: boolean;
  unbuilt?: true;
  /** Of a base: its width and depth, round `place`. */
  size?: [number, number];
}

export interface Beam {
  name: string;
  body: number | null;
  from: Place;
  to: Place;
  radius: number;
}

export interface Frame {
  step: number;
  seconds: number;
  scores: number[];
  bodies: Body[];
  things: Thing[];
  beams: Beam[];
}

export interface MatchEvent {
  step: number;
  kind: string;
  body: number | null;
  other: number | null;
  subject: string;
  text: string;
  marked: boolean;
}

export interface AgentResult {
  name: string;
  score: number;
  kills: number;
  deaths: number;
  shots: number;
  damage: number;
  pickups: number;
  distance: number;
  fault: string | null;
  no_plan: string | null;
}

export interface Standing {
  winner: number | null;
  ending: string | null;
  seconds: number;
  teams: { name: string; score: number; agents: AgentResult[] }[];
}

/** Why playing stopped. A breakpoint adds fields of its own. */
export interface Stop {
  reason: "end" | "error" | "breakpoint" | "difference";
  message?: string;
  agent?: number | null;
}

export interface PlayState {
  serial: number;
  step: number;
  seconds: number;
  first_step: number;
  last_step: number;
  end_step: number | null;
  growing: boolean;
  playing: boolean;
  speed: number;
  stopped: Stop | null;
  events: number;
  agents: number;
  /** It rises whenever one of a host's agents comes or goes. */
  roster: number;
  frame?: Frame | null;
}

export interface Offer {
  label: string;
  input: string;
}

export interface ConsoleAnswer {
  lines: string[];
  select?: number | null;
  show?: Record<string, boolean | "toggle">;
}

export interface ConsoleCommand {
  name: string;
  usage: string;
  help: string;
}
