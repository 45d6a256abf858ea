export {
  type Brain,
  type BrainFile,
  type BrainNode,
  fileName,
  type Mark,
  type Marks,
} from "./brain";
export { GRAPH_KEYS, GraphView, type GraphViewProps } from "./GraphView";
