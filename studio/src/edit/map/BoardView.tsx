// The grid and its marks, with a cursor that the pointer and the arrow keys both move.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useShortcuts } from "../../state/shortcuts";
import { clamp } from "../../ui";
import type { OpenFile } from "..";
import { type Cell, isAt, isWall, type Mark, type Tool, wallsPath } from "./board";
import { useGesture } from "./useGesture";

const MOVES: Record<string, Cell> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const KEYS = [
  { keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"], does: "Move on the grid" },
  { keys: ["Space"], does: "Use the chosen tool" },
  { keys: ["Shift"], does: "With the arrows: paint on, or move a mark" },
  { keys: ["Delete"], does: "Remove a mark" },
];
const MOST_RULED_CELLS = 90;

const titleOf = ({ entry, part }: Mark): string => entry?.title ?? part.label;

function MarkView({
  mark,
  at,
  isChosen,
}: {
  mark: Mark;
  at: Cell;
  isChosen: boolean;
}): JSX.Element {
  return (
    <g
      class="map-mark"
      data-look={mark.entry?.look}
      data-faulty={mark.fault !== undefined}
      data-chosen={isChosen}
      transform={`translate(${at.x + 0.5} ${at.y + 0.5}) scale(0.05)`}
    >
      <title>{[titleOf(mark), mark.fault].filter(Boolean).join(": ")}</title>
      <circle r={9} />
      <text>{mark.entry?.glyph ?? "?"}</text>
    </g>
  );
}

interface BoardProps {
  file: OpenFile;
  marks: readonly Mark[];
  tool: Tool;
  zoom: number;
}

export function BoardView({ file, marks, tool, zoom }: BoardProps): JSX.Element {
  useShortcuts("Map", KEYS);
  const gesture = useGesture(file, marks);
  const { rows } = gesture;
  const held = gesture.held.value;
  const [width, height] = [rows[0]?.length ?? 1, rows.length];
  const within = ({ x, y }: Cell): Cell => ({
    x: clamp(Math.floor(x), 0, width - 1),
    y: clamp(Math.floor(y), 0, height - 1),
  });
  const [wanted, setCursor] = useState<Cell>({ x: 1, y: 1 });
  const cursor = within(wanted);
  const svg = useRef<SVGSVGElement>(null);
  const walls = useMemo(() => wallsPath(rows), [rows.join()]);
  const under = marks.findLast((mark) => isAt(mark, cursor));
  useEffect(() => {
    if (svg.current?.parentElement?.matches(":focus-visible")) {
      svg.current
        .querySelector(".map-cursor")
        ?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }, [cursor.x, cursor.y]);

  const pointAt = ({ clientX, clientY }: PointerEvent): Cell =>
    new DOMPoint(clientX, clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());
  const moveTo = (cell: Cell): void => {
    if (!isAt(cell, cursor)) setCursor(cell);
    gesture.drag(cell);
  };
  const onPointerDown = (event: PointerEvent): void => {
    const point = pointAt(event);
    const cell = within(point);
    if (event.button === 1 || !isAt(cell, { x: Math.floor(point.x), y: Math.floor(point.y) }))
      return;
    svg.current?.setPointerCapture(event.pointerId);
    const rubber = marks.some((mark) => isAt(mark, cell)) ? "erase" : "floor";
    gesture.press(cell, event.button === 2 ? rubber : tool);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (move) {
      if (event.shiftKey && !gesture.held.value) gesture.press(cursor, tool);
      moveTo(within({ x: cursor.x + move.x, y: cursor.y + move.y }));
    } else if (event.key === " " || event.key === "Enter") {
      gesture.press(cursor, tool);
      gesture.release();
    } else if (event.key === "Delete" || event.key === "Backspace") gesture.press(cursor, "erase");
    else if (event.key === "Escape") gesture.cancel();
    else return;
    event.preventDefault();
  };

  return (
    <>
      <div class="map-viewport">
        <div
          role="application"
          aria-label="Map"
          aria-describedby="map-help"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the whole board is one control
          tabIndex={0}
          style={{ width: `${zoom * 100}%`, height: `${zoom * 100}%` }}
          onKeyDown={onKeyDown}
          onKeyUp={(event) => event.key === "Shift" && gesture.release()}
          onBlur={gesture.release}
          onContextMenu={(event) => event.preventDefault()}
        >
          <svg
            ref={svg}
            aria-hidden="true"
            viewBox={`0 0 ${width} ${height}`}
            onPointerDown={onPointerDown}
            onPointerMove={(event) => moveTo(within(pointAt(event)))}
            onPointerUp={gesture.release}
            onPointerCancel={gesture.cancel}
          >
            <pattern id="map-ruling" width={1} height={1} patternUnits="userSpaceOnUse">
              <path d="M0 1V0H1" />
            </pattern>
            <rect class="map-floor" width={width} height={height} />
            {Math.max(width, height) / zoom <= MOST_RULED_CELLS && (
              <rect fill="url(#map-ruling)" width={width} height={height} />
            )}
            <path class="map-walls" d={walls} />
            {marks.map((mark) => (
              <MarkView
                key={mark.part.id}
                mark={mark}
                at={held && "mark" in held && held.mark.part.id === mark.part.id ? held.at : mark}
                isChosen={mark.part.id === file.selection.value}
              />
            ))}
            <rect class="map-cursor" x={cursor.x} y={cursor.y} width={1} height={1} />
          </svg>
        </div>
      </div>
      <p class="map-status">
        <span class="number" aria-live="polite">
          {cursor.x}, {cursor.y}: {under ? titleOf(under) : isWall(rows, cursor) ? "wall" : "floor"}
        </span>
        <span id="map-help" class="muted">
          <span>Drag to paint, or to move a mark. The right button erases.</span>
          <span>Arrows move, Space uses the tool, Shift drags, Delete erases.</span>
        </span>
      </p>
    </>
  );
}
