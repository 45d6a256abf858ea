import type { JSX } from "preact";
import type { Folder, Game } from "../connection";
import { Button } from "../ui";
import { TeamBadge } from "../watch/teams";

interface TeamRowProps {
  index: number;
  /** As `wits match` takes it. */
  spec: string;
  game: Game;
  folder: Folder;
  onChange: (spec: string) => void;
  onRemove?: () => void;
}

function Options({ label, values }: { label: string; values: string[] }): JSX.Element | null {
  if (values.length === 0) return null;
  return (
    <optgroup label={label}>
      {values.map((value) => (
        <option key={value} value={value}>
          {value}
        </option>
      ))}
    </optgroup>
  );
}

export function TeamRow({
  index,
  spec,
  game,
  folder,
  onChange,
  onRemove,
}: TeamRowProps): JSX.Element {
  const [, brain = spec, count = ""] = spec.match(/^([^,]*):(\d+)$/) ?? [];
  const builtIn = game.teams.map(({ name }) => name);
  const files = folder.files.filter(({ kind }) => kind === "brain").map(({ path }) => path);
  const isCounted = (name: string): boolean => builtIn.includes(name) || files.includes(name);
  const change = (name: string, size: string): void =>
    onChange(size && isCounted(name) ? `${name}:${size}` : name);
  const team = `Team ${index + 1}`;
  return (
    <div class="team-row">
      <TeamBadge team={index} size={14} />
      <select
        aria-label={team}
        value={brain}
        onChange={(event) => change(event.currentTarget.value, count)}
      >
        <Options label="Your folders" values={folder.teams} />
        <Options label="Your brains" values={files} />
        <Options label="Built in" values={builtIn} />
        {!isCounted(brain) && !folder.teams.includes(brain) && (
          <option value={brain}>{brain}</option>
        )}
      </select>
      <input
        type="number"
        min={1}
        max={64}
        aria-label={`Size of team ${index + 1}`}
        placeholder="Size"
        title="How many agents. Leave it empty for the usual number."
        disabled={!isCounted(brain)}
        value={count}
        onInput={(event) => change(brain, event.currentTarget.value.replace(/\D/g, ""))}
      />
      <span class="muted ellipsis">
        {game.teams.find(({ name }) => name === brain)?.description}
      </span>
      {onRemove && (
        <Button look="quiet" icon="close" label={`Remove team ${index + 1}`} onClick={onRemove} />
      )}
    </div>
  );
}
