// The dealer's commentary, for the hand log, the replayer and screen readers.
import type { EventOf, TableEvent } from "../protocol/messages";
import type { Card } from "../protocol/record";
import { chips } from "./format";
import { type Hand, playerAt, winnings } from "./hand";
import { bestHand } from "./hand_name";

export interface Line {
  text: string;
  cards?: Card[];
  heading?: boolean;
}

export interface Cast {
  nameOf: (seat: number) => string;
  scale: number;
}

function describeAction(
  hand: Hand,
  { seat, action, to }: EventOf<"action">,
  scale: number,
): string {
  const total = chips(to, scale);
  const did = playerAt(hand, seat)?.did;
  if (action === "fold" || action === "check") return `${action}s`;
  if (did === "All in") return `is all in for ${total}`;
  if (action === "call") return `calls ${total}`;
  return did === "Bet" ? `bets ${total}` : `raises to ${total}`;
}

export function outcome({ result, players, board }: Hand, { nameOf, scale }: Cast): string[] {
  const contested = players.filter(({ folded }) => !folded).length > 1;
  return players.flatMap(({ seat, cards }) => {
    const won = result ? winnings(result, seat) : 0;
    const holding = contested && cards ? ` · ${bestHand(cards, board).name}` : "";
    return won > 0 ? [`${nameOf(seat)} wins ${chips(won, scale)}${holding}`] : [];
  });
}

/** `hand` is as it stands after `event`. */
export function narrate(hand: Hand | undefined, event: TableEvent, cast: Cast): Line[] {
  if (event.type === "void") return [{ text: "The hand was voided and its bets refunded." }];
  if (!hand) return [];
  switch (event.type) {
    case "hand_start":
      return [{ text: `Hand ${event.nonce}`, heading: true }];
    case "hole_cards":
      return [{ text: "Your cards", cards: event.cards }];
    case "action": {
      const clock = event.timed_out ? " (out of time)" : "";
      return [
        { text: `${cast.nameOf(event.seat)} ${describeAction(hand, event, cast.scale)}${clock}` },
      ];
    }
    case "board":
      return [{ text: `The ${event.street}`, cards: event.cards }];
    case "show":
      return [{ text: `${cast.nameOf(event.seat)} shows`, cards: event.cards }];
    case "hand_end":
      return outcome(hand, cast).map((text) => ({ text }));
    default:
      return [];
  }
}
