// A table with its side panel, and all open tables side by side.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { OpenTable } from "../app/open_table";
import { tableHref } from "../app/route";
import { session } from "../app/session";
import type { Table } from "../poker/table";
import { Icon } from "../ui/icon";
import type { Ask } from "./controls";
import { FairnessPanel, TableMark } from "./fairness_panel";
import { leave, Options } from "./options";
import { TableView } from "./table_view";
import { Chat, Log } from "./talk";

const tabs = ["Fairness", "Chat", "Log", "Table"] as const;
type Tab = (typeof tabs)[number];

const Unread = ({ table }: { table: OpenTable }) =>
  (table.state?.chat.at(-1)?.id ?? 0) > table.chatRead ? (
    <i class="unread" role="img" aria-label="unread" />
  ) : null;

interface PanelProps {
  table: OpenTable;
  state: Table;
  tab: Tab;
  /** On a narrow screen the panel is a sheet, which is shut unless this is set. */
  raised: boolean;
  onTab: (tab?: Tab) => void;
  onTopUp: () => void;
}

function Panel({ table, state, tab, raised, onTab, onTopUp }: PanelProps) {
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const newest = state.chat.at(-1)?.id ?? 0;
    if (tab !== "Chat" || !panel.current?.offsetWidth || table.chatRead === newest) return;
    table.chatRead = newest;
    session.changed();
  });
  useEffect(() => {
    if (raised) panel.current?.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
  }, [raised]);
  return (
    <aside
      ref={panel}
      class={`panel ${raised ? "raised" : ""}`}
      aria-label="Side panel"
      onKeyDown={({ key }) => key === "Escape" && onTab()}
    >
      <div class="tabs">
        {tabs.map((name) => (
          <button key={name} type="button" aria-pressed={name === tab} onClick={() => onTab(name)}>
            {name} {name === "Chat" && <Unread table={table} />}
          </button>
        ))}
        <button
          type="button"
          class="narrow-only"
          aria-label="Close the panel"
          onClick={() => onTab()}
        >
          <Icon name="close" />
        </button>
      </div>
      {tab === "Fairness" && <FairnessPanel table={table} state={state} />}
      {tab === "Chat" && <Chat table={table} state={state} />}
      {tab === "Log" && <Log state={state} />}
      {tab === "Table" && <Options table={table} state={state} onTopUp={onTopUp} />}
    </aside>
  );
}

export function TablePage({ table }: { table: OpenTable }) {
  const [panel, setPanel] = useState({ tab: "Fairness" as Tab, raised: false });
  const [ask, setAsk] = useState<Ask>();
  const { state, problem } = table;
  if (!state || problem) {
    return (
      <div class="empty">
        <p role="status">{problem ?? "Opening the table…"}</p>
        {problem && (
          <a class="button" href="#/">
            Back to the lobby
          </a>
        )}
      </div>
    );
  }
  const show = (tab?: Tab) => setPanel({ tab: tab ?? panel.tab, raised: tab !== undefined });
  return (
    <div class="table-page">
      <TableView table={table} state={state} active ask={ask} onAsk={setAsk}>
        <button type="button" class="bare table-mark" onClick={() => show("Fairness")}>
          <TableMark table={table} />
        </button>
        {table.mine && !table.mine.leaving && (
          <button type="button" class="bare wide-only" onClick={() => leave(table)}>
            Leave
          </button>
        )}
        <button
          type="button"
          class="bare narrow-only"
          aria-label="Open the chat"
          onClick={() => show("Chat")}
        >
          <Icon name="chat" /> <Unread table={table} />
        </button>
        <button
          type="button"
          class="bare"
          aria-label="Seat and table options"
          onClick={() => show("Table")}
        >
          <Icon name="menu" />
        </button>
      </TableView>
      <Panel
        {...{ table, state }}
        {...panel}
        onTab={show}
        onTopUp={() => setAsk({ for: "top_up" })}
      />
    </div>
  );
}

function Tile({
  table,
  active,
  onPick,
}: {
  table: OpenTable;
  active: boolean;
  onPick: () => void;
}) {
  const [ask, setAsk] = useState<Ask>();
  if (!table.state || table.problem) return null;
  return (
    <div
      class={`tile ${active ? "active" : ""}`}
      onPointerDownCapture={onPick}
      onFocusCapture={onPick}
    >
      <TableView table={table} state={table.state} active={active} ask={ask} onAsk={setAsk}>
        <a href={tableHref(table.id)} aria-label={`Enlarge ${table.state.summary.name}`}>
          <TableMark table={table} />
        </a>
      </TableView>
    </div>
  );
}

// The keys go to the table that was last picked. They never move by themselves, or a key meant for
// one table could fold another.
export function Tiles() {
  const tables = [...session.tables.values()];
  const [picked, setPicked] = useState<string>();
  if (tables.length === 0) return <p class="empty">No table is open.</p>;
  return (
    <div class="tiles" style={{ "--columns": Math.ceil(Math.sqrt(tables.length)) }}>
      {tables.map((table) => (
        <Tile
          key={table.id}
          table={table}
          active={table.id === picked}
          onPick={() => setPicked(table.id)}
        />
      ))}
    </div>
  );
}
