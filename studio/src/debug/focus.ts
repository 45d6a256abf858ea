// What the user is looking at. It goes by paths and ids, so that it outlasts a reload.
import { batch, signal } from "@preact/signals";
import { brains, type NumberedBrain, wantBrain } from "./brains";
import type { Placed } from "./protocol";

export type PanelName =
  "why" | "senses" | "facts" | "intentions" | "plan" | "timers" | "mail" | "breakpoints";

export interface Pick {
  path: string;
  id: string;
}

export const panel = signal<PanelName>("why");

/** The nested brain that is shown, or null for the agent's own. */
export const openPath = signal<string | null>(null);

export const selected = signal<Pick | null>(null);

/** What the Why panel explains. Following one of its reasons moves only the selection. */
export const questioned = signal<Pick | null>(null);

/** The node of the line that the pointer is on, in a panel. */
export const pointed = signal<Placed | null>(null);

export function pickOf(brain: NumberedBrain | undefined, node: number | null): Pick | null {
  const id = brain?.nodes[node ?? -1]?.id;
  return brain && id !== undefined ? { path: brain.path, id } : null;
}

export function indexIn(brain: NumberedBrain, pick: Pick | null): number | null {
  const index = pick?.path === brain.path ? brain.nodes.findIndex(({ id }) => id === pick.id) : -1;
  return index < 0 ? null : index;
}

export function choose(pick: Pick | null): void {
  batch(() => {
    selected.value = pick;
    questioned.value = pick;
  });
}

export function descend(path: string | null): void {
  batch(() => {
    openPath.value = path;
    choose(null);
  });
}

/** Selects a node, in whichever of the agent's brains it is. */
export async function goTo({ brain, node }: Placed): Promise<void> {
  if (brain === undefined) return;
  await wantBrain(brain);
  const pick = pickOf(brains.peek().get(brain), node ?? null);
  batch(() => {
    openPath.value = pick?.path ?? openPath.peek();
    selected.value = pick;
  });
}
