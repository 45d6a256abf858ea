// The source of the brain that is shown. Of several files, it shows where the action is.
import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { fileName, type Marks } from "../graph";
import { Offsets, SourceView } from "../source";
import { playing } from "../state/playback";
import type { NumberedBrain } from "./brains";
import { canBreak, toggleAtLine } from "./breakpoints";
import { dotsOf, highlightsOf, nodeAt } from "./marks";

interface BrainSourceProps {
  brain: NumberedBrain;
  marks: Marks;
  selected: number | null;
  focus: number | null;
  onSelect: (node: number | null, by: "click" | "arrows") => void;
}

export function BrainSource(props: BrainSourceProps): JSX.Element {
  const { brain, marks, selected, focus } = props;
  const [chosenFile, setChosenFile] = useState<number | null>(null);
  // Going from file to file with the agent would flicker during play.
  const pausedIn = useRef(0);
  if (!playing.value) pausedIn.current = brain.nodes[focus ?? -1]?.file ?? 0;
  const file = brain.nodes[selected ?? -1]?.file ?? chosenFile ?? pausedIn.current;
  const { path, text } = brain.files[file] ?? { path: "", text: "" };
  const page = useMemo(() => ({ brain, file, offsets: new Offsets(text) }), [brain, file, text]);
  const watched = brain.nodes[selected ?? focus ?? -1];
  const litFiles = new Set(
    [...marks].map(([node, { lit }]) => (lit === "active" ? brain.nodes[node]?.file : undefined)),
  );
  return (
    <div class="debug-source">
      {brain.files.length > 1 && (
        <select
          aria-label="File of the brain"
          value={file}
          onChange={(event) => {
            setChosenFile(Number(event.currentTarget.value));
            props.onSelect(null, "arrows");
          }}
        >
          {brain.files.map((each, index) => (
            <option key={each.path} value={index}>
              {`${fileName(each.path)}${litFiles.has(index) ? " (active)" : ""}`}
            </option>
          ))}
        </select>
      )}
      <SourceView
        path={path}
        text={text}
        wraps
        highlights={highlightsOf(page, marks, selected)}
        dots={dotsOf(page, marks)}
        reveal={watched?.file === file ? page.offsets.toUnits(watched.span[0]) : null}
        onCursor={(offset, byPointer) => {
          setChosenFile(file);
          props.onSelect(nodeAt(page, offset), byPointer ? "click" : "arrows");
        }}
        onMargin={canBreak.value ? (line) => toggleAtLine(brain, file, line) : undefined}
      />
    </div>
  );
}
