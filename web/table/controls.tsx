// The strip under the felt: whatever this viewer can do now.
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { OpenTable } from "../app/open_table";
import { session } from "../app/session";
import { playerAt } from "../poker/hand";
import { bestHand } from "../poker/hand_name";
import type { Table } from "../poker/table";
import type { Occupant } from "../protocol/messages";
import { Actions } from "./actions";
import { seconds, useNow } from "./clock";
import { useShortcuts } from "./shortcuts";

export type Ask = { for: "seat"; seat?: number } | { for: "top_up" } | { for: "waiting_list" };

interface Props {
  table: OpenTable;
  state: Table;
  onAsk: (ask: Ask) => void;
}

function Prompt(props: { children: ComponentChildren; button?: string; onClick?: () => void }) {
  return (
    <div class="prompt">
      <p>{props.children}</p>
      {props.button && (
        <button type="button" class="primary" onClick={props.onClick}>
          {props.button}
        </button>
      )}
    </div>
  );
}

const Countdown = ({ to }: { to: number }) => <>{seconds(to - useNow())}</>;

export const hasFreeSeat = ({ summary, seats, waiting }: Table): boolean =>
  seats.length + waiting.filter(({ seat }) => seat).length < summary.seats;

export const maySit = ({ closed, summary }: Table): boolean =>
  !closed && !summary.closing && Boolean(session.me || session.listing?.guests);

function Watching({ table, state, onAsk }: Props) {
  const { waiter } = table;
  if (!maySit(state))
    return <Prompt>{state.closed || session.me ? "" : "Open your sign-in link to play."}</Prompt>;
  if (waiter?.deadline) {
    return (
      <Prompt button="Take the seat" onClick={() => onAsk({ for: "seat", seat: waiter.seat })}>
        A seat is yours for <Countdown to={waiter.deadline} /> seconds.
      </Prompt>
    );
  }
  if (waiter) {
    return (
      <Prompt button="Leave the list" onClick={() => table.send("leave_waiting_list")}>
        You are number {state.waiting.indexOf(waiter) + 1} on the waiting list.
      </Prompt>
    );
  }
  return hasFreeSeat(state) ? (
    <Prompt button="Take a seat" onClick={() => onAsk({ for: "seat" })}>
      You are watching.
    </Prompt>
  ) : (
    <Prompt button="Join the waiting list" onClick={() => onAsk({ for: "waiting_list" })}>
      The table is full.
    </Prompt>
  );
}

function Seated({ table, state: { hand, summary }, mine, onAsk }: Props & { mine: Occupant }) {
  const me = playerAt(hand, mine.seat);
  const playing = me && !me.folded && !hand?.result;
  if (!playing && mine.leaving) return <Prompt>You leave when this hand ends.</Prompt>;
  if (!playing && mine.stack === 0) {
    return (
      <Prompt button="Top up" onClick={() => onAsk({ for: "top_up" })}>
        You are out of chips.
      </Prompt>
    );
  }
  if (!playing && mine.sitting_out) {
    return (
      <Prompt button="I’m back" onClick={() => table.send("sit_in")}>
        You are sitting out.
      </Prompt>
    );
  }
  if (hand && me?.cards) return <Actions table={table} hand={hand} me={me} scale={summary.scale} />;
  if (mine.waits_for_big_blind) {
    return (
      <Prompt button="Post and play now" onClick={() => table.send("sit_in")}>
        Waiting for the big blind.
      </Prompt>
    );
  }
  return <Prompt>You will be dealt in soon.</Prompt>;
}

function MyHand({ table, state: { hand } }: Props) {
  const me = playerAt(hand, table.mine?.seat);
  if (!hand || !me?.cards) return null;
  return (
    <div class="my-hand">
      <p>
        <small>{me.folded ? "You folded" : "Your hand"}</small>{" "}
        <strong>{bestHand(me.cards, hand.board).name}</strong>
      </p>
      {hand.result && !me.shown && (
        <button type="button" onClick={() => table.send("show", { nonce: hand.nonce })}>
          Show cards
        </button>
      )}
    </div>
  );
}

export function Controls({ active, ...props }: Props & { active: boolean }) {
  const strip = useRef<HTMLElement>(null);
  const { mine } = props.table;
  useShortcuts(strip, active);
  return (
    <section ref={strip} class="controls" aria-label="Your controls">
      {mine && <MyHand {...props} />}
      {mine ? <Seated {...props} mine={mine} /> : <Watching {...props} />}
    </section>
  );
}
