// A press, a drag and a release on the board, by pointer or by keys. It is at most one edit.
import { type ReadonlySignal, useSignal } from "@preact/signals";
import type { Edit, OpenFile } from "..";
import { fieldOf } from "../outline";
import { type Cell, isAt, lineBetween, type Mark, painted, type Rows, type Tool } from "./board";

type Held = { at: Cell } & ({ asWall: boolean } | { mark: Mark });

export interface Gesture {
  /** With the strokes that the text does not have yet. */
  rows: Rows;
  held: ReadonlySignal<Held | null>;
  press: (cell: Cell, tool: Tool) => void;
  drag: (cell: Cell) => void;
  release: () => void;
  cancel: () => void;
}

const placeOf = ({ x, y }: Cell): Record<string, string> => ({ x: String(x), y: String(y) });

function placing(tool: Exclude<Tool, string>, cell: Cell, marks: readonly Mark[]): Edit {
  const only = tool.is_single && marks.find(({ entry }) => entry?.title === tool.title);
  const settings = { kind: tool.kind, argument: tool.argument, ...placeOf(cell) };
  return only
    ? { operation: "set", part: only.part.id, settings: placeOf(cell) }
    : { operation: "add", kind: "mark", anchor: "(map)", settings };
}

export function useGesture(file: OpenFile, marks: readonly Mark[]): Gesture {
  const held = useSignal<Held | null>(null);
  const wet = useSignal<Rows | null>(null);
  const dry = fieldOf(file.part("(map)"), "walls")?.split("\n") ?? [];
  const markAt = (cell: Cell): Mark | undefined => marks.findLast((mark) => isAt(mark, cell));

  // The brush goes round marks, since no game takes one in a wall.
  const paint = (cells: readonly Cell[], asWall: boolean): void => {
    wet.value = painted(
      wet.value ?? dry,
      cells.filter((cell) => !asWall || !markAt(cell)),
      asWall,
    );
  };
  const press = (at: Cell, tool: Tool): void => {
    const mark = markAt(at);
    if (tool === "erase") {
      if (mark) file.apply({ operation: "delete", part: mark.part.id });
    } else if (mark && tool !== "floor") {
      file.selection.value = mark.part.id;
      held.value = { at, mark };
    } else if (typeof tool === "string") {
      held.value = { at, asWall: tool === "wall" };
      paint([at], tool === "wall");
    } else {
      file.apply(placing(tool, at, marks));
    }
  };
  const drag = (at: Cell): void => {
    const before = held.value;
    if (!before || isAt(before.at, at)) return;
    if ("asWall" in before) paint(lineBetween(before.at, at), before.asWall);
    held.value = { ...before, at };
  };
  const release = async (): Promise<void> => {
    const [last, rows] = [held.value, wet.value];
    held.value = null;
    if (last && "mark" in last && !isAt(last.at, last.mark)) {
      await file.apply({ operation: "set", part: last.mark.part.id, settings: placeOf(last.at) });
    } else if (last && rows) {
      await file.apply({ operation: "set", part: "(map)", settings: { walls: rows.join("\n") } });
      file.selection.value = null;
      if (wet.value === rows) wet.value = null;
    }
  };
  const cancel = (): void => {
    held.value = null;
    wet.value = null;
  };
  return { rows: wet.value ?? dry, held, press, drag, release, cancel };
}
