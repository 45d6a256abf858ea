// Short messages to the user, which the shell shows in a corner.
import { signal } from "@preact/signals";

export interface Notice {
  kind: "news" | "error";
  text: string;
}

const NEWS_MILLISECONDS = 5000;
const MOST_NOTICES = 3;

export const notices = signal<readonly Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function dismissErrors(): void {
  notices.value = notices.peek().filter(({ kind }) => kind !== "error");
}

/** News fades; an error stays until it is dismissed. */
export function notify(text: string, kind: Notice["kind"] = "news"): void {
  const notice = { kind, text };
  const others = notices.peek().filter((other) => other.text !== text);
  notices.value = [...others, notice].slice(-MOST_NOTICES);
  if (kind === "news") setTimeout(() => dismiss(notice), NEWS_MILLISECONDS);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function reportError(error: unknown): void {
  notify(messageOf(error), "error");
}
