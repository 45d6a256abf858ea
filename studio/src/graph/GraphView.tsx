// A brain of any engine as a graph that can be panned, zoomed, folded and walked by keyboard.
import "./graph.css";
import type { ComponentChildren, JSX } from "preact";
import { useCallback, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button, Empty } from "../ui";
import type { Brain, Marks } from "./brain";
import { Camera } from "./camera";
import { Drawing, elementId } from "./Drawing";
import { useGestures } from "./gestures";
import type { Sheet } from "./layout";
import { markItems } from "./marking";
import { foldAll, type Item, standIn, unfoldTo, visibleItems } from "./outline";
import { pathOf, useSheet } from "./useSheet";
import { isBlocking } from "./wires";

export interface GraphViewProps {
  brain: Brain;
  marks?: Marks;
  /** It is unfolded and brought into view whenever it changes. */
  selected: number | null;
  /** `by` is "arrows" while the user is only passing through. */
  onSelect: (node: number | null, by: "click" | "enter" | "arrows") => void;
  /** A double click, or Enter on a call. `callee` is the brain that the node calls, if any. */
  onOpen?: (node: number, callee: number | null) => void;
  /** A right click or the menu key, with a place in the window. */
  onMenu?: (node: number | null, x: number, y: number) => void;
  /** A node to keep in view until the user moves the camera. Without it there is no such button. */
  follow?: number | null;
  /** Drawn over the graph. */
  children?: ComponentChildren;
}

const NO_MARKS: Marks = new Map();
const ZOOM_STEP = 1.25;
const PAN_STEP = 60;
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export const GRAPH_KEYS = [
  { keys: ["ArrowUp", "ArrowDown"], does: "Move through the graph" },
  { keys: ["ArrowLeft", "ArrowRight"], does: "Fold or unfold; go out, in or along a link" },
  { keys: ["Shift+ArrowLeft", "Shift+ArrowRight"], does: "Pan the graph, also up and down" },
  { keys: ["+", "-", "0"], does: "Zoom the graph in, out or to fit" },
] as const;

function Stage(props: { camera: Camera; children: ComponentChildren }): JSX.Element {
  const { x, y, scale, eased } = props.camera.pose.value;
  const transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})`;
  return (
    <div class={`graph-sheet ${eased ? "eased" : ""}`} style={{ transform }}>
      {props.children}
    </div>
  );
}

function showItem(camera: Camera, sheet: Sheet, item: Item | null | undefined, eased = true): void {
  const place = item && sheet.places.get(standIn(item, sheet.folds).key);
  if (place) camera.bringIntoView(place, sheet, eased);
}

export function GraphView(props: GraphViewProps): JSX.Element {
  const { brain, selected, follow, marks = NO_MARKS } = props;
  const { outline, folds, setFolds, sheet, failure } = useSheet(brain);
  const name = useId();
  const stage = useRef<HTMLDivElement>(null);
  const camera = useMemo(() => new Camera(), []);
  const [following, setFollowing] = useState(true);
  const [room, setRoom] = useState("");
  // A box that only gathers nodes can have the cursor, though it cannot be selected.
  const [gathering, setGathering] = useState<string | null>(null);
  const itemFor = (key: string | null | undefined): Item | undefined =>
    outline.items.find((item) => item.key === key);
  const chosen = outline.itemOf[selected ?? -1] ?? itemFor(gathering);
  const cursor = chosen ? standIn(chosen, folds) : null;
  const followed = following && !cursor ? outline.itemOf[follow ?? -1] : undefined;
  const last = useRef<{ sheet: Sheet | null; room: string; anchor?: string }>({ sheet, room });

  const stopFollowing = useCallback(() => setFollowing(false), []);
  useGestures(stage, camera, stopFollowing);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      camera.room = entry?.contentRect ?? camera.room;
      setRoom(`${camera.room.width} ${camera.room.height}`);
    });
    if (stage.current) observer.observe(stage.current);
    return () => observer.disconnect();
  }, [camera]);

  useLayoutEffect(() => {
    if (chosen) setFolds(unfoldTo(folds, [chosen]));
  }, [chosen]);

  useLayoutEffect(() => {
    if (!sheet || !room) return;
    const { sheet: before, anchor = "" } = last.current;
    const isNew = !before || pathOf(before.outline.brain) !== pathOf(brain);
    const [from, to] = [before?.places.get(anchor), sheet.places.get(anchor)];
    const startsOver = isNew || last.current.room !== room || (before !== sheet && anchor === "*");
    if (startsOver) camera.greet(sheet);
    else if (before !== sheet && from && to) camera.track(from, to);
    if (before === sheet || !from) showItem(camera, sheet, cursor ?? followed, !startsOver);
    last.current = { sheet, room, anchor: before === sheet ? anchor : "" };
  }, [sheet, room, cursor, followed]);

  const toggle = (item: Item): void => {
    const next = new Set(folds);
    if (!next.delete(item.key)) next.add(item.key);
    last.current.anchor = item.key;
    setFolds(next);
  };
  const foldEverything = (): void => {
    const lit = [...marks].flatMap(([node, mark]) => (mark.lit && outline.itemOf[node]) || []);
    last.current.anchor = "*";
    setFolds(unfoldTo(foldAll(outline), lit));
  };
  const unfoldEverything = (): void => {
    last.current.anchor = "*";
    setFolds(new Set());
  };
  const choose = (item: Item | null | undefined, by: "click" | "enter" | "arrows"): void => {
    setGathering(item?.node === null ? item.key : null);
    props.onSelect(item?.node ?? null, by);
  };
  const open = (item: Item): void => {
    if (item.node !== null) props.onOpen?.(item.node, item.callee);
  };
  const itemAt = (event: Event): Item | undefined =>
    itemFor((event.target as Element).closest("[data-key]")?.getAttribute("data-key"));

  const onClick = (event: MouseEvent): void => {
    const item = itemAt(event);
    const does = (event.target as Element).closest("[data-does]")?.getAttribute("data-does");
    if (item && does === "fold") toggle(item);
    else if (item && does === "open") open(item);
    else choose(item, "click");
  };
  const onDblClick = (event: MouseEvent): void => {
    const item = itemAt(event);
    if (item && !(event.target as Element).closest("[data-does]")) open(item);
  };
  const onContextMenu = (event: MouseEvent): void => {
    if (!props.onMenu) return;
    event.preventDefault();
    const item = event.button === 2 ? itemAt(event) : cursor;
    choose(item, "arrows");
    props.onMenu(item?.node ?? null, event.clientX, event.clientY);
  };

  const walk = (key: string): void => {
    const items = visibleItems(outline.roots, folds).filter((it) => sheet?.places.has(it.key));
    const at = cursor ? items.indexOf(cursor) : -1;
    const isOpen = cursor && cursor.size > 0 && !folds.has(cursor.key);
    const linked = sheet?.routes.find(({ wire }) => (wire.arrow ?? wire.row) === cursor)?.wire.to;
    const go = (item: Item | null | undefined): void => {
      if (item) choose(item, "arrows");
    };
    if (!cursor) go(outline.itemOf[follow ?? -1] ?? items[0]);
    else if (key === "ArrowUp") go(items[at - 1]);
    else if (key === "ArrowDown") go(items[at + 1]);
    else if (key === "ArrowLeft" ? isOpen : folds.has(cursor.key)) toggle(cursor);
    else go(key === "ArrowLeft" ? cursor.parent : (linked ?? cursor.children[0]));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const direction = DIRECTIONS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (direction && event.shiftKey) {
      camera.panBy(direction[0] * PAN_STEP, direction[1] * PAN_STEP, true);
      stopFollowing();
    } else if (direction) walk(event.key);
    else if (event.key === "+" || event.key === "=") camera.zoomBy(ZOOM_STEP);
    else if (event.key === "-") camera.zoomBy(1 / ZOOM_STEP);
    else if (event.key === "0" && sheet) camera.fit(sheet);
    else if (event.key === "Escape" && cursor) choose(null, "click");
    else if (event.key !== "Enter" || !cursor) return;
    else if (cursor.callee !== null) open(cursor);
    else choose(cursor, "enter");
    event.preventDefault();
  };

  const blocks = new Set(brain.links.map(({ kind }) => kind).filter(isBlocking));
  // Until the layout has caught up with an edit, the marks would be on the wrong nodes.
  const shownMarks = sheet?.outline === outline ? marks : NO_MARKS;
  return (
    <div class="graph">
      <div
        ref={stage}
        class="graph-stage"
        role="tree"
        tabIndex={0}
        aria-label="Graph of the brain"
        aria-busy={!failure && (sheet?.outline !== outline || sheet.folds !== folds)}
        aria-activedescendant={cursor ? elementId(name, cursor) : undefined}
        onClick={onClick}
        onDblClick={onDblClick}
        onContextMenu={onContextMenu}
        onKeyDown={onKeyDown}
      >
        {failure && <Empty title="This graph could not be laid out">{failure}</Empty>}
        {sheet && !failure && (
          <Stage camera={camera}>
            <Drawing
              sheet={sheet}
              marks={shownMarks}
              itemMarks={markItems(sheet, shownMarks)}
              cursor={cursor}
              name={name}
            />
          </Stage>
        )}
      </div>
      <div class="graph-tools">
        <Button
          look="quiet"
          icon="minus"
          label="Zoom out"
          onClick={() => camera.zoomBy(1 / ZOOM_STEP)}
        />
        <Button look="quiet" icon="plus" label="Zoom in" onClick={() => camera.zoomBy(ZOOM_STEP)} />
        <Button
          look="quiet"
          icon="fit"
          label="Fit the graph"
          onClick={() => sheet && camera.fit(sheet)}
        />
        <Button
          look="quiet"
          icon="fold"
          label="Fold all"
          hint="Fold all but what is lit"
          onClick={foldEverything}
        />
        <Button look="quiet" icon="unfold" label="Unfold all" onClick={unfoldEverything} />
        {follow !== undefined && (
          <Button
            look="quiet"
            icon="target"
            label="Follow the active node"
            pressed={following && !cursor}
            onClick={() => {
              setFollowing(!following || cursor !== null);
              if (cursor) choose(null, "click");
            }}
          />
        )}
      </div>
      {blocks.size > 0 && <div class="graph-legend">{[...blocks].join(" or ")}</div>}
      {props.children}
    </div>
  );
}
