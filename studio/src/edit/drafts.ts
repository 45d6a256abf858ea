// Keeps unsaved work, with its undo history, in the browser's storage.
import { effect } from "@preact/signals";
import { hello } from "../state/session";
import { History } from "./History";
import type { OpenFile } from "./OpenFile";
import type { DiskText } from "./protocol";

const STORE_DELAY_MILLISECONDS = 300;

export interface Draft {
  history: History;
  disk: DiskText;
}

// Studios on other folders may have had this address.
const prefix = (): string => `wits draft ${hello.peek()?.folder}/`;
const waiting = new Set<OpenFile>();
const unstored = new Set<OpenFile>();

function store(file: OpenFile): void {
  waiting.delete(file);
  unstored.delete(file);
  const isUnsaved = file.disk.isUnsaved.peek();
  try {
    const draft = { history: file.history, disk: file.disk.base.peek() };
    if (isUnsaved) localStorage.setItem(prefix() + file.path, JSON.stringify(draft));
    else localStorage.removeItem(prefix() + file.path);
  } catch {
    if (isUnsaved) unstored.add(file);
  }
}

/** Returns the way to stop, which also forgets the draft. */
export function keepDrafts(file: OpenFile): () => void {
  // Another tab may have a draft of a file that this one only looks at.
  let hasChanged = false;
  const stop = effect(() => {
    const { text, disk } = file;
    hasChanged = text.value !== disk.base.value.text || disk.isUnsaved.value || hasChanged;
    if (!hasChanged) return;
    waiting.add(file);
    const timer = setTimeout(() => store(file), STORE_DELAY_MILLISECONDS);
    return () => clearTimeout(timer);
  });
  return () => {
    stop();
    waiting.delete(file);
    if (!unstored.delete(file)) localStorage.removeItem(prefix() + file.path);
  };
}

export function storedDraft(path: string): Draft | null {
  try {
    const stored = JSON.parse(localStorage.getItem(prefix() + path) ?? "null");
    return stored && { history: new History("", stored.history), disk: stored.disk };
  } catch {
    return null;
  }
}

export function storedPaths(): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
    return keys.map((key) => key.slice(prefix().length));
  } catch {
    return [];
  }
}

// Where the storage is full or forbidden, the browser asks before the page is left.
addEventListener("beforeunload", (event) => {
  [...waiting].forEach(store);
  if (unstored.size > 0) event.preventDefault();
});
