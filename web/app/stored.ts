// Small values that outlive the page. Keys carry the path, since daemons may share an origin.
import type { MySeed } from "../fairness/testimony";

export const scope = `fairdeal:${new URL(".", location.href).pathname}`;

export interface Settings {
  fourColours: boolean;
  sound: boolean;
}

interface Values {
  token: string;
  key: string;
  settings: Settings;
  [invite: `invite:${string}`]: string;
  [typed: `typed:${string}`]: string;
  [seeds: `seeds:${string}`]: MySeed[];
}

// Holds what the browser refused to store, so that play goes on until the page closes.
const unsaved = new Map<string, unknown>();

export function load<K extends keyof Values>(key: K): Values[K] | undefined {
  if (unsaved.has(key)) return unsaved.get(key) as Values[K];
  try {
    return JSON.parse(localStorage.getItem(`${scope}:${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function save<K extends keyof Values>(key: K, value: Values[K] | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(`${scope}:${key}`);
    else localStorage.setItem(`${scope}:${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
