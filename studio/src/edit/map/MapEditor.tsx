// A Moving AI map: its size, its walls and the marks of one game, with what that game makes of it.
import "./map.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Game } from "../../connection";
import { reportError } from "../../state/notices";
import { Button, Icon, useAnswer } from "../../ui";
import type { OpenFile } from "..";
import { fieldOf } from "../outline";
import { chooseVocabulary } from "../vocabulary";
import { BoardView } from "./BoardView";
import { type Mark, marksOf } from "./board";
import { Palette, toolNamed } from "./Palette";
import type { Verdict } from "./protocol";
import { StartFrom } from "./StartFrom";

const MOST_ZOOM = 32;

// A file does not name its game, so that is guessed from its marks when it is first shown.
const guessed = new WeakSet<OpenFile>();

function useVerdict(file: OpenFile): Verdict | null {
  const [verdict, setVerdict] = useState<Verdict | null>(null);
  const game = file.vocabularyName.value;
  useEffect(() => {
    let isWanted = true;
    const keep = (answer: Verdict): void => {
      if (!isWanted) return;
      guessed.add(file);
      file.vocabularyName.value = answer.game;
      setVerdict(answer);
    };
    const request = guessed.has(file) ? { game } : {};
    file.ask<Verdict>("map_check", request).then(keep, (error) => {
      // The vocabulary may be no game's.
      if (error.code === "unknown-game") file.ask<Verdict>("map_check").then(keep, reportError);
      else reportError(error);
    });
    return () => {
      isWanted = false;
    };
  }, [file, file.outline.value, game]);
  return verdict;
}

function Size({
  file,
  field,
  label,
}: {
  file: OpenFile;
  field: string;
  label: string;
}): JSX.Element {
  const [typed, setTyped] = useState<string | null>(null);
  const commit = async (value: string): Promise<void> => {
    await file.apply({ operation: "set", part: "(map)", settings: { [field]: value } });
    file.selection.value = null;
    setTyped(null);
  };
  return (
    <input
      type="number"
      min={1}
      aria-label={label}
      title={label}
      value={typed ?? fieldOf(file.part("(map)"), field)}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={(event) => commit(event.currentTarget.value)}
    />
  );
}

function Findings({ verdict, marks }: { verdict: Verdict; marks: readonly Mark[] }): JSX.Element {
  const whose = (offset: number | null): string => {
    const mark = marks.find(
      ({ part: { span } }) => offset !== null && span.begin <= offset && offset < span.end,
    );
    return mark ? `${mark.entry?.title ?? mark.part.label} at ${mark.x}, ${mark.y}: ` : "";
  };
  return (
    <ul class="map-findings plain-list" aria-label="What the game says" aria-live="polite">
      {verdict.is_playable && (
        <li class="good">
          <Icon name="check" /> Ready to play {verdict.game}. The game places what you leave out.
        </li>
      )}
      {verdict.findings.map(({ is_error, message, offset }, index) => (
        <li key={index} class={is_error ? "bad" : "warning"}>
          <Icon name="warning" /> {whose(offset) + message}
        </li>
      ))}
    </ul>
  );
}

export function MapEditor({ file }: { file: OpenFile }): JSX.Element {
  const games = useAnswer<Game[]>("games") ?? [];
  const verdict = useVerdict(file);
  const [toolName, setToolName] = useState("wall");
  const [zoom, setZoom] = useState(1);
  const [isCopying, setCopying] = useState(false);
  const entries = verdict?.palette ?? [];
  const marks = marksOf(file, verdict);
  const tool = toolNamed(toolName, entries);
  const chooseGame = (name: string): Promise<void> => chooseVocabulary(file, name);
  return (
    <div class="map-editor">
      <header>
        <label>
          Game
          <select value={verdict?.game} onChange={(event) => chooseGame(event.currentTarget.value)}>
            {games.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <span class="map-size">
          Size <Size file={file} field="width" label="Width" /> ×
          <Size file={file} field="height" label="Height" />
        </span>
        <Button onClick={() => setCopying(true)}>Start from…</Button>
        <span class="spacer" />
        <span>
          <Button
            look="quiet"
            icon="minus"
            label="Zoom out"
            disabled={zoom === 1}
            onClick={() => setZoom(zoom / 2)}
          />
          <Button
            look="quiet"
            icon="plus"
            label="Zoom in"
            disabled={zoom === MOST_ZOOM}
            onClick={() => setZoom(zoom * 2)}
          />
        </span>
      </header>
      <Palette
        entries={entries}
        marks={marks}
        chosen={typeof tool === "string" ? tool : tool.title}
        onChoose={setToolName}
      />
      <div class="map-main">
        <BoardView file={file} marks={marks} tool={tool} zoom={zoom} />
        {verdict && <Findings verdict={verdict} marks={marks} />}
      </div>
      {isCopying && (
        <StartFrom
          file={file}
          games={games}
          onChosen={chooseGame}
          onClose={() => setCopying(false)}
        />
      )}
    </div>
  );
}
