// The sealed mode, which proves each card by its salt and never opens the rest of the deck.
import type { Lock } from "../protocol/messages";
import type { Card, HandProof } from "../protocol/record";
import { demand } from "./flaw";
import { canonical, hmac, isSigned, same, sha256 } from "./hash";
import { fisherYates, joinSeeds, orderAfter, perHandShuffle, wordStream } from "./shuffle";

export const minSealedSeed = 32;

export const leafOf = (card: Card, salt: string): string => sha256(`${salt}:${card}`);

export const rootOf = (leaves: readonly string[]): string => sha256(leaves.join(":"));

export const sealedOrder = (deckSeed: string): Card[] =>
  orderAfter(perHandShuffle(deckSeed, "deck"));

export const leavesOf = (deckSeed: string): string[] =>
  sealedOrder(deckSeed).map((card, i) => leafOf(card, hmac(deckSeed, `salt:${i}`).slice(0, 32)));

/** What the players' seeds decide: which of the two decks is played, and in what order. */
export function cut(commitment: string, joinedSeeds: string) {
  const below = wordStream(commitment, joinedSeeds);
  const played = below(2);
  return { played, position: orderAfter(fisherYates([...Array(52).keys()], below)) };
}

export const lockHash = (lock: Lock): string => sha256(canonical(lock));

export const isLockSigned = (table: string, lock: Lock, signature: string, key: string): boolean =>
  isSigned(`fairdeal:v1:${table}:lock:${lockHash(lock)}`, signature, key);

function checkOpenings({ seed_hashes, player_seeds, withheld }: HandProof): void {
  demand(seed_hashes && player_seeds && withheld, "The list of sealed seeds is missing.");
  for (const { seat, seed } of player_seeds) {
    const locked = seed_hashes.find((entry) => entry.seat === seat);
    demand(locked?.seed_hash === sha256(seed), `Seat ${seat}'s seed is not the one it locked.`);
    demand(seed.length >= minSealedSeed, `Seat ${seat}'s seed is too short.`);
  }
  const unopened = seed_hashes
    .map(({ seat }) => seat)
    .filter((seat) => !player_seeds.some((entry) => entry.seat === seat));
  demand(same(unopened, withheld), "A locked seed is neither counted nor listed as withheld.");
}

/** Checks the seeds, the spare deck and the commitment, and gives the leaves by deck index. */
export function sealedLeaves(proof: HandProof): string[] {
  checkOpenings(proof);
  const { seed_hash, leaves, spare_seed, player_seeds = [] } = proof;
  demand(seed_hash && spare_seed && leaves?.length === 52, "The sealed deck is incomplete.");
  demand(
    leaves.every((leaf) => /^[0-9a-f]{64}$/.test(leaf)),
    "A leaf is not a hash.",
  );
  const { played, position } = cut(seed_hash, joinSeeds(player_seeds));
  const roots = [rootOf(leaves), rootOf(leavesOf(spare_seed))];
  if (played === 1) roots.reverse();
  demand(
    sha256(roots.join(":")) === seed_hash,
    "The played and spare decks are not those that the server committed to and the seeds chose.",
  );
  return position.map((index) => leaves[index] as string);
}
