// What can be added. An entry is dragged to its place, or pressed and then put there.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Icon, moveFocus } from "../../ui";
import { vocabulary } from "../vocabulary";
import type { Bench } from "./bench";
import { dragFrom, holdOver } from "./carrying";
import { type Entry, entriesOf, WORD_GROUPS } from "./entries";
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
    if (entry.part?.parent) bench.select(entry.part);
    else if (entry.part) bench.turnTo(entry.part);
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

function Group(props: { bench: Bench; entries: Entry[]; isFiltered: boolean }): JSX.Element {
  const { bench, entries } = props;
  const [isClosed, setClosed] = useState(false);
  const isOpen = props.isFiltered || !isClosed;
  const title = entries[0]?.group;
  return (
    <fieldset aria-label={title} data-group={title}>
      <button
        type="button"
        class="visual-group"
        tabIndex={-1}
        aria-expanded={isOpen}
        onClick={() => setClosed(isOpen)}
      >
        <Icon name={isOpen ? "down" : "right"} size={12} />
        {title}
        <span class="number">{entries.length}</span>
      </button>
      {isOpen &&
        entries.map((entry) => <EntryButton key={entry.name} bench={bench} entry={entry} />)}
    </fieldset>
  );
}

function gather(entries: Entry[], keyOf: (entry: Entry) => string): [string, Entry[]][] {
  return [...new Set(entries.map(keyOf))].map((key) => [
    key,
    entries.filter((it) => keyOf(it) === key),
  ]);
}

const shelfOf = ({ group }: Entry): string => (WORD_GROUPS.includes(group) ? group : "Parts");

export function Palette({ bench }: { bench: Bench }): JSX.Element {
  const [filter, setFilter] = useState("");
  const [parts, picture, { words }] = [bench.parts.value, bench.picture.value, vocabulary.value];
  const entries = useMemo(() => entriesOf(parts, picture, words), [parts, picture, words]);
  const wanted = filter.trim().toLowerCase();
  const found = entries.filter(({ name, group }) =>
    `${name} ${group}`.toLowerCase().includes(wanted),
  );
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
        placeholder="Filter the palette"
        value={filter}
        onInput={(event) => setFilter(event.currentTarget.value)}
        onFocus={(event) => event.currentTarget.select()}
        onKeyDown={takeBest}
      />
      {gather(found, shelfOf).map(([shelf, shelved]) => (
        <div key={shelf} class="visual-shelf" tabIndex={-1}>
          {gather(shelved, ({ group }) => group).map(([group, members]) => (
            <Group key={group} bench={bench} entries={members} isFiltered={wanted !== ""} />
          ))}
        </div>
      ))}
      {found.length === 0 && <p class="muted">Nothing is called that.</p>}
    </section>
  );
}
