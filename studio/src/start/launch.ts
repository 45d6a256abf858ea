import { useState } from "preact/hooks";
import { connection, type Setup } from "../connection";
import { play } from "../state/playback";

export interface Attempt {
  error: unknown;
  busy: boolean;
  forgetError: () => void;
  run: (work: () => Promise<unknown>) => Promise<void>;
}

/** Runs a form's request. If it fails the form stays as it is, with the error to show. */
export function useAttempt(onDone?: () => void): Attempt {
  const [error, setError] = useState<unknown>(null);
  const [busy, setBusy] = useState(false);
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (busy) return;
    setBusy(true);
    setError(null);
    await work().then(onDone, setError);
    setBusy(false);
  };
  return { error, busy, run, forgetError: () => setError(null) };
}

export async function startMatch(setup: Setup): Promise<void> {
  await connection.call("start", setup);
  await play();
}
