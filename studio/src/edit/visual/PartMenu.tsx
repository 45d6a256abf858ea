// The context menu of a part, or of the sheet.
import type { JSX } from "preact";
import { Keys, moveFocus } from "../../ui";
import type { Part } from "../protocol";
import type { Bench, Point } from "./bench";
import { commandsFor } from "./commands";
import { adding, allowed, type Place } from "./drops";
import { Popup } from "./Popup";
import { inWords } from "./parts";
import { shapeOf, subChartOf } from "./picture";

const HEADINGS: Record<Place, string> = {
  into: "Add",
  before: "Add before",
  after: "Add after",
  instead: "Replace with",
};

function placesAt(bench: Bench, part: Part): Place[] {
  const isClosed = part !== bench.picture.value.top && subChartOf(bench.parts.value, part);
  if (isClosed) return [];
  // Only rows have an order that can be seen, and an SCXML row has every kind for a neighbour.
  const isListed = !shapeOf(part.kind) && !bench.picture.value.brain.is_machine;
  return isListed ? ["into", "before", "after", "instead"] : ["into"];
}

export function PartMenu({
  bench,
  part,
  at,
}: {
  bench: Bench;
  part: Part;
  at: Point;
}): JSX.Element {
  const parts = bench.parts.value;
  const close = (): void => {
    bench.popup.value = null;
  };
  // The focus goes back to the graph as the menu closes, so a command that moves it must wait.
  const choose = (run: () => void) => (): void => {
    bench.canvas?.parentElement?.querySelector("dialog")?.close();
    close();
    run();
  };
  return (
    <Popup label={parts.describe(part)} at={at} onCancel={close} onLeave={close}>
      <div class="visual-menu" role="menu" aria-label={parts.describe(part)} onKeyDown={moveFocus}>
        <p class="ellipsis muted">{parts.describe(part)}</p>
        {commandsFor(bench, part).map(({ title, key, run }) => (
          <button
            key={title}
            type="button"
            role="menuitem"
            aria-label={title}
            class="row-button"
            onClick={choose(run)}
          >
            <span class="spacer">{title}</span>
            {key && <Keys keys={[key]} />}
          </button>
        ))}
        {placesAt(bench, part).map((place) => {
          const kinds = allowed(part, place).filter((kind) => kind !== "initial");
          const add = (kind: string) => () =>
            bench.perform(adding(parts, { kind, values: {} }, place, part), at);
          return (
            kinds.length > 0 && (
              <div key={place} class="visual-additions">
                <span class="muted">{HEADINGS[place]}</span>
                {kinds.map((kind) => (
                  <button
                    key={kind}
                    type="button"
                    role="menuitem"
                    aria-label={`${HEADINGS[place]} ${inWords(kind)}`}
                    title={parts.kind(kind)?.help}
                    onClick={choose(add(kind))}
                  >
                    {inWords(kind)}
                  </button>
                ))}
              </div>
            )
          );
        })}
      </div>
    </Popup>
  );
}
