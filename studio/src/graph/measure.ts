// How large boxes and labels are. graph.css draws them to the same figures.
import type { Brain } from "./brain";
import type { Item } from "./outline";
import type { Wire } from "./wires";

export interface Size {
  width: number;
  height: number;
}

export const TITLE_HEIGHT = 28;
export const ROW_HEIGHT = 21;
const INDENT = 12;
const LINE_HEIGHT = 15;
const WIDEST_BOX = 340;
const WIDEST_LABEL = 150;
const ROOM_FOR_A_VALUE = 58;
const MOST_LABEL_LINES = 5;

let pen: CanvasRenderingContext2D | null | undefined;
const families: Record<string, string> = {};

function textWidth(text: string, font: string, token: "--font" | "--font-code"): number {
  pen ??= document.createElement("canvas").getContext("2d");
  families[token] ??= getComputedStyle(document.documentElement).getPropertyValue(token);
  if (!pen) return text.length * 7;
  pen.font = `${font} ${families[token]}`;
  return Math.ceil(pen.measureText(text).width);
}

const codeWidth = (text: string): number => textWidth(text, "11px", "--font-code");

export function isSymbol(item: Item): boolean {
  return (
    item.size === 0 &&
    ["start", "final", "history", "choice", "bar"].includes(item.box?.shape ?? "")
  );
}

/** The word before a row's label, where the label alone would not say what it is. */
export function prefixOf(brain: Brain, row: Item): string {
  const node = brain.nodes[row.node ?? -1];
  const isPlain = !node || node.label.startsWith(node.kind);
  return !isPlain && ["do", "invoke", "send", "raise"].includes(node.kind) ? node.kind : "";
}

function rowWidth(brain: Brain, row: Item): number {
  const node = brain.nodes[row.node ?? -1];
  const text =
    node?.role === "rule"
      ? textWidth(row.label, "600 12px", "--font")
      : codeWidth(`${prefixOf(brain, row)} ${row.label}`.trim());
  const extras = (node?.role === "test" ? ROOM_FOR_A_VALUE : 0) + (row.size > 0 ? 24 : 0);
  return 44 + (node?.depth ?? 0) * INDENT + text + extras + (row.callee === null ? 0 : 48);
}

/** The kind beside a box's title, unless its shape says it. */
export function captionOf(item: Item): string {
  const kind = item.box?.kind ?? "";
  return kind === "state" || kind === "region" ? "" : kind;
}

function symbolSize(item: Item): Size {
  const title = textWidth(item.label, "500 11px", "--font");
  switch (item.box?.shape) {
    case "start":
      return { width: 14, height: 14 };
    case "bar":
      return { width: Math.max(96, title + 28), height: item.label ? 17 : 7 };
    default:
      return { width: item.label ? Math.min(WIDEST_BOX, title + 42) : 24, height: 24 };
  }
}

/** Without the boxes that it holds. */
export function boxSize(brain: Brain, item: Item, rows: readonly Item[], folded: boolean): Size {
  if (isSymbol(item)) return symbolSize(item);
  const caption = captionOf(item);
  const title =
    textWidth(item.label, "600 13px", "--font") +
    (caption ? textWidth(caption, "11px", "--font") + 8 : 0) +
    (item.size > 0 ? 40 : 28) +
    (folded ? 34 : 0);
  const widest = rows.reduce((most, row) => Math.max(most, rowWidth(brain, row)), title);
  return {
    width: Math.min(WIDEST_BOX, Math.max(76, widest)),
    height: TITLE_HEIGHT + (rows.length ? rows.length * ROW_HEIGHT + 5 : 2),
  };
}

function wrap(text: string): string[] {
  const lines: string[] = [];
  // A guard, or a part of one, stays whole if it fits on a line.
  const phrases = text.split(/ (?=\[)|(?<=&&|\|\|) /);
  const words = phrases.flatMap((it) => (codeWidth(it) <= WIDEST_LABEL ? it : it.split(" ")));
  for (const word of words) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length && codeWidth(joined) <= WIDEST_LABEL) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}

export interface Label extends Size {
  lines: string[];
  /** How many of the lines are the trigger and guard. The effects follow. */
  heads: number;
}

/** Null for a link that needs no words. */
export function labelOf({ arrow }: Wire): Label | null {
  if (!arrow) return null;
  const head = arrow.label === "transition" || arrow.label === "initial" ? [] : wrap(arrow.label);
  const effects = arrow.effects.flatMap((effect) => wrap(`/ ${effect}`));
  const lines = [...head, ...effects].slice(0, MOST_LABEL_LINES);
  if (lines.length === 0) return null;
  const width = Math.min(WIDEST_BOX, Math.max(...lines.map(codeWidth)) + 12);
  return { lines, heads: head.length, width, height: lines.length * LINE_HEIGHT + 4 };
}
