// A table that this page watches or plays at: its state, its seeds and its checks.
import { type Advance, moveFor, stillHolds } from "../poker/betting";
import { reduceTable, seatOf, type Table } from "../poker/table";
import type { Occupant, Preferences, TableEvent, Turn, Waiter } from "../protocol/messages";
import type { Move } from "../protocol/record";
import type { Archive } from "./archive";
import { codeOf } from "./connection";
import { fetchRows } from "./http";
import { Seeds } from "./seeds";
import type { Session } from "./session";
import { load, save } from "./stored";
import { Witness } from "./witness";

const maxPrivateTables = 10;
const sitAttempts = 4;

export class OpenTable {
  state?: Table;
  /** Why the table cannot be shown. */
  problem?: string;
  witness?: Witness;
  advance?: Advance;
  /** The id of the last chat line that was on screen. */
  chatRead = 0;
  readonly seeds: Seeds;
  #answeredTurn?: number;

  constructor(
    readonly id: string,
    private readonly session: Session,
  ) {
    this.seeds = new Seeds(id, session.connection, () => {
      this.witness?.seedsChanged();
      session.changed();
    });
  }

  get mine(): Occupant | undefined {
    return this.state && seatOf(this.state, this.session.me?.player);
  }

  get waiter(): Waiter | undefined {
    return this.state?.waiting.find(({ player }) => player === this.session.me?.player);
  }

  get isHost(): boolean {
    const host = this.state?.summary.host;
    return host !== undefined && host === this.session.me?.player;
  }

  get invite(): string | undefined {
    return load(`invite:${this.id}`);
  }

  /** The decision that waits for this player. */
  get myTurn(): Turn | undefined {
    const turn = this.state?.hand?.turn;
    const open = this.session.ready && turn?.turn !== this.#answeredTurn;
    return open && turn?.seat === this.mine?.seat ? turn : undefined;
  }

  get needsMe(): boolean {
    return this.myTurn !== undefined || this.waiter?.seat !== undefined;
  }

  get mayAddBot(): boolean {
    if (!this.state?.summary.house_bots) return false;
    const { summary, seats } = this.state;
    return seats.length < summary.seats && (summary.host ? this.isHost : this.mine !== undefined);
  }

  request<T>(op: string, fields: object = {}): Promise<T> {
    return this.session.connection.request<T>(op, { ...fields, table: this.id });
  }

  /** A request whose refusal is shown as a notice. */
  send(op: string, fields?: object): void {
    this.session.attempt(() => this.request(op, fields));
  }

  async watch(): Promise<void> {
    try {
      await this.session.learnKeyFrom(this.id);
      await this.request("watch", { invite: this.invite });
      // The snapshot follows the reply, perhaps in a later frame. A second reply follows both.
      await this.session.connection.request("ping");
    } catch (error) {
      if (codeOf(error) === "offline") return;
      const gone = codeOf(error) === "no_such_table";
      if (gone) this.#remember(undefined);
      this.problem = gone
        ? "This table is closed, or needs an invitation."
        : (error as Error).message;
      this.session.changed();
    }
  }

  async sit(fields: { buy_in: number; seat?: number; wait_for_big_blind?: boolean }) {
    for (let attempt = 1; this.state; attempt++) {
      try {
        return await this.seeds.sendWith(
          "sit",
          { ...fields, invite: this.invite },
          this.state.fairness,
        );
      } catch (error) {
        if (codeOf(error) !== "stale_commitment" || attempt === sitAttempts) throw error;
      }
    }
    throw new Error(this.problem ?? "The table could not be opened.");
  }

  act(action: Move, to?: number): void {
    const turn = this.myTurn?.turn;
    if (turn === undefined) return;
    this.#answeredTurn = turn;
    this.advance = undefined;
    this.session.changed();
    this.session.attempt(() =>
      this.request("act", { turn, action, to }).catch((error) => {
        if (this.#answeredTurn === turn) this.#answeredTurn = undefined;
        throw error;
      }),
    );
  }

  prefer(preferences: Preferences): void {
    this.session.attempt(async () => {
      await this.request("prefer", preferences);
      if (this.state) Object.assign(this.state.preferences, preferences);
    });
  }

  receive(event: TableEvent, archive: Archive): void {
    const wasSeated = this.mine !== undefined;
    this.state = reduceTable(this.state, event);
    if (!this.state) return;
    const { summary, fairness, hand, invite, closed } = this.state;
    const mySeat = this.mine?.seat;
    if (event.type === "snapshot") {
      this.problem = undefined;
      if (invite) save(`invite:${this.id}`, invite);
      if (summary.host) this.#remember(summary.name);
    }
    if (closed) this.#remember(undefined);
    this.witness ??= this.#newWitness(archive);
    this.witness.see(event, { game: summary.game, mySeat });

    if (wasSeated && mySeat === undefined) this.seeds.left(fairness);
    const latest = event.type === "snapshot" ? event.events.at(-1) : event;
    if (latest?.type === "seeds_locked" && mySeat !== undefined) {
      this.seeds.open(latest, fairness, mySeat, archive.key);
    }
    this.seeds.keepUp(fairness, mySeat !== undefined);

    if (this.advance && !stillHolds(this.advance, hand)) this.advance = undefined;
    if (this.advance && this.myTurn) this.act(moveFor(this.advance, this.myTurn));
  }

  #newWitness(archive: Archive): Witness {
    return new Witness(this.id, {
      archive,
      seeds: this.seeds,
      player: () => this.session.me?.player,
      fetchRows: (after, limit) => fetchRows(this.id, after, limit),
      sendReceipt: ({ seq, hash, signature }) => this.request("receipt", { seq, hash, signature }),
      changed: this.session.changed,
    });
  }

  // The lobby lists no private table, so the way back to one is kept here.
  #remember(name: string | undefined): void {
    const others = (load("privateTables") ?? []).filter(({ id }) => id !== this.id);
    const all = name === undefined ? others : [{ id: this.id, name }, ...others];
    save("privateTables", all.slice(0, maxPrivateTables));
  }
}
