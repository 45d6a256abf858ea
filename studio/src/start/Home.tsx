import "./start.css";
import type { JSX } from "preact";
import { hello } from "../state/session";
import { Examples } from "./Examples";
import { MatchForm } from "./MatchForm";
import { Recordings } from "./Recordings";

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
        <Examples />
        <div class="home-column">
          <section class="start-section">
            <h2>Set up a match</h2>
            <div class="card">
              <MatchForm />
            </div>
          </section>
          <Recordings />
        </div>
      </div>
    </div>
  );
}
