// The scoreboard, which is also the list from which an agent is selected.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Agent, Body } from "../connection";
import { frame, step } from "../state/playback";
import { selectedAgent, subject } from "../state/session";
import { clamp, Empty } from "../ui";
import { TeamBadge } from "./teams";

const MOST_LISTED = 200;

export function HealthBar({ body }: { body: Body }): JSX.Element {
  const share = clamp(body.health, 0, 100);
  return (
    <span class={`health ${share < 35 ? "low" : ""}`} title={`Health ${body.health}`}>
      <span style={{ width: `${share}%` }} />
    </span>
  );
}

function Condition({ body }: { body: Body }): JSX.Element {
  if (body.state === "alive") return <HealthBar body={body} />;
  return <span class={body.state === "out" ? "tag bad" : "muted"}>{body.state}</span>;
}

function Absence({ agent }: { agent: Agent }): JSX.Element | null {
  if (step.value < (agent.first_step ?? 0)) return <span class="tag">not yet</span>;
  return step.value > (agent.last_step ?? Infinity) ? <span class="tag">gone</span> : null;
}

function AgentRow({ index, badge }: { index: number; badge?: number }): JSX.Element {
  const agent = subject.value?.agents[index];
  const body = frame.value?.bodies[index];
  const selected = selectedAgent.value === index;
  const row = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (selected) row.current?.scrollIntoView({ block: "nearest" });
  }, [selected]);
  const select = (): void => {
    selectedAgent.value = index;
  };
  return (
    <button
      ref={row}
      type="button"
      class="row-button agent-row"
      aria-pressed={selected}
      onClick={select}
    >
      {badge !== undefined && <TeamBadge team={badge} />}
      <span class="agent-name ellipsis">{agent?.name}</span>
      <span class="muted ellipsis spacer">
        {body ? body.state === "alive" && body.action : agent?.brain?.split("/").at(-1)}
      </span>
      {agent && !body && <Absence agent={agent} />}
      {body?.played && <span class="tag">person</span>}
      {body && <Condition body={body} />}
      {body && <span class="score number">{body.score}</span>}
    </button>
  );
}

function Team({ team }: { team: number }): JSX.Element {
  const { agents = [], teams = [] } = subject.value ?? {};
  const members = agents.flatMap((agent, index) => (agent.team === team ? index : []));
  const [first = 0] = members;
  if (members.length === 1 && agents[first]?.name === teams[team]) {
    return <AgentRow index={first} badge={team} />;
  }
  return (
    <>
      <h3 class="team-heading">
        <TeamBadge team={team} />
        <span class="ellipsis spacer">{teams[team]}</span>
        <span class="score number">{frame.value?.scores[team]}</span>
      </h3>
      {members.map((index) => (
        <AgentRow key={index} index={index} />
      ))}
    </>
  );
}

export function Scoreboard(): JSX.Element {
  return (
    <section class="roster" aria-label="Scoreboard">
      {subject.value?.teams.map((_, team) => (
        <Team key={team} team={team} />
      ))}
    </section>
  );
}

/** For a host, which may have thousands of agents and has no teams. */
export function AgentList(): JSX.Element {
  const [wanted, setWanted] = useState("");
  const agents = subject.value?.agents ?? [];
  const found = agents.flatMap(({ name }, index) =>
    name.toLowerCase().includes(wanted.toLowerCase()) ? index : [],
  );
  if (agents.length === 0)
    return <Empty title="No agents yet">They appear once the game has run. Press Play.</Empty>;
  return (
    <section class="roster" aria-label="Agents">
      {agents.length > 8 && (
        <input
          type="search"
          aria-label="Find an agent"
          placeholder="Find an agent"
          value={wanted}
          onInput={(event) => setWanted(event.currentTarget.value)}
        />
      )}
      {found.slice(0, MOST_LISTED).map((index) => (
        <AgentRow key={index} index={index} />
      ))}
      {found.length === 0 && <p class="muted">No agent has that in its name.</p>}
      {found.length > MOST_LISTED && <p class="muted">and {found.length - MOST_LISTED} more</p>}
    </section>
  );
}
