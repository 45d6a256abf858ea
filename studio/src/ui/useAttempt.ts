import { useState } from "preact/hooks";

export interface Attempt {
  error: unknown;
  busy: boolean;
  forgetError: () => void;
  run: (work: () => Promise<unknown>) => Promise<void>;
  /** The same, as a form's `onSubmit`. */
  submitting: (work: () => Promise<unknown>) => (event: Event) => void;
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
  const submitting: Attempt["submitting"] = (work) => (event) => {
    event.preventDefault();
    run(work);
  };
  return { error, busy, run, submitting, forgetError: () => setError(null) };
}
