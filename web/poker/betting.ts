// Bet sizes, and choices made before the turn arrives. The server says what is legal.
import type { Turn } from "../protocol/messages";
import type { Move } from "../protocol/record";
import { type Hand, highestBet } from "./hand";

export interface Range {
  min: number;
  max: number;
}

export const raiseRange = ({ min_raise_to: min, max_raise_to: max }: Turn): Range | undefined =>
  min === undefined || max === undefined ? undefined : { min, max };

export const clamp = (amount: number, { min, max }: Range): number =>
  Math.max(min, Math.min(max, amount));

/** A raise by a share of the pot as it would stand after calling. */
export const potRaise = (hand: Hand, turn: Turn, share: number): number =>
  highestBet(hand) + Math.round((turn.pot + turn.call) * share);

export interface Advance {
  choice: "check_or_fold" | "check_or_call";
  nonce: number;
  boardSize: number;
  bet: number;
}

export const inAdvance = (choice: Advance["choice"], hand: Hand): Advance => ({
  choice,
  nonce: hand.nonce,
  boardSize: hand.board.length,
  bet: highestBet(hand),
});

/** A choice lapses with its street, and a call as soon as its price changes. */
export const stillHolds = (advance: Advance, hand?: Hand): boolean =>
  hand?.nonce === advance.nonce &&
  hand.board.length === advance.boardSize &&
  (advance.choice === "check_or_fold" || highestBet(hand) === advance.bet);

export function moveFor({ choice }: Advance, turn: Turn): Move {
  if (turn.call === 0) return "check";
  return choice === "check_or_fold" ? "fold" : "call";
}
