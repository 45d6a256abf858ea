// What is drawn over the world. The console's commands use the same names.
import { preference } from "./preference";

export const OVERLAYS = {
  names: { title: "Names and health", shown: preference("overlay names", true) },
  speech: { title: "Speech", shown: preference("overlay speech", true) },
  cone: { title: "View cone", shown: preference("overlay cone", true) },
  perception: { title: "What it perceives", shown: preference("overlay perception", true) },
  route: { title: "Route", shown: preference("overlay route", true) },
  task: { title: "Task", shown: preference("overlay task", true) },
};

/** Gives a line for each overlay that it has switched. */
export function changeOverlays(changes: Record<string, boolean | "toggle">): string[] {
  return Object.entries(OVERLAYS).flatMap(([name, { shown }]) => {
    const change = changes[name] ?? shown.value;
    if (change === shown.value) return [];
    shown.value = !shown.value;
    return `the ${name} overlay is ${shown.value ? "on" : "off"}`;
  });
}
