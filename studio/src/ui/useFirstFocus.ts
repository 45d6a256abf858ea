import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** For a form in a dialog, which would otherwise open with the focus on its Close button. */
export function useFirstFocus<Form extends HTMLElement>(
  selector = "input, select, textarea",
): RefObject<Form | null> {
  const form = useRef<Form>(null);
  useEffect(() => {
    if (form.current?.contains(document.activeElement)) return;
    const first = form.current?.querySelector<HTMLElement>(selector);
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  }, [selector]);
  return form;
}
