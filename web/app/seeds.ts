// This browser's seeds at one table. Each is stored before it is sent, so it survives a reload.
import { bytesToHex, randomBytes } from "@noble/hashes/utils";
import { sha256 } from "../fairness/hash";
import { isLockSigned, lockHash } from "../fairness/sealed";
import type { MySeed } from "../fairness/testimony";
import type { EventOf, Fairness } from "../protocol/messages";
import type { HandProof } from "../protocol/record";
import { type Connection, codeOf } from "./connection";
import { load, save } from "./stored";

const maxSeedsKept = 8;

export class Seeds {
  /** The commitment for which a seed has gone out on this connection. */
  #offered?: string;
  /** This tab's own copies. Two tabs may each draw a seed, and the loser's write may come last. */
  #own: MySeed[] = [];

  constructor(
    private readonly table: string,
    private readonly connection: Pick<Connection, "request">,
    private readonly onChange: () => void,
  ) {}

  for(commitment?: string): MySeed | undefined {
    const find = (seeds?: MySeed[]) => seeds?.find((seed) => seed.commitment === commitment);
    const stored = find(load(`seeds:${this.table}`));
    const own = find(this.#own);
    if (own && own.seed === stored?.seed) return { ...stored, ...own };
    return own?.owed ? own : (stored ?? own);
  }

  /** The player's own choice. It serves once, since the server knows it afterwards. */
  get typed(): string | undefined {
    return load(`typed:${this.table}`);
  }

  set typed(seed: string | undefined) {
    save(`typed:${this.table}`, seed);
    this.onChange();
  }

  /** Sends `op` with the seed for the commitment that is accepting, if the mode has seeds. */
  async sendWith(op: string, fields: object, { mode, accepting }: Fairness): Promise<unknown> {
    const request = { ...fields, table: this.table };
    if (!accepting) return this.connection.request(op, request);
    const held = this.for(accepting);
    // With a seed that it has seen, a server that repeats a commitment could repeat a deal.
    const mine = held && !held.counted ? held : this.#draw(accepting);
    const secret = mode === "sealed" ? { seed_hash: sha256(mine.seed) } : { seed: mine.seed };
    const owe = () => this.#keep({ ...this.for(accepting), ...mine, owed: true });
    this.#offered = accepting;
    try {
      return await this.connection.request(
        op,
        { ...request, commitment: accepting, ...secret },
        owe,
      );
    } catch (error) {
      if (codeOf(error) === "ignored") owe();
      if (op !== "seed" || codeOf(error) === "rate_limited") this.#offered = undefined;
      throw error;
    }
  }

  /** Call it whenever the table changes. */
  keepUp(fairness: Fairness, seated: boolean): void {
    const { accepting } = fairness;
    if (!accepting || !seated || this.#offered === accepting) return;
    // A refused seed is simply not owed, and the hand's mark says that it had no part.
    this.sendWith("seed", {}, fairness).catch(() => {});
  }

  /** The server discards the seed of one who leaves. */
  left({ accepting }: Fairness): void {
    const mine = this.for(accepting);
    if (mine?.owed) this.#keep({ ...mine, owed: false });
    this.#offered = undefined;
  }

  /** Notes whether a hand lists this browser's seed. */
  dealt({ seed_hash, player_seeds }: HandProof): void {
    const mine = this.for(seed_hash);
    if (!mine || mine.counted || !player_seeds?.some(({ seed }) => seed === mine.seed)) return;
    this.#keep({ ...mine, counted: true });
  }

  disconnected(): void {
    this.#offered = undefined;
  }

  /** Opens the seed only to a signed lock of the current decks that lists it, and to only one. */
  open(
    { lock, signature }: EventOf<"seeds_locked">,
    { seed_hash }: Fairness,
    seat: number,
    key: string,
  ): void {
    const mine = this.for(lock.commitment);
    const listed = lock.seed_hashes.find((entry) => entry.seat === seat)?.seed_hash;
    const openedTo = lockHash(lock);
    if (!mine || listed !== sha256(mine.seed) || lock.commitment !== seed_hash) return;
    if ((mine.openedTo ?? openedTo) !== openedTo || !isLockSigned(this.table, lock, signature, key))
      return;
    this.#keep({ ...mine, owed: true, openedTo });
    const request = { table: this.table, commitment: lock.commitment, seed: mine.seed };
    this.connection.request("seed", request).catch(() => {}); // the record will call it withheld
  }

  #draw(commitment: string): MySeed {
    const mine = { commitment, seed: this.typed ?? bytesToHex(randomBytes(16)), owed: false };
    save(`typed:${this.table}`, undefined);
    this.#keep(mine);
    return mine;
  }

  #keep(mine: MySeed): void {
    const among = (seeds: MySeed[] = []) =>
      [...seeds.filter(({ commitment }) => commitment !== mine.commitment), mine].slice(
        -maxSeedsKept,
      );
    this.#own = among(this.#own);
    save(`seeds:${this.table}`, among(load(`seeds:${this.table}`)));
    this.onChange();
  }
}
