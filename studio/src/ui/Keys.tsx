import type { JSX } from "preact";

const CAPS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

const cap = (key: string): string => CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key);

/** Draws the keys of a shortcut. */
export function Keys({ keys }: { keys: readonly string[] }): JSX.Element {
  return (
    <span class="keys">
      {keys.map((key) => (
        <kbd key={key}>
          {key
            .split(/\+(?=.)/)
            .map(cap)
            .join(" ")}
        </kbd>
      ))}
    </span>
  );
}
