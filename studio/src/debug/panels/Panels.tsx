// The tabs under the brain.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Choice, Problem, Tabs } from "../../ui";
import { useAtMoment } from "../atMoment";
import type { NumberedBrain } from "../brains";
import { breakpoints, canBreak } from "../breakpoints";
import { type PanelName, panel } from "../focus";
import type { Mind, Thoughts } from "../protocol";
import { BreakpointList } from "./BreakpointList";
import { Facts, Intentions, Mail, type MindProps, Plan, Senses, Timers } from "./mind";
import { AsOf } from "./parts";
import { WhyPanel } from "./WhyPanel";

const MIND_PANELS: Partial<Record<PanelName, (props: MindProps) => JSX.Element>> = {
  senses: Senses,
  facts: Facts,
  intentions: Intentions,
  plan: Plan,
  timers: Timers,
  mail: Mail,
};

const TABS: readonly Choice<PanelName>[] = [
  { id: "why", title: "Why", hint: "What led to an action, or what stops a node" },
  { id: "senses", title: "Senses", hint: "What its senses answer, and its variables" },
  { id: "facts", title: "Facts", hint: "Its facts and beliefs" },
  { id: "intentions", title: "Intentions", hint: "The goals that it is working on" },
  { id: "plan", title: "Plan", hint: "What it is doing, and the steps that are left" },
  { id: "timers", title: "Timers", hint: "What it waits for" },
  { id: "mail", title: "Mail", hint: "The messages and events that it has read" },
];

const MIND_REST_MILLISECONDS = 120;

function MindPanel(props: { name: PanelName; filter: string }): JSX.Element | null {
  const { answer, error } = useAtMoment<Mind>("mind", MIND_REST_MILLISECONDS);
  const Content = MIND_PANELS[props.name];
  if (!answer || !Content) return <Problem error={error} />;
  const words = props.filter.trim().toLowerCase();
  return (
    <>
      <Content mind={answer} passes={(text) => text.toLowerCase().includes(words)} />
      <AsOf step={answer.step} />
    </>
  );
}

export function Panels(props: { root: NumberedBrain; thoughts: Thoughts }): JSX.Element {
  const [filter, setFilter] = useState("");
  const count = breakpoints.value.length;
  const title = count ? `Breakpoints (${count})` : "Breakpoints";
  const tabs = canBreak.value ? [...TABS, { id: "breakpoints" as const, title }] : TABS;
  const chosen = panel.value;
  const isLong = chosen === "senses" || chosen === "facts" || chosen === "mail";
  return (
    <div class="debug-panels">
      <header>
        <Tabs
          label="The agent's mind"
          choices={tabs}
          chosen={chosen}
          onChoose={(id) => {
            panel.value = id;
            setFilter("");
          }}
        />
        {isLong && (
          <input
            type="search"
            placeholder="Filter"
            aria-label={`Filter the ${chosen}`}
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
        )}
      </header>
      <div key={chosen} class="debug-panel" role="tabpanel" aria-label={chosen}>
        {chosen === "why" && <WhyPanel {...props} />}
        {chosen === "breakpoints" && <BreakpointList />}
        {chosen in MIND_PANELS && <MindPanel name={chosen} filter={filter} />}
      </div>
    </div>
  );
}
