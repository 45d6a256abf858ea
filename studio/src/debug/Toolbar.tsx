// Whose brain is shown and how deep in it, with the tools that apply to all of it.
import type { JSX, RefObject } from "preact";
import { Fragment } from "preact";
import { DebuggerTools } from "../edit/DebuggerTools";
import { fileName } from "../graph";
import { preference } from "../state/preference";
import { can, selectedAgent, subject } from "../state/session";
import { Button, Icon, Segmented } from "../ui";
import { calleesOf, type NumberedBrain } from "./brains";
import { breakpointsIn, canBreak, toggleAtNode } from "./breakpoints";
import { choose, descend, pickOf } from "./focus";
import type { Thoughts } from "./protocol";

export const VIEWS = [
  { id: "graph", title: "Graph" },
  { id: "both", title: "Both" },
  { id: "source", title: "Source" },
] as const;

export const view = preference<(typeof VIEWS)[number]["id"]>("debug view", "both");

interface ToolbarProps {
  /** From the agent's own brain down to the one that is shown. */
  chain: NumberedBrain[];
  brain: NumberedBrain;
  thoughts: Thoughts;
  selected: number | null;
  finder: RefObject<HTMLInputElement | null>;
}

function Trail({ chain, brain, thoughts }: ToolbarProps): JSX.Element {
  const isAtWork = ({ number }: NumberedBrain): boolean =>
    thoughts.brains.some((lit) => lit.brain === number && lit.active.length > 0);
  const deeper = calleesOf(brain).find(isAtWork);
  return (
    <nav class="debug-trail" aria-label="Nested brains">
      <strong class="ellipsis">{subject.value?.agents[selectedAgent.value ?? -1]?.name}</strong>
      {[...chain, ...(deeper ? [deeper] : [])].map((each) => (
        <Fragment key={each.number}>
          <Icon name="right" size={12} />
          <button
            type="button"
            class={`ellipsis ${each === deeper ? "deeper" : ""}`}
            title={each === deeper ? `Open ${each.path}, which is at work now` : each.path}
            aria-current={each === brain}
            onClick={() => descend(each.path)}
          >
            {fileName(each.path)}
          </button>
        </Fragment>
      ))}
    </nav>
  );
}

// An agent that sleeps, is dead or is played by a person still shows its last turn.
function LastTurn({ thoughts }: { thoughts: Thoughts }): JSX.Element | null {
  const seconds = (thoughts.waited ?? 0) / (subject.value?.rate || 1);
  if (seconds < 1) return null;
  return <span class="muted ellipsis">{`Last turn ${Math.floor(seconds)} s ago`}</span>;
}

// Each Enter goes on to the next node whose label has the words.
function findNext({ brain, selected }: ToolbarProps, input: HTMLInputElement): void {
  const words = input.value.trim().toLowerCase();
  const found = brain.nodes.flatMap(({ label, shown_by }, index) =>
    shown_by === index && label.toLowerCase().includes(words) ? index : [],
  );
  const next = found.find((index) => index > (selected ?? -1)) ?? found[0];
  input.setCustomValidity(next === undefined ? "No node of this brain has that in its label." : "");
  if (input.reportValidity() && words) choose(pickOf(brain, next ?? null));
}

export function Toolbar(props: ToolbarProps): JSX.Element {
  const { brain, selected, thoughts } = props;
  const atWork = thoughts.brains.find((lit) => lit.brain === brain.number)?.focus;
  const node = brain.nodes[selected ?? atWork ?? -1];
  return (
    <header class="debug-toolbar">
      <Trail {...props} />
      <LastTurn thoughts={props.thoughts} />
      <input
        ref={props.finder}
        type="search"
        placeholder="Find a node"
        aria-label="Find a node"
        onInput={(event) => event.currentTarget.setCustomValidity("")}
        onKeyDown={(event) => event.key === "Enter" && findNext(props, event.currentTarget)}
      />
      {canBreak.value && (
        <Button
          hint={
            selected === null
              ? "Select a node first, or click beside a line of the source"
              : "Pause when an agent comes to the selected node (B)"
          }
          disabled={selected === null}
          pressed={breakpointsIn(brain).has(selected ?? -1)}
          onClick={() => selected !== null && toggleAtNode(brain, selected)}
        >
          <span class="debug-dot" /> Breakpoint
        </Button>
      )}
      {can("write") && (
        <DebuggerTools path={brain.files[node?.file ?? 0]?.path ?? ""} line={node?.line ?? 1} />
      )}
      <Segmented
        label="What to show of the brain"
        choices={VIEWS}
        chosen={view.value}
        onChoose={(id) => {
          view.value = id;
        }}
      />
    </header>
  );
}
