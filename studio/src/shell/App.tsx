import "./shell.css";
import type { JSX } from "preact";
import { connection } from "../connection";
import { Home } from "../start/Home";
import { can, hello, ready, subject } from "../state/session";
import { consoleOpen } from "../state/transcript";
import { Empty, Icon } from "../ui";
import { Timeline } from "../watch/Timeline";
import { Console } from "./Console";
import { Notices } from "./Notices";
import { TopBar } from "./TopBar";
import { workspace } from "./workspaces";

function LostConnection(): JSX.Element {
  const other = hello.value?.mode === "link" ? "the game" : "wits studio";
  return (
    <p class="lost" role="alert">
      <Icon name="plug" />
      <strong>The connection to {other} is lost.</strong>
      This page keeps trying. If you start it again, open the new address that it prints.
    </p>
  );
}

function Main(): JSX.Element {
  const shown = workspace.value;
  if (shown) return <shown.Content />;
  if (!ready.value || !hello.value) return <Empty title="Opening…" />;
  return can("start") ? <Home /> : <Empty title="Waiting for the game's first frame" />;
}

export function App(): JSX.Element {
  return (
    <div class="app">
      <TopBar />
      {connection.link.value === "lost" && <LostConnection />}
      <main>
        <Main />
      </main>
      {consoleOpen.value && <Console />}
      {subject.value && <Timeline />}
      <Notices />
    </div>
  );
}
