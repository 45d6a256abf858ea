// The panels beside the world, in the three amounts of room that they get.
import "./sidebar.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { events, subject } from "../state/session";
import { Button, Tabs } from "../ui";
import { AgentCard } from "./AgentCard";
import { Feed } from "./Feed";
import { resultsOpen, toggleResults } from "./Results";
import { AgentList, Scoreboard } from "./Roster";

export function Sidebar(): JSX.Element {
  return (
    <aside class="sidebar whole">
      <header class="panel-title">
        <h2>Scoreboard</h2>
        <Button look="quiet" icon="chart" pressed={resultsOpen.value} onClick={toggleResults}>
          Statistics
        </Button>
      </header>
      <Scoreboard />
      <AgentCard offersMind />
      <Feed />
    </aside>
  );
}

const PANELS = [
  { id: "scores", title: "Scoreboard" },
  { id: "agent", title: "Agent" },
  { id: "events", title: "Events" },
];

export function CompactSidebar(): JSX.Element {
  const [panel, setPanel] = useState("scores");
  return (
    <aside class="sidebar">
      <Tabs label="Match" choices={PANELS} chosen={panel} onChoose={setPanel} />
      {panel === "scores" && <Scoreboard />}
      {panel === "agent" && <AgentCard />}
      {panel === "events" && <Feed />}
    </aside>
  );
}

export function WorldlessSidebar(): JSX.Element {
  return (
    <aside class="sidebar">
      <header class="panel-title">
        <h2>Agents</h2>
        <span class="tag">{subject.value?.agents.length}</span>
      </header>
      <AgentList />
      {events.value.length > 0 && <Feed />}
    </aside>
  );
}
