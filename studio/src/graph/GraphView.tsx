// A brain of any engine as a graph that can be panned, zoomed, folded and walked by keyboard.
import "./graph.css";
import type { ComponentChildren, JSX } from "preact";
import { useCallback, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button, Empty } from "../ui";
import type { Brain, Marks } from "./brain";
import type { Camera } from "./camera";
import { Drawing, elementId, type Trimmings } from "./Drawing";
import { useGestures } from "./gestures";
import { type ChosenBy, type Controls, obeyKey, ZOOM_STEP } from "./keyboard";
import type { Sheet } from "./layout";
import { markItems } from "./marking";
import { type Folds, foldAll, type Item, type Outline, standIn, unfoldTo } from "./outline";
import { useCamera } from "./useCamera";
import { useSheet } from "./useSheet";
import { isBlocking, omitsWires } from "./wires";

export interface GraphViewProps {
  brain: Brain;
  marks?: Marks;
  /** It is unfolded and brought into view whenever it changes. */
  selected: number | null;
  /** `by` is "arrows" while the user is only passing through. */
  onSelect: (node: number | null, by: ChosenBy) => void;
  /** A double click, or Enter on a call. `callee` is the brain that the node calls, if any. */
  onOpen?: (node: number, callee: number | null) => void;
  /** A right click or the menu key, with a place in the window. */
  onMenu?: (node: number | null, x: number, y: number) => void;
  /** A node to keep in view until the user moves the camera. Without it there is no such button. */
  follow?: number | null;
  /** Given by an editor, which takes a drag for itself by preventing its `pointerdown`. */
  trimmings?: Trimmings;
  /** Drawn over the graph. */
  children?: ComponentChildren;
}

const NO_MARKS: Marks = new Map();

function Stage(props: { camera: Camera; children: ComponentChildren }): JSX.Element {
  const { x, y, scale, eased } = props.camera.pose.value;
  const transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})`;
  return (
    <div class={`graph-sheet ${eased ? "eased" : ""}`} style={{ transform }}>
      {props.children}
    </div>
  );
}

interface ToolsProps {
  camera: Camera;
  sheet: Sheet;
  marks: Marks;
  refold: (folds: Folds) => void;
  children: ComponentChildren;
}

function Tools({ camera, sheet, marks, refold, children }: ToolsProps): JSX.Element {
  const { outline } = sheet;
  const foldUnlit = (): void => {
    const lit = [...marks].flatMap(([node, mark]) => (mark.lit && outline.itemOf[node]) || []);
    refold(unfoldTo(foldAll(outline), lit));
  };
  const blocks = new Set(outline.brain.links.map(({ kind }) => kind).filter(isBlocking));
  const omits = useMemo(() => omitsWires(outline, sheet.folds), [sheet]);
  return (
    <>
      <div class="graph-tools">
        <Button
          look="quiet"
          icon="minus"
          label="Zoom out"
          onClick={() => camera.zoomBy(1 / ZOOM_STEP)}
        />
        <Button look="quiet" icon="plus" label="Zoom in" onClick={() => camera.zoomBy(ZOOM_STEP)} />
        <Button look="quiet" icon="fit" label="Fit the graph" onClick={() => camera.fit(sheet)} />
        <Button
          look="quiet"
          icon="fold"
          label="Fold all"
          hint="Fold all but what is lit"
          onClick={foldUnlit}
        />
        <Button look="quiet" icon="unfold" label="Unfold all" onClick={() => refold(new Set())} />
        {children}
      </div>
      {blocks.size > 0 && <div class="graph-legend">{[...blocks].join(" or ")}</div>}
      {omits && <div class="graph-omission">Only the main links of folded groups are drawn</div>}
    </>
  );
}

const itemFor = (outline: Outline, key: string | null | undefined): Item | undefined =>
  outline.items.find((item) => item.key === key);

function nearest(event: Event, attribute: string): string | null | undefined {
  return (event.target as Element).closest(`[${attribute}]`)?.getAttribute(attribute);
}

function pointerHandlers(
  outline: Outline,
  { cursor, choose, toggle, open }: Controls,
  onMenu: GraphViewProps["onMenu"],
): Record<string, (event: MouseEvent) => void> {
  const itemAt = (event: Event): Item | undefined => itemFor(outline, nearest(event, "data-key"));
  return {
    onClick(event) {
      const [item, does] = [itemAt(event), nearest(event, "data-does")];
      if (item && does === "fold") toggle(item);
      else if (item && does === "open") open(item);
      else choose(item, "click");
    },
    onDblClick(event) {
      const item = itemAt(event);
      if (item && !nearest(event, "data-does")) open(item);
    },
    onContextMenu(event) {
      if (!onMenu) return;
      event.preventDefault();
      const item = event.button === 2 ? itemAt(event) : cursor;
      choose(item, "arrows");
      onMenu(item?.node ?? null, event.clientX, event.clientY);
    },
  };
}

export function GraphView(props: GraphViewProps): JSX.Element {
  const { brain, selected, follow } = props;
  const { outline, folds, setFolds, tidy, sheet, failure } = useSheet(brain);
  const name = useId();
  const stage = useRef<HTMLDivElement>(null);
  const [following, setFollowing] = useState(true);
  // A box that only gathers nodes can have the cursor, though it cannot be selected.
  const [gathering, setGathering] = useState<string | null>(null);
  const chosen = outline.itemOf[selected ?? -1] ?? itemFor(outline, gathering);
  const cursor = chosen ? standIn(chosen, folds) : null;
  const home = outline.itemOf[follow ?? -1];
  const watched = cursor ?? (following ? home : null);
  const { camera, anchorAt } = useCamera(stage, sheet, watched, props.trimmings !== undefined);
  const onPanned = useCallback(() => setFollowing(false), []);
  useGestures(stage, camera, onPanned);
  useLayoutEffect(() => {
    if (chosen) setFolds(unfoldTo(folds, [chosen]));
  }, [chosen]);

  const refold = (next: Folds, anchor: Item | null = null): void => {
    anchorAt(anchor);
    setFolds(next);
  };
  const controls: Controls = {
    camera,
    cursor,
    home,
    onPanned,
    choose(item, by) {
      setGathering(item?.node === null ? item.key : null);
      props.onSelect(item?.node ?? null, by);
    },
    toggle(item) {
      const next = new Set(folds);
      refold(next.delete(item.key) ? next : next.add(item.key), item);
    },
    open: (item) => item.node !== null && props.onOpen?.(item.node, item.callee),
  };
  const toggleFollowing = (): void => {
    setFollowing(!following || cursor !== null);
    if (cursor) controls.choose(null, "click");
  };

  // Until the layout has caught up with an edit, the marks would be on the wrong nodes.
  const marks = (sheet?.outline === outline && props.marks) || NO_MARKS;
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
        onKeyDown={(event) => sheet && obeyKey(sheet, controls, event) && event.preventDefault()}
        {...pointerHandlers(outline, controls, props.onMenu)}
      >
        {failure && <Empty title="This graph could not be laid out">{failure}</Empty>}
        {!failure && !sheet && <div class="graph-waiting">Laying out the graph…</div>}
        {sheet && !failure && (
          <Stage camera={camera}>
            <Drawing
              sheet={sheet}
              marks={marks}
              itemMarks={markItems(sheet, marks)}
              cursor={cursor}
              name={name}
              trimmings={props.trimmings}
            />
          </Stage>
        )}
      </div>
      {sheet && (
        <Tools camera={camera} sheet={sheet} marks={marks} refold={refold}>
          {props.trimmings && brain.is_machine && (
            <Button
              look="quiet"
              icon="graph"
              label="Tidy up"
              hint="Lay the graph out afresh"
              onClick={() => {
                anchorAt(null);
                tidy();
              }}
            />
          )}
          {follow !== undefined && (
            <Button
              look="quiet"
              icon="target"
              label="Follow the active node"
              pressed={following && !cursor}
              onClick={toggleFollowing}
            />
          )}
        </Tools>
      )}
      {props.children}
    </div>
  );
}
