import type { JSX } from "preact";
import type { Body } from "../connection";
import { frame } from "../state/playback";
import { scene, selectedAgent, subject } from "../state/session";
import { showWorkspace } from "../state/workspace";
import { Button } from "../ui";
import { TeamBadge } from "./teams";

function facts(body: Body, bodies: readonly Body[], hasSight: boolean): [string, string][] {
  const names = (indices: number[]): string => indices.map((i) => bodies[i]?.name).join(", ");
  const armour = body.armour > 0 ? `, armour ${body.armour}` : "";
  const ammo = body.ammo >= 0 ? `, ${body.ammo} ammo` : "";
  const alive = body.state === "alive";
  // Rows stay while their values come and go, or the card would jump about.
  const rows: ([string, string] | false)[] = [
    ["Doing", alive ? body.action : body.state],
    ["Health", `${Math.max(0, body.health)}${armour}`],
    ["Holding", body.holding && body.holding + ammo],
    hasSight && ["Sees", names(body.sees)],
    hasSight && ["Remembers", names(body.remembers)],
    body.purpose !== "" && ["Goal", body.purpose],
    body.purpose !== "" && ["Plan", body.plan.replaceAll(") (", ")\n(")],
  ];
  return rows.filter((row) => row !== false);
}

/** The selected agent at the moment shown. */
export function AgentCard({ offersMind }: { offersMind?: boolean }): JSX.Element | null {
  const index = selectedAgent.value ?? -1;
  const bodies = frame.value?.bodies ?? [];
  const body = bodies[index];
  if (!body) return null;
  const brain = subject.value?.agents[index]?.brain ?? "";
  return (
    <section class="agent-card" aria-label="Selected agent">
      <header>
        <TeamBadge team={body.team} size={14} />
        <div class="spacer ellipsis">
          <h2 class="ellipsis">{body.name}</h2>
          <p class="muted ellipsis" title={brain}>
            {[body.effect, brain.split("/").at(-1)].filter(Boolean).join(", ")}
          </p>
        </div>
        {offersMind && (
          <Button icon="graph" onClick={() => showWorkspace("debug")}>
            See its mind
          </Button>
        )}
      </header>
      <dl>
        {facts(body, bodies, (scene.value?.sight_range ?? 0) > 0).map(([name, value]) => (
          <div key={name}>
            <dt class="muted">{name}</dt>
            <dd class={name === "Plan" ? "plan" : "ellipsis"} title={value}>
              {value || "–"}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
