// One hand as a viewer sees it: a pure reducer over its events, for live play and the replayer.
import type { EventOf, TableEvent, Turn } from "../protocol/messages";
import type { Card, HandBody, Payment } from "../protocol/record";

export interface Player {
  seat: number;
  stack: number;
  /** In front of the seat on this street. */
  bet: number;
  /** Bet on earlier streets. */
  paid: number;
  folded: boolean;
  cards?: Card[];
  shown?: boolean;
  /** What the seat last did on this street, such as "Raise". */
  did?: string;
}

export interface Hand {
  nonce: number;
  button: number;
  players: Player[];
  board: Card[];
  /** Antes and dead blinds. */
  dead: number;
  /** The bets that last went into the pot. */
  swept: Payment[];
  turn?: Turn;
  result?: HandBody;
}

export const sum = (amounts: number[]): number => amounts.reduce((a, b) => a + b, 0);

export const playerAt = (hand: Hand | undefined, seat: number | undefined): Player | undefined =>
  hand?.players.find((player) => player.seat === seat);

export const highestBet = (hand: Hand): number => Math.max(...hand.players.map(({ bet }) => bet));

export const totalPot = (hand: Hand): number =>
  hand.dead + sum(hand.players.map(({ bet, paid }) => bet + paid));

export const winnings = ({ pots }: HandBody, seat: number): number =>
  sum(pots.flatMap(({ winners }) => winners.map((win) => (win.seat === seat ? win.amount : 0))));

/** The chips in the middle, main pot first. Each all-in amount closes a pot. */
export function pots({ players, dead, result }: Hand): number[] {
  if (result) return result.pots.map(({ amount }) => amount);
  const allIn = players.filter(({ stack, bet, folded }) => stack === 0 && bet === 0 && !folded);
  const caps = [...allIn.map(({ paid }) => paid).sort((a, b) => a - b), Infinity];
  const upTo = (cap?: number) =>
    cap === undefined ? 0 : dead + sum(players.map(({ paid }) => Math.min(paid, cap)));
  return caps.map((cap, i) => upTo(cap) - upTo(caps[i - 1])).filter((amount) => amount > 0);
}

const postNames: Record<string, string> = {
  small_blind: "Small blind",
  big_blind: "Big blind",
  straddle: "Straddle",
};

type Start = Pick<EventOf<"hand_start">, "nonce" | "button" | "players" | "posts">;

export function startHand({ nonce, button, players, posts }: Start): Hand {
  const bets = posts.filter(({ kind }) => kind in postNames);
  const total = (list: Payment[], seat?: number) =>
    sum(list.filter((post) => post.seat === (seat ?? post.seat)).map(({ amount }) => amount));
  return {
    nonce,
    button,
    players: players.map(({ seat, stack }) => ({
      seat,
      stack: stack - total(posts, seat),
      bet: total(bets, seat),
      paid: 0,
      folded: false,
      did: postNames[bets.findLast((post) => post.seat === seat)?.kind ?? ""],
    })),
    board: [],
    dead: total(posts) - total(bets),
    swept: [],
  };
}

function change(hand: Hand, seat: number, fields: (player: Player) => Partial<Player>): Hand {
  return {
    ...hand,
    players: hand.players.map((p) => (p.seat === seat ? { ...p, ...fields(p) } : p)),
  };
}

function act(hand: Hand, { seat, action, to }: EventOf<"action">): Hand {
  const raise = highestBet(hand) > 0 ? "Raise" : "Bet";
  const name = { fold: "Fold", check: "Check", call: "Call", raise }[action];
  return change({ ...hand, turn: undefined }, seat, (player) => {
    const stack = player.stack + player.bet - to;
    return { stack, bet: to, folded: action === "fold", did: stack === 0 ? "All in" : name };
  });
}

// The part of a bet that nobody matched goes back to its owner.
function sweep(hand: Hand): Hand {
  const [, called = 0] = hand.players.map(({ bet }) => bet).sort((a, b) => b - a);
  const taken = (player: Player) => Math.min(player.bet, called);
  return {
    ...hand,
    turn: undefined,
    swept: hand.players
      .map((p) => ({ seat: p.seat, amount: taken(p) }))
      .filter((b) => b.amount > 0),
    players: hand.players.map((p) => ({
      ...p,
      stack: p.stack + p.bet - taken(p),
      paid: p.paid + taken(p),
      bet: 0,
      did: p.stack + p.bet === taken(p) ? "All in" : undefined,
    })),
  };
}

function settle(hand: Hand, result: HandBody): Hand {
  const swept = sweep(hand);
  const players = swept.players.map((player) => {
    const { final_stack = 0, cards } =
      result.players.find(({ seat }) => seat === player.seat) ?? {};
    return { ...player, ...(cards && { cards, shown: true }), stack: final_stack, did: undefined };
  });
  return { ...swept, players, result };
}

export function reduceHand(hand: Hand | undefined, event: TableEvent): Hand | undefined {
  if (event.type === "hand_start") return startHand(event);
  if (!hand || ("nonce" in event && event.nonce !== hand.nonce)) return hand;
  switch (event.type) {
    case "hole_cards":
      return change(hand, event.seat, () => ({ cards: event.cards }));
    case "show":
      return change(hand, event.seat, () => ({ cards: event.cards, shown: true }));
    case "turn":
      return { ...hand, turn: event };
    case "action":
      return act(hand, event);
    case "board":
      return { ...sweep(hand), board: [...hand.board, ...event.cards] };
    case "hand_end":
      return settle(hand, event.record.body);
    case "void":
      return undefined;
    default:
      return hand;
  }
}
