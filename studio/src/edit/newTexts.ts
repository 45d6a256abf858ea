// The texts of files that are about to be made.
import { connection } from "../connection";
import { Offsets } from "../source";
import type { Change, Edit } from "./protocol";

export const assetText = async (path: string): Promise<string> =>
  (await connection.call<{ text: string }>("asset", { path })).text;

/** What the edits make of a blank file, whose language the path gives. */
export async function textAfter(path: string, ...edits: Edit[]): Promise<string> {
  let text = "";
  for (const edit of edits) {
    const { splices = [] } = await connection.call<Change>("edit", { path, text, ...edit });
    const offsets = new Offsets(text);
    for (const { begin, end, text: put } of splices.toReversed()) {
      text = text.slice(0, offsets.toUnits(begin)) + put + text.slice(offsets.toUnits(end));
    }
  }
  return text;
}
