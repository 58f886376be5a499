import { chips } from "../poker/format";
import { type Hand, type Player, playerAt, winnings } from "../poker/hand";
import type { Occupant } from "../protocol/messages";
import type { Card } from "../protocol/record";
import { PlayingCard } from "../ui/card";
import { Clock } from "./clock";

export interface Setting {
  hand?: Hand;
  holeCards: number;
  scale: number;
  bigBlind: number;
  actionMs: number;
  /** The cards of the winning hands, at a showdown. */
  winning?: Card[];
}

const hueOf = (id: string) => [...id].reduce((hue, c) => (hue * 31 + c.charCodeAt(0)) % 360, 0);

const initials = (name: string) =>
  name
    .split(" ", 2)
    .map((word) => [...word][0])
    .join("");

/** A stack whose height and colour grow with the amount. */
export function ChipStack({ amount, bigBlind }: { amount: number; bigBlind: number }) {
  const size = [1, 2.5, 6, 15, 40].filter((blinds) => amount >= blinds * bigBlind).length;
  return (
    <span class={`chip-stack size-${size}`}>
      {Array.from({ length: Math.min(4, size + 1) }, (_, i) => (
        <i key={i} style={{ "--order": i }} />
      ))}
    </span>
  );
}

function HoleCards({ player, holeCards, winning }: Setting & { player: Player }) {
  const cards: (Card | undefined)[] = player.cards ?? Array(holeCards).fill(undefined);
  const look = [player.cards && "open", player.shown ? "shown" : player.folded && "folded"];
  return (
    <span class={`hole of-${holeCards} ${look.filter(Boolean).join(" ")}`}>
      {cards.map((card, i) => (
        <PlayingCard key={i} card={card} order={i} dim={winning && !winning.includes(card ?? "")} />
      ))}
    </span>
  );
}

function statusOf(occupant: Occupant, player?: Player): string | undefined {
  if (player?.did) return player.did;
  if (occupant.leaving) return "Leaving";
  if (occupant.sitting_out) return "Sitting out";
  return occupant.waits_for_big_blind ? "Waiting" : undefined;
}

function Chips({ seat, hand, scale, bigBlind }: Setting & { seat: number; hand: Hand }) {
  const bet = playerAt(hand, seat)?.bet ?? 0;
  const swept = hand.swept.find((payment) => payment.seat === seat)?.amount;
  const won = hand.result ? winnings(hand.result, seat) : 0;
  const pile = (kind: string, key: string, amount: number) => (
    <span key={key} class={`bet ${kind}`} aria-hidden={kind !== "placed"}>
      <ChipStack amount={amount} bigBlind={bigBlind} />
      <span class="unseen">bet</span>
      <b>{chips(amount, scale)}</b>
    </span>
  );
  const street = `${hand.nonce} ${hand.board.length} ${Boolean(hand.result)}`;
  return (
    <>
      {bet > 0 && pile("placed", `${street} ${bet}`, bet)}
      {swept && pile("swept", street, swept)}
      {won > 0 && pile("awarded", "won", won)}
    </>
  );
}

export function Seat({ occupant, ...setting }: Setting & { occupant: Occupant }) {
  const { hand, scale, actionMs } = setting;
  const { seat, name } = occupant;
  const player = playerAt(hand, seat);
  const turn = hand?.turn?.seat === seat ? hand.turn : undefined;
  const won = hand?.result && player ? winnings(hand.result, seat) : 0;
  const status = statusOf(occupant, player);
  const idle = player ? player.folded : occupant.sitting_out || (hand && !hand.result);
  return (
    <>
      <div class={`seat ${turn ? "acting" : ""} ${won ? "winner" : ""} ${idle ? "idle" : ""}`}>
        <span class="avatar" style={{ "--hue": hueOf(occupant.player) }} aria-hidden="true">
          {initials(name)}
        </span>
        <span class="plate">
          <bdi class="name">{name}</bdi>
          <span class="stack">
            {occupant.bot && <span class="bot">Bot</span>}
            <b>{chips(player && !hand?.result ? player.stack : occupant.stack, scale)}</b>
          </span>
        </span>
        {player && <HoleCards key={hand?.nonce} player={player} {...setting} />}
        {turn && <Clock key={turn.turn} turn={turn} actionMs={actionMs} />}
        {won > 0 && <span class="status won">Wins {chips(won, scale)}</span>}
        {!turn && !won && status && (
          <span key={status} class="status" data-status={status}>
            {status}
          </span>
        )}
      </div>
      {hand && <Chips seat={seat} {...setting} hand={hand} />}
    </>
  );
}
