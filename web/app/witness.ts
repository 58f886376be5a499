// Takes down what this browser sees at one table, follows its chain, and keeps each hand's verdict.

import type { Sighting } from "../fairness/cards";
import {
  advance,
  type Cursor,
  checkLink,
  checkSignature,
  keepsCommitments,
} from "../fairness/chain";
import { flawIn } from "../fairness/flaw";
import { seatsOf } from "../fairness/hand";
import { same } from "../fairness/hash";
import { verifyLink } from "../fairness/link";
import { isLockSigned } from "../fairness/sealed";
import { judge, type Testimony } from "../fairness/testimony";
import type { Commitments, EventOf, Fairness, TableEvent } from "../protocol/messages";
import type { Game, HandBody, RotationBody, Row } from "../protocol/record";
import type { Archive, Note } from "./archive";
import { codeOf } from "./connection";
import type { Seeds } from "./seeds";

const maxNotes = 1_000;
const maxRecentRows = 50;
const maxMissedRows = 1_000;
/** The latest hands, whose seeds may yet turn out to be owed. */
const reopenable = 3;

/** How the table stood when an event came. */
export interface Scene {
  game: Game;
  mySeat?: number;
}

export interface Surroundings {
  archive: Pick<Archive, "key" | "keepRow" | "keepNote" | "newest">;
  seeds: Pick<Seeds, "for" | "dealt">;
  player(): string | undefined;
  fetchRows(after: number, limit: number): Promise<Row[]>;
  sendReceipt(row: Row): Promise<unknown>;
  changed(): void;
}

export const isSettled = ({ verdict }: Note) =>
  verdict.mark !== "live" && verdict.mark !== "awaiting";

const withoutSpentTestimony = (note: Note): Note =>
  isSettled(note) && note.verdict.mark !== "failed" ? { ...note, testimony: undefined } : note;

export class Witness {
  readonly notes = new Map<number, Note>();
  /** What the server did wrong, apart from any one hand. */
  readonly alarms = new Set<string>();
  #rows: Row[] = [];
  #cursor?: Cursor;
  #announced: Commitments & { afterRow?: number } = {};
  #openNonce = 0;
  #work: Promise<void>;

  constructor(
    private readonly table: string,
    private readonly around: Surroundings,
  ) {
    this.#work = this.#recall();
  }

  /** Events are checked in order, and wait while missed rows are fetched. */
  see(event: TableEvent, scene: Scene): Promise<void> {
    return this.#later(() => this.#see(event, scene));
  }

  /** Judges the latest hands again, since a seed of theirs may have become owed. */
  seedsChanged(): void {
    this.#later(async () => {
      for (const note of [...this.notes.values()].slice(-reopenable)) {
        const held = note.testimony?.mySeed;
        const mySeed = held && this.around.seeds.for(held.commitment);
        if (mySeed && !same(mySeed, held)) this.#testify(note.nonce, { mySeed });
      }
    });
  }

  #later(work: () => Promise<void>): Promise<void> {
    this.#work = this.#work
      .then(work)
      .catch(() => void this.alarms.add("The server sent something that could not be checked."))
      .then(this.around.changed);
    return this.#work;
  }

  async #recall(): Promise<void> {
    const { archive } = this.around;
    this.#rows = await archive.newest("rows", this.table, maxRecentRows);
    for (const note of await archive.newest("notes", this.table, maxNotes)) {
      this.notes.set(note.nonce, note);
    }
  }

  async #see(event: TableEvent, scene: Scene): Promise<void> {
    if ("record" in event) return this.#reach(event.record);
    switch (event.type) {
      case "snapshot":
        return this.#rejoin(event, scene);
      case "fairness":
        return this.#hear(event);
      case "seeds_locked":
        return this.#lock(event, scene);
      case "hand_start": {
        this.around.seeds.dealt(event.fairness);
        const start = { game: scene.game, seats: seatsOf(event.players), fairness: event.fairness };
        return this.#begin(event.nonce, event.fairness.seed_hash, scene, { start });
      }
      case "board": {
        const boardFrom = { preflop: 0, flop: 0, turn: 3, river: 4 }[event.street];
        return this.#sight(this.#openNonce, { boardFrom, cards: event.cards, salts: event.salts });
      }
      case "hole_cards":
      case "show":
        return this.#sight(event.nonce, {
          seat: event.seat,
          cards: event.cards,
          salts: event.salts,
        });
    }
  }

  async #rejoin({ head, fairness, events }: EventOf<"snapshot">, scene: Scene): Promise<void> {
    const newest = this.#rows.at(-1);
    if (newest && this.#cursor?.seq !== head.seq) this.#askAfter(newest);
    // Another tab may have stored rows that this one is yet to be sent.
    const held = this.#rows.filter(({ seq }) => seq <= head.seq);
    if (!this.#cursor || this.#cursor.seq > head.seq)
      this.#cursor = held.reduce(advance, undefined);
    await this.#reach(head);
    this.#hear(fairness);
    for (const event of events) await this.#see(event, scene);
  }

  #askAfter(row: Row): void {
    this.around.sendReceipt(row).catch((error) => {
      if (codeOf(error) !== "rolled_back") return;
      this.alarms.add(`The server signed row ${row.seq} and no longer has it.`);
      this.around.changed();
    });
  }

  #hear({ seed_hash, next_seed_hash, accepting }: Fairness): void {
    const stated = { seed_hash, next_seed_hash, afterRow: this.#cursor?.seq };
    const standing = this.#announced.afterRow === stated.afterRow ? this.#announced : {};
    const kept = keepsCommitments(this.#cursor ?? {}, stated) && keepsCommitments(standing, stated);
    if (!kept || (accepting !== seed_hash && accepting !== next_seed_hash)) {
      this.alarms.add("The server showed a commitment other than the one it had promised.");
    }
    this.#announced = stated;
  }

  #lock({ lock, signature }: EventOf<"seeds_locked">, scene: Scene): void {
    this.#begin(lock.nonce, lock.commitment, scene, { lock });
    if (isLockSigned(this.table, lock, signature, this.around.archive.key)) return;
    this.#fail(lock.nonce, "The lock is not signed by the server's key.");
  }

  #begin(
    nonce: number,
    commitment: string | undefined,
    { mySeat }: Scene,
    told: Partial<Testimony>,
  ) {
    const before = this.notes.get(nonce)?.testimony;
    const part = told.lock ? "lock" : "start";
    this.#openNonce = nonce;
    if (before?.[part] && !same(before[part], told[part])) {
      this.#fail(nonce, `The server announced a second, different ${part} for this hand.`);
    } else if (nonce !== (this.#cursor?.nonce ?? nonce - 1) + 1) {
      this.#fail(nonce, "A hand number was skipped or repeated.");
    }
    const mySeed = this.around.seeds.for(commitment);
    this.#testify(nonce, { announced: this.#announced, mySeat, mySeed, ...before, ...told });
  }

  #sight(nonce: number, sighting: Sighting): void {
    const sightings = this.notes.get(nonce)?.testimony?.sightings;
    if (!sightings || sightings.some((other) => same(other, sighting))) return;
    this.#testify(nonce, { sightings: [...sightings, sighting] });
  }

  /** Takes `row`, after any that were missed before it. */
  async #reach(row: Row): Promise<void> {
    const from = this.#cursor?.seq ?? row.seq;
    const count = Math.min(row.seq - from - 1, maxMissedRows);
    // If they cannot be fetched, the chain is taken up again from `row`.
    const missed = count > 0 ? await this.around.fetchRows(from, count).catch(() => []) : [];
    for (const [i, earlier] of missed.entries()) {
      this.#take(earlier);
      if (i % 10 === 9) await new Promise((resume) => setTimeout(resume));
    }
    this.#take(row);
  }

  #take(row: Row): void {
    const { body, seq } = row;
    const cursor = this.#cursor;
    const forged = flawIn(() => checkSignature(row, this.table, this.around.archive.key));
    const flaw =
      forged ?? (cursor?.seq === seq - 1 ? flawIn(() => checkLink(cursor, row)) : undefined);
    if (flaw) this.alarms.add(`Row ${seq}: ${flaw}`);
    if (!forged) this.#keep(row);
    if (cursor && seq <= cursor.seq) return;
    this.#cursor = advance(cursor, row);
    if (body.kind === "rotation") this.#reveal(body, flaw);
    if (body.kind === "hand" && !this.notes.has(body.nonce)) this.#catchUp(body);
    if (!("nonce" in body) || !this.notes.has(body.nonce)) return;
    if (flaw) this.#fail(body.nonce, flaw);
    this.#testify(body.nonce, { record: body });
  }

  /** A hand that was dealt to this player while the link was down still owes them their seed. */
  #catchUp({ nonce, players, fairness }: HandBody): void {
    const { seeds, player } = this.around;
    const mySeat = players.find((dealt) => dealt.player === player())?.seat;
    if (mySeat === undefined) return;
    seeds.dealt(fairness);
    this.#testify(nonce, { mySeat, mySeed: seeds.for(fairness.seed_hash) });
  }

  #keep(row: Row): void {
    const held = this.#rows.find(({ seq }) => seq === row.seq);
    if (held?.hash === row.hash) return;
    if (held) this.alarms.add(`The server signed two different rows as row ${row.seq}.`);
    else this.#rows = [...this.#rows, row].sort((a, b) => a.seq - b.seq).slice(-maxRecentRows);
    this.around.archive.keepRow(row);
  }

  #reveal(rotation: RotationBody, flaw?: string): void {
    for (const { nonce, verdict } of this.notes.values()) {
      if (
        verdict.mark !== "awaiting" ||
        nonce < rotation.first_nonce ||
        nonce > rotation.last_nonce
      )
        continue;
      if (flaw) this.#fail(nonce, flaw);
      else this.#testify(nonce, { rotation });
    }
  }

  #fail(nonce: number, reason: string): void {
    this.#file({ ...this.notes.get(nonce), nonce, verdict: { mark: "failed", reason } });
  }

  // A failure stands, whatever comes after it.
  #testify(nonce: number, more: Partial<Testimony>): void {
    const note = this.notes.get(nonce);
    if (note && !note.testimony && isSettled(note)) return;
    const testimony = { sightings: [], ...note?.testimony, ...more };
    const verdict = note?.verdict.mark === "failed" ? note.verdict : judge(testimony);
    const mine = testimony.sightings.find((s) => "seat" in s && s.seat === testimony.mySeat);
    const { record, rotation } = testimony;
    const link = record?.kind === "hand" ? verifyLink(record, rotation) : undefined;
    this.#file({ nonce, verdict, myCards: mine?.cards, link, testimony });
  }

  #file(note: Note): void {
    this.notes.set(note.nonce, note);
    this.around.archive.keepNote(this.table, withoutSpentTestimony(note));
    const older = this.notes.get(Math.min(note.nonce, this.#openNonce - reopenable));
    if (older) this.notes.set(older.nonce, withoutSpentTestimony(older));
    if (this.notes.size <= maxNotes) return;
    const oldest = [...this.notes.values()].find(
      (n) => isSettled(n) && n.verdict.mark !== "failed",
    );
    if (oldest) this.notes.delete(oldest.nonce);
  }
}
