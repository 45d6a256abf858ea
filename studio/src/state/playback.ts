// The moment that is shown, and the ways to move it.
import { computed } from "@preact/signals";
import { connection } from "../connection";
import { reportError } from "./notices";
import { playState } from "./session";

export const step = computed(() => playState.value?.step ?? 0);
export const playing = computed(() => playState.value?.playing ?? false);
export const frame = computed(() => playState.value?.frame ?? null);

function order(method: string, params?: object): Promise<void> {
  return connection.call(method, params).then(() => {}, reportError);
}

export const play = (): Promise<void> => order("play");
export const pause = (): Promise<void> => order("pause");
export const stepBy = (count: number): Promise<void> => order("step", { count });
export const setSpeed = (speed: number): Promise<void> => order("speed", { speed });

let wantedStep: number | null = null;
let seeking = false;

/** Of the seeks that are asked for while one is under way, only the last is made. */
export async function seek(to: number): Promise<void> {
  wantedStep = Math.max(0, Math.round(to));
  if (seeking) return;
  seeking = true;
  while (wantedStep !== null) {
    const params = { step: wantedStep };
    wantedStep = null;
    await order("seek", params);
  }
  seeking = false;
}
