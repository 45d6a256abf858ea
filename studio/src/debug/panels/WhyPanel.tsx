// Why the agent does what it does or, for a node that was picked, why it is or is not in force.
import type { JSX } from "preact";
import { connection } from "../../connection";
import { Button, Empty, Problem } from "../../ui";
import { useAtMoment } from "../atMoment";
import { chainTo, type NumberedBrain } from "../brains";
import { choose, indexIn, questioned } from "../focus";
import type { Thoughts, Why } from "../protocol";
import { AsOf, Linked } from "./parts";

const REST_MILLISECONDS = 250;

// A long term has no blanks to wrap at.
function withBreaks(text: string): (string | JSX.Element)[] {
  return text.split(/(?<=\),)/).flatMap((part, index) => [part, <wbr key={index} />]);
}

export function WhyPanel(props: { root: NumberedBrain; thoughts: Thoughts }): JSX.Element {
  const { root, thoughts } = props;
  const brain = chainTo(root, questioned.value?.path ?? null).at(-1) ?? root;
  const picked = indexIn(brain, questioned.value);
  const node = connection.served ? picked : null;
  const about = node === null ? {} : { brain: brain.number, node };
  const { answer, error } = useAtMoment<Why>("why", REST_MILLISECONDS, about);
  if (thoughts.waited === null) {
    return (
      <Empty title="It has not had a turn yet">
        Play or step to see it think. Then click an action for why, or an idle node for why not.
      </Empty>
    );
  }
  const lit = thoughts.brains.find((each) => each.brain === brain.number);
  const isLit = [...(lit?.active ?? []), ...(lit?.fired ?? [])].includes(picked ?? -1);
  const hint = connection.served
    ? "Click any node of the graph to ask why, or why not."
    : picked !== null && !isLit && "To ask why not, open the replay in 'wits studio'.";
  return (
    <div class="debug-why">
      <header>
        {node === null ? (
          <>
            <h3>Why is it doing this?</h3>
            <span class="muted">{hint}</span>
          </>
        ) : (
          <>
            <h3 class="ellipsis">
              {isLit ? "Why " : "Why not "}
              <code>{brain.nodes[node]?.label}</code>?
            </h3>
            <Button
              look="quiet"
              icon="close"
              label="Back to what it is doing"
              onClick={() => choose(null)}
            />
          </>
        )}
      </header>
      <Problem error={error} />
      <ul aria-label="Reasons">
        {answer?.reasons.map((reason, index) => (
          <li key={index} style={{ "--level": reason.level }} data-level={reason.level}>
            <Linked at={reason}>
              <span>{withBreaks(reason.text)}</span>
            </Linked>
          </li>
        ))}
      </ul>
      {answer && <AsOf step={answer.step} />}
    </div>
  );
}
