import type { Summary } from "../protocol/messages";
import type { Denomination, Game, Rules } from "../protocol/record";

const grouped = new Intl.NumberFormat("en-US");

/** 123456 chips at scale 2 are "1,234.56". Works on digits, so that no amount is rounded. */
export function chips(amount: number, scale: number): string {
  const digits = String(Math.abs(amount)).padStart(scale + 1, "0");
  const cut = digits.length - scale;
  const whole = grouped.format(Number(digits.slice(0, cut)));
  return (amount < 0 ? "−" : "") + (scale > 0 ? `${whole}.${digits.slice(cut)}` : whole);
}

export const signedChips = (amount: number, scale: number): string =>
  (amount > 0 ? "+" : "") + chips(amount, scale);

/** Commas may only group thousands, so "1,50" is refused instead of being read as 150. */
export function parseChips(text: string, scale: number): number | undefined {
  const [, whole, fraction = ""] = /^(\d+|\d{1,3}(?:,\d{3})+)(?:\.(\d*))?$/.exec(text.trim()) ?? [];
  if (!whole || fraction.length > scale) return undefined;
  const amount = Number(whole.replaceAll(",", "") + fraction.padEnd(scale, "0"));
  return Number.isSafeInteger(amount) ? amount : undefined;
}

export const currencyName = ({ currency }: Pick<Denomination, "currency">): string =>
  currency === "play" ? "play chips" : currency.toUpperCase();

export const stakes = ({ small_blind, big_blind, scale }: Rules): string =>
  `${chips(small_blind, scale)}/${chips(big_blind, scale)}`;

export const gameNames: Record<Game, string> = {
  nlhe: "No-limit hold’em",
  flhe: "Fixed-limit hold’em",
  plo: "Pot-limit Omaha",
};

export const plural = (count: number, noun: string): string =>
  `${grouped.format(count)} ${noun}${count === 1 ? "" : "s"}`;

/** What a table costs besides its blinds. */
export function terms(table: Summary): string[] {
  const { scale, ante, rake_basis_points: rake, rake_cap = 0 } = table;
  return [
    `buy-in ${chips(table.min_buy_in, scale)} to ${chips(table.max_buy_in, scale)}`,
    ante ? `${table.big_blind_ante ? "big blind ante" : "ante"} ${chips(ante, scale)}` : "",
    rake ? `rake ${rake / 100}% up to ${chips(rake_cap, scale)}` : "",
  ].filter(Boolean);
}
