// The folder's files, those that are open, and the one that is shown.
import { computed, effect, signal } from "@preact/signals";
import { connection, type Folder, type FolderFile } from "../connection";
import { reportError } from "../state/notices";
import { showWorkspace } from "../state/workspace";
import { History } from "./History";
import { OpenFile } from "./OpenFile";
import type { DiskText } from "./protocol";
import { vocabularyName } from "./vocabulary";

export const folderFiles = signal<readonly FolderFile[]>([]);
export const openFiles = signal<ReadonlyMap<string, OpenFile>>(new Map());
export const shownFile = signal<OpenFile | null>(null);

const drafts = computed(() =>
  Object.fromEntries(
    [...openFiles.value.values()]
      .filter(({ disk }) => disk.isUnsaved.value)
      .map(({ path, text }) => [path, text.value]),
  ),
);

export async function refreshFolder(): Promise<void> {
  folderFiles.value = (await connection.call<Folder>("files")).files;
}

/** Opens a file without showing it. */
export async function loadFile(path: string): Promise<OpenFile> {
  const disk = await connection.call<DiskText>("read", { path });
  const known = openFiles.peek().get(path);
  if (known) return known;
  const history = new History(disk.text);
  const file = new OpenFile({ path, history, disk, vocabularyName: "deathmatch", drafts });
  openFiles.value = new Map(openFiles.peek()).set(path, file);
  await file.study();
  return file;
}

/** Shows a file in the Edit workspace, and reports why if it cannot. */
export async function openFile(path: string, place?: { line: number }): Promise<OpenFile | null> {
  const file = (await loadFile(path).catch(reportError)) ?? null;
  if (!file) return null;
  shownFile.value = file;
  showWorkspace("edit");
  if (place) file.showLine(place.line);
  return file;
}

/** Rejects if the file exists. */
export async function createFile(path: string, text: string): Promise<void> {
  await connection.call("write", { path, text });
  await refreshFolder();
}

effect(() => {
  vocabularyName.value = shownFile.value?.vocabularyName.value ?? "";
});
