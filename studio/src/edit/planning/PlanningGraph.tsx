// The planning graph in columns. Each fact and action stands once, where it first appears.
import "./planning-graph.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../../ui";
import type { Graph } from "./protocol";
import { useRunAnswer } from "./useRunAnswer";

const LETTER = 6.7;
const ROW = 28;
const GAP = 44;
const TOP = 34;

const px = (length: number): string => `${length}px`;

interface Node {
  label: string;
  look: string;
  column: number;
  x: number;
  y: number;
  width: number;
}

interface Wire {
  from: Node;
  to: Node;
  deletes: boolean;
}

interface Layout {
  nodes: Node[];
  wires: Wire[];
  headings: { title: string; x: number }[];
  width: number;
  height: number;
}

function layOut(graph: Graph): Layout {
  const node = (label: string, look: string, column: number): Node => ({
    label,
    look,
    column,
    x: 0,
    y: 0,
    width: 0,
  });
  const lastLayer = Math.max(0, ...graph.facts.map(({ layer }) => layer ?? 0));
  const beyond = lastLayer * 2 + 2;
  const facts = graph.facts.map(({ label, layer, is_goal }) =>
    layer === null
      ? node(label, "unreached", beyond)
      : node(label, is_goal ? "goal" : "fact", layer * 2),
  );
  const wires: Wire[] = [];
  const actions = graph.actions.map(({ label, layer, needs, adds, deletes }) => {
    const action = node(label, "action", layer * 2 + 1);
    const among = (indexes: number[]): Node[] => indexes.flatMap((index) => facts[index] ?? []);
    for (const from of among(needs)) wires.push({ from, to: action, deletes: false });
    for (const to of among(adds)) wires.push({ from: action, to, deletes: false });
    for (const to of among(deletes)) wires.push({ from: action, to, deletes: true });
    return action;
  });
  const layout: Layout = { nodes: [], wires, headings: [], width: 16, height: TOP };
  for (let column = 0; column <= beyond; column++) {
    const members = [...facts, ...actions].filter((each) => each.column === column);
    if (members.length === 0) continue;
    const width = Math.max(12, ...members.map(({ label }) => label.length)) * LETTER + 16;
    const x = layout.width;
    const title = column % 2 ? `Actions ${(column - 1) / 2}` : `Facts ${column / 2}`;
    layout.headings.push({ title: column === beyond ? "Never reached" : title, x });
    layout.nodes.push(
      ...members.map((each, row) => Object.assign(each, { x, width, y: TOP + row * ROW })),
    );
    layout.width += width + GAP;
    layout.height = Math.max(layout.height, TOP + members.length * ROW);
  }
  return layout;
}

// A delete runs lower, since an action often needs the fact that it deletes.
function curve({ from, to, deletes }: Wire): string {
  const [left, right] = from.x < to.x ? [from, to] : [to, from];
  const [x0, x1] = [left.x + left.width, right.x];
  const [y0, y1] = [left, right].map(({ y }) => y + (deletes ? 16 : 10));
  return `M${x0} ${y0}C${x0 + GAP / 2} ${y0} ${x1 - GAP / 2} ${y1} ${x1} ${y1}`;
}

function Drawing({ graph }: { graph: Graph }): JSX.Element {
  const [layout] = useState(() => layOut(graph));
  const [focus, setFocus] = useState<Node | null>(null);
  const touches = ({ from, to }: Wire): boolean => from === focus || to === focus;
  const near = new Set(layout.wires.filter(touches).flatMap(({ from, to }) => [from, to]));
  // At rest only the wires between neighbouring columns show, since the rest would cross nodes.
  const isShown = (wire: Wire): boolean =>
    focus ? touches(wire) : !wire.deletes && wire.to.column === wire.from.column + 1;
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
    if (!move || !focus) return;
    event.preventDefault();
    const buttons = (event.currentTarget as HTMLElement).querySelectorAll("button");
    buttons[layout.nodes.indexOf(focus) + move]?.focus();
  };
  return (
    <div class="plan-graph">
      <div
        role="toolbar"
        aria-label="Planning graph"
        style={{ width: px(layout.width), height: px(layout.height) }}
        onKeyDown={onKeyDown}
      >
        <svg
          width={layout.width}
          height={layout.height}
          aria-hidden="true"
          data-focused={focus !== null}
        >
          {layout.wires.filter(isShown).map((wire, index) => (
            <path
              key={index}
              d={curve(wire)}
              data-role={wire.deletes ? "deletes" : wire.from.look === "action" ? "adds" : "needs"}
            />
          ))}
        </svg>
        {layout.headings.map(({ title, x }) => (
          <h3 key={title} style={{ left: px(x) }}>
            {title}
          </h3>
        ))}
        {layout.nodes.map((each, index) => (
          <button
            key={index}
            type="button"
            class={each.look}
            tabIndex={index === 0 ? 0 : -1}
            data-dim={focus !== null && each !== focus && !near.has(each)}
            style={{ left: px(each.x), top: px(each.y), width: px(each.width) }}
            onPointerEnter={() => setFocus(each)}
            onPointerLeave={() => setFocus(null)}
            onFocus={() => setFocus(each)}
            onBlur={() => setFocus(null)}
          >
            {each.label}
          </button>
        ))}
      </div>
    </div>
  );
}

export function PlanningGraph({ run }: { run: number }): JSX.Element {
  const { result: graph, error } = useRunAnswer<Graph>("plan_graph", run);
  if (!graph) return <Problem error={error} />;
  return (
    <>
      <Drawing graph={graph} />
      <p class="plan-legend muted">
        {graph.facts.length === 0
          ? "The graph is empty. It has only what helps towards the goal, which is out of reach or holds already."
          : "What can first be true after each round of actions, were nothing ever used up. Goals are green. Point at an action to see what it needs, adds (green) and deletes (red)."}
      </p>
    </>
  );
}
