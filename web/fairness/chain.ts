// Follows a table's chain row by row: links, signatures, nonces and commitments.
import type { Commitments } from "../protocol/messages";
import type { Body, HandBody, Mode, RotationBody, Row, VoidBody } from "../protocol/record";
import { demand } from "./flaw";
import { canonical, isSigned, sha256 } from "./hash";

/** What the rows so far bind the server to. One who joins late knows less: those are undefined. */
export interface Cursor extends Commitments {
  table: string;
  seq: number;
  hash: string;
  mode?: Mode;
  nonce?: number;
  /** The nonce at which the current commitment's period began, or will begin. */
  firstNonce?: number;
  tableSeed?: string;
  /** The only kind of row that may follow. */
  expects?: "rotation" | "nothing";
}

export const genesis = (table: string): Cursor => ({ table, seq: 0, hash: "GENESIS" });

export const revealsSeed = (mode?: Mode): boolean => mode === "table-seed" || mode === "per-hand";

export function checkSignature(row: Row, table: string, key: string): void {
  demand(row.body.v === 1, "The row has a version that this page does not know.");
  demand(row.body.table === table, "The row belongs to another table.");
  demand(
    row.body_hash === sha256(canonical(row.body)),
    "The row's content does not match its hash.",
  );
  demand(row.hash === sha256(`${row.prev_hash}:${row.body_hash}`), "The row's hash is wrong.");
  demand(
    isSigned(`fairdeal:v1:${table}:${row.seq}:${row.hash}`, row.signature, key),
    "The row is not signed by the server's key.",
  );
}

const agrees = <T>(known: T | undefined, stated: T) => known === undefined || known === stated;

export const keepsCommitments = (known: Commitments, stated: Commitments): boolean =>
  agrees(known.seed_hash, stated.seed_hash) && agrees(known.next_seed_hash, stated.next_seed_hash);

function checkDeal(cursor: Cursor, { kind, nonce, fairness }: HandBody | VoidBody): void {
  demand(agrees(cursor.nonce, nonce - 1), "A hand number was skipped or repeated.");
  demand(agrees(cursor.mode, fairness.mode), "The table changed its fairness mode.");
  demand(keepsCommitments(cursor, fairness), "The hand was not dealt from the promised seed.");
  demand(agrees(cursor.tableSeed, fairness.table_seed), "The table seed changed in mid-period.");
  if (kind === "hand" && revealsSeed(fairness.mode) && cursor.firstNonce !== undefined) {
    demand(
      (cursor.firstNonce === nonce) === (fairness.player_seeds !== undefined),
      "The players' seeds must be listed in a period's first hand, and in no other.",
    );
  }
}

function checkRotation(cursor: Cursor, body: RotationBody): void {
  demand(!cursor.mode || revealsSeed(cursor.mode), "This mode has no seed to reveal.");
  demand(/^[0-9a-f]{64}$/.test(body.server_seed), "The revealed seed is not 64 hex digits.");
  demand(
    agrees(cursor.seed_hash, sha256(body.server_seed)),
    "The revealed seed is not the one that the server committed to.",
  );
  demand(
    agrees(cursor.next_seed_hash, body.seed_hash),
    "The new commitment is not the one that was announced.",
  );
  demand(body.first_nonce <= body.last_nonce, "A seed that dealt no hand was replaced.");
  demand(
    agrees(cursor.firstNonce, body.first_nonce) && agrees(cursor.nonce, body.last_nonce),
    "The rotation does not cover the hands that its seed dealt.",
  );
}

/** Checks that `row` may follow the rows behind `cursor`. */
export function checkLink(cursor: Cursor, { seq, prev_hash, body }: Row): void {
  demand(seq === cursor.seq + 1, `Row ${cursor.seq + 1} should come next.`);
  demand(prev_hash === cursor.hash, "The row does not link to the one before it.");
  demand((seq === 1) === (body.kind === "open"), "A chain opens once, in its first row.");
  demand(cursor.expects !== "nothing", "A row follows the table's close.");
  demand(agrees<string>(cursor.expects, body.kind), "The seed was not revealed when it was due.");
  if (body.kind === "hand" || body.kind === "void") checkDeal(cursor, body);
  else if (body.kind === "rotation") checkRotation(cursor, body);
  else if (body.kind === "close") {
    const unrevealed = revealsSeed(cursor.mode) && (cursor.firstNonce ?? 0) <= (cursor.nonce ?? -1);
    demand(!unrevealed, "The table closed without revealing its seed.");
  } else demand(body.kind === "open", "The row is of an unknown kind.");
}

function promises(body: Body): Partial<Cursor> {
  if (body.kind === "close") return { expects: "nothing" };
  if (body.kind === "open" || body.kind === "rotation") {
    const { seed_hash, next_seed_hash } = body;
    const nonce = body.kind === "open" ? 0 : body.last_nonce;
    const period = { nonce, firstNonce: nonce + 1, tableSeed: undefined, expects: undefined };
    return { seed_hash, next_seed_hash, ...period, ...("mode" in body && { mode: body.mode }) };
  }
  const { mode, seed_hash, next_seed_hash, table_seed } = body.fairness;
  const { nonce } = body;
  if (mode === "sealed")
    return { mode, nonce, seed_hash: next_seed_hash, next_seed_hash: undefined };
  const ends = mode === "per-hand" || (mode === "table-seed" && body.kind === "void");
  const expects = ends ? "rotation" : undefined;
  return { mode, nonce, seed_hash, next_seed_hash, tableSeed: table_seed, expects };
}

/** The cursor after `row`. Across a gap, what was known before is dropped. */
export function advance(cursor: Cursor | undefined, { seq, hash, body }: Row): Cursor {
  const known = cursor?.seq === seq - 1 ? cursor : undefined;
  return { ...known, table: body.table, seq, hash, ...promises(body) };
}
