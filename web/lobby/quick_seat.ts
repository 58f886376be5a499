// "Play now": a seat at the liveliest play-money table, with house bots if nobody else is there.
import type { OpenTable } from "../app/open_table";
import { tableHref } from "../app/route";
import { session } from "../app/session";
import { save } from "../app/stored";
import { balanceOf } from "../app/wallet";
import { clamp } from "../poker/betting";
import type { Table } from "../poker/table";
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

async function sitDown(table: OpenTable, { summary, seats }: Table): Promise<void> {
  const { min_buy_in: min, max_buy_in: max } = summary;
  // If the refill is refused, the refusal of the seat says what is missing.
  if (balanceOf("play") < min) await session.refill().catch(() => {});
  await table.sit({ buy_in: clamp(balanceOf("play"), { min, max }) });
  const alone = seats.every(({ sitting_out }) => sitting_out);
  if (alone && summary.house_bots) await addBots(table, summary.seats - seats.length);
}

/** Without a table to go to, opens a private one. A refused seat can be put right at the table. */
export async function playNow(name: string, at?: Summary): Promise<void> {
  await session.signIn(name);
  const id = at?.id ?? (await createTable({ ...practiceTable, name: "Practice" }));
  const table = await session.open(id);
  const { state } = table;
  if (state && !table.mine) await session.attempt(() => sitDown(table, state));
  location.hash = tableHref(id);
}
