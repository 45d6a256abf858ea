// What can be done to a part. The menu, the tool bar and the keys all offer these.

import type { Part } from "../protocol";
import type { Bench } from "./bench";
import type { Cargo } from "./drops";
import { reordering } from "./drops";
import { inWords } from "./parts";
import { shapeOf, subChartOf } from "./picture";

export interface Command {
  title: string;
  /** As in a shortcut. */
  key?: string;
  run: () => void;
}

export const VISUAL_KEYS = [
  { keys: ["/"], does: "Search the palette; Enter takes an entry" },
  { keys: ["Enter"], does: "Edit the part, or put down what is carried" },
  { keys: ["Home"], does: "Select the sheet itself" },
  { keys: ["a"], does: "Open the menu, which also adds parts" },
  { keys: ["l", "v"], does: "Link the part to another, or move it" },
  { keys: ["Alt+ArrowUp", "Alt+ArrowDown"], does: "Move the part up or down its list" },
  { keys: ["d", "Backspace"], does: "Go to its definition or chart, and back out" },
  { keys: ["s"], does: "Go to its source" },
  { keys: ["Delete"], does: "Delete it" },
] as const;

function carrying(bench: Bench, part: Part): Command[] {
  const carry = (title: string, cargo: Cargo, key?: string): Command => ({
    title,
    key,
    run: () => bench.carry(cargo),
  });
  if (part.targets.length > 0) {
    return [
      carry("Lead elsewhere…", { is: "end", arrow: part, end: "to" }, "l"),
      carry("Start elsewhere…", { is: "end", arrow: part, end: "from" }, "v"),
    ];
  }
  const arrows = part.arrows.map((kind, index) => {
    const cargo: Cargo = { is: "arrow", kind, from: part };
    return index ? carry(`Connect to ${inWords(kind)}…`, cargo) : carry("Connect…", cargo, "l");
  });
  const canMove = part.is_movable && shapeOf(part.kind) !== "card";
  return canMove ? [...arrows, carry("Move to…", { is: "part", part }, "v")] : arrows;
}

function changing(bench: Bench, part: Part): Command[] {
  const commands = carrying(bench, part);
  for (const [place, way] of [
    ["before", "Up"],
    ["after", "Down"],
  ] as const) {
    const edit = reordering(bench.parts.value, part, place);
    const title = `Move ${way.toLowerCase()}`;
    if (edit) commands.push({ title, key: `Alt+Arrow${way}`, run: () => bench.make(edit) });
  }
  if (part.is_removable)
    commands.push({ title: "Delete", key: "Delete", run: () => bench.remove(part) });
  return commands;
}

export function commandsFor(bench: Bench, part: Part): Command[] {
  const parts = bench.parts.value;
  const isEditable = !parts.outline.read_only;
  const commands: Command[] = [];
  if (isEditable && part.fields.length > 0) {
    commands.push({ title: "Edit…", key: "Enter", run: () => bench.openForm(part) });
  }
  const chart = part === bench.picture.value.top ? undefined : subChartOf(parts, part);
  if (chart || part.definition) {
    const title = chart ? "Open its chart" : "Go to definition";
    commands.push({ title, key: "d", run: () => bench.follow(part) });
  }
  if (!part.is_implied) {
    commands.push({ title: "Go to source", key: "s", run: () => bench.file.showInText(part.span) });
  }
  return isEditable ? [...commands, ...changing(bench, part)] : commands;
}
