// Names a hand for the player. The server alone decides who wins.
import type { Card } from "../protocol/record";

const ranks = "23456789TJQKA";
const rankNames = "two three four five six seven eight nine ten jack queen king ace".split(" ");
const suitNames: Record<string, string> = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };

const rankOf = (card: Card) => ranks.indexOf(card.charAt(0));
const one = (rank = 0) => rankNames[rank] ?? "";
const many = (rank = 0) => one(rank) + (one(rank) === "six" ? "es" : "s");
const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const cardName = (card: Card): string =>
  `${one(rankOf(card))} of ${suitNames[card.charAt(1)]}`;

export interface NamedHand {
  name: string;
  cards: Card[];
  strength: number;
}

function straightTop(descending: number[]): number | undefined {
  const [top = 0, second, , , bottom] = descending;
  if (bottom === undefined) return undefined;
  if (top - bottom === 4) return top;
  return top === 12 && second === 3 ? second : undefined;
}

function classify(cards: Card[]): NamedHand {
  const count = (rank: number) => cards.filter((card) => rankOf(card) === rank).length;
  const order = [...new Set(cards.map(rankOf))].sort((a, b) => count(b) - count(a) || b - a);
  const [first = 0, second = -1] = order;
  const flush = cards.length === 5 && new Set(cards.map((card) => card.charAt(1))).size === 1;
  const top = straightTop(order);
  const straight = top !== undefined;
  const categories: [boolean, string][] = [
    [straight && flush, top === 12 ? "Royal flush" : `Straight flush, ${one(top)} high`],
    [count(first) === 4, `Four of a kind, ${many(first)}`],
    [count(first) === 3 && count(second) === 2, `Full house, ${many(first)} over ${many(second)}`],
    [flush, `Flush, ${one(first)} high`],
    [straight, `Straight, ${one(top)} high`],
    [count(first) === 3, `Three of a kind, ${many(first)}`],
    [count(second) === 2, `Two pair, ${many(first)} and ${many(second)}`],
    [count(first) === 2, `Pair of ${many(first)}`],
    [true, `${capital(one(first))} high`],
  ];
  const category = categories.findIndex(([holds]) => holds);
  const kickers = straight ? [top] : order;
  const strength = kickers.reduce(
    (sum, rank, i) => sum + rank * 13 ** (4 - i),
    -category * 13 ** 5,
  );
  return { name: categories[category]?.[1] ?? "", cards, strength };
}

function choose(cards: Card[], count: number): Card[][] {
  if (count === 0) return [[]];
  return cards.flatMap((card, i) =>
    choose(cards.slice(i + 1), count - 1).map((rest) => [card, ...rest]),
  );
}

/** With four hole cards, as in Omaha, exactly two of them play. */
export function bestHand(hole: Card[], board: Card[]): NamedHand {
  const all = [...hole, ...board];
  const fromBoard = choose(board, Math.min(3, board.length));
  const candidates =
    hole.length === 4
      ? choose(hole, 2).flatMap((two) => fromBoard.map((three) => [...two, ...three]))
      : choose(all, Math.min(5, all.length));
  return candidates
    .map(classify)
    .reduce((best, hand) => (hand.strength > best.strength ? hand : best));
}
