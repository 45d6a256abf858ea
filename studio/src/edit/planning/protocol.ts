// The shapes of "Planning" in docs/studio-protocol.md.

export interface Searches {
  searches: { name: string; takes_heuristic: boolean; takes_weight: boolean }[];
  heuristics: string[];
}

export interface Partners {
  partners: string[];
  built_in: string | null;
}

export interface Example {
  name: string;
  title: string;
  description: string;
  domain: string;
  problem: string;
}

export interface Step {
  action: string;
  arguments: string[];
}

export interface Progress {
  run: number;
  outcome: "grounding" | "searching" | "plan" | "no-plan" | "limit";
  plan: Step[] | null;
  cost: number | null;
  optimal: boolean;
  limit: "memory" | "stopped" | null;
  why: { lines: string[] } | null;
  states: number;
  seconds: number;
}

export interface Piece {
  look: "floor" | "goal" | "box" | "keeper" | "block" | "hand";
  object: string | null;
  x: number;
  /** From the bottom. Null for the hand and what it holds. */
  y: number | null;
}

export interface Scene {
  puzzle: "blocks" | "sokoban";
  width: number;
  height: number;
  pieces: Piece[];
}

export interface PlanState {
  step: number;
  added: string[];
  deleted: string[];
  kept: string[];
  scene: Scene | null;
}

export interface Graph {
  facts: { label: string; layer: number | null; is_goal: boolean }[];
  actions: { label: string; layer: number; needs: number[]; adds: number[]; deletes: number[] }[];
}
