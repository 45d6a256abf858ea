// Every key that works anywhere on the page is registered here, so the list of keys is complete.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface Shortcut {
  /** As KeyboardEvent.key, with letters in lower case; "Space"; "Ctrl+" or "Shift+" before it. */
  keys: readonly string[];
  does: string;
  /** Left out for a key that a focused widget handles itself, which is then only listed. */
  run?: (key: string) => void;
}

export interface ShortcutGroup {
  title: string;
  shortcuts: () => readonly Shortcut[];
}

export const shortcutGroups = signal<readonly ShortcutGroup[]>([]);

/** Holds the keys for as long as the component is shown. */
export function useShortcuts(title: string, shortcuts: readonly Shortcut[]): void {
  const latest = useRef(shortcuts);
  latest.current = shortcuts;
  useLayoutEffect(() => {
    const group = { title, shortcuts: () => latest.current };
    shortcutGroups.value = [...shortcutGroups.peek(), group];
    return () => {
      shortcutGroups.value = shortcutGroups.peek().filter((other) => other !== group);
    };
  }, [title]);
}

function keyName(event: KeyboardEvent): string {
  const key = event.key === " " ? "Space" : event.key;
  // Shift is part of typing a sign such as "?", and differs between keyboards.
  const isSign = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  const control = event.ctrlKey || event.metaKey ? "Ctrl+" : "";
  const shift = event.shiftKey && !isSign ? "Shift+" : "";
  return control + shift + (key.length === 1 ? key.toLowerCase() : key);
}

// A control keeps the focus after a click, but Space should then play, and not press it again.
let clicked: Element | null = null;
addEventListener("pointerup", () => {
  clicked = document.activeElement;
});
addEventListener("focusout", () => {
  clicked = null;
});

/** Whether the focused element has its own use for this key. */
export function isTaken(event: KeyboardEvent): boolean {
  const target = event.target;
  if (event.defaultPrevented || event.altKey || !(target instanceof Element)) return true;
  if (target.closest("dialog")) return true;
  if (event.ctrlKey || event.metaKey || /^F\d/.test(event.key)) return false;
  if (target === clicked && target.matches("button, select, [type=checkbox]")) return false;
  const activates = event.key === " " || event.key === "Enter";
  if (target.closest("button, summary, a, [type=checkbox], [type=radio]")) return activates;
  return target.closest("input, select, textarea, [contenteditable=true]") !== null;
}

addEventListener("keydown", (event) => {
  if (isTaken(event)) return;
  const key = keyName(event);
  const shortcut = shortcutGroups
    .peek()
    .flatMap((group) => group.shortcuts())
    .findLast(({ keys, run }) => run && keys.includes(key));
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run?.(key);
});
