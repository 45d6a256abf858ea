// Lists the breakpoints, to disable or remove them and to give them conditions.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { fileName } from "../../graph";
import { reportError } from "../../state/notices";
import { selectedAgent, subject } from "../../state/session";
import { Button, Empty, Problem } from "../../ui";
import { brains } from "../brains";
import { breakpoints, breakpointsIn, hit, order, removeBreakpoint } from "../breakpoints";
import type { Breakpoint, Placed } from "../protocol";
import { Linked } from "./parts";

function placeOf(breakpoint: Breakpoint): Placed {
  const places = [...brains.value.values()].flatMap((brain) =>
    [...breakpointsIn(brain)]
      .filter(([, other]) => other === breakpoint)
      .map(([node]) => ({ brain: brain.number, node })),
  );
  const newest = places.sort((a, b) => a.brain - b.brain).at(-1);
  return (breakpoint.line !== null && newest) || {};
}

function Entry({ breakpoint }: { breakpoint: Breakpoint }): JSX.Element {
  const { id, label, path, line, enabled, hits } = breakpoint;
  // A condition that is refused stays in its box, to be put right.
  const [draft, setDraft] = useState<string | null>(null);
  const [error, setError] = useState<unknown>(null);
  const change = (what: object): Promise<void> => order("change_breakpoint", { id, ...what });
  const save = (condition: string): void => {
    setDraft(condition);
    change({ condition }).then(() => {
      setDraft(null);
      setError(null);
    }, setError);
  };
  return (
    <li data-hit={hit.value?.breakpoint === id ? "" : undefined}>
      <input
        type="checkbox"
        aria-label={`Enable the breakpoint on ${label}`}
        checked={enabled}
        onChange={(event) => change({ enabled: event.currentTarget.checked }).catch(reportError)}
      />
      <Linked at={placeOf(breakpoint)}>
        <code class="ellipsis">{label}</code>
        {line === null && <span class="debug-lost">{`not in ${fileName(path)} now`}</span>}
      </Linked>
      <input
        class="debug-condition"
        aria-label={`Condition of the breakpoint on ${label}`}
        aria-invalid={error !== null}
        placeholder="Always, or only if…"
        spellcheck={false}
        value={draft ?? breakpoint.condition}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => save(event.currentTarget.value)}
      />
      <span class="muted">{`${hits} ${hits === 1 ? "hit" : "hits"}`}</span>
      <Button
        look="quiet"
        icon="close"
        label={`Remove the breakpoint on ${label}`}
        onClick={() => removeBreakpoint(breakpoint)}
      />
      <Problem error={error} />
    </li>
  );
}

export function BreakpointList(): JSX.Element {
  if (breakpoints.value.length === 0) {
    return (
      <Empty title="No breakpoints">
        Click beside a line of the source, or select a node and press <kbd>B</kbd>. The world pauses
        when an agent gets there.
      </Empty>
    );
  }
  const name = subject.value?.agents[selectedAgent.value ?? -1]?.name ?? "guard";
  return (
    <>
      <ul class="debug-breakpoints">
        {breakpoints.value.map((breakpoint) => (
          <Entry key={breakpoint.id} breakpoint={breakpoint} />
        ))}
      </ul>
      <p class="debug-help muted">
        A condition tests senses, <code>Health &lt; 30</code>; facts, <code>enemy(_)</code>; or the
        agent, <code>{`agent == "${name}"`}</code>. Join them with <code>and</code>, <code>or</code>{" "}
        and <code>not</code>.
      </p>
    </>
  );
}
