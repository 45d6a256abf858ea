// The ways to lay out what is open. A new workspace is a row in the table.
import { computed, effect } from "@preact/signals";
import type { JSX } from "preact";
import { DebugPane } from "../debug/DebugPane";
import { EditWorkspace } from "../edit/EditWorkspace";
import { Home } from "../start/Home";
import { can, playState, ready, scene, subject } from "../state/session";
import { showWorkspace, wantedWorkspace } from "../state/workspace";
import { type Choice, Split } from "../ui";
import { CompactSidebar, Sidebar, WorldlessSidebar } from "../watch/Sidebar";
import { Stage } from "../watch/stage/Stage";

interface Workspace extends Choice<string> {
  isOffered: () => boolean;
  Content: () => JSX.Element;
}

function Watch(): JSX.Element {
  return (
    <Split label="the side bar" direction="row" initial={0.77} least={[320, 270]}>
      <Stage />
      <Sidebar />
    </Split>
  );
}

function Debug(): JSX.Element {
  if (!scene.value) {
    return (
      <Split
        key="worldless"
        label="the list of agents"
        direction="row"
        initial={0.17}
        least={[170, 400]}
      >
        <WorldlessSidebar />
        <DebugPane />
      </Split>
    );
  }
  return (
    <Split key="world" label="the debugger" direction="row" initial={0.36} least={[270, 400]}>
      <Split label="the world" direction="column" initial={0.6}>
        <Stage />
        <CompactSidebar />
      </Split>
      <DebugPane />
    </Split>
  );
}

const WORKSPACES: readonly Workspace[] = [
  {
    id: "home",
    title: "Home",
    icon: "play",
    hint: "Examples, recordings and new matches",
    isOffered: () => subject.value === null && can("start"),
    Content: Home,
  },
  {
    id: "watch",
    title: "Watch",
    icon: "eye",
    hint: "The match, with its scores and events",
    isOffered: () => scene.value !== null,
    Content: Watch,
  },
  {
    id: "debug",
    title: "Debug",
    icon: "graph",
    hint: "What the selected agent thinks, and why",
    isOffered: () => subject.value !== null,
    Content: Debug,
  },
  {
    id: "edit",
    title: "Edit",
    icon: "pencil",
    hint: "Write and change brains and maps",
    isOffered: () => can("write"),
    Content: EditWorkspace,
  },
];

export const offeredWorkspaces = computed(() => WORKSPACES.filter(({ isOffered }) => isOffered()));

/** Undefined until there is something to show. */
export const workspace = computed(
  () =>
    offeredWorkspaces.value.find(({ id }) => id === wantedWorkspace.value) ??
    (subject.value || (ready.value && can("start")) ? offeredWorkspaces.value[0] : undefined),
);

const atBreakpoint = computed(() => playState.value?.stopped?.reason === "breakpoint");

effect(() => {
  if (atBreakpoint.value && workspace.peek()?.id === "watch") showWorkspace("debug");
});
