// The planner's one run. It outlasts a switch between the domain and the problem.
import { computed, signal } from "@preact/signals";
import { connection } from "../../connection";
import type { OpenFile } from "..";
import type { Progress } from "./protocol";

export interface Task {
  domain: OpenFile;
  problem: OpenFile;
}

export interface Choice {
  search: string;
  heuristic?: string;
  weight?: number;
}

export interface Run extends Task {
  /** The two texts as they were when it began. */
  texts: readonly [string, string];
  progress: Progress | null;
  error: unknown;
}

export const showsPlan = signal(false);
export const choice = signal<Choice>({ search: "fast" });
export const run = signal<Run | null>(null);

const isUnderWay = ({ outcome }: Progress): boolean =>
  outcome === "grounding" || outcome === "searching";

export const isRunning = computed(() => {
  const now = run.value;
  return now !== null && !now.error && (!now.progress || isUnderWay(now.progress));
});

export const isOutdated = ({ domain, problem, texts }: Run): boolean =>
  domain.text.value !== texts[0] || problem.text.value !== texts[1];

let wantsStop = false;

export function stopPlanning(): void {
  wantsStop = true;
}

/** The server works only while it is asked to, so a closed page leaves nothing running. */
export async function findPlan({ domain, problem }: Task): Promise<void> {
  const texts = [domain.text.peek(), problem.text.peek()] as const;
  const show = (progress: Progress | null, error: unknown = null): void => {
    if (run.peek()?.texts === texts) run.value = { domain, problem, texts, progress, error };
  };
  wantsStop = false;
  showsPlan.value = true;
  run.value = { domain, problem, texts, progress: null, error: null };
  try {
    const request = { domain: domain.path, vocabulary: "", ...choice.peek() };
    let progress = await problem.ask<Progress>("plan_start", request);
    while (isUnderWay(progress) && run.peek()?.texts === texts) {
      show(progress);
      progress = await connection.call("plan_on", { run: progress.run, stop: wantsStop });
    }
    show(progress);
  } catch (error) {
    show(null, error);
  }
}
