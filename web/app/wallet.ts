import { session } from "./session";
import { load, save } from "./stored";

/** Only tables say how a currency is shown, so the last answer is kept for when none is in sight. */
export function scaleOf(currency: string): number {
  const open = [...session.tables.values()].flatMap(({ state }) => state?.summary ?? []);
  const table = [...open, ...(session.listing?.tables ?? [])].find((t) => t.currency === currency);
  const known = load(`scale:${currency}`);
  if (table && table.scale !== known) save(`scale:${currency}`, table.scale);
  return table?.scale ?? known ?? 0;
}

export const balanceOf = (currency: string): number => session.me?.balances[currency] ?? 0;
