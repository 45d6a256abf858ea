// Usage: node tools/build.mjs FOLDER
// Writes the page's files into FOLDER/page, and the same bytes as C into FOLDER/page_files.c.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { asCSource } from "./embed.mjs";
import { notices } from "./notices.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (path) => readFileSync(join(root, path), "utf8");

// An exported page holds the script inline, where either of these would derail its element.
const inert = (code) => code.replace(/<(?=\/script|!--)/gi, "\\x3c");

async function pageFiles() {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: { studio: "src/main.tsx" },
    outdir: "page",
    bundle: true,
    minify: !process.env.WITS_STUDIO_READABLE,
    target: ["es2022", "chrome111", "firefox121", "safari16.4"],
    legalComments: "none",
    preserveSymlinks: true,
    metafile: true,
    write: false,
  });
  return [
    ["index.html", read("src/index.html")],
    ...outputFiles.map(({ path, text }) => [basename(path), inert(text)]),
    // Apart from the bundle, since it has a licence of its own and runs in a worker.
    ["elk-worker.js", read("node_modules/elkjs/lib/elk-worker.min.js")],
    ["notices.txt", notices(root, Object.keys(metafile.inputs))],
  ];
}

if (process.argv.length !== 3) {
  console.error("Usage: node tools/build.mjs FOLDER");
  process.exit(2);
}
const folder = resolve(process.argv[2]);
const files = await pageFiles();
mkdirSync(join(folder, "page"), { recursive: true });
for (const [name, text] of files) writeFileSync(join(folder, "page", name), text);
writeFileSync(join(folder, "page_files.c"), asCSource(files));
