import { useEffect, useMemo, useState } from "preact/hooks";
import type { Archive, Note } from "../app/archive";
import { heldToken } from "../app/identity";
import { session } from "../app/session";
import { scaleOf } from "../app/wallet";
import { chips, currencyName } from "../poker/format";
import { netOf } from "../poker/replay";
import type { MyHand, StatementEntry } from "../protocol/messages";
import { Cards } from "../ui/card";
import { MarkBadge } from "../ui/fairness";
import { Icon } from "../ui/icon";
import { Net } from "../ui/net";
import { PastHands } from "./check";
import { Graph } from "./graph";
import { exportHands, formats, type Pages, usePages } from "./pages";
import { Replayer } from "./replayer";

const rowsPerPage = 25;

const when = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

function More({ of: { more, error }, label }: { of: Pages<unknown>; label: string }) {
  return (
    <>
      {error && (
        <p class="problem" role="alert">
          {error}
        </p>
      )}
      {more && (
        <button type="button" onClick={more}>
          {error ? "Try again" : label}
        </button>
      )}
    </>
  );
}

/** Checks the hands on show, one at a time. Null stands for a check that could not be made. */
function useChecks(hands: MyHand[], archive: Archive): Map<MyHand, Note | null> {
  const checker = useMemo(() => new PastHands(archive), [archive]);
  const [notes, setNotes] = useState(new Map<MyHand, Note | null>());
  const next = hands.find((hand) => !notes.has(hand));
  useEffect(() => {
    if (!next) return;
    const keep = (note: Note | null) => setNotes((old) => new Map(old).set(next, note));
    checker.check(next).then(keep, () => keep(null));
  }, [next]);
  return notes;
}

function HandRow({
  hand,
  note,
  onReplay,
}: {
  hand: MyHand;
  note?: Note | null;
  onReplay: () => void;
}) {
  const { hand_id, time, board, rules } = hand.record.body;
  return (
    <tr>
      <th scope="row">
        <button
          type="button"
          class="bare replay"
          aria-label={`Replay ${hand_id}`}
          onClick={onReplay}
        >
          <Icon name="play" /> <span>{hand_id}</span>
        </button>
      </th>
      <td class="muted wide-only">{when.format(time)}</td>
      <td>
        <Cards cards={hand.cards} small />
      </td>
      <td class="wide-only">
        <Cards cards={board} small />
      </td>
      <td class="amount">
        <Net amount={netOf(hand)} scale={rules.scale} />
      </td>
      <td class="amount" title={note?.verdict.reason}>
        {note && <MarkBadge mark={note.verdict.mark} />}
        {note === null && <span class="muted">Not checked</span>}
      </td>
    </tr>
  );
}

function Graphs({ hands }: { hands: MyHand[] }) {
  const moneys = new Map(
    hands.map(({ record }) => [record.body.rules.currency, record.body.rules]),
  );
  return (
    <>
      {[...moneys].map(([currency, money]) => (
        <Graph
          key={currency}
          money={money}
          hands={hands.filter(({ record }) => record.body.rules.currency === currency).reverse()}
        />
      ))}
    </>
  );
}

const Downloads = () => (
  <div class="row">
    {Object.entries(formats).map(([format, { name }]) => (
      <button
        key={format}
        type="button"
        onClick={() => session.attempt(() => exportHands(format as keyof typeof formats))}
      >
        <Icon name="download" /> {name}
      </button>
    ))}
  </div>
);

function Hands({ archive }: { archive: Archive }) {
  const loaded = usePages<{ hands: MyHand[]; names: Record<string, string>; next?: string }>(
    "hands",
  );
  const [count, setCount] = useState(rowsPerPage);
  const [replayed, setReplayed] = useState<MyHand>();
  const hands = loaded.pages.flatMap((page) => page.hands);
  const shown = hands.slice(0, count);
  const notes = useChecks(shown, archive);
  const names = loaded.pages.find((page) => replayed && page.hands.includes(replayed))?.names ?? {};
  if (loaded.pages.length > 0 && hands.length === 0)
    return <p class="empty">You have played no hands yet.</p>;
  return (
    <>
      <Graphs hands={hands} />
      <More of={loaded} label="Include older hands" />
      <Downloads />
      <table class="records" aria-label="My hands">
        <thead>
          <tr>
            <th>Hand</th>
            <th class="wide-only">Time</th>
            <th>Cards</th>
            <th class="wide-only">Board</th>
            <th class="amount">Result</th>
            <th class="amount">Deal</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((hand) => (
            <HandRow
              key={hand.record.hash}
              hand={hand}
              note={notes.get(hand)}
              onReplay={() => setReplayed(hand)}
            />
          ))}
        </tbody>
      </table>
      {count < hands.length && (
        <button type="button" onClick={() => setCount(count + 2 * rowsPerPage)}>
          Show more
        </button>
      )}
      {replayed && (
        <Replayer
          mine={replayed}
          names={names}
          note={notes.get(replayed) ?? undefined}
          onClose={() => setReplayed(undefined)}
        />
      )}
    </>
  );
}

const entryNames: Record<string, string> = {
  grant: "Welcome chips",
  refill: "Refill",
  buy_in: "Buy-in",
  top_up: "Top-up",
  cash_out: "Cash-out",
  credit: "Credit",
  debit: "Debit",
};

function Statement() {
  const loaded = usePages<{ entries: StatementEntry[]; next?: string }>("statement");
  return (
    <>
      <table class="records" aria-label="My statement">
        <thead>
          <tr>
            <th>Time</th>
            <th>Entry</th>
            <th class="amount">Amount</th>
            <th class="amount">Balance</th>
          </tr>
        </thead>
        <tbody>
          {loaded.pages
            .flatMap(({ entries }) => entries)
            .map((entry) => (
              <tr key={entry.id}>
                <td class="muted">{when.format(entry.time)}</td>
                <td>
                  {entryNames[entry.kind] ?? entry.kind} <span class="muted">{entry.table}</span>
                </td>
                <td class="amount">
                  <Net amount={entry.amount} scale={scaleOf(entry.currency)} />
                </td>
                <td class="amount">
                  {chips(entry.balance, scaleOf(entry.currency))}{" "}
                  <small class="muted">{currencyName(entry)}</small>
                </td>
              </tr>
            ))}
        </tbody>
      </table>
      <More of={loaded} label="Show older entries" />
    </>
  );
}

export function History() {
  const [tab, setTab] = useState("Hands");
  const { me, archive } = session;
  if (!me || !archive) {
    return (
      <p class="empty">
        {heldToken() && !session.ready
          ? "Signing in…"
          : "Your hands appear here once you have played."}
      </p>
    );
  }
  return (
    <div class="page">
      <div class="spread">
        <h1>History</h1>
        <div class="tabs">
          {["Hands", "Statement"].map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === tab}
              onClick={() => setTab(name)}
            >
              {name}
            </button>
          ))}
        </div>
      </div>
      {tab === "Hands" ? <Hands archive={archive} /> : <Statement />}
    </div>
  );
}
