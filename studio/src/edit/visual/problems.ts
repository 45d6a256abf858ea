// Puts diagnostics on the parts that they concern.

import type { Finding, Part } from "../protocol";
import type { Parts } from "./parts";
import type { Picture } from "./picture";

export type PlacedProblems = ReadonlyMap<string, Finding[]>;

// A problem in a sub-chart shows on the state that stands for that chart.
function drawnFor(parts: Parts, picture: Picture, part: Part): Part | undefined {
  for (const outer of parts.lineage(part)) {
    if (outer === picture.top) break;
    const user = parts.outline.parts.find(({ definition }) => definition === outer.id);
    const node = picture.nodeOf.get(outer.id) ?? picture.nodeOf.get(user?.id ?? "");
    const id = picture.brain.nodes[node ?? -1]?.id;
    if (id !== undefined) return picture.partOf.get(id);
  }
  return undefined;
}

/** By the id of a part that is drawn, errors first. The sheet's top has those that no part has. */
export function placeProblems(
  parts: Parts,
  picture: Picture,
  problems: readonly Finding[],
): PlacedProblems {
  const placed = new Map<string, Finding[]>();
  const rank = ({ severity }: Finding): number => Number(severity !== "error");
  for (const problem of problems.toSorted((a, b) => rank(a) - rank(b))) {
    const part = problem.span && parts.at(problem.span.begin);
    const { id } = (part && drawnFor(parts, picture, part)) ?? picture.top;
    placed.set(id, [...(placed.get(id) ?? []), problem]);
  }
  return placed;
}
