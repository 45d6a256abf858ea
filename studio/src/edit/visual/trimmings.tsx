// What the editor adds to the graph: handles, badges, and the marks of where a cargo may go.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { placeStyle, type Rectangle, type Sheet, type Trimmings } from "../../graph";
import { Icon } from "../../ui";
import type { Part } from "../protocol";
import type { Bench, Point } from "./bench";
import { type Cargo, type Drop, dropOn } from "./drops";
import { defaultOf, shapeOf } from "./picture";
import type { PlacedProblems } from "./problems";

const centreOf = ({ x, y, width, height }: Rectangle): Point => ({
  x: x + width / 2,
  y: y + height / 2,
});

const holds = ({ x, y, width, height }: Rectangle, point: Point): boolean =>
  point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;

/** A row with the rows under it. */
function extentOf(bench: Bench, sheet: Sheet, part: Part): Rectangle | undefined {
  const own = sheet.places.get(part.id);
  const last = bench.parts.value.within(part).at(-1);
  const isRow = bench.elementOf(part)?.matches(".graph-row");
  const below = own && last && isRow ? extentOf(bench, sheet, last) : undefined;
  return own && below ? { ...own, height: below.y + below.height - own.y } : own;
}

function DropMark({
  bench,
  sheet,
  drop,
}: {
  bench: Bench;
  sheet: Sheet;
  drop: Drop;
}): JSX.Element | null {
  const place = extentOf(bench, sheet, drop.anchor);
  if (!place || drop.anchor.targets.length > 0) return null;
  const y = drop.place === "after" ? place.y + place.height : place.y;
  const isLine = drop.place === "before" || drop.place === "after";
  const style = placeStyle(isLine ? { ...place, y, height: 0 } : place);
  return (
    <div
      class="visual-drop"
      data-place={drop.place}
      data-on={shapeOf(drop.anchor.kind)}
      style={style}
    />
  );
}

function fixedEnd(bench: Bench, cargo: Cargo | null): Part | undefined {
  if (cargo?.is === "arrow") return cargo.from;
  if (cargo?.is !== "end") return undefined;
  return bench.parts.value.find(cargo.end === "to" ? cargo.arrow.parent : cargo.arrow.targets[0]);
}

/** Where the line from a box's centre to a point leaves the box. */
function edgeTowards(box: Rectangle, point: Point): Point {
  const centre = centreOf(box);
  const [across, down] = [point.x - centre.x, point.y - centre.y];
  const share = Math.min(1, box.width / 2 / Math.abs(across), box.height / 2 / Math.abs(down));
  return { x: centre.x + across * share, y: centre.y + down * share };
}

/** The arrow that is being drawn. */
function Band({ bench, sheet }: { bench: Bench; sheet: Sheet }): JSX.Element {
  const element = useRef<SVGSVGElement>(null);
  const [cargo, pointer] = [bench.cargo.value, bench.pointer.value];
  const fixed = sheet.places.get(fixedEnd(bench, cargo)?.id ?? "");
  const target = sheet.places.get(bench.drop.value?.anchor.id ?? "");
  const frame = element.current?.getBoundingClientRect();
  const scale = frame ? frame.width / sheet.width : 1;
  const hand = pointer &&
    frame && { x: (pointer.x - frame.x) / scale, y: (pointer.y - frame.y) / scale };
  // It snaps to a target, unless that lies round its other end.
  const isApart = fixed && target && !holds(target, centreOf(fixed));
  const loose = isApart ? edgeTowards(target, centreOf(fixed)) : hand;
  const ends = fixed && loose ? [edgeTowards(fixed, loose), loose] : [];
  const [from, to] = cargo?.is === "end" && cargo.end === "from" ? ends.toReversed() : ends;
  const angle = from && to ? (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI : 0;
  return (
    <svg
      ref={element}
      class="visual-band"
      width={sheet.width}
      height={sheet.height}
      aria-hidden="true"
    >
      {from && to && (
        <>
          <path class="line" d={`M${from.x} ${from.y}L${to.x} ${to.y}`} />
          <path d="M1 0l-10-5v10z" transform={`translate(${to.x} ${to.y}) rotate(${angle})`} />
        </>
      )}
    </svg>
  );
}

function ArrowEnds({ bench, sheet }: { bench: Bench; sheet: Sheet }): JSX.Element | null {
  const id = bench.selected.value?.id;
  const points = sheet.routes.find(({ wire }) => id && wire.arrow?.key === id)?.points;
  if (!points || bench.cargo.value || bench.parts.value.outline.read_only) return null;
  const handle = (end: string, point: Point | undefined): JSX.Element | undefined =>
    point && (
      <span
        class="visual-end"
        data-handle={end}
        title="Drag to another state"
        style={{ left: `${point.x}px`, top: `${point.y}px` }}
      />
    );
  return (
    <>
      {handle("from", points[0])}
      {handle("to", points.at(-1))}
    </>
  );
}

function Overlay({ bench, sheet }: { bench: Bench; sheet: Sheet }): JSX.Element {
  const drop = bench.drop.value;
  return (
    <>
      {drop && <DropMark bench={bench} sheet={sheet} drop={drop} />}
      <Band bench={bench} sheet={sheet} />
      <ArrowEnds bench={bench} sheet={sheet} />
    </>
  );
}

export function trimmingsOf(bench: Bench, problems: PlacedProblems): Trimmings {
  const [parts, picture, cargo] = [bench.parts.value, bench.picture.value, bench.cargo.value];
  const takes = (part: Part): boolean =>
    cargo !== null && (["top", "middle"] as const).some((zone) => dropOn(parts, cargo, part, zone));
  const attributes: Trimmings["attributes"] = (id) => {
    const part = parts.find(id);
    const quoted = picture.partOf.get(id)?.fields.find(({ name }) => id.endsWith(`\n${name}`));
    if (part === picture.top) return {};
    if (!part) return { title: quoted?.value ?? "The chart of this state", "data-quote": "" };
    const said = (problems.get(id) ?? []).map(({ severity, message }) => `${severity}: ${message}`);
    const name = parts.describe(part);
    return {
      "aria-label": name,
      "aria-description": said.join("\n") || undefined,
      title: [
        name,
        part.is_implied ? "Connect it to write it." : parts.kind(part.kind)?.help,
        ...said,
      ].join("\n"),
      "data-problem": problems.get(id)?.[0]?.severity,
      "data-implied": part.is_implied ? "" : undefined,
      "data-unconnected": part.is_implied && !defaultOf(parts, part) ? "" : undefined,
      "data-offer": takes(part) ? "" : undefined,
      "data-carried":
        cargo?.is === "part" && parts.lineage(part).includes(cargo.part) ? "" : undefined,
    };
  };
  const adorn: Trimmings["adorn"] = (id) => (
    <>
      {problems.has(id) && id !== picture.top.id && <span class="visual-badge">!</span>}
      {parts.find(id)?.arrows[0] && !cargo && (
        <span class="visual-handle" data-handle="arrow" title="Drag to a state to connect them">
          <Icon name="right" size={11} />
        </span>
      )}
    </>
  );
  return { attributes, adorn, overlay: (sheet) => <Overlay bench={bench} sheet={sheet} /> };
}
