import { useState } from "preact/hooks";
import type { Note } from "../app/archive";
import { download } from "../app/http";
import type { OpenTable } from "../app/open_table";
import { session } from "../app/session";
import type { Mark } from "../fairness/testimony";
import { plural } from "../poker/format";
import type { Table } from "../poker/table";
import { Cards } from "../ui/card";
import { MarkBadge, ModeNote, modes } from "../ui/fairness";
import { Fact } from "../ui/fields";
import { Icon } from "../ui/icon";
import { OwnSeed } from "./my_seed";

const handsPerPage = 8;

const notesOf = ({ witness }: OpenTable) =>
  [...(witness?.notes.values() ?? [])].sort((a, b) => b.nonce - a.nonce);

const marked = (notes: Note[], mark: Mark) => notes.filter(({ verdict }) => verdict.mark === mark);

/** Every failure at a table, newest hand first. */
export const failuresAt = (table: OpenTable): string[] => [
  ...marked(notesOf(table), "failed").map(
    ({ nonce, verdict }) => `Hand ${nonce}: ${verdict.reason}`,
  ),
  ...(table.witness?.alarms ?? []),
];

/** The worst mark at the table. */
export function TableMark({ table }: { table: OpenTable }) {
  if (failuresAt(table).length > 0) return <MarkBadge mark="failed" />;
  for (const mark of ["awaiting", "proved", "signed"] as const) {
    const { length } = marked(notesOf(table), mark);
    if (length > 0) return <MarkBadge mark={mark} text={`${length} ${mark}`} />;
  }
  return <MarkBadge mark="live" text="Fairness" />;
}

function CheckedHand({ note: { nonce, verdict, myCards, link } }: { note: Note }) {
  return (
    <li data-nonce={nonce}>
      <span class="number">#{nonce}</span>
      <Cards cards={myCards ?? []} small />
      <MarkBadge mark={verdict.mark} />
      {link && (
        <a
          href={link}
          target="_blank"
          rel="noopener"
          aria-label={`Verify hand ${nonce}`}
          title="Open in the verifier"
        >
          <Icon name="link" />
        </a>
      )}
      {verdict.reason && <p class="reason">{verdict.reason}</p>}
    </li>
  );
}

function CheckedHands({ table }: { table: OpenTable }) {
  const [count, setCount] = useState(handsPerPage);
  const notes = notesOf(table);
  return (
    <>
      <h2>Hands checked by this page</h2>
      {[...(table.witness?.alarms ?? [])].map((alarm) => (
        <p key={alarm} class="problem">
          {alarm}
        </p>
      ))}
      {notes.length === 0 && <p class="muted">None yet. Each is checked as it is played.</p>}
      <ol class="checked">
        {notes
          .filter(({ verdict }, i) => i < count || verdict.mark === "failed")
          .map((note) => (
            <CheckedHand key={note.nonce} note={note} />
          ))}
      </ol>
      {notes.length > count && (
        <button type="button" class="bare" onClick={() => setCount(count * 4)}>
          Earlier ({plural(notes.length - count, "hand")})
        </button>
      )}
    </>
  );
}

function Rotate({ table, pending }: { table: OpenTable; pending?: boolean }) {
  return (
    <button type="button" aria-disabled={pending} onClick={() => pending || table.send("rotate")}>
      {pending ? "Revealing when this hand ends…" : "Rotate and reveal"}
    </button>
  );
}

function Commitments({ table, state: { fairness, hand } }: { table: OpenTable; state: Table }) {
  const { seed_hash, next_seed_hash, table_seed } = fairness;
  const seedFor = (commitment?: string) => {
    const mine = table.seeds.for(commitment);
    return mine && (mine.owed ? mine.seed : `${mine.seed} (not accepted)`);
  };
  return (
    <dl class="facts">
      <Fact name="Nonce" value={hand?.nonce} />
      <Fact name="Current hash" value={seed_hash} />
      <Fact name="My seed for it" value={seedFor(seed_hash)} />
      <Fact name="Table seed" value={table_seed} />
      <Fact name="Next hash" value={next_seed_hash} />
      <Fact name="My next seed" value={seedFor(next_seed_hash)} />
      <Fact name="Pinned server key" value={session.archive?.key} />
    </dl>
  );
}

export function FairnessPanel({ table, state }: { table: OpenTable; state: Table }) {
  const { mode, rotation_pending } = state.fairness;
  const dealtIn = table.mine || marked(notesOf(table), "awaiting").some(({ myCards }) => myCards);
  const saveRows = async () =>
    download(`${table.id}-receipts.jsonl`, (await session.archive?.receipts(table.id)) ?? []);
  return (
    <div class="panel-body">
      <h2>{modes[mode].name}</h2>
      <ModeNote mode={mode} />
      {mode === "table-seed" && dealtIn && !state.closed && (
        <Rotate table={table} pending={rotation_pending} />
      )}
      <CheckedHands table={table} />
      <h2>Commitments</h2>
      <Commitments table={table} state={state} />
      {mode !== "csprng" && <OwnSeed table={table} mode={mode} />}
      {session.storageFailed ? (
        <p class="problem">This browser refuses to store data, so no signed rows are kept.</p>
      ) : (
        <button type="button" onClick={saveRows}>
          <Icon name="download" /> Download signed rows
        </button>
      )}
    </div>
  );
}
