// Which workspace is asked for. It is kept in the address, so a link can name one.
import { signal } from "@preact/signals";

export const wantedWorkspace = signal(location.hash.slice(1));

addEventListener("hashchange", () => {
  wantedWorkspace.value = location.hash.slice(1);
});

export function showWorkspace(id: string): void {
  wantedWorkspace.value = id;
  location.replace(`#${id}`);
}
