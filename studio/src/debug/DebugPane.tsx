// The selected agent's brain as a graph beside its source, over the panels.
import "./debug.css";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { GRAPH_KEYS, GraphView } from "../graph";
import { selectedAgent } from "../state/session";
import { useShortcuts } from "../state/shortcuts";
import { Empty, nextChoice, Problem, Split } from "../ui";
import { useAtMoment } from "./atMoment";
import { BrainSource } from "./BrainSource";
import { brains, chainTo, type NumberedBrain, wantBrain } from "./brains";
import { breakpointsIn, canBreak, toggleAtNode } from "./breakpoints";
import { choose, descend, indexIn, openPath, panel, pickOf, pointed, selected } from "./focus";
import { marksOf } from "./marks";
import { Panels } from "./panels/Panels";
import type { Thoughts } from "./protocol";
import { Toolbar, VIEWS, view } from "./Toolbar";

interface BrainProps {
  root: NumberedBrain;
  thoughts: Thoughts;
}

function showNextView(): void {
  view.value = nextChoice(VIEWS, view.peek());
}

function BrainPane({ root, thoughts }: BrainProps): JSX.Element {
  const chain = chainTo(root, openPath.value);
  const brain = chain.at(-1) ?? root;
  const lit = thoughts.brains.find((each) => each.brain === brain.number);
  const node = indexIn(brain, selected.value);
  const flagged = pointed.value?.brain === brain.number ? pointed.value.node : undefined;
  const marks = marksOf(lit, breakpointsIn(brain), flagged);
  const finder = useRef<HTMLInputElement>(null);
  const element = useRef<HTMLDivElement>(null);

  const select = (index: number | null, by: string): void => {
    choose(pickOf(brain, index));
    if (by === "why" || (index !== null && by !== "arrows")) panel.value = "why";
  };
  const toggle = (): void => {
    if (node !== null && canBreak.peek()) toggleAtNode(brain, node);
  };
  const focusGraph = (): void =>
    element.current?.querySelector<HTMLElement>(".graph-stage, .cm-content")?.focus();
  useShortcuts("Debugger", [
    { keys: ["g"], does: "Go to the graph", run: focusGraph },
    ...GRAPH_KEYS,
    { keys: ["Enter"], does: "Ask why or why not, or open the brain that a node calls" },
    { keys: ["Backspace"], does: "Go back up", run: () => descend(chain.at(-2)?.path ?? null) },
    { keys: ["y"], does: "Ask why the agent does what it does", run: () => select(null, "why") },
    { keys: ["b", "F9"], does: "Set or remove a breakpoint on the selected node", run: toggle },
    { keys: ["/"], does: "Find a node", run: () => finder.current?.focus() },
    { keys: ["v"], does: "Show the graph, the source or both", run: showNextView },
  ]);

  const graph = (
    <GraphView
      brain={brain}
      marks={marks}
      selected={node}
      follow={lit?.focus ?? null}
      onSelect={select}
      onOpen={(_, callee) => callee !== null && descend(brains.peek().get(callee)?.path ?? null)}
    />
  );
  const source = (
    <BrainSource
      key={brain.path}
      brain={brain}
      marks={marks}
      selected={node}
      focus={lit?.focus ?? null}
      onSelect={select}
    />
  );
  return (
    <div class="debug-brain" ref={element}>
      <Toolbar chain={chain} brain={brain} thoughts={thoughts} selected={node} finder={finder} />
      {view.value === "both" ? (
        <Split label="the source" direction="row" initial={0.57}>
          {graph}
          {source}
        </Split>
      ) : (
        <div class="split-pane">{view.value === "graph" ? graph : source}</div>
      )}
    </div>
  );
}

export function DebugPane(): JSX.Element {
  const { answer: thoughts, error } = useAtMoment<Thoughts | null>("thoughts", 0);
  const number = thoughts?.brains[0]?.brain;
  useEffect(() => {
    if (number !== undefined) wantBrain(number);
  }, [number]);

  // The last brain stays up while the next is fetched, so that the graph keeps its place.
  const shown = useRef<BrainProps>(null);
  const root = brains.value.get(number ?? 0);
  if (root && thoughts) shown.current = { root, thoughts };
  if (error) return <Problem error={error} />;
  if (selectedAgent.value === null) {
    return <Empty title="No agent is selected">Pick one to see what it thinks.</Empty>;
  }
  if (thoughts === null) {
    return (
      <Empty title="No thoughts at this moment">
        This agent has yet to take a turn, or its thoughts were not recorded.
      </Empty>
    );
  }
  if (!shown.current) return <div class="debug" aria-busy="true" />;
  return (
    <section class="debug" aria-label="Debugger">
      <Split label="the panels" direction="column" initial={0.69}>
        <BrainPane {...shown.current} />
        <Panels root={shown.current.root} thoughts={shown.current.thoughts} />
      </Split>
    </section>
  );
}
