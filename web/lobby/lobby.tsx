import { useEffect, useState } from "preact/hooks";
import { suggestedName } from "../app/identity";
import { tableHref } from "../app/route";
import { session } from "../app/session";
import { load } from "../app/stored";
import { currencyName, gameNames, stakes, terms } from "../poker/format";
import type { Listing, Summary } from "../protocol/messages";
import { PlayingCard } from "../ui/card";
import { Form } from "../ui/dialog";
import { MarkBadge, ModeNote, modes } from "../ui/fairness";
import { Icon } from "../ui/icon";
import { CreateTable } from "./create_table";
import { NameField } from "./name_field";
import { playNow, practiceTable, quickTable } from "./quick_seat";

const refreshMs = 3_000;

function PlayNow({ listing }: { listing: Listing }) {
  const [name, setName] = useState(suggestedName);
  const table = quickTable(listing);
  if (!session.me && !listing.guests) {
    return <p class="mode-note">This room is for members. Open your sign-in link to play.</p>;
  }
  if (!table && !listing.private_tables) return null;
  return (
    <>
      <Form class="play-now" submit="Play now" onSubmit={() => playNow(name, table)}>
        <NameField value={name} onChange={setName} />
      </Form>
      <p class="mode-note">
        {gameNames[(table ?? practiceTable).game]} for play chips
        {(table?.house_bots ?? !table) && ", against bots if nobody else is there"}.{" "}
        {modes[(table ?? practiceTable).mode].folded.replace(" then", " later")}
      </p>
    </>
  );
}

function Hero() {
  return (
    <section class="hero">
      <div>
        <h1>
          Poker that <em>proves</em> every deal.
        </h1>
        <p class="lead">
          The server commits to its shuffle before it sees your seed. This page checks each card
          against that promise while you play.
        </p>
        {session.listing && <PlayNow listing={session.listing} />}
      </div>
      <div class="fan" aria-hidden="true">
        {["Ac", "Ad", "As", "Ah"].map((card, i) => (
          <PlayingCard key={card} card={card} order={i} />
        ))}
      </div>
    </section>
  );
}

function TableCard({ table }: { table: Summary }) {
  const seated = session.tables.get(table.id)?.mine !== undefined;
  const status =
    (table.closing && "closing") ||
    (table.paused && "paused") ||
    (table.waiting && `${table.waiting} waiting`);
  return (
    <li class="table-card">
      <div class="spread">
        <h3>
          <a href={tableHref(table.id)}>{table.name}</a>
        </h3>
        <MarkBadge
          mark={table.mode === "csprng" ? "signed" : "proved"}
          text={modes[table.mode].name}
        />
      </div>
      <p class="stakes">
        <strong>{stakes(table)}</strong> {gameNames[table.game]}
      </p>
      <p class="muted">{[currencyName(table), ...terms(table)].join(" · ")}</p>
      <ModeNote mode={table.mode} />
      <div class="spread">
        <span class="occupancy">
          {Array.from({ length: table.seats }, (_, i) => (
            <i key={i} class={i < table.seated ? "taken" : ""} />
          ))}
          <span>
            {table.seated} of {table.seats} seated{status ? ` · ${status}` : ""}
          </span>
        </span>
        <span class="enter" aria-hidden="true">
          {seated ? "Return" : "Open"} <Icon name="next" />
        </span>
      </div>
    </li>
  );
}

function PrivateTables() {
  const tables = load("privateTables") ?? [];
  if (tables.length === 0) return null;
  return (
    <nav class="row" aria-label="Your private tables">
      <span class="muted">Your private tables</span>
      {tables.map(({ id, name }) => (
        <a key={id} class="button" href={tableHref(id)}>
          {name}
        </a>
      ))}
    </nav>
  );
}

export function Lobby() {
  const [creating, setCreating] = useState(false);
  const { listing, ready, me } = session;
  useEffect(() => {
    if (!ready) return;
    // A list that could not be refreshed stays as it was.
    const refresh = () => document.hidden || session.list().catch(() => {});
    if (listing) refresh();
    const timer = setInterval(refresh, refreshMs);
    return () => clearInterval(timer);
  }, [ready]);
  return (
    <div class="page">
      <Hero />
      <div class="spread">
        <h2>Tables</h2>
        {listing?.private_tables && (me || listing.guests) && (
          <button type="button" onClick={() => setCreating(true)}>
            <Icon name="plus" /> Create a private table
          </button>
        )}
      </div>
      <PrivateTables />
      {listing?.total === 0 && <p class="muted">No public table is open.</p>}
      <ul class="table-cards">
        {listing?.tables.map((table) => (
          <TableCard key={table.id} table={table} />
        ))}
      </ul>
      {listing && listing.tables.length < listing.total && (
        <button type="button" onClick={() => session.attempt(() => session.list(true))}>
          Show more tables
        </button>
      )}
      <footer class="muted">
        {!isSecureContext && (
          <p>This page came over plain http, so others on the network can read your cards.</p>
        )}
        <p>
          <a href="verify">Verify a deal or a whole history</a> ·{" "}
          <a href="v1/asyncapi.json">Socket API</a> · <a href="v1/openapi.json">HTTP API</a>
        </p>
      </footer>
      {creating && <CreateTable onClose={() => setCreating(false)} />}
    </div>
  );
}
