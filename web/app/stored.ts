// Small values that outlive the page. Keys carry the path, since daemons may share an origin.
import type { MySeed } from "../fairness/testimony";

export const scope = `fairdeal:${new URL(".", location.href).pathname}`;

export interface Settings {
  fourColours: boolean;
  sound: boolean;
  shortcuts: boolean;
}

interface Values {
  guest: string;
  /** The token of a sign-in link. */
  account: string;
  /** The operator's token, which every daemon at this address accepts. */
  jwt: string;
  privateTables: { id: string; name: string }[];
  key: string;
  settings: Settings;
  [invite: `invite:${string}`]: string;
  [scale: `scale:${string}`]: number;
  [typed: `typed:${string}`]: string;
  [seeds: `seeds:${string}`]: MySeed[];
}

const nameOf = (key: keyof Values) => `${key === "jwt" ? "fairdeal" : scope}:${key}`;

// Holds what the browser refused to store, so that play goes on until the page closes.
const unsaved = new Map<string, unknown>();

export function load<K extends keyof Values>(key: K): Values[K] | undefined {
  if (unsaved.has(key)) return unsaved.get(key) as Values[K];
  try {
    return JSON.parse(localStorage.getItem(nameOf(key)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function save<K extends keyof Values>(key: K, value: Values[K] | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(nameOf(key));
    else localStorage.setItem(nameOf(key), JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
