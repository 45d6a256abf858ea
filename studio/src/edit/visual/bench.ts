// What the user is doing in a visual editor, and the commands that its parts share.
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { OpenFile } from "../OpenFile";
import { fieldOf } from "../outline";
import type { Edit, Outline, Part } from "../protocol";
import type { Cargo, Drop } from "./drops";
import { Parts } from "./parts";
import { type Picture, paint, sheetOf, subChartOf } from "./picture";

export interface Point {
  x: number;
  y: number;
}

export type Popup =
  | { is: "menu"; part: Part; at: Point }
  | { is: "form"; part: Part; at: Point }
  | { is: "adding"; drop: Drop; edit: Edit; at: Point };

// A part is asked for its name, and an arrow for what it waits for, if it can wait.
function needsAsking(edit: Edit, parts: Parts): boolean {
  const kind = parts.kind(edit.kind ?? "");
  const [first] = kind?.fields ?? [];
  if (!kind || !first) return false;
  if (!kind.is_arrow) return !(first.name in (edit.settings ?? {}));
  if (fieldOf(kind, "condition") !== undefined) return parts.find(edit.to)?.kind !== "final";
  return first.name === "event" && !["initial", "fork"].includes(parts.find(edit.from)?.kind ?? "");
}

export class Bench {
  readonly parts: ReadonlySignal<Parts>;
  readonly picture: ReadonlySignal<Picture>;
  readonly selected: ReadonlySignal<Part | undefined>;
  readonly cargo = signal<Cargo | null>(null);
  /** What letting go of the cargo now would do. */
  readonly drop = signal<Drop | null>(null);
  /** In the window. Null while the keyboard carries the cargo. */
  readonly pointer = signal<Point | null>(null);
  readonly popup = signal<Popup | null>(null);
  readonly pending = signal(0);
  canvas: HTMLElement | null = null;
  private readonly topId = signal<string | null>(null);

  /** The file has an outline with parts. */
  constructor(readonly file: OpenFile) {
    let outline = file.outline.peek() as Outline;
    // For a moment before this editor goes, a file that was emptied has nothing to draw.
    this.parts = computed(() => {
      if (file.outline.value?.parts.length) outline = file.outline.value;
      return new Parts(outline);
    });
    this.selected = computed(() => {
      const part = this.parts.value.find(file.selection.value);
      return part?.parent ? part : undefined;
    });
    const top = computed(() => {
      const [parts, selected] = [this.parts.value, this.selected.value];
      return selected ? sheetOf(parts, selected) : (parts.find(this.topId.value) ?? parts.first);
    });
    this.picture = computed(() => paint(this.parts.value, top.value, file.path));
  }

  /** The sheet that a part is on is shown with it, and stays once nothing is selected. */
  select(part: Part | undefined): void {
    batch(() => {
      this.topId.value = this.picture.value.top.id;
      this.file.selection.value = part?.id ?? null;
    });
  }

  turnTo(top: Part): void {
    batch(() => {
      this.topId.value = top.id;
      this.file.selection.value = null;
    });
  }

  /** Opens the chart that a part stands for, or goes to the element that it calls. */
  follow(part: Part): void {
    const chart = subChartOf(this.parts.value, part);
    const definition = this.parts.value.find(part.definition);
    if (chart) this.turnTo(chart);
    else if (definition) this.select(definition);
  }

  focus(): void {
    this.canvas?.querySelector<HTMLElement>("[role=tree]")?.focus();
  }

  elementOf(part: Part): Element | undefined {
    const key = CSS.escape(part.id);
    const find = (tag: string) => this.canvas?.querySelector(`${tag}[data-key="${key}"]`);
    return find("div") ?? find("g") ?? undefined;
  }

  /** Where a pop-up about a part goes: under its first line. */
  pointAt(part: Part): Point {
    const box = this.elementOf(part)?.getBoundingClientRect();
    if (box) return { x: box.x + 8, y: box.y + Math.min(box.height, 28) + 6 };
    const { x = 0, y = 0 } = this.canvas?.getBoundingClientRect() ?? {};
    return { x: x + 40, y: y + 40 };
  }

  openForm(part: Part, at = this.pointAt(part)): void {
    const isEditable = part.fields.length > 0 && !this.parts.value.outline.read_only;
    if (isEditable) this.popup.value = { is: "form", part, at };
  }

  /** False if the edit is refused, and the file then has the reason. */
  async make(edit: Edit): Promise<boolean> {
    this.topId.value = this.picture.value.top.id;
    this.pending.value++;
    const change = await this.file.apply(edit);
    this.pending.value--;
    return change !== null;
  }

  async remove(part: Part): Promise<void> {
    if (!(await this.make({ operation: "delete", part: part.id }))) return;
    const { nodeOf, top } = this.picture.value;
    const isDrawn = part.parent !== top.id && nodeOf.has(part.parent ?? "");
    this.select(isDrawn ? this.parts.value.find(part.parent) : undefined);
  }

  carry(cargo: Cargo | null): void {
    batch(() => {
      this.cargo.value = cargo;
      this.drop.value = null;
      if (!cargo) this.pointer.value = null;
    });
    this.focus();
  }

  /** Ends the carrying of the cargo, with the drop that it is over. */
  letGo(): void {
    const [cargo, drop, pointer] = [this.cargo.value, this.drop.value, this.pointer.value];
    if (cargo?.is === "arrow" && drop && !drop.edit) {
      this.carry({ ...cargo, from: drop.anchor });
      return;
    }
    this.carry(null);
    if (drop) this.perform(drop, pointer ?? this.pointAt(drop.anchor));
  }

  perform(drop: Drop, at: Point): void {
    const { edit } = drop;
    if (edit && (drop.asks || needsAsking(edit, this.parts.value))) {
      this.popup.value = { is: "adding", drop, edit, at };
    } else if (edit) this.make(edit);
  }
}
