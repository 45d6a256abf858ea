// The statistics, which lie over the world once a match has ended or when they are asked for.
import "./results.css";
import { computed, effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Standing } from "../connection";
import { play } from "../state/playback";
import { playState, serial } from "../state/session";
import { Button, useAnswer } from "../ui";
import { clock } from "./moments";
import { TeamBadge } from "./teams";

const COLUMNS = ["score", "kills", "deaths", "shots", "damage", "pickups", "distance"] as const;
const STEPS_BETWEEN_UPDATES = 30;

export const resultsOpen = signal(false);

export function toggleResults(): void {
  resultsOpen.value = !resultsOpen.value;
}

const atEnd = computed(() => {
  const state = playState.value;
  return state !== null && !state.growing && state.step === state.last_step;
});

effect(() => {
  resultsOpen.value = serial.value !== 0 && atEnd.value;
});

// The standing is that of the last step, so it changes only while a live match grows.
const version = computed(() => {
  const { last_step = 0, playing } = playState.value ?? {};
  return `${serial.value} ${playing ? Math.floor(last_step / STEPS_BETWEEN_UPDATES) : last_step}`;
});

function verdict({ winner, ending, teams }: Standing): string {
  if (!ending) return "Statistics so far";
  if (winner !== null) return `${teams[winner]?.name} wins`;
  return teams.length > 1 ? "A draw" : "No win";
}

function Table({ standing }: { standing: Standing }): JSX.Element {
  const agents = standing.teams.flatMap((team) => team.agents);
  // A game without shooting has nothing to say under "shots".
  const columns = COLUMNS.filter((name) => name === "score" || agents.some((agent) => agent[name]));
  const ranked = [...standing.teams.entries()].sort(([, a], [, b]) => b.score - a.score);
  return (
    <table class="number">
      <thead>
        <tr>
          <td />
          {columns.map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      {ranked.map(([index, team]) => (
        <tbody key={index}>
          {(team.agents.length > 1 || team.agents[0]?.name !== team.name) && (
            <tr class="team-total">
              <th scope="row">
                <TeamBadge team={index} /> {team.name}
              </th>
              <td>{team.score}</td>
            </tr>
          )}
          {team.agents.map((agent) => (
            <tr key={agent.name}>
              <th scope="row">
                {team.agents.length === 1 && agent.name === team.name && <TeamBadge team={index} />}{" "}
                {agent.name}
              </th>
              {columns.map((name) => (
                <td key={name}>{Math.round(agent[name])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}

export function Results(): JSX.Element | null {
  const standing = useAnswer<Standing>("standing", version.value);
  if (!standing) return null;
  const agents = standing.teams.flatMap((team) => team.agents);
  return (
    <section class="results floating" aria-label="Statistics">
      <header>
        {standing.winner !== null && <TeamBadge team={standing.winner} size={20} />}
        <div class="spacer ellipsis">
          <h2 class="ellipsis">{verdict(standing)}</h2>
          <p class="muted">
            After {clock(standing.seconds)}
            {standing.ending && `: ${standing.ending}`}
          </p>
        </div>
        {atEnd.value && (
          <Button icon="restart" onClick={play}>
            Watch again
          </Button>
        )}
        <Button look="quiet" icon="close" label="Close the statistics" onClick={toggleResults} />
      </header>
      <div class="results-body">
        <Table standing={standing} />
        {agents.map(({ name, fault, no_plan }) => (
          <div key={name} class="remarks">
            {fault && (
              <p>
                {name} was taken out: {fault}
              </p>
            )}
            {no_plan && (
              <p>
                {name} has no plan for {no_plan}
              </p>
            )}
          </div>
        ))}
      </div>
    </section>
  );
}
