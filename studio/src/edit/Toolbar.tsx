// What can be done to the shown file.

import type { JSX } from "preact";
import { reportError } from "../state/notices";
import { preference } from "../state/preference";
import { can, playState } from "../state/session";
import { type Shortcut, useShortcuts } from "../state/shortcuts";
import { Button, nextChoice, Segmented } from "../ui";
import { clock } from "../watch/moments";
import { canGoOn, canPlay, goOnFromHere, isForking, play } from "./matches";
import type { OpenFile } from "./OpenFile";
import { withinFolder } from "./paths";
import { chooseVocabulary, listVocabularies, vocabularyChoices } from "./vocabulary";

const VIEWS = [
  { id: "picture", title: "Picture" },
  { id: "both", title: "Both" },
  { id: "text", title: "Text" },
] as const;

export const view = preference<(typeof VIEWS)[number]["id"]>("edit view", "both");

function showNextView(): void {
  view.value = nextChoice(VIEWS, view.peek());
}

// PDDL declares its own names, and the map editor has a menu of games.
const WITHOUT_VOCABULARY = ["pddl", "map"];

function VocabularyPicker({ file }: { file: OpenFile }): JSX.Element {
  return (
    <label class="vocabulary muted" title="The senses and actions that names are checked against">
      Vocabulary
      <select
        value={file.vocabularyName.value}
        onFocus={() => listVocabularies(file).catch(reportError)}
        onChange={(event) => chooseVocabulary(file, event.currentTarget.value)}
      >
        {vocabularyChoices.value.map(({ name, kind }) => (
          <option key={name} value={name}>
            {kind === "host" ? "the attached game" : name}
          </option>
        ))}
        <option value="">none</option>
      </select>
    </label>
  );
}

function GoOnButton(): JSX.Element {
  return (
    <Button
      look="primary"
      icon="branch"
      hint="Save, and play this match on from the moment on the timeline with your changes (F6)"
      disabled={isForking.value}
      onClick={goOnFromHere}
    >
      <span class="number">
        {isForking.value ? "Going back…" : `Go on from ${clock(playState.value?.seconds ?? 0, 1)}`}
      </span>
    </Button>
  );
}

export function Toolbar({
  file,
  hasPicture,
}: {
  file: OpenFile;
  hasPicture: boolean;
}): JSX.Element {
  const { disk, history } = file;
  const save = (): Promise<unknown> => disk.save().catch(reportError);
  const keys: (Shortcut | false)[] = [
    { keys: ["Ctrl+s"], does: "Save", run: save },
    { keys: ["Ctrl+z"], does: "Undo", run: file.undo },
    { keys: ["Ctrl+y", "Ctrl+Shift+z"], does: "Redo", run: file.redo },
    can("start") && { keys: ["Ctrl+Enter"], does: "Play it in a match", run: () => play(file) },
    canGoOn.value && { keys: ["F6"], does: "Go on from this moment", run: goOnFromHere },
    hasPicture && { keys: ["F4"], does: "Show the picture, the text or both", run: showNextView },
    { keys: ["Ctrl+Space"], does: "Complete a name" },
    { keys: ["F1"], does: "Explain the name at the cursor" },
    { keys: ["F12"], does: "Go to its definition" },
    { keys: ["Ctrl+f"], does: "Find and replace" },
  ];
  useShortcuts(
    "Editor",
    keys.filter((key) => key !== false),
  );
  return (
    <header class="edit-toolbar">
      <h2 class="ellipsis" title={file.path}>
        {withinFolder(file.path)}
      </h2>
      {disk.isUnsaved.value && <span class="tag warning">Unsaved</span>}
      <span class="spacer" />
      {!WITHOUT_VOCABULARY.includes(file.outline.value?.language ?? "") && (
        <VocabularyPicker file={file} />
      )}
      {hasPicture && (
        <Segmented
          label="What to show of the file"
          choices={VIEWS}
          chosen={view.value}
          onChoose={(id) => {
            view.value = id;
          }}
        />
      )}
      <Button
        look="quiet"
        icon="undo"
        label="Undo"
        hint="Undo (Ctrl+Z)"
        disabled={!history.canUndo.value}
        onClick={file.undo}
      />
      <Button
        look="quiet"
        icon="redo"
        label="Redo"
        hint="Redo (Ctrl+Y)"
        disabled={!history.canRedo.value}
        onClick={file.redo}
      />
      <Button icon="save" hint="Save (Ctrl+S)" disabled={!disk.isUnsaved.value} onClick={save}>
        Save
      </Button>
      {canPlay(file) && (
        <Button
          look={canGoOn.value ? "plain" : "primary"}
          icon="play"
          hint="Save, and start a match with this file (Ctrl+Enter)"
          onClick={() => play(file)}
        >
          Play
        </Button>
      )}
      {canGoOn.value && <GoOnButton />}
    </header>
  );
}
