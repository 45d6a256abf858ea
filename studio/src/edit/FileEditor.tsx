// One file: its picture beside its text, over its problems.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { Button, Empty, Split } from "../ui";
import { DiskBanner, RefusalBanner } from "./Banners";
import { VISUAL_EDITORS, type VisualEditor } from "./editors";
import type { OpenFile } from "./OpenFile";
import { Problems } from "./Problems";
import { TextPane } from "./TextPane";
import { Toolbar, view } from "./Toolbar";

const START_TITLES: Record<string, string> = {
  yaposh: "A yaPOSH plan",
  classic: "A classic POSH plan",
  scxml: "A state machine",
  machine: "A state machine",
  network: "A rule network",
  domain: "A planning domain",
  problem: "A planning problem",
  map: "A map",
};

function Starts({ file, starts }: { file: OpenFile; starts: readonly string[] }): JSX.Element {
  return (
    <Empty title="This file is blank. What will it be?">
      <div class="button-row">
        {starts.map((kind) => (
          <Button key={kind} onClick={() => file.apply({ operation: "start", kind })}>
            {START_TITLES[kind] ?? kind}
          </Button>
        ))}
      </div>
    </Empty>
  );
}

function Picture({ file, visual }: { file: OpenFile; visual?: VisualEditor }): JSX.Element {
  const newest = file.studied.value?.outline;
  if (newest?.starts.length) return <Starts file={file} starts={newest.starts} />;
  const isBroken = newest?.parts.length === 0;
  return (
    <div class="edit-picture">
      <div class="split-pane" inert={isBroken}>
        {visual && <visual.Editor file={file} />}
      </div>
      {isBroken && (
        <p class="banner floating">
          The text has a mistake in its syntax. Mend or undo it, and the picture follows.
        </p>
      )}
    </div>
  );
}

export function FileEditor({ file }: { file: OpenFile }): JSX.Element {
  const visual = VISUAL_EDITORS.find(({ suits }) => suits(file));
  const hasPicture = visual !== undefined || Boolean(file.outline.value?.starts.length);
  const wantsText = file.textRequest.value?.takesFocus;
  useLayoutEffect(() => {
    if (wantsText && view.peek() === "picture") view.value = "both";
  }, [wantsText]);
  // The files that it calls may have changed since it was last shown.
  useEffect(() => void file.study(), [file]);
  return (
    <section class="file-editor" aria-label="Editor" data-path={file.path}>
      <Toolbar file={file} hasPicture={hasPicture} />
      <DiskBanner file={file} />
      <div class="edit-panes" data-view={hasPicture ? view.value : "text"}>
        {/* Both stay in place whatever is shown, so that the text keeps its cursor. */}
        <Split label="the text" direction="row" initial={0.67} least={[320, 240]}>
          {hasPicture && view.value !== "text" && <Picture file={file} visual={visual} />}
          <TextPane file={file} hasPicture={hasPicture} />
        </Split>
        <RefusalBanner file={file} />
      </div>
      <Problems file={file} />
    </section>
  );
}
