import { effect, signal } from "@preact/signals";
import { onDevice } from "../base/storage";

export type Theme = "auto" | "dark" | "light";

export const theme = signal(onDevice.read<Theme>("theme", "auto"));

export function applyTheme(): void {
  const query = matchMedia("(prefers-color-scheme: light)");
  const prefersLight = signal(query.matches);
  query.onchange = () => (prefersLight.value = query.matches);
  effect(() => {
    const automatic = prefersLight.value ? "light" : "dark";
    document.documentElement.dataset.theme = theme.value === "auto" ? automatic : theme.value;
    onDevice.write("theme", theme.value);
  });
}
