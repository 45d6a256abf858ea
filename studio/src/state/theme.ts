import { computed, effect, signal } from "@preact/signals";
import { preference } from "./preference";

export type Theme = "light" | "dark";

const systemDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = signal<Theme>(systemDark.matches ? "dark" : "light");
systemDark.addEventListener("change", () => {
  systemTheme.value = systemDark.matches ? "dark" : "light";
});

const chosen = preference<Theme | "system">("theme", "system");

export const theme = computed<Theme>(() =>
  chosen.value === "system" ? systemTheme.value : chosen.value,
);

export function toggleTheme(): void {
  const next = theme.value === "dark" ? "light" : "dark";
  chosen.value = next === systemTheme.value ? "system" : next;
}

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
