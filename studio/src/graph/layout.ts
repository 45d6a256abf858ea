// Places the boxes and routes the links, with ELK. All places are in the sheet's own pixels.
import type { ElkExtendedEdge, ElkNode, ElkPoint, ElkPort } from "elkjs/lib/elk-api";
import { layouter } from "./elk";
import {
  boxSize,
  isSymbol,
  type Label,
  labelOf,
  ROW_HEIGHT,
  type Size,
  TITLE_HEIGHT,
} from "./measure";
import { type Folds, type Item, type Outline, visibleItems } from "./outline";
import { fillTray, looseBoxes } from "./tray";
import { visibleWires, type Wire } from "./wires";

export interface Rectangle extends Size {
  x: number;
  y: number;
}

export interface Tile {
  item: Item;
  rows: Item[];
  /** Whether other boxes are drawn within it. */
  isFrame: boolean;
}

export interface Route {
  wire: Wire;
  points: ElkPoint[];
  label: (Label & Rectangle) | null;
}

export type Direction = "DOWN" | "RIGHT";

export interface Sheet extends Size {
  direction: Direction;
  outline: Outline;
  folds: Folds;
  /** A frame comes before what it holds. */
  tiles: Tile[];
  routes: Route[];
  /** Of every item that is drawn, by its key. */
  places: Map<string, Rectangle>;
}

const SHARED = {
  "elk.algorithm": "layered",
  "elk.edgeRouting": "ORTHOGONAL",
  "elk.json.shapeCoords": "ROOT",
  "elk.json.edgeCoords": "ROOT",
  "elk.spacing.edgeEdge": "10",
  "elk.spacing.edgeNode": "14",
  "elk.spacing.edgeLabel": "2",
  "elk.spacing.nodeSelfLoop": "16",
  "elk.spacing.componentComponent": "18",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "8",
  "elk.layered.spacing.edgeNodeBetweenLayers": "12",
};

const MACHINE = {
  ...SHARED,
  "elk.spacing.nodeNode": "18",
  "elk.layered.spacing.nodeNodeBetweenLayers": "20",
  "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
  "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX",
};

// Past this many links, the tidiest layout takes too long to wait for.
const MANY_WIRES = 100;
const HASTY = {
  "elk.layered.nodePlacement.strategy": "SIMPLE",
  "elk.layered.thoroughness": "1",
};

// It keeps a long cycle from becoming one long row, but ELK throws on it if boxes are nested.
const BREADTH_FIRST = {
  "elk.layered.cycleBreaking.strategy": "BFS_NODE_ORDER",
  "elk.layered.considerModelOrder.strategy": "PREFER_NODES",
};

// The boxes of a layer keep the order of the positions that they are given.
const STEADY = { "elk.layered.crossingMinimization.semiInteractive": "true" };

const CARDS = {
  ...SHARED,
  "elk.layered.nodePlacement.strategy": "SIMPLE",
  "elk.aspectRatio": "1.2",
  "elk.spacing.nodeNode": "14",
  "elk.layered.spacing.nodeNodeBetweenLayers": "34",
  "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
  "elk.layered.considerModelOrder.strategy": "NODES_AND_EDGES",
};

const FRAME_MARGIN = 14;
const PANE_ASPECT = 1.4;

function rowTop(index: number): number {
  return TITLE_HEIGHT + 2 + index * ROW_HEIGHT;
}

class Draft {
  readonly tiles: Tile[] = [];
  readonly ids = new Map<Item, string>();
  readonly loose: ElkNode[] = [];
  readonly wires: Wire[];
  readonly labels: (Label | null)[];
  private readonly options: Record<string, string>;

  constructor(
    private readonly outline: Outline,
    private readonly folds: Folds,
    private readonly direction: Direction,
    private readonly earlier: Sheet | undefined,
  ) {
    this.wires = visibleWires(outline, folds);
    // A transition with several targets is labelled once.
    this.labels = this.wires.map((wire, index) =>
      this.wires.findIndex(({ arrow }) => arrow === wire.arrow) === index ? labelOf(wire) : null,
    );
    const usual = outline.brain.is_machine ? MACHINE : CARDS;
    const isNested = visibleItems(outline.roots, folds).some((item) => item.box && item.parent);
    // Groups stand for a large machine, whose few links are long ones.
    const hasGroups = outline.items.some(({ box }) => box?.shape === "region" && box.node === null);
    const haste =
      this.wires.length > MANY_WIRES || hasGroups
        ? { ...HASTY, ...(isNested ? {} : BREADTH_FIRST) }
        : {};
    this.options = { ...usual, ...haste, ...(earlier && STEADY), "elk.direction": direction };
  }

  graph(): ElkNode {
    const loose = looseBoxes(this.outline, this.wires);
    const children = this.outline.roots
      .filter((it) => !loose.includes(it))
      .map((it) => this.steadyNode(it));
    this.loose.push(...loose.map((item) => this.node(item)));
    const nesting = this.outline.brain.is_machine ? "INCLUDE_CHILDREN" : "SEPARATE_CHILDREN";
    const graph = {
      id: "sheet",
      layoutOptions: { ...this.options, "elk.hierarchyHandling": nesting },
      children,
    };
    const nodes = new Map(flatten(graph).map((node) => [node.id, node]));
    this.wires.forEach((wire, index) => {
      const frame = this.outline.brain.is_machine ? null : wire.from.parent;
      const owner: ElkNode = (frame && nodes.get(this.ids.get(frame) ?? "")) ?? graph;
      owner.edges ??= [];
      owner.edges.push(this.edge(wire, index));
    });
    return graph;
  }

  // A box that was not linked before had no place in the order.
  private steadyNode(item: Item): ElkNode {
    const node = this.node(item);
    const wasLinked = this.earlier?.routes.some(({ wire }) =>
      [wire.from.key, wire.to.key].includes(item.key),
    );
    const place = wasLinked || item.parent ? this.earlier?.places.get(item.key) : undefined;
    if (!place) return node;
    const position = `(${place.x + place.width / 2},${place.y + place.height / 2})`;
    return { ...node, layoutOptions: { ...node.layoutOptions, "elk.position": position } };
  }

  private node(item: Item): ElkNode {
    const folded = this.folds.has(item.key);
    const within = (is: Item["is"]): Item[] =>
      folded ? [] : item.children.filter((child) => child.is === is);
    const rows = visibleItems(within("row"), this.folds);
    const size = boxSize(this.outline.brain, item, rows, folded);
    const id = `box${this.tiles.length}`;
    this.ids.set(item, id);
    this.tiles.push({ item, rows, isFrame: within("box").length > 0 });
    const children = within("box").map((child) => this.steadyNode(child));
    if (children.length) return { id, children, layoutOptions: this.frameOptions(item, size) };
    // A bar lies across the flow.
    const isUpright = isSymbol(item) && item.box?.shape === "bar" && this.direction === "RIGHT";
    if (isUpright) return { id, width: size.height, height: size.width };
    if (this.outline.brain.is_machine) return { id, ...size };
    const ports = this.ports(item, rows, size);
    return { id, ...size, ports, layoutOptions: { "elk.portConstraints": "FIXED_POS" } };
  }

  private frameOptions(item: Item, head: Size): Record<string, string> {
    const top = item.label || head.height > TITLE_HEIGHT + 2 ? head.height + 8 : 20;
    const side = FRAME_MARGIN;
    // ELK turns a downward layout on its side, and forgets to turn the least size with it.
    const least = this.direction === "DOWN" ? [0, head.width] : [head.width, 0];
    return {
      ...this.options,
      "elk.padding": `[top=${top},left=${side},bottom=${side},right=${side}]`,
      "elk.nodeSize.constraints": "MINIMUM_SIZE",
      "elk.nodeSize.minimum": `(${least.join(",")})`,
    };
  }

  // A call leaves a card from its row, and arrives at the title of the other.
  private ports(item: Item, rows: Item[], { width }: Size): ElkPort[] {
    const id = this.ids.get(item);
    const port = (name: string, x: number, y: number): ElkPort => ({
      id: `${id} ${name}`,
      x,
      y,
      width: 0,
      height: 0,
      layoutOptions: { "elk.port.side": x ? "EAST" : "WEST" },
    });
    return [
      port("in", 0, TITLE_HEIGHT / 2),
      port("out", width, TITLE_HEIGHT / 2),
      ...rows.flatMap((row, index) =>
        this.wires.some((wire) => wire.row === row)
          ? port(`${row.node}`, width, rowTop(index) + ROW_HEIGHT / 2)
          : [],
      ),
    ];
  }

  private end(item: Item, port: string): string {
    const isFrame = this.tiles.find((tile) => tile.item === item)?.isFrame;
    const id = this.ids.get(item) ?? "";
    return this.outline.brain.is_machine || isFrame ? id : `${id} ${port}`;
  }

  private edge(wire: Wire, index: number): ElkExtendedEdge {
    const label = this.labels[index];
    const layoutOptions = { "elk.edgeLabels.inline": `${wire.from !== wire.to}` };
    return {
      id: `${index}`,
      sources: [this.end(wire.from, wire.row ? `${wire.row.node}` : "out")],
      targets: [this.end(wire.to, "in")],
      labels: label ? [{ text: "-", width: label.width, height: label.height, layoutOptions }] : [],
    };
  }
}

function flatten(node: ElkNode): ElkNode[] {
  return [node, ...(node.children ?? []).flatMap(flatten)];
}

function rectangle({ x = 0, y = 0, width = 0, height = 0 }: Partial<Rectangle>): Rectangle {
  return { x, y, width, height };
}

function routeOf(draft: Draft, edge: ElkExtendedEdge): Route[] {
  const wire = draft.wires[Number(edge.id)];
  const label = draft.labels[Number(edge.id)];
  const [section] = edge.sections ?? [];
  if (!wire || !section) return [];
  const points = [section.startPoint, ...(section.bendPoints ?? []), section.endPoint];
  return [
    { wire, points, label: label ? { ...label, ...rectangle(edge.labels?.[0] ?? {}) } : null },
  ];
}

async function layOutTowards(
  outline: Outline,
  folds: Folds,
  direction: Direction,
  earlier?: Sheet,
): Promise<Sheet> {
  const draft = new Draft(outline, folds, direction, earlier);
  const graph: ElkNode = await (await layouter()).layout(draft.graph());
  const { width, height } = fillTray(draft.loose, rectangle(graph));
  const nodes = [...flatten(graph), ...draft.loose];
  const places = new Map<string, Rectangle>();
  // Both lists have a frame first, and then what it holds.
  draft.tiles.forEach(({ item, rows }, index) => {
    const place = rectangle(nodes[index + 1] ?? {});
    places.set(item.key, place);
    rows.forEach((row, at) => {
      places.set(row.key, { ...place, y: place.y + rowTop(at), height: ROW_HEIGHT });
    });
  });
  const routes = nodes.flatMap((node) => node.edges ?? []).flatMap((edge) => routeOf(draft, edge));
  for (const { wire, label, points } of routes) {
    if (wire.arrow && (label || !places.has(wire.arrow.key))) {
      places.set(wire.arrow.key, rectangle(label ?? points[0] ?? {}));
    }
  }
  return { direction, outline, folds, tiles: draft.tiles, routes, places, width, height };
}

/** After an edit: keeps the direction, and in a machine which box is on which side of which. */
export function layOutAgain(outline: Outline, folds: Folds, earlier: Sheet): Promise<Sheet> {
  const afresh = (): Promise<Sheet> => layOutTowards(outline, folds, earlier.direction);
  if (!outline.brain.is_machine || earlier.routes.length > MANY_WIRES) return afresh();
  return layOutTowards(outline, folds, earlier.direction, earlier).catch(afresh);
}

/** Unless it is told which, a machine runs down or across, whichever fits a pane better. */
export async function layOut(
  outline: Outline,
  folds: Folds,
  direction?: Direction,
): Promise<Sheet> {
  // A machine that is only being begun has no shape to go by.
  if (outline.brain.is_machine && outline.brain.links.length === 0) direction ??= "DOWN";
  const sheet = await layOutTowards(outline, folds, direction ?? "RIGHT");
  if (direction || !outline.brain.is_machine || sheet.routes.length > MANY_WIRES) return sheet;
  const other = await layOutTowards(outline, folds, "DOWN");
  const reach = ({ width, height }: Size): number => Math.max(width, height * PANE_ASPECT);
  return reach(sheet) < reach(other) ? sheet : other;
}
