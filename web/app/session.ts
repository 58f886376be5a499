// The page's whole state. Views read it, call its methods, and are drawn again on each change.
import type { Listing, ServerEvent, Welcome } from "../protocol/messages";
import { Archive } from "./archive";
import { chime } from "./chime";
import { Connection, codeOf, Refusal } from "./connection";
import { fetchRows } from "./http";
import { heldToken, tokenRefused } from "./identity";
import { OpenTable } from "./open_table";
import { load, type Settings, save } from "./stored";

const noticeMs = 6_000;
const maxNotices = 3;
const retryMs = 3_000;
const tablesPerPage = 100;

export interface Notice {
  text: string;
  kind: "error" | "info" | "announcement";
}

export class Session {
  me?: Welcome;
  listing?: Listing;
  /** Connected, and signed in if there is a token. */
  ready = false;
  /** The link was lost or could not be made. */
  interrupted = false;
  /** Holds the pinned key. */
  archive?: Archive;
  /** A key that the server claims in place of the pinned one. */
  strangeKey?: string;
  storageFailed = false;
  notices: Notice[] = [];
  settings: Settings = { fourColours: false, sound: true, shortcuts: true, ...load("settings") };
  onChange = () => {};
  readonly changed = () => this.onChange();
  readonly tables = new Map<string, OpenTable>();
  readonly connection = new Connection({
    opened: () => this.#resume(),
    closed: () => this.#pause(),
    received: (event) => this.#receive(event),
  });
  #listed = tablesPerPage;
  #retry?: number;

  notify(text: string, kind: Notice["kind"] = "info"): void {
    const notice = { text, kind };
    this.notices = [...this.notices.filter((other) => other.text !== text), notice].slice(
      -maxNotices,
    );
    if (kind !== "announcement") setTimeout(() => this.dismiss(notice), noticeMs);
    this.changed();
  }

  dismiss(notice: Notice): void {
    this.notices = this.notices.filter((other) => other !== notice);
    this.changed();
  }

  /** Runs what the player asked for, and tells them if it fails. */
  async attempt(work: () => Promise<unknown>): Promise<void> {
    await work().catch((error: Error) => this.notify(error.message, "error"));
    this.changed();
  }

  configure(settings: Partial<Settings>): void {
    this.settings = { ...this.settings, ...settings };
    save("settings", this.settings);
    this.changed();
  }

  /** Becomes a guest called `name`, unless this or another tab has signed in. */
  async signIn(name: string): Promise<void> {
    if (this.me) return;
    const token = heldToken()?.token;
    const me = await this.#hello(token ? { token } : { name: name.trim() });
    if (!token) save("guest", me.token);
  }

  async refill(): Promise<void> {
    const { balances } = await this.connection.request<Pick<Welcome, "balances">>("refill");
    this.#receive({ type: "balances", balances });
  }

  async list(more = false): Promise<void> {
    if (more) this.#listed += tablesPerPage;
    const page = (after?: string) =>
      this.connection.request<Listing>("tables", { after, limit: tablesPerPage });
    const listing = await page();
    while (listing.tables.length < Math.min(this.#listed, listing.total)) {
      const { tables } = await page(listing.tables.at(-1)?.id);
      if (tables.length === 0) break;
      listing.tables.push(...tables);
    }
    this.listing = listing;
    this.changed();
  }

  /** Resolves once the table has its snapshot, if the link is up. */
  async open(id: string): Promise<OpenTable> {
    const table = this.#table(id);
    if (this.ready && (!table.state || table.problem)) await table.watch();
    return table;
  }

  close(table: OpenTable): void {
    this.tables.delete(table.id);
    table.request("unwatch").catch(() => {}); // a closed table or a lost link watches nothing
    this.changed();
  }

  /** One who only watches is not told the key, so it is read from the table's first row. */
  async learnKeyFrom(table: string): Promise<void> {
    if (this.me) return;
    const [first] = await fetchRows(table, 0, 1);
    if (first?.body.kind !== "open") throw new Refusal("no_key", "The table has no first row.");
    this.#meetKey(first.body.server_key);
  }

  trustStrangeKey(): void {
    save("key", this.strangeKey);
    location.reload();
  }

  #meetKey(key: string): void {
    const pinned = this.archive?.key ?? load("key") ?? key;
    save("key", pinned);
    this.strangeKey = key === pinned ? undefined : key;
    this.archive ??= new Archive(pinned, () => {
      this.storageFailed = true;
    });
  }

  #table(id: string): OpenTable {
    const table = this.tables.get(id) ?? new OpenTable(id, this);
    this.tables.set(id, table);
    return table;
  }

  #hello(fields: object): Promise<Welcome> {
    return this.connection.request<Welcome>("hello", fields, (me) => {
      this.me = me;
      this.#meetKey(me.server_key);
      for (const id of me.tables) this.#table(id);
      this.changed();
    });
  }

  /** Gives the ids of the tables whose snapshots are on their way. */
  async #signBackIn(): Promise<string[]> {
    const held = heldToken();
    if (!held) return [];
    try {
      return (await this.#hello({ token: held.token })).tables;
    } catch (error) {
      if (codeOf(error) !== "unauthorized" && codeOf(error) !== "forbidden") throw error;
      this.me = undefined;
      this.notify(`You are signed out. ${(error as Error).message}`, "announcement");
      if (codeOf(error) === "unauthorized") tokenRefused(held.kind);
      return [];
    }
  }

  async #resume(): Promise<void> {
    try {
      const seated = await this.#signBackIn();
      this.ready = true;
      this.interrupted = false;
      for (const table of this.tables.values()) {
        if (!seated.includes(table.id) && !table.state?.closed) table.watch();
      }
      this.changed();
    } catch (error) {
      if (codeOf(error) === "offline") return;
      this.notify((error as Error).message, "error");
      this.#retry = setTimeout(() => this.#resume(), retryMs);
    }
    if (this.ready && !this.listing) this.attempt(() => this.list());
  }

  #pause(): void {
    clearTimeout(this.#retry);
    this.ready = false;
    this.interrupted = true;
    for (const table of this.tables.values()) table.seeds.disconnected();
    this.changed();
  }

  #receive(event: ServerEvent): void {
    if (event.type === "announcement") this.notify(event.text, "announcement");
    else if (event.type === "balances") this.me &&= { ...this.me, balances: event.balances };
    else if (this.archive) {
      const table = this.tables.get(event.table);
      const neededMe = table?.needsMe;
      table?.receive(event, this.archive);
      if (table?.needsMe && !neededMe && this.settings.sound) chime();
    }
    this.changed();
  }
}

export const session = new Session();
