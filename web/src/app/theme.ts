import { effect, signal } from "@preact/signals";
import { settings } from "../storage/settings.ts";

/** Keeps the page light or dark, as the settings or the device say. */
export function followTheme(): void {
  const query = matchMedia("(prefers-color-scheme: dark)");
  const isDeviceDark = signal(query.matches);
  query.addEventListener("change", () => (isDeviceDark.value = query.matches));
  effect(() => {
    const { theme } = settings.value;
    const device = isDeviceDark.value ? "dark" : "light";
    document.documentElement.dataset.theme = theme === "system" ? device : theme;
  });
}
