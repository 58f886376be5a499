// "Play now": a seat at the liveliest play-money table, with house bots if nobody else is there.
import type { OpenTable } from "../app/open_table";
import { tableHref } from "../app/route";
import { session } from "../app/session";
import { save } from "../app/stored";
import { balanceOf } from "../app/wallet";
import type { Listing, Summary } from "../protocol/messages";

const maxBots = 4;

const appeal = (table: Summary) => [
  table.seated > 0 || table.house_bots ? 1 : 0,
  table.game === "nlhe" ? 1 : 0,
  Math.min(table.seated, 1),
  table.mode === "sealed" ? 1 : 0,
  -table.big_blind,
];

export function quickTable({ tables }: Listing): Summary | undefined {
  const better = (a: Summary, b: Summary) =>
    appeal(b)
      .map((score, i) => score - (appeal(a)[i] ?? 0))
      .find(Boolean) ?? 0;
  return tables
    .filter(
      (t) => t.currency === "play" && t.seated < t.seats && !t.waiting && !t.paused && !t.closing,
    )
    .sort(better)[0];
}

/** Leaves a seat for a person, unless the table has only two. */
export async function addBots(table: OpenTable, seats: number): Promise<void> {
  const count = Math.max(1, Math.min(maxBots, seats - 2));
  await Promise.all(Array.from({ length: count }, () => table.request("add_bot")));
}

export async function createTable(settings: object): Promise<string> {
  const { table, invite } = await session.connection.request<{ table: string; invite: string }>(
    "create_table",
    settings,
  );
  save(`invite:${table}`, invite);
  return table;
}

export const practiceTable = {
  game: "nlhe",
  seats: 6,
  small_blind: 1,
  big_blind: 2,
  mode: "sealed",
} as const;

/** Without a table to go to, opens a private one. */
export async function playNow(name: string, at?: Summary): Promise<void> {
  await session.signIn(name);
  const table = await session.open(
    at?.id ?? (await createTable({ ...practiceTable, name: "Practice" })),
  );
  if (!table.state) throw new Error(table.problem ?? "The table could not be opened.");
  const { summary, seats } = table.state;
  if (!table.mine) {
    // If the refill is refused, the refusal of the seat says what is missing.
    if (balanceOf("play") < summary.min_buy_in) await session.refill().catch(() => {});
    await table.sit({
      buy_in: Math.max(summary.min_buy_in, Math.min(summary.max_buy_in, balanceOf("play"))),
    });
    const alone = seats.every(({ sitting_out }) => sitting_out);
    if (alone && summary.house_bots)
      session.attempt(() => addBots(table, summary.seats - seats.length));
  }
  location.hash = tableHref(table.id);
}
