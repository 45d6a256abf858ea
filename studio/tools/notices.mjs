// Gathers the licences of the packages that end up in the page.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const ELK_SOURCE =
  "The graph layout, in the file elk-worker.js, is elkjs, used under the Eclipse Public License " +
  "2.0. Its source is at https://github.com/kieler/elkjs and https://github.com/eclipse-elk/elk.";

function notice(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${name} has no licence file to ship with the page.`);
  return `${name} ${version}\n\n${readFileSync(join(folder, licence), "utf8").trim()}`;
}

export function notices(root, inputs) {
  const bundled = inputs.flatMap((path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const folders = [...new Set([...bundled, "node_modules/elkjs"])].sort();
  return [
    `Wits\n\n${readFileSync(join(root, "../LICENSE"), "utf8").trim()}`,
    ELK_SOURCE,
    ...folders.map((folder) => notice(join(root, folder))),
  ].join(`\n\n${"-".repeat(72)}\n\n`);
}
