// What the server sends, as docs/protocol.md describes it.
import type {
  Card,
  CloseBody,
  Game,
  HandBody,
  HandProof,
  Mode,
  Move,
  Post,
  RotationBody,
  Row,
  Salts,
  SeedHash,
  Street,
  VoidBody,
} from "./record";

export interface Summary {
  id: string;
  name: string;
  game: Game;
  seats: number;
  seated: number;
  small_blind: number;
  big_blind: number;
  min_buy_in: number;
  max_buy_in: number;
  mode: Mode;
  currency: string;
  scale: number;
  action_ms: number;
  ante?: number;
  big_blind_ante?: boolean;
  straddle?: boolean;
  rake_basis_points?: number;
  rake_cap?: number;
  chat?: boolean;
  house_bots?: boolean;
  waiting?: number;
  paused?: boolean;
  closing?: boolean;
  host?: string;
}

export interface Occupant {
  seat: number;
  player: string;
  name: string;
  stack: number;
  sitting_out: boolean;
  bot?: boolean;
  leaving?: boolean;
  waits_for_big_blind?: boolean;
  out_at_big_blind?: boolean;
}

export interface Commitments {
  seed_hash?: string;
  next_seed_hash?: string;
}

export interface Fairness extends Commitments {
  mode: Mode;
  accepting?: string;
  closes_at?: number;
  table_seed?: string;
  rotation_pending?: boolean;
}

export interface Lock {
  nonce: number;
  commitment: string;
  seats: number[];
  seed_hashes: SeedHash[];
}

export interface Turn {
  turn: number;
  seat: number;
  deadline: number;
  time_bank_ms?: number;
  pot: number;
  call: number;
  min_raise_to?: number;
  max_raise_to?: number;
}

export interface Waiter {
  player: string;
  name: string;
  seat?: number;
  deadline?: number;
}

export interface Preferences {
  auto_top_up?: number;
  straddle?: boolean;
}

export type Balances = Record<string, number>;

interface TablePayloads {
  snapshot: {
    summary: Summary;
    seats: Occupant[];
    fairness: Fairness;
    head: Row;
    waiting_list?: { players: Waiter[] };
    events: TableEvent[];
    my_seed?: string;
    my_preferences?: Preferences;
    invite?: string;
  };
  seat: Occupant | { seat: number; player: null };
  fairness: Fairness;
  seeds_locked: { lock: Lock; signature: string; deadline: number };
  hand_start: {
    nonce: number;
    hand_id: string;
    button: number;
    players: { seat: number; stack: number }[];
    posts: Post[];
    fairness: HandProof;
  };
  hole_cards: { nonce: number; seat: number; cards: Card[]; salts?: Salts };
  turn: Turn;
  action: { seat: number; action: Move; to: number; timed_out?: boolean };
  board: { street: Street; cards: Card[]; salts?: Salts };
  show: { nonce: number; seat: number; cards: Card[]; salts?: Salts };
  hand_end: { record: Row<HandBody> };
  rotation: { record: Row<RotationBody> };
  void: { record: Row<VoidBody> };
  close: { record: Row<CloseBody> };
  table: { summary: Summary };
  waiting_list: { players: Waiter[] };
  chat: { player: string; name: string; text: string; time: number };
}

export type EventOf<T extends keyof TablePayloads> = { type: T; table: string } & TablePayloads[T];
export type TableEvent = { [T in keyof TablePayloads]: EventOf<T> }[keyof TablePayloads];

export type ServerEvent =
  TableEvent | { type: "balances"; balances: Balances } | { type: "announcement"; text: string };

export interface Welcome {
  player: string;
  name: string;
  token: string;
  guest: boolean;
  balances: Balances;
  server_key: string;
  tables: string[];
}

export interface Listing {
  tables: Summary[];
  total: number;
  guests: boolean;
  private_tables: boolean;
}

export interface Standing {
  player: string;
  name: string;
  hands: number;
  net: number;
}

export interface MyHand {
  record: Row<HandBody>;
  seat: number;
  cards: Card[];
}

export interface StatementEntry {
  id: number;
  time: number;
  kind: string;
  currency: string;
  amount: number;
  balance: number;
  table?: string;
}
