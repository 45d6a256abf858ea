// Edits a plan, a machine or a network as a picture. It knows only what the outline says.
import "./visual.css";
import "./popups.css";
import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { GRAPH_KEYS, GraphView } from "../../graph";
import { useShortcuts } from "../../state/shortcuts";
import type { OpenFile } from "../OpenFile";
import type { Part } from "../protocol";
import { CargoTag, leaveChart, StatusBar, ToolBar } from "./Bars";
import { Bench, type Point } from "./bench";
import { cargoAt, cargoOfHandle, dragFrom, holdAt, holdOver, isDrag } from "./carrying";
import { commandsFor, VISUAL_KEYS } from "./commands";
import { Palette } from "./Palette";
import { AddingForm, PartForm } from "./PartForm";
import { PartMenu } from "./PartMenu";
import { subChartOf } from "./picture";
import { type PlacedProblems, placeProblems } from "./problems";
import { trimmingsOf } from "./trimmings";

function Popups({ bench }: { bench: Bench }): JSX.Element | null {
  const popup = bench.popup.value;
  if (popup?.is === "menu") return <PartMenu bench={bench} {...popup} />;
  if (popup?.is === "form") return <PartForm key={popup.part.id} bench={bench} {...popup} />;
  return popup && <AddingForm bench={bench} {...popup} />;
}

/** False if the key is not the editor's. */
function press(bench: Bench, key: string): boolean {
  const { top } = bench.picture.value;
  const part = bench.selected.value ?? top;
  const keys: Record<string, () => void> = {
    Home: () => {
      bench.select(undefined);
      holdOver(bench, undefined);
    },
    ...(bench.cargo.value
      ? { Enter: () => bench.drop.value && bench.letGo(), Escape: () => bench.carry(null) }
      : {
          "/": () => bench.canvas?.parentElement?.querySelector("input")?.focus(),
          Backspace: () => leaveChart(bench),
          a: () => {
            bench.popup.value = { is: "menu", part, at: bench.pointAt(part) };
          },
        }),
  };
  // With nothing selected, a slip of the hand must not delete the chart.
  const commands =
    bench.cargo.value || (part === top && key === "Delete") ? [] : commandsFor(bench, part);
  const run = keys[key] ?? commands.find((command) => command.key === key)?.run;
  run?.();
  return run !== undefined;
}

function Canvas({ bench, problems }: { bench: Bench; problems: PlacedProblems }): JSX.Element {
  const { brain, top, partOf, nodeOf } = bench.picture.value;
  const idOf = (node: number | null): string => brain.nodes[node ?? -1]?.id ?? "";
  const partAt = (node: number | null): Part | undefined => partOf.get(idOf(node));
  // The keyboard has to pass through the rows that quote a field, though they are no parts.
  const [walkedTo, setWalkedTo] = useState<number | null>(null);
  const selected = bench.selected.value;
  const cursor = partAt(walkedTo) === (selected ?? top) ? walkedTo : nodeOf.get(selected?.id ?? "");
  const isOnSheet = (event: Event): boolean =>
    (event.target as Element).closest("[role=tree]") !== null;

  const pressedAt = useRef<Point>({ x: 0, y: 0 });
  const onPointerDown = (event: PointerEvent): void => {
    pressedAt.current = { x: event.clientX, y: event.clientY };
    const isFree = event.button === 0 && !bench.cargo.value && !bench.parts.value.outline.read_only;
    const cargo = isFree ? cargoAt(bench, event.target as Element) : undefined;
    if (!cargo) return;
    event.preventDefault();
    bench.focus();
    dragFrom(bench, event, cargo);
  };
  const onClick = (event: MouseEvent): void => {
    const handled = cargoOfHandle(bench, event.target as Element);
    // The sheet may be panned while something is carried.
    if (isDrag(pressedAt.current, event)) return;
    if (!isOnSheet(event) || !(bench.cargo.value || handled)) return;
    event.stopPropagation();
    if (!bench.cargo.value) bench.carry(handled ?? null);
    else {
      holdAt(bench, { x: event.clientX, y: event.clientY });
      bench.letGo();
    }
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || !isOnSheet(event)) return;
    if (!press(bench, `${event.altKey ? "Alt+" : ""}${event.key}`)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  const onSelect = (node: number | null, by: string): void => {
    const part = partAt(node);
    bench.select(part);
    setWalkedTo(by === "arrows" ? node : null);
    if (by !== "arrows") return;
    bench.pointer.value = null;
    holdOver(bench, part);
  };
  const onOpen = (node: number): void => {
    const part = partAt(node);
    if (part && subChartOf(bench.parts.value, part)) bench.follow(part);
    else if (part) bench.openForm(part);
  };
  const onMenu = (node: number | null, x: number, y: number): void => {
    bench.carry(null);
    bench.popup.value = { is: "menu", part: partAt(node) ?? top, at: { x, y } };
  };

  const isBare = [...partOf.values()].every((part) => part.is_implied);
  return (
    <div
      ref={(element) => {
        bench.canvas = element;
      }}
      class="visual-canvas"
      data-carrying={bench.cargo.value?.is}
      data-takes={bench.drop.value?.anchor === top ? "" : undefined}
      onPointerDownCapture={onPointerDown}
      onPointerMove={({ clientX: x, clientY: y }) => bench.cargo.value && holdAt(bench, { x, y })}
      onClickCapture={onClick}
      onKeyDownCapture={onKeyDown}
    >
      <GraphView
        brain={brain}
        selected={cursor ?? null}
        onSelect={onSelect}
        onOpen={onOpen}
        onMenu={onMenu}
        trimmings={trimmingsOf(bench, problems)}
      >
        {isBare && (
          <p class="visual-invitation">
            Drag a <strong>{top.into[0]}</strong> here from the palette, and then connect the start
            to it.
          </p>
        )}
      </GraphView>
    </div>
  );
}

export function isDrawable(file: OpenFile): boolean {
  const { language = "", parts = [] } = file.outline.value ?? {};
  return ["posh", "scxml", "machine", "network"].includes(language) && parts.length > 0;
}

export function GraphEditor({ file }: { file: OpenFile }): JSX.Element {
  const bench = useMemo(() => new Bench(file), [file]);
  const [parts, picture, found] = [bench.parts.value, bench.picture.value, file.diagnostics.value];
  const placed = useMemo(
    () =>
      placeProblems(
        parts,
        picture,
        found.filter(({ path }) => path === file.path),
      ),
    [parts, picture, found],
  );
  useShortcuts("Visual editor", [...VISUAL_KEYS, ...GRAPH_KEYS]);
  return (
    <section
      class="visual"
      aria-label="Visual editor"
      aria-busy={bench.pending.value > 0}
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (!currentTarget.contains(relatedTarget as Node | null))
          bench.cargo.value = bench.drop.value = null;
      }}
    >
      {!parts.outline.read_only && <Palette bench={bench} />}
      <ToolBar bench={bench} />
      <Canvas bench={bench} problems={placed} />
      <StatusBar bench={bench} problems={placed} />
      <CargoTag bench={bench} />
      <Popups bench={bench} />
    </section>
  );
}
