// The folder's files, those that are open, and the one that is shown.

import { computed, effect, signal } from "@preact/signals";
import { connection, type Folder, type FolderFile } from "../connection";
import { reportError } from "../state/notices";
import { preference } from "../state/preference";
import { hello } from "../state/session";
import { showWorkspace } from "../state/workspace";
import { keepDrafts, storedDraft, storedPaths } from "./drafts";
import { History } from "./History";
import { OpenFile, type Place } from "./OpenFile";
import { listedPath } from "./paths";
import type { DiskText } from "./protocol";
import { chooseFirstVocabulary, refreshVocabulary, vocabularyName } from "./vocabulary";

export const folderFiles = signal<readonly FolderFile[]>([]);
export const openFiles = signal<ReadonlyMap<string, OpenFile>>(new Map());
export const shownFile = signal<OpenFile | null>(null);

const lastShown = preference("shown file", { folder: "", path: "" });
const loadings = new Map<string, Promise<OpenFile>>();
const closers = new WeakMap<OpenFile, () => void>();

const unsavedFiles = computed(() =>
  [...openFiles.value.values()].filter(({ disk }) => disk.isUnsaved.value),
);
const drafts = computed(() =>
  Object.fromEntries(unsavedFiles.value.map(({ path, text }) => [path, text.value])),
);

export async function refreshFolder(): Promise<void> {
  const { files } = await connection.call<Folder>("files");
  if (JSON.stringify(files) !== JSON.stringify(folderFiles.peek())) folderFiles.value = files;
}

async function load(path: string): Promise<OpenFile> {
  const draft = storedDraft(path);
  const disk = draft?.disk ?? (await connection.call<DiskText>("read", { path }));
  const file = new OpenFile({
    path,
    history: draft?.history ?? new History(disk.text),
    disk,
    drafts,
  });
  if (draft) await file.disk.refresh().catch(reportError);
  await chooseFirstVocabulary(file);
  await file.study();
  closers.set(file, keepDrafts(file));
  openFiles.value = new Map(openFiles.peek()).set(path, file);
  return file;
}

/** Opens a file without showing it. */
export function loadFile(path: string): Promise<OpenFile> {
  const loading = loadings.get(path) ?? load(path);
  loadings.set(path, loading);
  loading.catch(() => loadings.delete(path));
  return loading;
}

let lastOpening = 0;

/** Shows a file in the Edit workspace, unless another is asked for meanwhile. Reports a failure. */
export async function openFile(path: string, place?: Place): Promise<OpenFile | null> {
  const opening = ++lastOpening;
  const file = (await loadFile(listedPath(path)).catch(reportError)) ?? null;
  if (!file || opening !== lastOpening) return file;
  if (place) file.showPlace(place);
  shownFile.value = file;
  lastShown.value = { folder: hello.peek()?.folder ?? "", path: file.path };
  showWorkspace("edit");
  return file;
}

/** Drops it, with any unsaved work. */
export function closeFile(file: OpenFile): void {
  const others = new Map(openFiles.peek());
  others.delete(file.path);
  loadings.delete(file.path);
  openFiles.value = others;
  if (shownFile.peek() === file) shownFile.value = null;
  closers.get(file)?.();
}

/** Rejects if the file exists. */
export async function createFile(path: string, text: string): Promise<void> {
  await connection.call("write", { path, text });
  await refreshFolder();
}

/** Gives false, and shows the file, if one cannot be saved until the user decides. */
export async function saveAll(): Promise<boolean> {
  for (const file of unsavedFiles.peek()) {
    // One that was deleted comes back only if it is saved by itself.
    if (file.disk.base.peek().version === null && file !== shownFile.peek()) continue;
    if (await file.disk.save()) continue;
    await openFile(file.path);
    return false;
  }
  return true;
}

/** Opens what was unsaved, and shows what was shown, when the page was last left. */
export async function restoreFiles(): Promise<void> {
  await refreshFolder();
  await Promise.all(storedPaths().map(loadFile));
  const { folder, path } = lastShown.peek();
  const exists = loadings.has(path) || folderFiles.peek().some((file) => file.path === path);
  const file = folder === hello.peek()?.folder && exists ? await loadFile(path) : null;
  shownFile.value ??= file;
}

let vocabularyVersion: string | null | undefined;

/** Takes up what other programs have saved. */
export async function lookAtDisk(): Promise<void> {
  const files = [...openFiles.peek().values()];
  const paths = [vocabularyName.peek(), ...files.map(({ path }) => path)];
  const [words, ...versions] = await connection.call<(string | null)[]>("versions", { paths });
  const changed = files.filter(
    ({ disk }, index) => versions[index] !== (disk.conflict.peek() ?? disk.base.peek()).version,
  );
  await Promise.all(changed.map(({ disk }) => disk.refresh()));
  const wasExportedAgain = words !== vocabularyVersion;
  vocabularyVersion = words;
  if (wasExportedAgain && words) await refreshVocabulary();
  if (wasExportedAgain || changed.length > 0) await shownFile.peek()?.study();
}

effect(() => {
  vocabularyName.value = shownFile.value?.vocabularyName.value ?? "";
});
