// The rows of a table's chain, as docs/history.md describes them.

export type Card = string;
export type Game = "nlhe" | "flhe" | "plo";
export type Mode = "table-seed" | "per-hand" | "sealed" | "csprng";
export type Street = "preflop" | "flop" | "turn" | "river";
export type Move = "fold" | "check" | "call" | "raise";
export type Salts = Record<Card, string>;

export interface SeedHash {
  seat: number;
  seed_hash: string;
}

export interface Payment {
  seat: number;
  amount: number;
}

export interface Post extends Payment {
  kind: "small_blind" | "big_blind" | "straddle" | "ante" | "dead";
}

export interface Denomination {
  currency: string;
  scale: number;
}

export interface Rules extends Denomination {
  game: Game;
  seats: number;
  small_blind: number;
  big_blind: number;
}

export interface HandProof {
  mode: Mode;
  deck_hash?: string;
  seed_hash?: string;
  next_seed_hash?: string;
  table_seed?: string;
  player_seeds?: { seat: number; seed: string }[];
  seed_hashes?: SeedHash[];
  withheld?: number[];
  leaves?: string[];
  spare_seed?: string;
  salts?: Salts;
}

interface Header<Kind> {
  v: number;
  kind: Kind;
  table: string;
  time: number;
}

export interface OpenBody extends Header<"open"> {
  mode: Mode;
  server_key: string;
  seed_hash?: string;
  next_seed_hash?: string;
}

export interface HandBody extends Header<"hand"> {
  nonce: number;
  hand_id: string;
  rules: Rules;
  button: number;
  players: { seat: number; player: string; stack: number; final_stack: number; cards?: Card[] }[];
  posts: Post[];
  actions: { seat: number; street: Street; action: Move; to: number; timed_out?: boolean }[];
  board: Card[];
  uncalled?: Payment;
  pots: { amount: number; winners: Payment[] }[];
  rake: number;
  fairness: HandProof;
}

export interface RotationBody extends Header<"rotation"> {
  server_seed: string;
  first_nonce: number;
  last_nonce: number;
  seed_hash: string;
  next_seed_hash: string;
}

export interface VoidBody extends Header<"void"> {
  nonce: number;
  reason: string;
  fairness: HandProof;
}

export interface CloseBody extends Header<"close"> {
  reason: string;
}

export type Body = OpenBody | HandBody | RotationBody | VoidBody | CloseBody;

export interface Row<B = Body> {
  seq: number;
  prev_hash: string;
  body_hash: string;
  hash: string;
  signature: string;
  body: B;
}

/** A hand's row and, once it is published, the row that reveals its seed. */
export interface HandRows {
  record: Row<HandBody | VoidBody>;
  rotation?: Row<RotationBody>;
}
