import { useLayoutEffect } from "preact/hooks";
import { session } from "../app/session";

const typingIn = "input:not([type=range], [type=checkbox]), textarea, select";

/** Each key presses the button that names it in `aria-keyshortcuts`. */
export function useShortcuts(within: { current: HTMLElement | null }, active: boolean): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      if (!session.settings.shortcuts || !/^\w$/.test(event.key)) return;
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      if ((event.target as Element).matches(typingIn) || document.querySelector("dialog[open]"))
        return;
      const key = event.key.toUpperCase();
      within.current?.querySelector<HTMLElement>(`[aria-keyshortcuts="${key}"]`)?.click();
    };
    if (active) addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [active]);
}
