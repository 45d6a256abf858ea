export type { Dots, Highlight } from "./decorations";
export { Offsets } from "./offsets";
export { SourceView, type SourceViewProps } from "./SourceView";
