import { useState } from "preact/hooks";
import { chips, currencyName } from "../poker/format";
import { playerAt } from "../poker/hand";
import { Cards } from "../ui/card";
import { Dialog } from "../ui/dialog";
import { Toggle } from "../ui/fields";
import { Icon, Logo } from "../ui/icon";
import { forgetAccount } from "./identity";
import type { OpenTable } from "./open_table";
import { type Route, tableHref } from "./route";
import { session } from "./session";
import type { Settings } from "./stored";
import { scaleOf } from "./wallet";

const current = (is: boolean) => (is ? "page" : undefined);

function TableTab({ table, shown }: { table: OpenTable; shown: boolean }) {
  const name = table.state?.summary.name ?? table.id;
  const me = playerAt(table.state?.hand, table.mine?.seat);
  const close = () => {
    if (shown) location.hash = "#/";
    session.close(table);
  };
  return (
    <span class={`table-tab ${table.needsMe ? "urgent" : ""}`}>
      <a href={tableHref(table.id)} aria-current={current(shown)}>
        <bdi>{name}</bdi>
        {me?.cards && !me.folded && <Cards cards={me.cards} small />}
        {table.needsMe && <span class="unseen">needs you</span>}
      </a>
      {!table.mine && !table.waiter && (
        <button type="button" class="bare" aria-label={`Stop watching ${name}`} onClick={close}>
          <Icon name="close" />
        </button>
      )}
    </span>
  );
}

const settingNames: [keyof Settings, string][] = [
  ["fourColours", "Four-colour deck"],
  ["sound", "Sound on my turn"],
  ["shortcuts", "Keyboard shortcuts"],
];

function SettingsDialog({ onClose }: { onClose: () => void }) {
  const { me, settings } = session;
  const signOut = () => {
    forgetAccount();
    location.reload();
  };
  return (
    <Dialog title="Settings" onClose={onClose}>
      {settingNames.map(([key, label]) => (
        <Toggle
          key={key}
          label={label}
          on={settings[key]}
          onChange={(on) => session.configure({ [key]: on })}
        />
      ))}
      <p class="muted keys">
        <kbd>F</kbd> fold · <kbd>C</kbd> check or call · <kbd>R</kbd> bet or raise · <kbd>1</kbd> to{" "}
        <kbd>4</kbd> bet sizes · <kbd>X</kbd> check/fold in advance
      </p>
      {me && (
        <p class="muted">
          You are <bdi>{me.name}</bdi>
          {me.guest && ", a guest. Your chips and history belong to this browser"}.
        </p>
      )}
      {me && !me.guest && (
        <button type="button" onClick={signOut}>
          Sign out
        </button>
      )}
    </Dialog>
  );
}

function Wallet() {
  const { me } = session;
  if (!me) return null;
  return (
    <p class="wallet">
      <bdi>{me.name}</bdi>
      {Object.entries(me.balances).map(([currency, amount]) => (
        <span key={currency}>
          <strong>{chips(amount, scaleOf(currency))}</strong>{" "}
          <small>{currencyName({ currency })}</small>
        </span>
      ))}
    </p>
  );
}

export function Header({ route }: { route: Route }) {
  const [settingsOpen, setSettingsOpen] = useState(false);
  const tables = [...session.tables.values()];
  return (
    <header class="top">
      <a
        class="brand"
        href="#/"
        aria-label="Fairdeal lobby"
        aria-current={current(route.page === "lobby")}
      >
        <Logo />
        <span>Fairdeal</span>
      </a>
      <nav class="table-tabs" aria-label="Open tables">
        {tables.map((table) => (
          <TableTab
            key={table.id}
            table={table}
            shown={route.page === "table" && route.id === table.id}
          />
        ))}
        {tables.length > 1 && (
          <a
            class="nav-link tile-link"
            href="#/tables"
            aria-current={current(route.page === "tables")}
          >
            <Icon name="tiles" /> All tables
          </a>
        )}
      </nav>
      <a class="nav-link" href="#/history" aria-current={current(route.page === "history")}>
        <Icon name="history" /> <span class="wide">History</span>
      </a>
      <a class="nav-link wide-only" href="verify" target="_blank" rel="noopener">
        <Icon name="proved" /> Verify
      </a>
      <Wallet />
      <button
        type="button"
        class="bare"
        aria-label="Settings"
        onClick={() => setSettingsOpen(true)}
      >
        <Icon name="settings" />
      </button>
      {settingsOpen && <SettingsDialog onClose={() => setSettingsOpen(false)} />}
    </header>
  );
}
