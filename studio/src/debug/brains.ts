// The brains of what is being watched, fetched as they are first needed.
import { effect, signal } from "@preact/signals";
import { connection } from "../connection";
import type { Brain } from "../graph";
import { reportError } from "../state/notices";
import { serial } from "../state/session";

export interface NumberedBrain extends Brain {
  number: number;
  path: string;
}

export const brains = signal<ReadonlyMap<number, NumberedBrain>>(new Map());
let asked = new Map<number, Promise<void>>();

effect(() => {
  if (serial.value === 0 && asked.size === 0) return;
  asked = new Map();
  brains.value = new Map();
});

async function fetchBrain(number: number): Promise<void> {
  const subjectsOwn = asked;
  try {
    // An exported page gives them all at once.
    const found = await connection.call<(Brain | null)[]>("brains", { brain: number });
    if (subjectsOwn !== asked) return;
    const numbered = found.flatMap((brain, index): [number, NumberedBrain][] =>
      brain ? [[index + 1, { ...brain, number: index + 1, path: brain.files[0]?.path ?? "" }]] : [],
    );
    brains.value = new Map([...numbered, ...brains.peek()]);
    for (const { calls } of found[number - 1]?.nodes ?? []) {
      if (calls !== null) wantBrain(calls);
    }
  } catch (error) {
    subjectsOwn.delete(number);
    reportError(error);
  }
}

/** Resolves once the brain has come. It is fetched only once, and then those that it calls. */
export async function wantBrain(number: number): Promise<void> {
  if (brains.peek().has(number)) return;
  if (!asked.has(number)) asked.set(number, fetchBrain(number));
  await asked.get(number);
}

export function calleesOf(brain: Brain): NumberedBrain[] {
  const numbers = new Set(brain.nodes.map((node) => node.calls));
  return [...numbers].flatMap((number) => brains.value.get(number ?? 0) ?? []);
}

/** The shortest chain of calls from `root` to the brain of that path, or else just `root`. */
export function chainTo(root: NumberedBrain, path: string | null): NumberedBrain[] {
  const chains = new Map([[root, [root]]]);
  for (const [brain, chain] of chains) {
    if (brain.path === path) return chain;
    for (const callee of calleesOf(brain)) {
      if (!chains.has(callee)) chains.set(callee, [...chain, callee]);
    }
  }
  return [root];
}
