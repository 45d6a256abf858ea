// Paths are those that the program would open. An attached game's do not start at its folder.
import { hello } from "../state/session";

function prefix(): string {
  const given = hello.peek()?.given_folder ?? ".";
  return given === "." ? "" : `${given}/`;
}

/** With its last slash. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** The path of a file that the user has named. */
export const inFolder = (name: string): string => prefix() + name;

/** What to call a file. */
export const withinFolder = (path: string): string =>
  path.startsWith(prefix()) ? path.slice(prefix().length) : path;

/** A game or a match may spell a path otherwise than the folder's list does. */
export function listedPath(path: string): string {
  const root = [`${hello.peek()?.folder}/`, prefix()].find((start) => path.startsWith(start));
  if (root === undefined) return path;
  const parts: string[] = [];
  for (const part of path.slice(root.length).split("/")) {
    if (part === ".." && (parts.at(-1) ?? "..") !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return inFolder(parts.join("/"));
}
