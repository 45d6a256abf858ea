// The brushes, and the marks that the game reads. They are one group of radio buttons.
import type { JSX } from "preact";
import { Icon } from "../../ui";
import type { Mark, Tool } from "./board";
import type { PaletteMark } from "./protocol";

const BRUSHES = [
  ["wall", "wall"],
  ["floor", "floor"],
  ["erase", "remove a mark"],
] as const;

interface PaletteProps {
  entries: readonly PaletteMark[];
  marks: readonly Mark[];
  /** A brush, or the title of an entry. */
  chosen: string;
  onChoose: (name: string) => void;
}

export const toolNamed = (name: string, entries: readonly PaletteMark[]): Tool =>
  BRUSHES.find(([brush]) => brush === name)?.[0] ??
  entries.find(({ title }) => title === name) ??
  "wall";

export function Palette({ entries, marks, chosen, onChoose }: PaletteProps): JSX.Element {
  const option = (name: string, title: string, swatch: JSX.Element, count = 0): JSX.Element => (
    <label key={name}>
      <input
        type="radio"
        name="map-tool"
        aria-label={title}
        checked={name === chosen}
        onChange={() => onChoose(name)}
      />
      {swatch}
      <span class="ellipsis spacer">{title}</span>
      <span class="muted number">{count || ""}</span>
    </label>
  );
  return (
    <fieldset class="map-palette" aria-label="Tools">
      <h3>Paint</h3>
      {BRUSHES.map(([name, title]) =>
        option(
          name,
          title,
          <span class={`map-swatch ${name}`}>{name === "erase" && <Icon name="close" />}</span>,
        ),
      )}
      {entries.map((entry, index) => [
        entry.group !== entries[index - 1]?.group && <h3 key={entry.group}>{entry.group}</h3>,
        option(
          entry.title,
          entry.title,
          <span class="map-swatch" data-look={entry.look}>
            {entry.glyph}
          </span>,
          marks.filter((mark) => mark.entry === entry).length,
        ),
      ])}
    </fieldset>
  );
}
