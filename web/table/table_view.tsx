// One live table: its bar, felt and controls.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { OpenTable } from "../app/open_table";
import { session } from "../app/session";
import { addBots } from "../lobby/quick_seat";
import { chips, gameNames, stakes } from "../poker/format";
import type { Table } from "../poker/table";
import { Icon } from "../ui/icon";
import { BuyIn, JoinWaitingList, TopUp } from "./buy_in";
import { type Ask, Controls, hasFreeSeat, maySit } from "./controls";
import { failuresAt } from "./fairness_panel";
import { Felt } from "./felt";
import { Invitation } from "./options";
import { LogLine } from "./talk";

interface Props {
  table: OpenTable;
  state: Table;
  /** Takes the keyboard shortcuts, and is read aloud. */
  active: boolean;
  ask?: Ask;
  onAsk: (ask?: Ask) => void;
  /** The right of the bar. */
  children: ComponentChildren;
}

function Failure({ table }: { table: OpenTable }) {
  const [dismissed, setDismissed] = useState(0);
  const failures = failuresAt(table);
  if (failures.length <= dismissed) return null;
  return (
    <div class="alarm" role="alert">
      <Icon name="failed" />
      <p>
        <strong>A fairness check failed.</strong> {failures[0]}
      </p>
      <button type="button" onClick={() => setDismissed(failures.length)}>
        Dismiss
      </button>
    </div>
  );
}

/** Why no hand is being played, if none is about to be. */
function interlude(table: OpenTable, { summary, seats, hand, closed }: Table) {
  if (closed) return <p>This table has closed.</p>;
  if (hand && !hand.result) return undefined;
  if (summary.paused) return <p>The table is paused.</p>;
  const ready = seats.filter(({ sitting_out }) => !sitting_out);
  // The last hand stays on show for as long as its players are there to see it.
  if (hand && seats.length > 1) return undefined;
  if (ready.length > 1 && ready.some(({ bot }) => !bot)) return <p>Shuffling…</p>;
  const callBots = () => session.attempt(() => addBots(table, summary.seats - seats.length + 1));
  return (
    <>
      <p>Waiting for players</p>
      {table.mine?.sitting_out === false && table.mayAddBot && (
        <button type="button" class="primary" onClick={callBots}>
          Play against bots
        </button>
      )}
      <Invitation table={table} />
    </>
  );
}

function Announcer({ table, state: { log, chat, summary } }: Pick<Props, "table" | "state">) {
  const turn = table.myTurn;
  const price = turn?.call ? `${chips(turn.call, summary.scale)} to call` : "You may check";
  return (
    <div class="unseen">
      <div role="log" aria-label="Commentary">
        {log.slice(-12).map((line) => (
          <LogLine key={line.id} line={line} />
        ))}
        {chat.slice(-1).map(({ id, name, text }) => (
          <p key={`chat ${id}`}>{`${name} says: ${text}`}</p>
        ))}
        {turn && (
          <p
            key={`turn ${turn.turn}`}
          >{`Your turn. ${price}. The pot is ${chips(turn.pot, summary.scale)}.`}</p>
        )}
      </div>
    </div>
  );
}

export function TableView({ table, state, active, ask, onAsk, children }: Props) {
  const { summary, seats } = state;
  const pause = interlude(table, state);
  const sit = !table.mine && maySit(state) && hasFreeSeat(state);
  const dialog = { table, summary, onClose: () => onAsk(undefined) };
  return (
    <section class={`table-view ${session.ready ? "" : "stale"}`} aria-label={summary.name}>
      <div class="table-bar">
        <h1>{summary.name}</h1>
        <p class="muted">
          {stakes(summary)} <span class="wide">{gameNames[summary.game]}</span>
          {summary.closing ? " · closing" : summary.paused && " · paused"}
        </p>
        {children}
      </div>
      <Failure table={table} />
      <Felt
        rules={summary}
        seats={seats}
        hand={pause ? undefined : state.hand}
        mySeat={table.mine?.seat}
        onSit={sit ? (seat) => onAsk({ for: "seat", seat }) : undefined}
      >
        {pause}
      </Felt>
      <Controls {...{ table, state, active, onAsk }} />
      {active && <Announcer table={table} state={state} />}
      {ask?.for === "seat" && <BuyIn {...dialog} seat={ask.seat} />}
      {ask?.for === "top_up" && <TopUp {...dialog} />}
      {ask?.for === "waiting_list" && <JoinWaitingList {...dialog} />}
    </section>
  );
}
