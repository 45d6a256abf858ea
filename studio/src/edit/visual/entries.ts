// What the palette offers: new parts, the file's own elements, and the game's senses and actions.

import type { PaletteEntry, Part, PartKind, Word } from "../protocol";
import type { Cargo, Recipe } from "./drops";
import { inWords, type Parts } from "./parts";
import { type Picture, shapeOf, subChartOf } from "./picture";

export interface Entry {
  group: string;
  name: string;
  /** The kind whose sign it has. */
  sign: string;
  help: string;
  cargo: Cargo;
  /** The part that defines it. */
  part?: Part;
}

/** The kinds that a name can become, each with the field that takes it. The first that fits wins. */
const USES: Record<string, [kind: string, field: string][]> = {
  action: [
    ["action", "name"],
    ["drive", "action"],
    ["step", "action"],
    ["do", "action"],
    ["call", "action"],
  ],
  test: [
    ["test", "name"],
    ["goal", "name"],
  ],
};

const GROUPS = ["New", "Arrows", "Behaviour", "Competences", "Patterns", "Adopts", "Charts"];
export const WORD_GROUPS = ["Actions", "Senses"];

function cargoOfName(parts: Parts, kind: string, name: string, asks = false): Cargo {
  const recipes: Recipe[] = (USES[kind] ?? [[kind, "name"]])
    .filter(([use]) => parts.kind(use))
    .map(([use, field]) => ({ kind: use, values: { [field]: name }, asks }));
  return { is: "new", label: name, recipes, guard: kind === "test" ? name : undefined };
}

export const cargoOfEntry = (parts: Parts, { kind, name }: PaletteEntry): Cargo =>
  cargoOfName(parts, kind, name);

function entryOfKind({ name, help, is_arrow }: PartKind, isMachine: boolean): Entry {
  const label = inWords(name);
  const cargo: Cargo = is_arrow
    ? { is: "arrow", kind: name }
    : { is: "new", label, recipes: [{ kind: name, values: {} }] };
  const group = is_arrow ? "Arrows" : isMachine && !shapeOf(name) ? "Behaviour" : "New";
  return { group, name: label, sign: name, help, cargo };
}

/** The kinds that have a place on this sheet. A start is drawn already, if only faintly. */
function kindsOn(parts: Parts, { top, partOf }: Picture): PartKind[] {
  const offered = new Set(top.into);
  for (const part of partOf.values()) {
    const into = subChartOf(parts, part) ? [] : part.into;
    for (const kind of [...into, ...part.instead, ...part.arrows]) offered.add(kind);
  }
  offered.delete("initial");
  const isCommonest = (kind: PartKind): number => Number(["state", "drive"].includes(kind.name));
  return parts.outline.kinds
    .filter(({ name }) => offered.has(name))
    .toSorted((a, b) => isCommonest(b) - isCommonest(a));
}

export function describeWord({ name, parameters, description }: Omit<Word, "kind">): string {
  const names = parameters.map((it) => `${it.name}${it.optional ? "?" : ""}`);
  return `${name}${names.length ? `(${names.join(", ")})` : ""}: ${description}`;
}

const needsMore = ({ type, parameters }: Pick<Word, "type" | "parameters">): boolean =>
  ["number", "text"].includes(type ?? "") || parameters.some(({ optional }) => !optional);

const plural = (group: string): string => `${group[0]?.toUpperCase()}${group.slice(1)}s`;

export function entriesOf(parts: Parts, picture: Picture, words: readonly Word[]): Entry[] {
  const kinds = kindsOn(parts, picture).map((it) => entryOfKind(it, picture.brain.is_machine));
  const own = parts.outline.palette
    .filter(
      ({ name, part }) => part !== picture.top.id && !words.some((it) => !part && it.name === name),
    )
    .map((entry) => ({
      group: plural(entry.group),
      name: entry.name,
      sign: entry.group,
      help: entry.part
        ? "Defined in this file. Double-click to go there."
        : "Built into the language.",
      cargo: cargoOfEntry(parts, entry),
      part: parts.find(entry.part),
    }));
  // Where no field takes a name of the vocabulary, as in a network, rules name them in their text.
  const takesWords = parts.outline.kinds.some(({ fields }) =>
    fields.some((it) => it.type === "action"),
  );
  const game = words
    .filter(({ kind }) => takesWords && kind !== "function")
    .map(({ kind, name, ...word }) => ({
      group: plural(kind),
      name,
      sign: kind,
      help: describeWord({ name, ...word }),
      cargo: cargoOfName(parts, kind === "sense" ? "test" : "action", name, needsMore(word)),
    }));
  const rank = ({ group }: Entry): number => [...GROUPS, ...WORD_GROUPS].indexOf(group);
  const named = [...own, ...game].sort((a, b) => a.name.localeCompare(b.name));
  return [...kinds, ...named].toSorted((a, b) => rank(a) - rank(b));
}
