import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Subject } from "../connection";
import { Examples } from "../start/Examples";
import { MatchForm } from "../start/MatchForm";
import { Recordings } from "../start/Recordings";
import { SaveForm } from "../start/SaveForm";
import { can, subject } from "../state/session";
import { type Shortcut, useShortcuts } from "../state/shortcuts";
import { theme, toggleTheme } from "../state/theme";
import { consoleOpen, toggleConsole, unreadProblems } from "../state/transcript";
import { showWorkspace } from "../state/workspace";
import { Button, Dialog, Segmented } from "../ui";
import { Help } from "./Help";
import { offeredWorkspaces, workspace } from "./workspaces";

type Errand = "start" | "open" | "save" | "help";

const KINDS: Record<Subject["kind"], string> = {
  match: "Match",
  replay: "Replay",
  trace: "Trace",
  host: "Your game",
};

function ErrandDialog({ errand, onClose }: { errand: Errand; onClose: () => void }): JSX.Element {
  const titles = { start: "New match", open: "Open", save: "Save a recording", help: "Keys" };
  return (
    <Dialog title={titles[errand]} onClose={onClose}>
      {errand === "start" && <MatchForm onDone={onClose} />}
      {errand === "open" && (
        <div class="open-choices">
          <Recordings onDone={onClose} />
          <Examples onDone={onClose} />
        </div>
      )}
      {errand === "save" && <SaveForm onDone={onClose} />}
      {errand === "help" && <Help />}
    </Dialog>
  );
}

function Title(): JSX.Element {
  const shown = subject.value;
  useEffect(() => {
    document.title = shown ? `${shown.title} – Wits studio` : "Wits studio";
  }, [shown]);
  return (
    <div class="subject-title">
      {shown && <span class="tag">{KINDS[shown.kind]}</span>}
      {shown && <h1 class="ellipsis">{shown.title}</h1>}
    </div>
  );
}

function nextWorkspace(): void {
  const offered = offeredWorkspaces.value;
  const next = offered[offered.findIndex(({ id }) => id === workspace.value?.id) + 1] ?? offered[0];
  if (next) showWorkspace(next.id);
}

export function TopBar(): JSX.Element {
  const [errand, setErrand] = useState<Errand | null>(null);
  const kind = subject.value?.kind;
  // The home page offers these two itself.
  const canStart = can("start") && (workspace.value?.id ?? "home") !== "home";
  // Beside an editor's own Save, this one would be mistaken for it.
  const isLive = kind === "match" || kind === "host";
  const canSave = can("save") && isLive && workspace.value?.id !== "edit";
  const keys: (Shortcut | false)[] = [
    { keys: ["?"], does: "List the keys", run: () => setErrand("help") },
    { keys: ["m"], does: "Next workspace", run: nextWorkspace },
    canStart && { keys: ["n"], does: "New match", run: () => setErrand("start") },
    canStart && { keys: ["o"], does: "Open", run: () => setErrand("open") },
    can("console") && { keys: ["`", "c"], does: "Console", run: toggleConsole },
    { keys: ["Tab"], does: "Go to the next control" },
  ];
  useShortcuts(
    "Studio",
    keys.filter((key) => key !== false),
  );
  const otherTheme = theme.value === "dark" ? "light" : "dark";
  return (
    <header class="top-bar">
      <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
        <path d="m5 8 3.5 9 3.5-7 3.5 7 3.5-9" />
      </svg>
      <strong class="brand">Wits studio</strong>
      {offeredWorkspaces.value.length > 1 && (
        <Segmented
          label="Workspace"
          choices={offeredWorkspaces.value}
          chosen={workspace.value?.id ?? ""}
          onChoose={showWorkspace}
        />
      )}
      <Title />
      {canStart && (
        <Button icon="plus" onClick={() => setErrand("start")}>
          New match
        </Button>
      )}
      {canStart && (
        <Button icon="folder" onClick={() => setErrand("open")}>
          Open
        </Button>
      )}
      {canSave && (
        <Button icon="save" onClick={() => setErrand("save")}>
          Save
        </Button>
      )}
      {can("console") && (
        <Button look="quiet" icon="console" pressed={consoleOpen.value} onClick={toggleConsole}>
          Console
          {unreadProblems.value > 0 && <span class="tag warning">{unreadProblems}</span>}
        </Button>
      )}
      <Button look="quiet" icon="keyboard" onClick={() => setErrand("help")}>
        Keys
      </Button>
      <Button
        look="quiet"
        icon={otherTheme === "dark" ? "moon" : "sun"}
        label={`Use the ${otherTheme} theme`}
        onClick={toggleTheme}
      />
      {errand && <ErrandDialog errand={errand} onClose={() => setErrand(null)} />}
    </header>
  );
}
