// The table itself, for live play and for the replayer.
import type { ComponentChildren } from "preact";
import { holeCardCount } from "../fairness/deal";
import { chips } from "../poker/format";
import { type Hand, pots, totalPot, winnings } from "../poker/hand";
import { bestHand } from "../poker/hand_name";
import { outcome } from "../poker/narrate";
import { castOf } from "../poker/table";
import type { Occupant } from "../protocol/messages";
import type { Card, Rules } from "../protocol/record";
import { PlayingCard } from "../ui/card";
import { placeStyle } from "./layout";
import { ChipStack, Seat, type Setting } from "./seat";

interface Props {
  rules: Rules & { action_ms?: number };
  seats: Occupant[];
  hand?: Hand;
  /** Drawn at the bottom. */
  mySeat?: number;
  /** Makes the empty seats buttons. */
  onSit?: (seat: number) => void;
  /** Shown in place of the board. */
  children?: ComponentChildren;
}

function winningCards({ result, players, board }: Hand): Card[] | undefined {
  if (!result || players.filter(({ folded }) => !folded).length < 2) return undefined;
  return players.flatMap(({ seat, cards }) =>
    cards && winnings(result, seat) > 0 ? bestHand(cards, board).cards : [],
  );
}

function Middle({
  hand,
  scale,
  bigBlind,
  winning,
  lines,
}: Setting & { hand: Hand; lines: string[] }) {
  const total = totalPot(hand);
  const parts = pots(hand);
  const names = parts.map((amount, i) => `${i === 0 ? "Main" : "Side"} ${chips(amount, scale)}`);
  return (
    <>
      <p class="pot">
        <ChipStack amount={total} bigBlind={bigBlind} /> Pot <b>{chips(total, scale)}</b>
      </p>
      <section class="board" aria-label="Board">
        {hand.board.map((card, i) => (
          <PlayingCard
            key={card}
            card={card}
            order={i < 3 ? i : 0}
            dim={winning && !winning.includes(card)}
          />
        ))}
      </section>
      <div class="under-board">
        {lines.map((line) => (
          <p key={line} class="outcome">
            {line}
          </p>
        ))}
        {!hand.result && parts.length > 1 && <p class="side-pots">{names.join(" · ")}</p>}
      </div>
    </>
  );
}

function EmptySeat({ seat, onSit }: { seat: number; onSit?: (seat: number) => void }) {
  if (!onSit)
    return (
      <span class="vacant">
        <span class="unseen">Empty</span>
      </span>
    );
  return (
    <button
      type="button"
      class="vacant"
      aria-label={`Sit in seat ${seat}`}
      onClick={() => onSit(seat)}
    >
      Sit
    </button>
  );
}

export function Felt({ rules, seats, hand, mySeat, onSit, children }: Props) {
  const setting: Setting = {
    hand,
    holeCards: holeCardCount(rules.game),
    scale: rules.scale,
    bigBlind: rules.big_blind,
    actionMs: rules.action_ms ?? 0,
    winning: hand && winningCards(hand),
  };
  const places = Array.from({ length: rules.seats }, (_, i) => {
    const seat = i + 1;
    const place = (seat - (mySeat ?? 1) + rules.seats) % rules.seats;
    const occupant = seats.find((other) => other.seat === seat);
    const look = `place ${seat === mySeat ? "mine" : ""} ${place > rules.seats / 2 ? "right" : ""}`;
    return (
      <li key={seat} class={look} style={placeStyle(place, rules.seats)} data-seat={seat}>
        <span class="unseen">
          Seat {seat}
          {seat === mySeat && ", you"}
        </span>
        {occupant ? (
          <Seat occupant={occupant} {...setting} />
        ) : (
          <EmptySeat seat={seat} onSit={onSit} />
        )}
        {hand?.button === seat && (
          <span class="dealer" role="img" aria-label="Dealer button">
            D
          </span>
        )}
      </li>
    );
  });
  return (
    <div class="stage">
      <div class="felt">
        <div class="cloth" aria-hidden="true" />
        {children ? (
          <div class="interlude">{children}</div>
        ) : (
          hand && <Middle {...setting} hand={hand} lines={outcome(hand, castOf(seats, rules))} />
        )}
        <ol aria-label="Seats">{places}</ol>
      </div>
    </div>
  );
}
