import { type Signal, signal } from "@preact/signals";

/** A signal that outlasts a reload, where the browser allows storage. */
export function preference<Value>(name: string, initial: Value): Signal<Value> {
  const key = `wits ${name}`;
  const setting = signal(initial);
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(key) ?? "null");
    if (stored !== null && typeof stored === typeof initial) setting.value = stored as Value;
  } catch {
    // A sandboxed frame has no storage.
  }
  const loaded = setting.peek();
  let changed = false;
  setting.subscribe((value) => {
    changed ||= value !== loaded;
    try {
      if (changed) localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // The setting then lasts as long as the page.
    }
  });
  return setting;
}
