// The text of a request. What the server could not answer is refused here, with a reason.
import { CallError } from "./connection";

const LONGEST_REQUEST = 4 << 20;

/** A NUL, or half of a surrogate pair. The server could not read even the id beside one. */
const UNREADABLE = /[\0\p{Surrogate}]/u;

function checked(key: string, value: unknown): unknown {
  const found = typeof value === "string" ? UNREADABLE.exec(value) : null;
  if (!found) return value;
  const line = found.input.slice(0, found.index).split("\n").length;
  const code = found[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  const place = `Line ${line} of ${key === "text" ? "the text" : `'${key}'`}`;
  throw new CallError("bad-character", `${place} has the character U+${code}. Take it out.`);
}

/** Throws a CallError. */
export function writeRequest(id: number, method: string, params: object): string {
  const request = JSON.stringify({ id, method, params }, checked);
  // The server would read all of such a request, only to close the tab.
  if (request.length * 3 > LONGEST_REQUEST && new Blob([request]).size > LONGEST_REQUEST) {
    throw new CallError("too-large", "The studio takes at most 4 MB at a time.");
  }
  return request;
}
