import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { useShortcuts } from "../state/shortcuts";
import { Icon } from "../ui";
import { folderFiles, openFile, openFiles, shownFile } from "./files";
import { folderOf, withinFolder } from "./paths";

const NOT_TEXT = /\.(replay|trace|save|png|jpe?g|gif|pdf|zip|gz|o|a|so|exe|dll|class|jar|wasm)$/i;
const MOST_ROWS = 400;

function Row({ path }: { path: string }): JSX.Element {
  return (
    <button
      type="button"
      class="row-button"
      title={path}
      aria-pressed={shownFile.value?.path === path}
      onClick={() => openFile(path)}
    >
      <span class="ellipsis spacer">{path.slice(folderOf(path).length)}</span>
      {openFiles.value.get(path)?.disk.isUnsaved.value && (
        <span class="unsaved" role="img" aria-label="unsaved" />
      )}
    </button>
  );
}

// Unlike a menu, the list stops at its ends. The arrows would otherwise scroll it.
function walkList(event: KeyboardEvent): void {
  const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!move) return;
  event.preventDefault();
  const stops = [
    ...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>("input, button"),
  ];
  stops[stops.indexOf(event.target as HTMLElement) + move]?.focus();
}

export function FileList(): JSX.Element {
  const [filter, setFilter] = useState("");
  const finder = useRef<HTMLInputElement>(null);
  useShortcuts("Files", [
    { keys: ["Ctrl+p"], does: "Find a file", run: () => finder.current?.select() },
  ]);
  const all = new Set([...folderFiles.value.map(({ path }) => path), ...openFiles.value.keys()]);
  const paths = [...all]
    .filter(
      (path) =>
        !NOT_TEXT.test(path) && withinFolder(path).toLowerCase().includes(filter.toLowerCase()),
    )
    .sort((a, b) => folderOf(a).localeCompare(folderOf(b)) || a.localeCompare(b));
  const shown = paths.slice(0, MOST_ROWS);
  const openFirst = async (event: KeyboardEvent): Promise<void> => {
    if (event.key !== "Enter" || !paths[0]) return;
    await openFile(paths[0], { line: 1 });
    setFilter("");
  };
  return (
    <nav class="file-list" aria-label="Files" onKeyDown={walkList}>
      <input
        ref={finder}
        type="search"
        placeholder="Find a file"
        aria-label="Find a file"
        value={filter}
        onInput={(event) => setFilter(event.currentTarget.value)}
        onKeyDown={openFirst}
      />
      <div class="file-rows">
        {[...new Set(shown.map(folderOf))].map((folder) => (
          <div key={folder} class={withinFolder(folder) ? "in-folder" : ""}>
            {withinFolder(folder) && (
              <h3 class="muted">
                <Icon name="folder" size={13} />
                <span class="ellipsis">{withinFolder(folder).slice(0, -1)}</span>
              </h3>
            )}
            {shown.flatMap((path) =>
              folderOf(path) === folder ? <Row key={path} path={path} /> : [],
            )}
          </div>
        ))}
        {paths.length === 0 && (
          <p class="muted">{filter ? "No file has that name." : "No files yet."}</p>
        )}
        {paths.length > MOST_ROWS && <p class="muted">Type a name to find the others.</p>}
      </div>
    </nav>
  );
}
