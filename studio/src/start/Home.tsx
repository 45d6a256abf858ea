import "./start.css";
import type { JSX } from "preact";
import { hello } from "../state/session";
import { Icon, type IconName } from "../ui";
import { Examples } from "./Examples";
import { MatchForm } from "./MatchForm";
import { Recordings } from "./Recordings";

const STEPS: readonly [IconName, string, string][] = [
  ["eye", "Watch", "Scrub the timeline either way, follow any agent, or take it over and play."],
  ["graph", "Debug", "See its brain light up as it decides. Ask why, and set breakpoints."],
  ["pencil", "Edit", "Change a brain here or in any editor, and go on from any moment with it."],
];

function Steps(): JSX.Element {
  return (
    <ol class="plain-list home-steps">
      {STEPS.map(([icon, title, text]) => (
        <li key={title}>
          <Icon name={icon} size={20} />
          <p>
            <strong>{title}</strong>
            <span class="muted">{text}</span>
          </p>
        </li>
      ))}
    </ol>
  );
}

/** Shown while nothing is open. */
export function Home(): JSX.Element {
  return (
    <div class="home">
      <div class="home-content">
        <header>
          <h1>Watch a match, and see what its agents think</h1>
          <p class="muted ellipsis">
            Your folder is <code>{hello.value?.folder}</code>
          </p>
        </header>
        <div class="home-column">
          <Examples />
          <Recordings />
        </div>
        <section class="start-section">
          <h2>Set up a match</h2>
          <div class="card">
            <MatchForm />
          </div>
        </section>
        <Steps />
      </div>
    </div>
  );
}
