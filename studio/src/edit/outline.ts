// Reading an outline's parts, in any editor.
import type { Field } from "./protocol";

/** The value of a part's field, or of a kind's. Undefined if it has no such field. */
export const fieldOf = (owner: { fields: Field[] } | undefined, name: string): string | undefined =>
  owner?.fields.find((field) => field.name === name)?.value;
