import { useEffect, useLayoutEffect, useReducer } from "preact/hooks";
import { History } from "../history/history";
import { Lobby } from "../lobby/lobby";
import { TablePage, Tiles } from "../table/table_page";
import { Icon } from "../ui/icon";
import { Header } from "./header";
import { download } from "./http";
import { currentRoute, type Route } from "./route";
import { session } from "./session";

function Page({ route }: { route: Route }) {
  if (route.page === "table") {
    const table = session.tables.get(route.id);
    return table ? <TablePage key={route.id} table={table} /> : null;
  }
  if (route.page === "tables") return <Tiles />;
  return route.page === "history" ? <History key={session.me?.player} /> : <Lobby />;
}

function titleOf(route: Route): string {
  const waiting = [...session.tables.values()].find((table) => table.needsMe);
  if (waiting) return `● ${waiting.myTurn ? "Your turn" : "A seat is free"}`;
  if (route.page === "table") return session.tables.get(route.id)?.state?.summary.name ?? "Table";
  return { lobby: "Lobby", tables: "All tables", history: "History" }[route.page];
}

function StrangeKey() {
  const saveRows = async () =>
    download("receipts.jsonl", (await session.archive?.receipts()) ?? []);
  return (
    <div class="alarm" role="alert">
      <Icon name="failed" />
      <p>
        <strong>The server’s signing key has changed.</strong> It is another server, or it has lost
        its data. No hand can be proved until you accept the new key.
      </p>
      <button type="button" onClick={saveRows}>
        Save the old signed rows
      </button>
      <button type="button" onClick={() => session.trustStrangeKey()}>
        Accept the new key
      </button>
    </div>
  );
}

function Notices() {
  return (
    <div class="notices" role="status">
      {session.interrupted && <p class="notice offline">Connection lost. Reconnecting…</p>}
      {session.notices.map((notice) => (
        <p key={notice.text} class={`notice ${notice.kind}`}>
          {notice.text}
          <button
            type="button"
            class="bare"
            aria-label="Dismiss"
            onClick={() => session.dismiss(notice)}
          >
            <Icon name="close" />
          </button>
        </p>
      ))}
    </div>
  );
}

export function App() {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const route = currentRoute();
  const title = `${titleOf(route)} · Fairdeal`;
  useLayoutEffect(() => {
    session.onChange = redraw;
  }, []);
  // A hidden tab runs no ordinary effects in time, and that is where the title matters.
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);
  useEffect(() => {
    if (document.activeElement === document.body) document.querySelector("main")?.focus();
  }, [location.hash]);
  return (
    <div class={`app ${session.settings.fourColours ? "four-colours" : ""}`}>
      <Header route={route} />
      {session.strangeKey && <StrangeKey />}
      <main tabIndex={-1}>
        <Page route={route} />
      </main>
      <Notices />
    </div>
  );
}
