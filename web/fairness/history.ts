// Audits a whole history, one line at a time.
import type { Body, HandBody, Row } from "../protocol/record";
import { advance, type Cursor, checkLink, checkSignature, genesis } from "./chain";
import { demand, flawIn } from "./flaw";
import { checkHand } from "./hand";
import { sha256 } from "./hash";

export interface Failure {
  line: number;
  reason: string;
}

// JSON.parse lets the last of two equal keys win, so a line could show a reader one value and the
// hash another. Such a line has more keys as text than as a value.
function parseRow(line: string): Row {
  let row: Row;
  try {
    row = JSON.parse(line);
  } catch {
    demand(false, "The line is not JSON. A history has one row on each line.");
  }
  const keys = (json: string) => json.replace(/"(?:[^"\\]|\\.)*"/g, "").split(":").length;
  demand(keys(line) === keys(JSON.stringify(row)), "The line has the same key twice.");
  demand(row?.body && row.signature, "The line is not a history row.");
  return row;
}

function spentCommitment(body: Body): string | undefined {
  if (body.kind === "rotation") return sha256(body.server_seed);
  return "fairness" in body && body.fairness.mode === "sealed"
    ? body.fairness.seed_hash
    : undefined;
}

export class HistoryAudit {
  rows = 0;
  readonly hands = { proved: 0, signed: 0, void: 0 };
  /** Places where rows are left out, as in receipts and a player's own hands. */
  gaps = 0;
  /** The first bad line. Nothing after it is read. */
  failure?: Failure;
  readonly #cursors = new Map<string, Cursor>();
  readonly #unrevealed = new Map<string, { hand: HandBody; line: number }[]>();
  readonly #spent = new Set<string>();
  #line = 0;
  #blamed = 0;

  /** Without a `key`, the one in the first row is taken. */
  constructor(public key?: string) {}

  get tables(): string[] {
    return [...this.#cursors.keys()];
  }

  get awaiting(): number {
    return [...this.#unrevealed.values()].reduce((count, hands) => count + hands.length, 0);
  }

  read(line: string): void {
    this.#blamed = ++this.#line;
    if (this.failure || line.trim() === "") return;
    const reason = flawIn(() => this.#take(parseRow(line.trim())));
    if (reason) this.failure = { line: this.#blamed, reason };
  }

  #take(row: Row): void {
    const { body } = row;
    if (body.kind === "open") this.key ??= body.server_key;
    demand(this.key, "The file does not start with a table's first row. Enter the server's key.");
    demand(body.kind !== "open" || body.server_key === this.key, "The table has another key.");
    checkSignature(row, body.table, this.key);
    this.#follow(row);
    const waiting = this.#unrevealed.get(body.table) ?? [];
    this.#unrevealed.set(body.table, waiting);
    if (body.kind === "void") this.hands.void++;
    if (body.kind === "hand") {
      const standing = checkHand(body);
      if (standing === "awaiting") waiting.push({ hand: body, line: this.#line });
      else this.hands[standing]++;
    }
    if (body.kind === "rotation") {
      const first = waiting.findIndex(({ hand }) => hand.nonce >= body.first_nonce);
      for (const { hand, line } of first < 0 ? [] : waiting.splice(first)) {
        this.#blamed = line;
        checkHand(hand, body);
        this.hands.proved++;
      }
    }
    this.rows++;
  }

  #follow(row: Row): void {
    const { table } = row.body;
    const cursor = this.#cursors.get(table) ?? genesis(table);
    if (row.seq > cursor.seq + 1) this.gaps++;
    else checkLink(cursor, row);
    this.#cursors.set(table, advance(cursor, row));
    const spent = spentCommitment(row.body);
    if (!spent) return;
    demand(!this.#spent.has(spent), "A server seed was used twice.");
    this.#spent.add(spent);
  }
}
