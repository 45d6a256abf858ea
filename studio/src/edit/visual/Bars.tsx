// The bars round the graph: where one is and what can be done above it, and guidance below.
import type { JSX } from "preact";
import { Button, Icon, type IconName } from "../../ui";
import { capitalised } from "../Fields";
import type { Bench } from "./bench";
import { commandsFor } from "./commands";
import type { Cargo } from "./drops";
import { inWords } from "./parts";
import { sheetOf } from "./picture";
import type { PlacedProblems } from "./problems";

const TOOLS: [key: string, icon: IconName, title: string][] = [
  ["Enter", "pencil", "Edit"],
  ["s", "code", "Go to source"],
  ["Delete", "trash", "Delete"],
];

/** Goes out of a sub-chart, to the state that stands for it. */
export function leaveChart(bench: Bench): void {
  const [parts, { top }] = [bench.parts.value, bench.picture.value];
  const user = top.parent ? top : parts.outline.parts.find((it) => it.definition === top.id);
  if (user) bench.select(user);
  else if (top !== parts.first) bench.turnTo(parts.first);
}

export function ToolBar({ bench }: { bench: Bench }): JSX.Element {
  const [parts, { top }, selected] = [bench.parts.value, bench.picture.value, bench.selected.value];
  const commands = selected ? commandsFor(bench, selected) : [];
  const outer = top.parent ? sheetOf(parts, top) : parts.first;
  return (
    <header class="visual-bar">
      <nav class="visual-trail" aria-label="Charts">
        {outer !== top && (
          <>
            <Button
              look="quiet"
              icon="left"
              hint="Back out of this chart"
              onClick={() => leaveChart(bench)}
            >
              <span class="ellipsis">{outer.label}</span>
            </Button>
            <span class="muted">/</span>
          </>
        )}
        <strong class="ellipsis">{top.label}</strong>
      </nav>
      {parts.outline.read_only && <span class="tag">Read-only picture</span>}
      {parts.outline.repairs.map((kind) => (
        <Button
          key={kind}
          look="primary"
          icon="plus"
          onClick={() => bench.make({ operation: "repair", kind })}
        >
          {`Insert missing ${kind}`}
        </Button>
      ))}
      {TOOLS.map(([key, icon, title]) => {
        const command = commands.find((it) => it.key === key);
        return (
          <Button
            key={key}
            look="quiet"
            icon={icon}
            label={title}
            disabled={!command}
            onClick={command?.run}
          />
        );
      })}
      <Button
        look="quiet"
        icon="more"
        label="All commands"
        onClick={() => {
          bench.popup.value = {
            is: "menu",
            part: selected ?? top,
            at: bench.pointAt(selected ?? top),
          };
        }}
      />
    </header>
  );
}

function nameOf(bench: Bench, cargo: Cargo): string {
  if (cargo.is === "new") return cargo.label;
  if (cargo.is === "part") return bench.parts.value.describe(cargo.part);
  return inWords(cargo.is === "arrow" ? cargo.kind : cargo.arrow.kind);
}

/** Follows the pointer, and says what letting go would do. */
export function CargoTag({ bench }: { bench: Bench }): JSX.Element | null {
  const [cargo, pointer, drop] = [bench.cargo.value, bench.pointer.value, bench.drop.value];
  if (!cargo || !pointer) return null;
  return (
    <div
      class="visual-tag floating"
      data-fits={drop ? "" : undefined}
      style={{ left: `${pointer.x}px`, top: `${pointer.y}px` }}
    >
      <strong class="ellipsis">{nameOf(bench, cargo)}</strong>
      {drop && <span class="ellipsis">{drop.says}</span>}
    </div>
  );
}

function guidance(bench: Bench): string {
  const [parts, cargo, selected] = [bench.parts.value, bench.cargo.value, bench.selected.value];
  if (cargo) {
    const drop = bench.drop.value;
    const how = bench.pointer.value ? "" : " Click there, or use the arrow keys and Enter.";
    return `${drop ? `${drop.says}.` : `Choose a marked place for ${nameOf(bench, cargo)}.`}${how} Esc cancels.`;
  }
  if (selected) return `${parts.describe(selected)}: ${parts.kind(selected.kind)?.help ?? ""}`;
  const { read_only } = parts.outline;
  if (read_only) return `${capitalised(read_only)}. Click a part to see its source.`;
  return bench.picture.value.brain.is_machine
    ? "Drag parts in from the palette. Point at a state, and drag its handle to connect it."
    : "Drag from the palette to add or replace. Double-click to edit, and right-click for more.";
}

export function StatusBar({
  bench,
  problems,
}: {
  bench: Bench;
  problems: PlacedProblems;
}): JSX.Element {
  const about = bench.selected.value ?? bench.picture.value.top;
  const problem = bench.cargo.value ? undefined : problems.get(about.id)?.[0];
  const text = problem?.message ?? guidance(bench);
  return (
    <p class="visual-status" role="status" title={text} data-problem={problem?.severity}>
      {problem && <Icon name="warning" size={14} />}
      <span>{text}</span>
    </p>
  );
}
