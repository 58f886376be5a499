// A table as a viewer sees it: a pure reducer over its events.
import type {
  EventOf,
  Fairness,
  Occupant,
  Preferences,
  Summary,
  TableEvent,
  Waiter,
} from "../protocol/messages";
import { type Hand, playerAt, reduceHand } from "./hand";
import { type Cast, type Line, narrate } from "./narrate";

const maxLines = 120;

/** Ids rise, so that a list can drop its oldest lines without redrawing the rest. */
export type Numbered<T> = T & { id: number };

export interface Table {
  summary: Summary;
  seats: Occupant[];
  fairness: Fairness;
  waiting: Waiter[];
  preferences: Preferences;
  invite?: string;
  /** The open hand, or the last one until the next starts. */
  hand?: Hand;
  chat: Numbered<EventOf<"chat">>[];
  log: Numbered<Line>[];
  closed: boolean;
}

export const seatOf = (table: Table, player?: string): Occupant | undefined =>
  table.seats.find((occupant) => occupant.player === player);

export const castOf = (seats: Occupant[], { scale }: { scale: number }): Cast => ({
  nameOf: (seat) => seats.find((occupant) => occupant.seat === seat)?.name ?? `Seat ${seat}`,
  scale,
});

function append<T>(list: Numbered<T>[], items: T[]): Numbered<T>[] {
  const next = (list.at(-1)?.id ?? 0) + 1;
  return [...list, ...items.map((item, i) => ({ ...item, id: next + i }))].slice(-maxLines);
}

function restore(old: Table | undefined, snapshot: EventOf<"snapshot">): Table {
  const table: Table = {
    summary: snapshot.summary,
    seats: snapshot.seats,
    fairness: snapshot.fairness,
    waiting: snapshot.waiting_list?.players ?? [],
    preferences: snapshot.my_preferences ?? {},
    invite: snapshot.invite,
    chat: old?.chat ?? [],
    log: [],
    closed: snapshot.head.body.kind === "close",
  };
  return snapshot.events.reduce(apply, table);
}

function reseat(table: Table, event: EventOf<"seat">): Table {
  const { hand } = table;
  const others = table.seats.filter(({ seat }) => seat !== event.seat);
  if (event.player !== null) return { ...table, seats: [...others, event] };
  // Whoever takes the seat next must not inherit the last hand's cards.
  const players = hand?.players.map((p) =>
    p.seat === event.seat ? { ...p, cards: undefined, folded: true } : p,
  );
  return { ...table, seats: others, hand: hand?.result && players ? { ...hand, players } : hand };
}

function play(table: Table, event: TableEvent): Table {
  const hand = reduceHand(table.hand, event);
  const log = append(table.log, narrate(hand, event, castOf(table.seats, table.summary)));
  if (event.type !== "hand_end") return { ...table, hand, log };
  const seats = table.seats.map((o) => ({ ...o, stack: playerAt(hand, o.seat)?.stack ?? o.stack }));
  return { ...table, hand, log, seats };
}

function apply(table: Table, event: TableEvent): Table {
  switch (event.type) {
    case "seat":
      return reseat(table, event);
    case "fairness":
      return { ...table, fairness: event };
    case "table":
      return { ...table, summary: event.summary };
    case "waiting_list":
      return { ...table, waiting: event.players };
    case "chat":
      return { ...table, chat: append(table.chat, [event]) };
    case "close":
      return { ...table, closed: true, seats: [], hand: undefined };
    default:
      return play(table, event);
  }
}

export function reduceTable(table: Table | undefined, event: TableEvent): Table | undefined {
  return event.type === "snapshot" ? restore(table, event) : table && apply(table, event);
}
