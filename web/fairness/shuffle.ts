import type { Card } from "../protocol/record";
import { hmac, sha256 } from "./hash";

/** Gives the next number from 0 to n - 1. */
export type Below = (n: number) => number;

export interface Swap {
  i: number;
  j: number;
}

/** A shuffle as its starting order and its steps, so that the verifier page can draw each. */
export interface Shuffle<T = Card> {
  start: readonly T[];
  swaps: Swap[];
}

const deckOf = (suits: string, ranks: string): Card[] =>
  [...suits].flatMap((suit) => [...ranks].map((rank) => rank + suit));

const tableSeedStart = deckOf("hdcs", "A23456789TJQK");
const perHandStart = deckOf("shdc", "23456789TJQKA");

export function fisherYates<T>(start: readonly T[], below: Below): Shuffle<T> {
  const swaps = [];
  for (let i = start.length - 1; i >= 1; i--) swaps.push({ i, j: below(i + 1) });
  return { start, swaps };
}

/** The order after the first `steps` swaps, or after all. */
export function orderAfter<T>({ start, swaps }: Shuffle<T>, steps = swaps.length): T[] {
  const order = [...start];
  for (const { i, j } of swaps.slice(0, steps)) {
    [order[i], order[j]] = [order[j] as T, order[i] as T];
  }
  return order;
}

/** Doubles on purpose: exact integer arithmetic differs on rare values. */
export const floatBelow = (digest: string, n: number): number =>
  Math.floor((Number.parseInt(digest.slice(0, 13), 16) / 2 ** 52) * n);

export function tableSeedShuffle(serverSeed: string, tableSeed: string, nonce: number): Shuffle {
  let cursor = 0;
  const below: Below = (n) => floatBelow(hmac(serverSeed, `${tableSeed}:${nonce}:${cursor++}`), n);
  return fisherYates(tableSeedStart, below);
}

export function wordStream(key: string, joinedSeeds: string): Below {
  let counter = 0;
  let unread = "";
  return (n) => {
    for (;;) {
      unread ||= hmac(key, `${joinedSeeds}:${counter++}`);
      const word = Number.parseInt(unread.slice(0, 8), 16);
      unread = unread.slice(8);
      if (word < Math.floor(2 ** 32 / n) * n) return word % n;
    }
  };
}

export const perHandShuffle = (serverSeed: string, joinedSeeds: string): Shuffle =>
  fisherYates(perHandStart, wordStream(serverSeed, joinedSeeds));

/** Seeds are ASCII, so the default order is byte order. */
export const joinSeeds = (seeds: readonly { seed: string }[]): string =>
  seeds
    .map(({ seed }) => seed)
    .sort()
    .join(":");

export const deckHash = (handId: string, deck: readonly Card[]): string =>
  sha256(`${handId}:${deck.join(",")}`);
