// Reading an outline's parts, and editing them from a form.
import { signal } from "@preact/signals";
import type { Edit, OpenFile, Part, Settings } from "..";

export const rootOf = (file: OpenFile | null): Part | undefined => file?.outline.value?.parts[0];

export const partsOf = (file: OpenFile | null, kind: string, parent = rootOf(file)): Part[] =>
  file && parent ? file.children(parent.id).filter((part) => part.kind === kind) : [];

/** The id of a part that was just added, until its first control has taken the focus. */
export const newPart = signal<string | null>(null);

/** The id of the part that a form last set. The user may have turned to another page since. */
export const lastSet = signal<string | null>(null);

let pending: Promise<unknown> = Promise.resolve();

/** Resolves once the edits so far are in the texts. */
export const settled = (): Promise<unknown> => pending;

/**
 * A click on a button first ends the typing of a name, and that changes ids. So the part is looked
 * up again, by its place, once the edits before this one are made.
 */
function edit(
  file: OpenFile,
  part: Part,
  make: (id: string) => Edit,
): ReturnType<OpenFile["apply"]> {
  const place = file.outline.peek()?.parts.indexOf(part) ?? -1;
  const done = pending.then(() => {
    const successor = file.outline.peek()?.parts[place];
    const isRenamed = !file.part(part.id) && successor?.kind === part.kind;
    return file.apply(make(isRenamed ? successor.id : part.id));
  });
  pending = done;
  return done;
}

export async function addPart(
  file: OpenFile,
  holder: Part,
  kind: string,
  settings: Settings = {},
): Promise<void> {
  const added = await edit(file, holder, (anchor) => ({
    operation: "add",
    kind,
    anchor,
    settings,
  }));
  newPart.value = added?.part ?? null;
}

/** Gives false if it was refused. */
export async function setPart(file: OpenFile, part: Part, settings: Settings): Promise<boolean> {
  const change = await edit(file, part, (id) => ({ operation: "set", part: id, settings }));
  lastSet.value = change?.part ?? null;
  return change !== null;
}

export async function deletePart(file: OpenFile, part: Part): Promise<void> {
  await edit(file, part, (id) => ({ operation: "delete", part: id }));
}

/** What the checker says of the text of a part, if anything. */
export function faultOf(file: OpenFile, { span: { begin, end } }: Part): string | undefined {
  return file.diagnostics.value.find(
    ({ severity, span }) => severity === "error" && span && span.begin >= begin && span.end <= end,
  )?.message;
}
