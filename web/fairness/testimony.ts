// Judges a hand by what one browser saw of it, as well as by its record.
import type { Commitments, Lock } from "../protocol/messages";
import type { Game, HandBody, HandProof, RotationBody, VoidBody } from "../protocol/record";
import { checkCards, type Sighting, sealedDeck } from "./cards";
import { keepsCommitments } from "./chain";
import { dealTo } from "./deal";
import { demand, flawIn } from "./flaw";
import { checkHand, checkSeeds, type Standing, seatsOf } from "./hand";
import { same, sha256 } from "./hash";
import { lockHash, sealedLeaves } from "./sealed";

export interface MySeed {
  commitment: string;
  seed: string;
  /** The server took it, or its hash, and so must count it. */
  owed: boolean;
  /** A hand listed it. In table-seed it then holds for the whole period. */
  counted?: boolean;
  /** Sealed: the hash of the one lock that it was opened to. */
  openedTo?: string;
}

export interface Testimony {
  /** The commitments on show before the hand. */
  announced?: Commitments;
  mySeat?: number;
  mySeed?: MySeed;
  lock?: Lock;
  start?: { game: Game; seats: number[]; fairness: HandProof };
  sightings: Sighting[];
  record?: HandBody | VoidBody;
  rotation?: RotationBody;
}

export type Mark = Standing | "live" | "void" | "failed";

export interface Verdict {
  mark: Mark;
  /** Why it failed, or what limits the proof. */
  reason?: string;
}

function checkLock({ lock, announced = {}, mySeat, mySeed }: Testimony): void {
  if (!lock) return;
  demand(
    (announced.seed_hash ?? lock.commitment) === lock.commitment,
    "The lock is not for the promised decks.",
  );
  if (!mySeed || mySeat === undefined || !lock.seats.includes(mySeat)) return;
  demand(
    (mySeed.openedTo ?? lockHash(lock)) === lockHash(lock),
    "The server made a second lock after it saw your seed.",
  );
  const listed = lock.seed_hashes.find(({ seat }) => seat === mySeat)?.seed_hash;
  demand(!mySeed.owed || listed === sha256(mySeed.seed), "Your seed's hash is not in the lock.");
}

const countsMySeed = ({ mySeat, mySeed }: Testimony, proof: HandProof) =>
  proof.player_seeds?.some(({ seat, seed }) => seat === mySeat && seed === mySeed?.seed);

function checkDeal(testimony: Testimony, proof: HandProof, seats: number[]): void {
  const { announced = {}, lock, mySeat, mySeed } = testimony;
  demand(keepsCommitments(announced, proof), "The hand was not dealt from the promised seed.");
  demand(
    !lock ||
      same(
        [lock.commitment, lock.seats, lock.seed_hashes],
        [proof.seed_hash, seats, proof.seed_hashes],
      ),
    "The hand does not match its signed lock.",
  );
  if (mySeat === undefined || !seats.includes(mySeat) || !mySeed?.owed) return;
  if (!proof.player_seeds || countsMySeed(testimony, proof)) return;
  demand(proof.withheld?.includes(mySeat), "Your seed was left out of the shuffle.");
  demand(!mySeed.openedTo, "Your seed was sent but is listed as withheld. It may have come late.");
}

function judgeOpenHand(testimony: Testimony): Mark {
  const { start, sightings } = testimony;
  if (!start) return "live";
  const { fairness, seats, game } = start;
  checkDeal(testimony, fairness, seats);
  checkSeeds(fairness, seats);
  const lies = fairness.mode === "sealed" ? sealedDeck(sealedLeaves(fairness)) : undefined;
  checkCards(sightings, dealTo(seats, game), lies);
  return "live";
}

function judgeRecord(testimony: Testimony, record: HandBody): Mark {
  const { start, rotation, sightings } = testimony;
  const seats = seatsOf(record.players);
  checkDeal(testimony, record.fairness, seats);
  const recorded = {
    game: record.rules.game,
    seats,
    fairness: { ...record.fairness, salts: undefined },
  };
  demand(!start || same(start, recorded), "The record differs from the hand's announced start.");
  return checkHand(record, rotation, sightings);
}

function caveat(testimony: Testimony, { fairness, players }: HandBody): string | undefined {
  const { mySeat, mySeed } = testimony;
  if (fairness.withheld?.length)
    return `Dealt without the seed of seat ${fairness.withheld.join(", ")}.`;
  if (fairness.mode === "csprng" || !players.some(({ seat }) => seat === mySeat)) return undefined;
  const counted = fairness.player_seeds ? countsMySeed(testimony, fairness) : mySeed?.counted;
  return counted ? undefined : "No seed from this browser was in the shuffle.";
}

export function judge(testimony: Testimony): Verdict {
  const { record } = testimony;
  let verdict: Verdict = { mark: "live" };
  const flaw = flawIn(() => {
    checkLock(testimony);
    if (record?.kind === "hand") {
      verdict = { mark: judgeRecord(testimony, record), reason: caveat(testimony, record) };
      return;
    }
    judgeOpenHand(testimony);
    if (record) verdict = { mark: "void", reason: `Refunded by the server: ${record.reason}.` };
  });
  return flaw ? { mark: "failed", reason: flaw } : verdict;
}
