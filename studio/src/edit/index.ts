// What the editors of maps and of PDDL build on.
export { createFile, folderFiles, loadFile, openFile } from "./files";
export type { OpenFile } from "./OpenFile";
export type * from "./protocol";
