import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Folder, Game, Setup } from "../connection";
import { subject } from "../state/session";
import { Button, Problem, Segmented, useAnswer, useAttempt } from "../ui";
import { STOCK_TEAM, startMatch, usualSetup } from "./launch";
import { TeamRow } from "./TeamRow";

interface FieldsProps {
  game: Game;
  folder: Folder;
  setup: Setup;
  change: (changes: Partial<Setup>) => void;
}

function Teams({ game, folder, setup, change }: FieldsProps): JSX.Element {
  const { teams } = setup;
  const isOpenEnded = game.most_teams === 0;
  const remove = (index: number) => () => change({ teams: teams.filter((_, i) => i !== index) });
  return (
    <fieldset class="teams">
      <legend>Teams</legend>
      {teams.map((spec, index) => (
        <TeamRow
          key={index}
          {...{ index, spec, game, folder }}
          onChange={(changed) => change({ teams: teams.with(index, changed) })}
          onRemove={
            teams.length > (setup.free_for_all ? 1 : game.least_teams) ? remove(index) : undefined
          }
        />
      ))}
      <div class="form-row">
        {(isOpenEnded || teams.length < game.most_teams) && (
          <Button icon="plus" onClick={() => change({ teams: [...teams, STOCK_TEAM] })}>
            Add a team
          </Button>
        )}
        {isOpenEnded && (
          <label class="check">
            <input
              type="checkbox"
              checked={setup.free_for_all ?? false}
              onChange={(event) => change({ free_for_all: event.currentTarget.checked })}
            />
            Each agent for itself
          </label>
        )}
      </div>
    </fieldset>
  );
}

function MapField({ game, folder, setup, change }: FieldsProps): JSX.Element {
  const map = setup.map ?? game.maps[0]?.name ?? "";
  const files = folder.files.filter(({ kind }) => kind === "map").map(({ path }) => path);
  const own = [...files, ...folder.maps];
  const isListed = own.includes(map) || game.maps.some(({ name }) => name === map);
  return (
    <label class="field">
      Map
      <select value={map} onChange={(event) => change({ map: event.currentTarget.value })}>
        {game.maps.map(({ name, description }) => (
          <option key={name} value={name}>
            {name}: {description}
          </option>
        ))}
        {(isListed ? own : [...own, map]).map((path) => (
          <option key={path} value={path}>
            {path}
          </option>
        ))}
      </select>
    </label>
  );
}

function Numbers({ game, setup, change }: FieldsProps): JSX.Element {
  return (
    <>
      <label class="field short" title="The same seed always plays the same match.">
        Seed
        <input
          required
          inputMode="numeric"
          pattern="[0-9]+"
          value={setup.seed}
          onInput={(event) => change({ seed: event.currentTarget.value })}
        />
      </label>
      <label class="field short">
        Minutes
        <input
          key={game.name}
          type="number"
          min={0.01}
          step="any"
          placeholder={String(game.minutes)}
          defaultValue={setup.minutes || ""}
          onInput={(event) => change({ minutes: event.currentTarget.valueAsNumber || undefined })}
        />
      </label>
    </>
  );
}

/** Starts from the setup of what is open, so that one thing is quickly changed. */
export function MatchForm({ onDone }: { onDone?: () => void }): JSX.Element | null {
  const games = useAnswer<Game[]>("games");
  const folder = useAnswer<Folder>("files");
  const [chosen, setChosen] = useState(subject.peek()?.start ?? null);
  const attempt = useAttempt(onDone);
  const game = games?.find(({ name }) => name === chosen?.game) ?? games?.[0];
  const form = useRef<HTMLFormElement>(null);
  const loaded = games !== null && folder !== null;
  // In a dialog, Enter then plays the same match again.
  useLayoutEffect(() => {
    if (loaded)
      form.current?.closest("dialog")?.querySelector<HTMLElement>("[type=submit]")?.focus();
  }, [loaded]);
  if (!games || !game || !folder) return null;
  const setup = chosen?.game === game.name ? chosen : usualSetup(game);
  const change = (changes: Partial<Setup>): void => setChosen({ ...setup, ...changes });
  const fields = { game, folder, setup, change };
  return (
    <form
      ref={form}
      class="match-form"
      aria-label="New match"
      onSubmit={attempt.submitting(() => startMatch(setup))}
    >
      <div class="game-choice">
        <Segmented
          label="Game"
          choices={games.map(({ name }) => ({ id: name, title: name }))}
          chosen={game.name}
          onChoose={(id) => setChosen(usualSetup(games.find(({ name }) => name === id) ?? game))}
        />
        <p class="muted">{game.description}.</p>
      </div>
      <MapField {...fields} />
      <Teams {...fields} />
      <Problem error={attempt.error} />
      <div class="form-row">
        <Numbers {...fields} />
        <span class="spacer" />
        <Button submit look="primary" icon="play">
          Start the match
        </Button>
      </div>
    </form>
  );
}
