// What a player may do with their seat, and a host with the table.
import { useEffect, useRef, useState } from "preact/hooks";
import type { OpenTable } from "../app/open_table";
import { inviteLink } from "../app/route";
import { session } from "../app/session";
import { plural, terms } from "../poker/format";
import { playerAt } from "../poker/hand";
import type { Table } from "../poker/table";
import type { Occupant, Standing } from "../protocol/messages";
import { Toggle } from "../ui/fields";
import { Net } from "../ui/net";

interface Props {
  table: OpenTable;
  state: Table;
}

export function Invitation({ table }: { table: OpenTable }) {
  const field = useRef<HTMLInputElement>(null);
  if (!table.invite) return null;
  // navigator.clipboard is missing on plain http.
  const copy = () => {
    field.current?.select();
    if (document.execCommand("copy")) session.notify("The invitation is copied.");
  };
  return (
    <div class="invitation">
      <input
        ref={field}
        readOnly
        aria-label="Invitation link"
        value={inviteLink(table.id, table.invite)}
      />
      <button type="button" onClick={copy}>
        Copy invitation
      </button>
    </div>
  );
}

export function leave(table: OpenTable): void {
  const hand = table.state?.hand;
  const me = playerAt(hand, table.mine?.seat);
  const gives = me && !me.folded && me.stack > 0 && !hand?.result;
  if (!gives || confirm("Leave now? Your hand will be folded.")) table.send("leave");
}

function MySeat({ table, state, mine, onTopUp }: Props & { mine: Occupant; onTopUp: () => void }) {
  const { summary, preferences } = state;
  const sitOut = (next_big_blind: boolean) => (on: boolean) =>
    on ? table.send("sit_out", { next_big_blind }) : table.send("sit_in");
  return (
    <>
      <h2>My seat</h2>
      <Toggle label="Sit out next hand" on={mine.sitting_out} onChange={sitOut(false)} />
      <Toggle label="Sit out at my big blind" on={mine.out_at_big_blind} onChange={sitOut(true)} />
      <Toggle
        label="Top up after every hand"
        on={Boolean(preferences.auto_top_up)}
        onChange={(on) => table.prefer({ auto_top_up: on ? summary.max_buy_in : 0 })}
      />
      {summary.straddle && (
        <Toggle
          label="Straddle"
          on={preferences.straddle}
          onChange={(straddle) => table.prefer({ straddle })}
        />
      )}
      <div class="row">
        <button type="button" onClick={onTopUp}>
          Top up
        </button>
        <button type="button" disabled={mine.leaving} onClick={() => leave(table)}>
          Leave table
        </button>
      </div>
    </>
  );
}

function Standings({ table, state }: Props) {
  const [standings, setStandings] = useState<Standing[]>([]);
  useEffect(() => {
    // Those on show stay until the next hand if this fails.
    table.request<{ standings: Standing[] }>("standings").then(
      (reply) => setStandings(reply.standings),
      () => {},
    );
  }, [state.hand?.result?.nonce, state.seats.length, session.ready]);
  if (standings.length === 0) return null;
  return (
    <table>
      <caption>Up and down</caption>
      <tbody>
        {standings.map(({ player, name, hands, net }) => (
          <tr key={player}>
            <th scope="row">
              <bdi>{name}</bdi>
            </th>
            <td class="muted">{plural(hands, "hand")}</td>
            <td class="amount">
              <Net amount={net} scale={state.summary.scale} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Host({ table, state: { summary, seats } }: Props) {
  const confirmed = (question: string, op: string, fields?: object) => () =>
    confirm(question) && table.send(op, fields);
  return (
    <>
      <h2>Host</h2>
      <Toggle
        label="Pause the table"
        on={summary.paused}
        onChange={(paused) => table.send("pause", { paused })}
      />
      {seats
        .filter(({ player, leaving }) => player !== summary.host && !leaving)
        .map(({ seat, name, bot }) => (
          <p key={seat} class="spread">
            <span>
              <bdi>{name}</bdi> {bot && <span class="bot">Bot</span>}
            </span>
            <button
              type="button"
              aria-label={`Remove ${name}`}
              onClick={confirmed(`Remove ${name} from this table for good?`, "remove", { seat })}
            >
              Remove
            </button>
          </p>
        ))}
      <button
        type="button"
        disabled={summary.closing}
        onClick={confirmed("Close this table for everyone?", "close_table")}
      >
        Close the table
      </button>
    </>
  );
}

export function Options({ table, state, onTopUp }: Props & { onTopUp: () => void }) {
  const { summary, waiting, closed } = state;
  const { mine } = table;
  if (closed) return <p class="panel-body muted">This table has closed.</p>;
  return (
    <div class="panel-body">
      {mine && <MySeat {...{ table, state, mine, onTopUp }} />}
      <h2>This table</h2>
      <p class="muted">
        {[...terms(summary), `${summary.action_ms / 1000} seconds to act`].join(" · ")}
      </p>
      {waiting.length > 0 && (
        <p class="muted">Waiting: {waiting.map(({ name }) => name).join(", ")}</p>
      )}
      <Invitation table={table} />
      {table.mayAddBot && (
        <button type="button" onClick={() => table.send("add_bot")}>
          Add a bot
        </button>
      )}
      {summary.host && session.me && <Standings table={table} state={state} />}
      {table.isHost && <Host table={table} state={state} />}
    </div>
  );
}
