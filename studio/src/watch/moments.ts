// Time, and finding events by it.
import type { MatchEvent } from "../connection";

/** Such as "1:05", or "1:05.3" with one decimal. */
export function clock(seconds: number, decimals = 0): string {
  const scale = 10 ** decimals;
  const cut = Math.floor(seconds * scale + 1e-6) / scale;
  const inMinute = (cut % 60).toFixed(decimals);
  return `${Math.floor(cut / 60)}:${cut % 60 < 10 ? "0" : ""}${inMinute}`;
}

/** How many of the events, which are in order, have happened by `step`. */
export function countUntil(events: readonly MatchEvent[], step: number): number {
  let low = 0;
  let high = events.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((events[middle]?.step ?? 0) <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}
