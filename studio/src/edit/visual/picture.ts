// An outline as a picture that the graph view draws: one chart of it, or a whole plan.
import type { Box, Brain, BrainNode, Shape } from "../../graph";
import { fieldOf } from "../outline";
import type { Part } from "../protocol";
import type { Parts } from "./parts";

export interface Picture {
  brain: Brain;
  /** What the sheet itself stands for. */
  top: Part;
  /** By the id of a node: its part. A row that quotes a field has the part of that field. */
  partOf: Map<string, Part>;
  /** By the id of a part: the node that is drawn for it, which may be that of a part round it. */
  nodeOf: Map<string, number>;
}

const SHAPES: Record<string, Shape> = {
  root: "card",
  competence: "card",
  pattern: "card",
  adopt: "card",
  state: "state",
  parallel: "state",
  "drawn-rule": "state",
  conclusion: "state",
  other: "state",
  region: "region",
  initial: "start",
  final: "final",
  history: "history",
  "deep-history": "history",
  choice: "choice",
  relay: "choice",
  threshold: "choice",
  fork: "bar",
  join: "bar",
};

const ROLES: Record<string, BrainNode["role"]> = {
  drive: "rule",
  step: "rule",
  test: "test",
  goal: "test",
  action: "action",
  do: "action",
  call: "action",
  invoke: "action",
};

const LINKS: Record<string, string> = { inhibit: "inhibits", suppress: "suppresses" };
/** Their labels say what they are without the name of their kind. */
const SELF_EVIDENT = ["drive", "step", "test", "action", "reaction", "description", "script"];
const QUOTED_FIELDS = ["rule", "conclusions"];
const LONGEST_QUOTE = 30;

/** Undefined for a kind that is drawn as a row or an arrow. */
export const shapeOf = (kind: string): Shape | undefined => SHAPES[kind];

/** The chart that a part stands for, which is drawn on a sheet of its own. */
export function subChartOf(parts: Parts, part: Part): Part | undefined {
  const definition = parts.find(part.definition);
  if (definition) return definition.parent === null ? definition : undefined;
  return part.kind === "drawn-rule" ? part : undefined;
}

/** The part whose sheet this one is drawn on. */
export function sheetOf(parts: Parts, part: Part): Part {
  // An arrow lies beside the state that it leaves, and not within it.
  const outer = parts.lineage(part).slice(part.targets.length > 0 ? 2 : 1);
  return outer.find((it) => it.parent === null || subChartOf(parts, it) === it) ?? part;
}

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

// A rule's last line is what it concludes, which tells more about it than its first.
function quote(text: string): string {
  const line = oneLine(text.trim().split("\n").at(-1) ?? "");
  const unopened = line.split(")").length - line.split("(").length;
  const letters = [...line.replace(new RegExp(`\\){0,${Math.max(0, unopened)}}$`), "")];
  return letters.slice(0, LONGEST_QUOTE).join("") + (letters.length > LONGEST_QUOTE ? "…" : "");
}

function rowLabel(part: Part): string {
  const { kind, label } = part;
  const [name, value] = [fieldOf(part, "name"), fieldOf(part, "value")];
  if (kind === "data" && value) return oneLine(`${name} = ${value}`);
  const frequency = fieldOf(part, "frequency");
  if (frequency) return `${label} · ${frequency} ${fieldOf(part, "unit")}`;
  const isEvident = SELF_EVIDENT.includes(kind) || label.startsWith(kind);
  return oneLine(isEvident ? label : `${kind} ${label}`);
}

// A start, an end or a region that its author left unnamed has a made-up name.
function titleOf(part: Part): string {
  if (part.is_implied) return part.kind === "initial" ? "" : "end";
  const least = fieldOf(part, "threshold");
  return fieldOf(part, "name") !== undefined ? `${part.label}${least ? ` ≥ ${least}` : ""}` : "";
}

/** Where a start that is not written leads anyway: in SCXML, to the first state beside it. */
export function defaultOf(parts: Parts, start: Part): Part | undefined {
  const goesByOrder = start.is_implied && parts.outline.language === "scxml";
  return goesByOrder ? parts.siblings(start).find((it) => it.is_target) : undefined;
}

class Painter {
  readonly nodes: BrainNode[] = [];
  readonly boxes: Box[] = [];
  readonly partOf = new Map<string, Part>();
  readonly nodeOf = new Map<string, number>();
  private loose: number | undefined;

  constructor(
    private readonly parts: Parts,
    private readonly top: Part,
  ) {
    for (const child of parts.within(top)) {
      if (child.targets.length === 0) this.paint(child, null);
    }
  }

  private addNode(part: Part, parent: number | null, more: Partial<BrainNode>): number {
    const index = this.nodes.length;
    const node: BrainNode = {
      id: part.id,
      kind: part.kind,
      label: part.label,
      parent,
      file: 0,
      span: [part.span.begin, part.span.end],
      line: 0,
      drawn: "row",
      box: this.nodes[parent ?? -1]?.box ?? null,
      shown_by: index,
      depth: 0,
      role: "other",
      calls: null,
      ...more,
    };
    this.nodes.push(node);
    this.partOf.set(node.id, part);
    if (!this.nodeOf.has(part.id)) this.nodeOf.set(part.id, index);
    return index;
  }

  private addBox(part: Part, parent: number | null, shape: Shape, title: string): number {
    const frame = this.nodes[parent ?? -1]?.box ?? null;
    const node = this.addNode(part, parent, { drawn: "box", box: this.boxes.length });
    // A state has no caption.
    const kind = ["drawn-rule", "conclusion", "chart"].includes(part.kind) ? "state" : part.kind;
    this.boxes.push({ shape, title, kind, node, frame });
    return node;
  }

  private paint(part: Part, parent: number | null): void {
    const shape = shapeOf(part.kind);
    if (part.is_implied && parent !== null && !this.isNeeded(part)) return;
    if (shape) this.paintBox(part, parent, shape);
    else if (part.targets.length > 0) this.paintArrow(part, parent);
    else if (part.kind === "argument") this.hide(part, parent ?? 0);
    else this.paintRow(part, parent);
  }

  // Within a state, a start that is not written yet is drawn once it has somewhere to lead.
  private isNeeded(implied: Part): boolean {
    const siblings = this.parts.siblings(implied);
    return implied.kind === "initial" && siblings.some((it) => it.is_target && !it.is_implied);
  }

  private paintBox(part: Part, parent: number | null, shape: Shape): void {
    const node = this.addBox(part, parent, shape, titleOf(part));
    for (const { name, value } of part.fields) {
      if (!QUOTED_FIELDS.includes(name) || !value) continue;
      this.addNode(part, node, { id: `${part.id}\n${name}`, kind: name, label: quote(value) });
    }
    const isClosed = subChartOf(this.parts, part) === part;
    if (subChartOf(this.parts, part)) {
      this.addNode(part, node, {
        id: `${part.id}\nchart`,
        kind: "chart",
        label: "chart",
        role: "call",
        calls: 0,
      });
    }
    for (const child of this.parts.within(part)) {
      if (!isClosed || child.targets.length > 0) this.paint(child, node);
    }
  }

  private paintArrow(part: Part, parent: number | null): void {
    const label = oneLine(part.label) || "transition";
    const node = this.addNode(part, parent, { drawn: "arrow", label });
    for (const child of this.parts.within(part)) {
      if (fieldOf(part, "action") === undefined) {
        this.addNode(child, node, { drawn: "effect", label: rowLabel(child), shown_by: node });
      }
      this.hide(child, node);
    }
  }

  private paintRow(part: Part, outer: number | null): void {
    // What belongs to the chart as a whole, such as its data, lies on a card of its own.
    if (outer === null) this.loose ??= this.addBox(this.top, null, "card", "data");
    const parent = outer ?? this.loose ?? null;
    const above = this.nodes[parent ?? -1];
    const node = this.addNode(part, parent, {
      label: rowLabel(part),
      depth: above?.drawn === "row" ? above.depth + 1 : 0,
      role: part.definition ? "call" : (ROLES[part.kind] ?? "other"),
    });
    const action = fieldOf(part, "action");
    for (const child of this.parts.within(part)) {
      if (action && fieldOf(child, "code") === action) this.hide(child, node);
      else this.paint(child, node);
    }
  }

  private hide(part: Part, shownBy: number): void {
    this.nodeOf.set(part.id, shownBy);
    for (const child of this.parts.within(part)) this.hide(child, shownBy);
  }
}

export function paint(parts: Parts, top: Part, path: string): Picture {
  const { nodes, boxes, partOf, nodeOf } = new Painter(parts, top);
  const links = [...nodeOf].flatMap(([id, from]) => {
    const part = parts.find(id);
    if (!part || nodes[from]?.id !== id) return [];
    const kind = part.definition ? "calls" : (LINKS[part.kind] ?? "transition");
    return [...part.targets, part.definition, defaultOf(parts, part)?.id].flatMap((target) => {
      const to = nodeOf.get(target ?? "");
      return to === undefined || target === top.id ? [] : { from, to, kind };
    });
  });
  // The graph view keeps folds and the camera by this path.
  const files = [{ path: `${path}\n${top.id}`, text: "" }];
  const is_machine = parts.outline.kinds.some((kind) => kind.is_arrow);
  const brain = { engine: parts.outline.language, is_machine, files, nodes, boxes, links };
  return { brain, top, partOf, nodeOf };
}
