// The breakpoints, which the other side keeps, and what happens here when one is hit.
import { computed, effect, signal, untracked } from "@preact/signals";
import { connection, type Diagnostic } from "../connection";
import type { Brain } from "../graph";
import { notify, reportError } from "../state/notices";
import { can, playState, selectedAgent, serial } from "../state/session";
import { brains, type NumberedBrain } from "./brains";
import { choose, goTo, selected } from "./focus";
import type { Breakpoint, Hit } from "./protocol";

export const breakpoints = signal<readonly Breakpoint[]>([]);

export const canBreak = computed(() => can("set_breakpoint"));

/** The one that playing has stopped at. */
export const hit = computed(() => {
  const stopped = playState.value?.stopped;
  return stopped?.reason === "breakpoint" ? (stopped as Hit) : null;
});

/** Rejects with the error. */
export async function order(method: string, params: object): Promise<void> {
  breakpoints.value = await connection.call<Breakpoint[]>(method, params);
}

export function removeBreakpoint({ id }: Breakpoint): Promise<void> {
  return order("remove_breakpoint", { id }).catch(reportError);
}

/** The brain's nodes that have a breakpoint. */
export function breakpointsIn(brain: Brain): Map<number, Breakpoint> {
  const found = breakpoints.value.map((breakpoint): [number, Breakpoint] => [
    brain.nodes.findIndex(
      ({ id, file }) => id === breakpoint.node && brain.files[file]?.path === breakpoint.path,
    ),
    breakpoint,
  ]);
  return new Map(found.filter(([node]) => node >= 0));
}

export function toggleAtNode(brain: NumberedBrain, node: number): void {
  const existing = breakpointsIn(brain).get(node);
  if (existing) removeBreakpoint(existing);
  else order("set_breakpoint", { brain: brain.number, node }).catch(reportError);
}

export function toggleAtLine(brain: NumberedBrain, file: number, line: number): void {
  const existing = [...breakpointsIn(brain)].filter(([index]) => {
    const node = brain.nodes[index];
    return node?.file === file && node.line === line;
  });
  for (const [, breakpoint] of existing) removeBreakpoint(breakpoint);
  if (existing.length > 0) return;
  order("set_breakpoint", { brain: brain.number, file, line }).catch(reportError);
}

connection.on<{ diagnostics: Diagnostic[] }>("log", ({ diagnostics }) => {
  for (const { code, message } of diagnostics) if (code === "breakpoint-moved") notify(message);
});

connection.on<Breakpoint[]>("breakpoints", (all) => {
  breakpoints.value = all;
});

// Their lines change with the brains.
const brainsVersion = computed(() => `${serial.value} ${brains.value.size}`);
effect(() => {
  const isWanted = brainsVersion.value && canBreak.value && connection.link.value === "open";
  if (isWanted) order("breakpoints", {}).catch(reportError);
});

// A hit shows its agent and its node. The node is let go again unless the user has chosen another.
const hitName = computed(() => hit.value && `${playState.value?.step} ${hit.value.agent}`);
effect(() => {
  const stop = hitName.value && hit.peek();
  if (!stop) return;
  let shown = selected.peek();
  untracked(async () => {
    selectedAgent.value = stop.agent;
    await goTo(stop);
    shown = selected.peek();
    choose(shown);
  });
  return () => {
    if (selected.peek() === shown) choose(null);
  };
});
