// A map's outline as cells and marks, and the sums of painting them.
import type { OpenFile, Part } from "..";
import { fieldOf } from "../outline";
import type { PaletteMark, Verdict } from "./protocol";

export interface Cell {
  x: number;
  y: number;
}

export interface Mark extends Cell {
  part: Part;
  /** Missing if the game has no such mark. */
  entry?: PaletteMark;
  fault?: string;
}

export type Tool = "wall" | "floor" | "erase" | PaletteMark;

/** A string for each row, with 1 for a wall and 0 for floor. */
export type Rows = readonly string[];

export const isAt = (a: Cell, b: Cell): boolean => a.x === b.x && a.y === b.y;

export const isWall = (rows: Rows, { x, y }: Cell): boolean => rows[y]?.[x] === "1";

export function marksOf(file: OpenFile, verdict: Verdict | null): Mark[] {
  return file.children("(map)").map((part) => {
    const [kind, argument] = ["kind", "argument"].map((name) => fieldOf(part, name)?.toLowerCase());
    const { begin, end } = part.span;
    return {
      part,
      x: Number(fieldOf(part, "x")),
      y: Number(fieldOf(part, "y")),
      entry: verdict?.palette.find((each) => each.kind === kind && each.argument === argument),
      fault: verdict?.findings.find(
        ({ is_error, offset }) => is_error && offset !== null && begin <= offset && offset < end,
      )?.message,
    };
  });
}

/** A quick pointer skips cells. Those of the line share sides, so nobody slips through a wall. */
export function lineBetween(from: Cell, to: Cell): Cell[] {
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const cells = [from];
  for (let i = 0, j = 0; i < across || j < down; ) {
    if ((i + 0.5) * down < (j + 0.5) * across) i++;
    else j++;
    cells.push({
      x: from.x + i * Math.sign(to.x - from.x),
      y: from.y + j * Math.sign(to.y - from.y),
    });
  }
  return cells;
}

export function painted(rows: Rows, cells: readonly Cell[], asWall: boolean): Rows {
  const result = [...rows];
  for (const { x, y } of cells) {
    const row = result[y] ?? "";
    result[y] = row.slice(0, x) + (asWall ? "1" : "0") + row.slice(x + 1);
  }
  return result;
}

/** An SVG path, in cells. */
export const wallsPath = (rows: Rows): string =>
  rows
    .flatMap((row, y) =>
      [...row.matchAll(/1+/g)].map(
        ({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`,
      ),
    )
    .join("");
