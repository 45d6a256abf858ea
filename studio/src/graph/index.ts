export {
  type Box,
  type Brain,
  type BrainFile,
  type BrainNode,
  fileName,
  type Mark,
  type Marks,
  type Shape,
} from "./brain";
export { placeStyle, type Trimmings } from "./Drawing";
export { GraphView, type GraphViewProps } from "./GraphView";
export { GRAPH_KEYS } from "./keyboard";
export type { Rectangle, Sheet } from "./layout";
