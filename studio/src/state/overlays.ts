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

export function changeOverlays(changes: Record<string, boolean | "toggle">): void {
  for (const [name, { shown }] of Object.entries(OVERLAYS)) {
    const change = changes[name];
    if (change !== undefined) shown.value = change === "toggle" ? !shown.value : change;
  }
}
