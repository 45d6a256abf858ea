// What letting go of something at a place would do. The outline says what is allowed.

import { fieldOf } from "../outline";
import type { Edit, Part, Settings } from "../protocol";
import { inWords, type Parts, shortName } from "./parts";
import { shapeOf } from "./picture";

export type Place = "into" | "before" | "after" | "instead";

/** One of the parts that a palette's entry can become. */
export interface Recipe {
  kind: string;
  values: Settings;
  /** Its values are not enough, as with a sense whose answer must be compared. */
  asks?: boolean;
}

export type Cargo =
  | { is: "new"; label: string; recipes: Recipe[]; guard?: string }
  | { is: "part"; part: Part }
  /** Without `from`, the place is the state that it will leave. */
  | { is: "arrow"; kind: string; from?: Part }
  | { is: "end"; arrow: Part; end: "from" | "to" };

/** Which part of a row the pointer is over. */
export type Zone = "top" | "middle" | "bottom";

export interface Drop {
  anchor: Part;
  place: Place;
  /** What it would do, in a few words. */
  says: string;
  asks?: boolean;
  /** Left out if the drop only chooses where an arrow starts. */
  edit?: Edit;
}

const PLACES: Record<Zone, Place[]> = {
  top: ["before", "instead", "into"],
  middle: ["instead", "into", "before"],
  bottom: ["after", "instead", "into"],
};

export function allowed(part: Part, place: Place): string[] {
  return place === "into" ? part.into : place === "instead" ? part.instead : part.beside;
}

function describePlace(parts: Parts, place: Place, anchor: Part): string {
  if (anchor.parent === null) return `to the ${anchor.kind}`;
  const word = { into: "to", before: "before", after: "after", instead: "in place of" }[place];
  return `${word} ${shapeOf(anchor.kind) ? parts.describe(anchor) : anchor.label}`;
}

export function adding(parts: Parts, recipe: Recipe, place: Place, anchor: Part): Drop {
  const { kind, values, asks } = recipe;
  return {
    asks,
    anchor,
    place,
    says: `New ${inWords(kind)} ${describePlace(parts, place, anchor).replace(/^to/, "in")}`,
    edit: { operation: "add", kind, place, anchor: anchor.id, settings: values },
  };
}

function moving(parts: Parts, part: Part, place: Place, anchor: Part): Drop | null {
  if (place === "instead" || !allowed(anchor, place).includes(part.kind)) return null;
  if (parts.lineage(anchor).includes(part)) return null;
  if (place === "into" && anchor.id === part.parent && shapeOf(part.kind)) return null;
  const edit: Edit = { operation: "move", part: part.id, place, anchor: anchor.id };
  return { anchor, place, says: `Move ${describePlace(parts, place, anchor)}`, edit };
}

function dropAt(parts: Parts, cargo: Cargo, place: Place, anchor: Part): Drop | null {
  if (cargo.is === "part") return moving(parts, cargo.part, place, anchor);
  if (cargo.is !== "new") return null;
  const recipe = cargo.recipes.find(({ kind }) => allowed(anchor, place).includes(kind));
  if (recipe) return adding(parts, recipe, place, anchor);
  if (!cargo.guard || place !== "into" || fieldOf(anchor, "guard") !== "") return null;
  const settings = { guard: cargo.guard };
  return { anchor, place, says: "Guard it", edit: { operation: "set", part: anchor.id, settings } };
}

function arrowDrop(cargo: Cargo & { is: "arrow" | "end" }, anchor: Part): Drop | null {
  const at = (says: string, edit?: Edit): Drop => ({ anchor, place: "into", says, edit });
  const kind = cargo.is === "arrow" ? cargo.kind : cargo.arrow.kind;
  const isTail = cargo.is === "arrow" ? !cargo.from : cargo.end === "from";
  if (isTail ? !anchor.arrows.includes(kind) : !anchor.is_target) return null;
  const says = `${isTail ? "From" : "To"} ${shortName(anchor)}`;
  if (cargo.is === "end") {
    return at(says, { operation: "reconnect", part: cargo.arrow.id, [cargo.end]: anchor.id });
  }
  if (!cargo.from) return at(says);
  const edit: Edit = { operation: "connect", kind, from: cargo.from.id, to: anchor.id };
  return at(`New ${kind} ${shortName(cargo.from)} → ${shortName(anchor)}`, edit);
}

/** What a drop on this very part would do, leaving aside those round it. */
export function dropOn(parts: Parts, cargo: Cargo, anchor: Part, zone: Zone): Drop | null {
  if (cargo.is === "arrow" || cargo.is === "end") return arrowDrop(cargo, anchor);
  // Boxes lie where the layout puts them, so nothing is before or after one.
  const isRow = !shapeOf(anchor.kind) && anchor.targets.length === 0;
  for (const place of isRow ? PLACES[zone] : (["into"] as const)) {
    const drop = dropAt(parts, cargo, place, anchor);
    if (drop) return drop;
  }
  return null;
}

/** What a part does not take goes to the nearest one round it that does, out to the sheet's `top`. */
export function findDrop(
  parts: Parts,
  cargo: Cargo,
  hit: Part,
  zone: Zone,
  top: Part,
): Drop | null {
  if (cargo.is === "part" && parts.lineage(hit).includes(cargo.part)) return null;
  for (const anchor of parts.lineage(hit)) {
    const drop = dropOn(parts, cargo, anchor, anchor === hit ? zone : "bottom");
    // A drop on a box never lands beside it, where the user did not point.
    if (drop || anchor === top || shapeOf(anchor.kind)) return drop;
  }
  return null;
}

/** Moves a part past the one before or after it in its list. */
export function reordering(parts: Parts, part: Part, place: "before" | "after"): Edit | undefined {
  const list = parts.siblings(part).filter((it) => it === part || it.beside.includes(part.kind));
  const anchor = list[list.indexOf(part) + (place === "before" ? -1 : 1)];
  if (!anchor || !part.is_movable) return undefined;
  return { operation: "move", part: part.id, place, anchor: anchor.id };
}
