import "./shell.css";
import type { JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { connection } from "../connection";
import { hello, ready, subject } from "../state/session";
import { consoleOpen } from "../state/transcript";
import { Button, Empty, Icon, Problem } from "../ui";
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

function Breakdown({ error, onRetry }: { error: unknown; onRetry: () => void }): JSX.Element {
  return (
    <Empty title="The studio could not draw this">
      <Problem error={error} />
      <Button onClick={onRetry}>Try again</Button>
    </Empty>
  );
}

function Main(): JSX.Element {
  const [error, retry] = useErrorBoundary((fault) => console.error(fault));
  const shown = workspace.value;
  if (error) return <Breakdown error={error} onRetry={retry} />;
  if (shown) return <shown.Content />;
  if (!ready.value || !hello.value) return <Empty title="Opening…" />;
  return <Empty title="Waiting for the game's first frame" />;
}

export function App(): JSX.Element {
  return (
    <div class="app">
      <TopBar />
      {connection.link.value === "lost" && <LostConnection />}
      <main>
        <Main key={workspace.value?.id} />
      </main>
      {consoleOpen.value && <Console />}
      {subject.value && <Timeline />}
      <Notices />
    </div>
  );
}
