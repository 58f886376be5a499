// The player's own records, which the server gives a page at a time, newest first.
import { useEffect, useState } from "preact/hooks";
import { download, get } from "../app/http";
import { session } from "../app/session";

const perPage = 200;

type Cursor = string | number;

const getMine = (path: string, query: Record<string, Cursor | undefined>) =>
  get(`me/${path}`, query, session.me?.token);

export interface Pages<Page> {
  pages: Page[];
  error?: string;
  /** Absent while a page is on its way, and after the last. */
  more?: () => void;
}

export function usePages<Page extends { next?: Cursor }>(path: string): Pages<Page> {
  const [state, setState] = useState({ pages: [] as Page[], busy: true, error: "" });
  const { pages, busy, error } = state;
  const before = pages.at(-1)?.next;
  const more = async () => {
    setState({ pages, busy: true, error: "" });
    try {
      const page = await (await getMine(path, { before, limit: perPage })).json();
      setState({ pages: [...pages, page], busy: false, error: "" });
    } catch (failure) {
      setState({ pages, busy: false, error: (failure as Error).message });
    }
  };
  useEffect(() => void more(), []);
  return { pages, error, more: !busy && (error || before !== undefined) ? more : undefined };
}

export const formats = {
  stars: { name: "PokerStars text", file: "fairdeal-hands.txt" },
  phh: { name: "PHH", file: "fairdeal-hands.phhs" },
  ohh: { name: "Open Hand History", file: "fairdeal-hands.ohh" },
  jsonl: { name: "Signed rows", file: "fairdeal-hands.jsonl" },
};

export async function exportHands(format: keyof typeof formats): Promise<void> {
  const parts: string[] = [];
  let before: string | undefined;
  do {
    const response = await getMine("export", { format, before, limit: 500 });
    parts.unshift(await response.text());
    before = response.headers.get("Fairdeal-Next") ?? undefined;
  } while (before);
  download(formats[format].file, parts);
}
