// A laid-out sheet as elements: boxes and labels in HTML, and links in SVG between the two.
import type { ElkPoint } from "elkjs/lib/elk-api";
import type { ComponentChildren, JSX } from "preact";
import { Icon } from "../ui";
import type { Mark, Marks } from "./brain";
import type { Rectangle, Route, Sheet, Tile } from "./layout";
import { describeMark, type ItemMarks, markAttributes } from "./marking";
import { captionOf, isSymbol, prefixOf } from "./measure";
import { type Item, lineage } from "./outline";
import { isBlocking } from "./wires";

/** What an editor adds to a drawing. It goes by nodes' ids, since the layout lags behind edits. */
export interface Trimmings {
  attributes: (id: string) => Record<string, string | undefined>;
  /** Drawn within the node's element. */
  adorn: (id: string) => ComponentChildren;
  /** Drawn over the sheet, in its pixels. */
  overlay: (sheet: Sheet) => ComponentChildren;
}

export interface DrawingProps {
  trimmings?: Trimmings;
  sheet: Sheet;
  marks: Marks;
  itemMarks: ItemMarks;
  cursor: Item | null;
  /** Starts the id of each item's element. */
  name: string;
}

type Part<Props> = (props: Props & { view: DrawingProps }) => JSX.Element | null;

const SIGNS = { test: "?", action: "▸", call: "↳", fact: "+", rule: "", other: "·" };
const CORNER = 7;

export function elementId(name: string, item: Item): string {
  return `${name}-${encodeURIComponent(item.key)}`;
}

export function placeStyle({ x, y, width, height }: Rectangle): Record<string, number | string> {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

// GraphView listens for the pointer once, and finds the item by `data-key`.
function itemAttributes(view: DrawingProps, item: Item): Record<string, unknown> {
  const node = view.sheet.outline.brain.nodes[item.node ?? -1];
  const mark = view.itemMarks.get(item);
  const what = node ? `${node.kind} ${node.label}` : item.label;
  const said = [what, describeMark(mark)].filter(Boolean).join(": ");
  return {
    ...markAttributes(mark),
    id: elementId(view.name, item),
    role: "treeitem",
    title: said,
    "data-key": item.key,
    "data-node": item.node ?? undefined,
    "aria-label": said,
    "aria-level": lineage(item).length,
    "aria-selected": item === view.cursor,
    "aria-expanded": item.size > 0 ? !view.sheet.folds.has(item.key) : undefined,
    ...view.trimmings?.attributes(item.key),
  };
}

function Verdict({ test }: { test: Mark["test"] }): JSX.Element | null {
  if (!test) return null;
  return (
    <span class="verdict" data-held={`${test.held}`} data-old={test.old ? "" : undefined}>
      {`${test.held ? "✓" : "✗"} ${test.value}`.trim()}
    </span>
  );
}

const Twisty: Part<{ item: Item }> = ({ item, view }) => {
  if (item.size === 0) return null;
  const folded = view.sheet.folds.has(item.key);
  return (
    <span class="graph-twisty" data-does="fold" title={folded ? "Unfold" : "Fold"}>
      <Icon name={folded ? "right" : "down"} size={12} />
    </span>
  );
};

const Count: Part<{ item: Item }> = ({ item, view }) =>
  view.sheet.folds.has(item.key) ? (
    <span class="graph-count" data-does="fold" title="Unfold">
      {item.size}
    </span>
  ) : null;

const Row: Part<{ item: Item }> = ({ item, view }) => {
  const { brain } = view.sheet.outline;
  const node = brain.nodes[item.node ?? -1];
  if (!node) return null;
  const prefix = prefixOf(brain, item);
  return (
    <div
      {...itemAttributes(view, item)}
      class="graph-row"
      data-role={node.role}
      style={{ "--depth": node.depth }}
    >
      {item.size > 0 ? (
        <Twisty item={item} view={view} />
      ) : (
        <span class="graph-sign">{SIGNS[node.role]}</span>
      )}
      <span class="graph-text">
        {prefix && <span class="muted">{prefix} </span>}
        {item.label}
      </span>
      <Verdict test={view.itemMarks.get(item)?.test} />
      {item.callee !== null && (
        <span class="graph-open" data-does="open" title="Open the brain that this calls">
          open
        </span>
      )}
      <Count item={item} view={view} />
      {view.trimmings?.adorn(item.key)}
    </div>
  );
};

const TileView: Part<{ tile: Tile }> = ({ tile: { item, rows, isFrame }, view }) => {
  const place = view.sheet.places.get(item.key);
  if (!place || !item.box) return null;
  const look = isFrame ? "graph-frame" : isSymbol(item) ? "graph-symbol" : "";
  return (
    <div
      {...itemAttributes(view, item)}
      class={`graph-box ${look}`}
      data-shape={item.box.shape}
      style={placeStyle(place)}
      data-kind={item.box.kind}
      data-flow={view.sheet.direction}
    >
      <div class="graph-title">
        <Twisty item={item} view={view} />
        <span class="graph-text">{item.label}</span>
        <span class="graph-caption">{captionOf(item)}</span>
        <Count item={item} view={view} />
      </div>
      {rows.map((row) => (
        <Row key={row.key} item={row} view={view} />
      ))}
      <Verdict test={view.itemMarks.get(item)?.test} />
      {view.trimmings?.adorn(item.key)}
    </div>
  );
};

function towards(from: ElkPoint, to: ElkPoint, most: number): ElkPoint {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const share = Math.min(most, length / 2) / length;
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function roundedPath(points: readonly ElkPoint[]): string {
  const pair = ({ x, y }: ElkPoint): string => `${x} ${y}`;
  const parts = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${pair(point)}`;
    const [entry, exit] = [towards(point, before, CORNER), towards(point, after, CORNER)];
    return `L${pair(entry)}Q${pair(point)} ${pair(exit)}`;
  });
  return parts.join("");
}

// A transition is lit when it was taken, and a call while both its ends are.
function isLit({ marks, sheet }: DrawingProps, { wire }: Route): boolean {
  return wire.links.some(({ from, to, kind }) => {
    const isTaken = sheet.outline.brain.nodes[from]?.drawn === "arrow";
    return !isBlocking(kind) && marks.get(from)?.lit && (isTaken || marks.get(to)?.lit);
  });
}

const WireView: Part<{ route: Route }> = ({ route, view }) => {
  const { wire, points } = route;
  const [last = { x: 0, y: 0 }, before = last] = points.toReversed();
  const angle = (Math.atan2(last.y - before.y, last.x - before.x) * 180) / Math.PI;
  const path = roundedPath(points);
  const isChosen = view.cursor !== null && [wire.arrow, wire.row].includes(view.cursor);
  const head = isBlocking(wire.kind) ? "M-1-5v10h-2v-10z" : "M0 0l-7-3.5v7z";
  return (
    <g
      {...(wire.arrow && view.trimmings?.attributes(wire.arrow.key))}
      class={`graph-wire ${isBlocking(wire.kind) ? "blocking" : ""} ${isChosen ? "chosen" : ""}`}
      data-lit={isLit(view, route) ? "" : undefined}
      data-key={wire.arrow?.key}
    >
      <title>{`${wire.from.label} ${wire.kind === "transition" ? "→" : wire.kind} ${wire.to.label}`}</title>
      <path class="reach" d={path} />
      <path class="line" d={path} />
      <path class="head" d={head} transform={`translate(${last.x} ${last.y}) rotate(${angle})`} />
    </g>
  );
};

const LabelView: Part<{ route: Route }> = ({ route: { wire, label }, view }) => {
  if (!label || !wire.arrow) return null;
  return (
    <div {...itemAttributes(view, wire.arrow)} class="graph-label" style={placeStyle(label)}>
      {label.lines.map((line, index) => (
        <div key={index} class={index < label.heads ? "graph-text" : "graph-text muted"}>
          {line}
        </div>
      ))}
      <Verdict test={view.itemMarks.get(wire.arrow)?.test} />
      {view.trimmings?.adorn(wire.arrow.key)}
    </div>
  );
};

export function Drawing(view: DrawingProps): JSX.Element {
  const { tiles, routes, width, height } = view.sheet;
  // Lit links come last, so that they lie over the others.
  const wires = routes.toSorted((a, b) => Number(isLit(view, a)) - Number(isLit(view, b)));
  return (
    <>
      {tiles.map((tile) => (
        <TileView key={tile.item.key} tile={tile} view={view} />
      ))}
      <svg class="graph-wires" width={width} height={height} aria-hidden="true">
        {wires.map((route) => (
          <WireView key={route.wire.id} route={route} view={view} />
        ))}
      </svg>
      {routes.map((route) => (
        <LabelView key={route.wire.id} route={route} view={view} />
      ))}
      {view.trimmings?.overlay(view.sheet)}
    </>
  );
}
