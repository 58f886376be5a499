// Compares the cards that somebody saw with the deck that the server was bound to.
import type { Card, Salts } from "../protocol/record";
import type { Deal } from "./deal";
import { demand } from "./flaw";
import { leafOf } from "./sealed";

/** A seat's hole cards, or board cards from the `boardFrom`th on. */
export type Sighting = { cards: Card[]; salts?: Salts } & (
  | { seat: number }
  | { boardFrom: number }
);

/** Whether `card` lay at a deck index. */
export type DeckTest = (index: number, card: Card, salt?: string) => boolean;

export const openDeck =
  (deck: readonly Card[]): DeckTest =>
  (index, card) =>
    deck[index] === card;

export const sealedDeck =
  (leaves: readonly string[]): DeckTest =>
  (index, card, salt) =>
    salt !== undefined && leaves[index] === leafOf(card, salt);

interface Claim {
  card: Card;
  salt?: string;
  owner: string;
  indexes: number[];
}

// Hole cards may be listed in any order, so each may lie at any index of its seat.
function claimsOf(sighting: Sighting, deal: Deal): Claim[] {
  const { cards, salts } = sighting;
  if ("boardFrom" in sighting) {
    return cards.map((card, i) => {
      const indexes = deal.board.slice(sighting.boardFrom + i, sighting.boardFrom + i + 1);
      return { card, salt: salts?.[card], owner: "the board", indexes };
    });
  }
  const owner = `seat ${sighting.seat}`;
  const indexes = deal.holes.get(sighting.seat);
  demand(indexes, `Seat ${sighting.seat} has cards but was not dealt in.`);
  demand(
    cards.length === indexes.length && new Set(cards).size === cards.length,
    `Seat ${sighting.seat} has the wrong number of cards.`,
  );
  return cards.map((card) => ({ card, salt: salts?.[card], owner, indexes }));
}

// Holds with no deck to compare with: a card lies in one place, and a place is not overfilled.
function checkAgreement(claims: Claim[]): void {
  const placeOf = new Map<Card, number | undefined>();
  for (const { card, owner, indexes } of claims) {
    const [place] = indexes;
    demand(/^[2-9TJQKA][shdc]$/.test(card), `A card of ${owner} is not a card.`);
    demand((placeOf.get(card) ?? place) === place, `${card} was dealt twice.`);
    placeOf.set(card, place);
    const held = [...placeOf.values()].filter((other) => other === place).length;
    demand(held <= indexes.length, `The cards of ${owner} changed during the hand.`);
  }
}

export function checkCards(sightings: readonly Sighting[], deal: Deal, lies?: DeckTest): void {
  const claims = sightings.flatMap((sighting) => claimsOf(sighting, deal));
  for (const { card, salt, owner, indexes } of claims) {
    demand(
      !lies || indexes.some((index) => lies(index, card, salt)),
      `${card} was dealt to ${owner}, but the committed deck has another card there.`,
    );
  }
  checkAgreement(claims);
}
