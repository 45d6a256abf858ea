export type { Dots, Highlight } from "./decorations";
export { Offsets } from "./offsets";
export { difference, SourceView, type SourceViewProps } from "./SourceView";
