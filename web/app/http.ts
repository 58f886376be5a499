import type { HandRows, Row } from "../protocol/record";
import { Refusal } from "./connection";
import { load } from "./stored";

const timeoutMs = 20_000;

type Query = Record<string, string | number | undefined>;

export async function get(path: string, query: Query, token?: string): Promise<Response> {
  const given = Object.entries(query).flatMap(([k, v]) =>
    v === undefined ? [] : [[k, String(v)]],
  );
  const response = await fetch(`v1/${path}?${new URLSearchParams(given)}`, {
    headers: token ? { authorization: `Bearer ${token}` } : {},
    signal: AbortSignal.timeout(timeoutMs),
  }).catch(() => {
    throw new Refusal("offline", "The server could not be reached.");
  });
  if (response.ok) return response;
  const { code = "http", message } = await response.json().catch(() => ({}));
  throw new Refusal(code, message ?? `The server answered ${response.status}.`);
}

const getOfTable = (table: string, path: string, query: Query = {}) =>
  get(`tables/${encodeURIComponent(table)}/${path}`, { ...query, invite: load(`invite:${table}`) });

export async function fetchRows(table: string, after: number, limit: number): Promise<Row[]> {
  const text = await (await getOfTable(table, "history", { after, limit })).text();
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export const fetchHand = async (table: string, nonce: number): Promise<HandRows> =>
  (await getOfTable(table, `hands/${nonce}`)).json();

export function download(name: string, parts: string[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
