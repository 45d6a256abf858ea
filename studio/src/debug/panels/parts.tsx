// Small parts that several panels use.
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { connection } from "../../connection";
import { fileName } from "../../graph";
import { seek, step } from "../../state/playback";
import { brains } from "../brains";
import { goTo, pointed } from "../focus";
import type { Placed } from "../protocol";

function point(at: Placed | null): void {
  pointed.value = at;
}

/** A line that leads to its node, and names the file and line, if it has one. */
export function Linked(props: { at: Placed; children: ComponentChildren }): JSX.Element {
  const { at, children } = props;
  const brain = brains.value.get(at.brain ?? 0);
  const node = brain?.nodes[at.node ?? -1];
  useEffect(() => () => point(null), []);
  if (!brain || !node) return <div class="debug-line">{children}</div>;
  return (
    <button
      type="button"
      class="debug-line"
      onClick={() => goTo(at)}
      onPointerEnter={() => point(at)}
      onPointerLeave={() => point(null)}
    >
      {children}
      <span class="debug-place">{`${fileName(brain.files[node.file]?.path ?? "")}:${node.line}`}</span>
    </button>
  );
}

/** Says so when an exported page holds an answer only for an earlier step. */
export function AsOf(props: { step: number }): JSX.Element | null {
  const behind = step.value - props.step;
  if (connection.served || behind <= 0) return null;
  return (
    <button
      type="button"
      class="debug-as-of"
      title="This page keeps its panels for some steps only. Go to the last of them."
      onClick={() => seek(props.step)}
    >
      {`As of ${behind} ${behind === 1 ? "step" : "steps"} ago`}
    </button>
  );
}
