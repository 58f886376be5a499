// Checks one hand's record, and with it any cards that only the checker saw.
import type { Card, HandBody, HandProof, RotationBody } from "../protocol/record";
import { checkCards, type DeckTest, openDeck, type Sighting, sealedDeck } from "./cards";
import { revealsSeed } from "./chain";
import { dealTo } from "./deal";
import { demand } from "./flaw";
import { sha256 } from "./hash";
import { sealedLeaves } from "./sealed";
import { deckHash, joinSeeds, orderAfter, perHandShuffle, tableSeedShuffle } from "./shuffle";

export const isPlayerSeed = (seed: string): boolean => /^[\w-]{1,64}$/.test(seed);

export const seatsOf = (list: readonly { seat: number }[]): number[] =>
  list.map(({ seat }) => seat);

const ascends = (seats: number[]) => seats.every((seat, i) => seat > (seats[i - 1] ?? 0));

export function checkSeeds(proof: HandProof, dealtIn: number[]): void {
  const { mode, player_seeds: seeds, table_seed } = proof;
  demand(ascends(dealtIn), "The players are not listed once each, in seat order.");
  demand(seeds || mode === "csprng" || mode === "table-seed", "The players' seeds are missing.");
  for (const seats of [seatsOf(seeds ?? []), seatsOf(proof.seed_hashes ?? [])]) {
    demand(
      ascends(seats) && seats.every((seat) => dealtIn.includes(seat)),
      "The seeds are not one each from seats that were dealt in.",
    );
  }
  if (!seeds) return;
  demand(
    seeds.every(({ seed }) => isPlayerSeed(seed)),
    "A player's seed has characters that are not allowed.",
  );
  demand(
    mode !== "table-seed" || table_seed === sha256(joinSeeds(seeds)),
    "The table seed does not follow from the players' seeds.",
  );
}

function rebuildDeck({ fairness, nonce, hand_id }: HandBody, rotation: RotationBody): Card[] {
  const seed = rotation.server_seed;
  demand(
    seed.length === 64 && sha256(seed) === fairness.seed_hash,
    "The revealed seed is not the one that the server committed to.",
  );
  demand(
    (rotation.first_nonce === nonce) === (fairness.player_seeds !== undefined),
    "The players' seeds must be listed in a period's first hand, and in no other.",
  );
  const deck = orderAfter(
    fairness.mode === "table-seed"
      ? tableSeedShuffle(seed, fairness.table_seed ?? "", nonce)
      : perHandShuffle(seed, joinSeeds(fairness.player_seeds ?? [])),
  );
  demand(
    deckHash(hand_id, deck) === fairness.deck_hash,
    "The deck does not follow from the seeds.",
  );
  return deck;
}

function deckTest(hand: HandBody, rotation?: RotationBody): DeckTest | undefined {
  const { mode } = hand.fairness;
  if (mode === "sealed") return sealedDeck(sealedLeaves(hand.fairness));
  demand(revealsSeed(mode) || mode === "csprng", "The fairness mode is unknown.");
  return rotation && revealsSeed(mode) ? openDeck(rebuildDeck(hand, rotation)) : undefined;
}

function publicCards({ board, players, fairness: { salts } }: HandBody): Sighting[] {
  const shown = players.flatMap(({ seat, cards }) => (cards ? [{ seat, cards, salts }] : []));
  return [{ boardFrom: 0, cards: board, salts }, ...shown];
}

/** "signed" is all that can be said in csprng, whose decks only an auditor can open. */
export type Standing = "proved" | "awaiting" | "signed";

export function checkHand(
  hand: HandBody,
  rotation?: RotationBody,
  seen: Sighting[] = [],
): Standing {
  const seats = seatsOf(hand.players);
  demand(hand.hand_id === `${hand.table}-${hand.nonce}`, "The hand's id does not fit its number.");
  demand(
    hand.players.reduce((gain, p) => gain + p.final_stack - p.stack, hand.rake) === 0,
    "Chips appeared or vanished.",
  );
  checkSeeds(hand.fairness, seats);
  const lies = deckTest(hand, rotation);
  checkCards([...seen, ...publicCards(hand)], dealTo(seats, hand.rules.game), lies);
  if (lies) return "proved";
  return hand.fairness.mode === "csprng" ? "signed" : "awaiting";
}
