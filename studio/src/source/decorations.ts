// What is drawn over a source: lit stretches, tested values, and the dots of breakpoints.
import {
  type Extension,
  type Range,
  RangeSet,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutter,
  lineNumbers,
  WidgetType,
} from "@codemirror/view";

/** A stretch of the text, in units of UTF-16. */
export interface Highlight {
  from: number;
  to: number;
  /** `path` tints only the line where it begins. `held` and `failed` are followed by a value. */
  look: "path" | "active" | "held" | "failed" | "selected" | "flagged";
  value?: string;
  old?: boolean;
}

/** By line, from 1. */
export type Dots = ReadonlyMap<number, "enabled" | "disabled">;

export const showHighlights = StateEffect.define<readonly Highlight[]>();
export const showDots = StateEffect.define<Dots>();

class VerdictWidget extends WidgetType {
  constructor(private readonly test: Highlight) {
    super();
  }

  override eq({ test }: VerdictWidget): boolean {
    const own = this.test;
    return test.look === own.look && test.value === own.value && test.old === own.old;
  }

  toDOM(): HTMLElement {
    const element = document.createElement("span");
    const held = this.test.look === "held";
    element.className = "verdict";
    element.dataset.held = `${held}`;
    element.toggleAttribute("data-old", this.test.old ?? false);
    element.textContent = `${held ? "✓" : "✗"} ${this.test.value ?? ""}`.trim();
    element.title = element.textContent;
    return element;
  }
}

function decorate(text: Text, highlight: Highlight): Range<Decoration>[] {
  const { from, look } = highlight;
  const to = Math.min(highlight.to, text.length);
  if (from >= to) return [];
  const line = text.lineAt(from);
  if (look === "path") return [Decoration.line({ class: "source-path" }).range(line.from)];
  if (look === "held" || look === "failed") {
    return [Decoration.widget({ widget: new VerdictWidget(highlight), side: 1 }).range(to)];
  }
  // Of a node that spans many lines, the first is enough to point at.
  const end = Math.min(to, line.to);
  return from < end ? [Decoration.mark({ class: `source-${look}` }).range(from, end)] : [];
}

export const highlighting = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { changes, effects, newDoc }) {
    const effect = effects.findLast((each) => each.is(showHighlights));
    if (!effect) return shown.map(changes);
    const highlights: readonly Highlight[] = effect.value;
    return Decoration.set(
      highlights.flatMap((highlight) => decorate(newDoc, highlight)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

class Dot extends GutterMarker {
  constructor(override readonly elementClass: string) {
    super();
  }
}

const DOTS = { enabled: new Dot("source-dot enabled"), disabled: new Dot("source-dot") };

const dots = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(shown, { changes, effects, newDoc }) {
    const effect = effects.findLast((each) => each.is(showDots));
    if (!effect) return shown.map(changes);
    const lines = [...(effect.value as Dots)].filter(([line]) => line >= 1 && line <= newDoc.lines);
    return RangeSet.of(
      lines.map(([line, look]) => DOTS[look].range(newDoc.line(line).from)),
      true,
    );
  },
});

/** Line numbers and, given `onClick`, a column for dots. A click on either tells it the line. */
export function margin(onClick: ((line: number) => void) | undefined): Extension {
  if (!onClick) return lineNumbers();
  const domEventHandlers = {
    click: (view: EditorView, { from }: { from: number }): boolean => {
      onClick(view.state.doc.lineAt(from).number);
      return true;
    },
  };
  const markers = (view: EditorView): RangeSet<GutterMarker> => view.state.field(dots);
  return [
    dots,
    gutter({ class: "source-dots", markers, renderEmptyElements: true, domEventHandlers }),
    lineNumbers({ domEventHandlers }),
  ];
}
