// A text with one undo history, whether it is typed in or changed by a visual editor.
import {
  history,
  historyField,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from "@codemirror/commands";
import { type ChangeSpec, EditorState, type StateCommand, Transaction } from "@codemirror/state";
import type { ViewUpdate } from "@codemirror/view";
import { computed, type Signal, signal } from "@preact/signals";
import { difference } from "../source";

const CONFIGURATION = { extensions: history({ minDepth: 1000 }) };
const FIELDS = { history: historyField };

export class History {
  private readonly state: Signal<EditorState>;
  readonly text = computed(() => this.state.value.doc.toString());
  readonly canUndo = computed(() => undoDepth(this.state.value) > 0);
  readonly canRedo = computed(() => redoDepth(this.state.value) > 0);

  /** `stored` is what `toJSON` gave. */
  constructor(text: string, stored?: unknown) {
    this.state = signal(
      stored
        ? EditorState.fromJSON(stored, CONFIGURATION, FIELDS)
        : EditorState.create({ doc: text, ...CONFIGURATION }),
    );
  }

  toJSON(): unknown {
    return this.state.value.toJSON(FIELDS);
  }

  /** One step of its own. */
  splice(changes: ChangeSpec): void {
    const annotations = isolateHistory.of("full");
    this.state.value = this.state.peek().update({ changes, annotations }).state;
  }

  replace(text: string): void {
    if (text !== this.text.peek()) this.splice(difference(this.text.peek(), text));
  }

  /** Follows a text editor. Keys pressed in a run are undone together. */
  type({ startState, state, changes, transactions }: ViewUpdate): void {
    const own = this.state.peek();
    if (startState.doc.eq(own.doc)) {
      const userEvent = transactions[0]?.annotation(Transaction.userEvent);
      this.state.value = own.update({ changes, userEvent }).state;
    } else this.replace(state.doc.toString());
  }

  /** Both give the offset at which the change ends, or null if there was none to make. */
  undo = (): number | null => this.travel(undo);
  redo = (): number | null => this.travel(redo);

  private travel(command: StateCommand): number | null {
    let end: number | null = null;
    command({
      state: this.state.peek(),
      dispatch: ({ state, changes }) => {
        changes.iterChangedRanges((_from, _to, _newFrom, newTo) => {
          end = newTo;
        });
        this.state.value = state;
      },
    });
    return end;
  }
}
