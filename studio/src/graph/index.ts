export {
  type Brain,
  type BrainFile,
  type BrainNode,
  fileName,
  type Mark,
  type Marks,
} from "./brain";
export { GraphView, type GraphViewProps } from "./GraphView";
export { GRAPH_KEYS } from "./keyboard";
