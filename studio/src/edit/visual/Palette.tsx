// What can be added. An entry is dragged to its place, or pressed and then put there.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Icon } from "../../ui";
import { vocabulary } from "../vocabulary";
import type { Bench } from "./bench";
import { dragFrom, holdOver } from "./carrying";
import { type Entry, entriesOf } from "./entries";
import { moveFocus } from "./Popup";
import { Sign } from "./Sign";

function take(bench: Bench, { cargo }: Entry): void {
  const selected = bench.selected.value;
  const startsHere = cargo.is === "arrow" && selected?.arrows.includes(cargo.kind);
  bench.carry(startsHere ? { ...cargo, from: selected } : cargo);
  holdOver(bench, selected);
}

function EntryButton({ bench, entry }: { bench: Bench; entry: Entry }): JSX.Element {
  const showDefinition = (): void => {
    bench.carry(null);
    if (entry.part) bench.select(entry.part);
  };
  return (
    <button
      type="button"
      class="visual-entry"
      title={entry.help}
      tabIndex={-1}
      aria-pressed={bench.cargo.value === entry.cargo}
      onPointerDown={(event) => event.button === 0 && dragFrom(bench, event, entry.cargo)}
      onClick={() => take(bench, entry)}
      onDblClick={showDefinition}
    >
      <Sign kind={entry.sign} />
      <span class="ellipsis">{entry.name}</span>
    </button>
  );
}

export function Palette({ bench }: { bench: Bench }): JSX.Element {
  const { words } = vocabulary.value;
  const [filter, setFilter] = useState("");
  const [closed, setClosed] = useState<readonly string[]>([]);
  const [parts, picture] = [bench.parts.value, bench.picture.value];
  const entries = useMemo(() => entriesOf(parts, picture, words), [parts, picture, words]);
  const wanted = filter.trim().toLowerCase();
  const found = entries.filter(({ name, group }) =>
    `${name} ${group}`.toLowerCase().includes(wanted),
  );
  const toggle = (group: string): void =>
    setClosed(closed.includes(group) ? closed.filter((it) => it !== group) : [...closed, group]);
  const takeBest = (event: KeyboardEvent): void => {
    const best = found.find(({ name }) => name.toLowerCase() === wanted) ?? found[0];
    if (event.key !== "Enter" || !best) return;
    event.preventDefault();
    take(bench, best);
  };
  return (
    <section class="visual-palette" aria-label="Palette" onKeyDown={moveFocus}>
      <input
        type="search"
        aria-label="Filter the palette"
        placeholder="Filter"
        value={filter}
        onInput={(event) => setFilter(event.currentTarget.value)}
        onFocus={(event) => event.currentTarget.select()}
        onKeyDown={takeBest}
      />
      <div class="visual-entries" tabIndex={-1}>
        {[...new Set(found.map(({ group }) => group))].map((group) => {
          const isOpen = wanted !== "" || !closed.includes(group);
          const members = found.filter((entry) => entry.group === group);
          return (
            <fieldset key={group} aria-label={group} data-group={group}>
              <button
                type="button"
                class="visual-group"
                tabIndex={-1}
                aria-expanded={isOpen}
                onClick={() => toggle(group)}
              >
                <Icon name={isOpen ? "down" : "right"} size={12} />
                {group}
                <span class="number">{members.length}</span>
              </button>
              {isOpen &&
                members.map((entry) => (
                  <EntryButton key={entry.name} bench={bench} entry={entry} />
                ))}
            </fieldset>
          );
        })}
        {found.length === 0 && <p class="muted">Nothing is called that.</p>}
      </div>
    </section>
  );
}
