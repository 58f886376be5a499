// Signed rows and the notes on each hand, in IndexedDB. There is one archive for each server key.
import type { Testimony, Verdict } from "../fairness/testimony";
import type { Card, Row } from "../protocol/record";
import { scope } from "./stored";

/** For each table. The newest row alone proves a rewrite of any before it. */
const maxKept = 10_000;

export interface Note {
  nonce: number;
  verdict: Verdict;
  myCards?: Card[];
  /** To the verifier page. */
  link?: string;
  /** Dropped once the hand is proved. */
  testimony?: Testimony;
}

interface Shelves {
  rows: Row;
  notes: Note;
}

const result = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Archive {
  #database?: Promise<IDBDatabase>;

  /** A failure goes to `onFailure`, and reads as an empty archive: checking goes on without it. */
  constructor(
    readonly key: string,
    private readonly onFailure: () => void,
  ) {}

  /** The hash is part of the key, so that two rows signed for one place are both kept. */
  keepRow(row: Row): Promise<void> {
    return this.#put("rows", row, row.body.table, row.seq, row.hash);
  }

  keepNote(table: string, note: Note): Promise<void> {
    return this.#put("notes", note, table, note.nonce);
  }

  /** The newest `count` of a table, oldest first. */
  async newest<S extends keyof Shelves>(
    shelf: S,
    table: string,
    count: number,
  ): Promise<Shelves[S][]> {
    const found = await this.#use(shelf, "readonly", async (store) => {
      const keys = await result(store.getAllKeys(IDBKeyRange.bound([table], [table, []])));
      const from = keys.at(-count) ?? [table];
      return result(store.getAll(IDBKeyRange.bound(from, [table, []])));
    });
    return found ?? [];
  }

  note(table: string, nonce: number): Promise<Note | undefined> {
    return this.#use("notes", "readonly", (store) => result(store.get([table, nonce])));
  }

  /** JSON Lines of one table's rows, or of all. */
  async receipts(table?: string): Promise<string[]> {
    const range = table === undefined ? null : IDBKeyRange.bound([table], [table, []]);
    const rows = await this.#use("rows", "readonly", (store) => result(store.getAll(range)));
    return (rows ?? []).map((row) => `${JSON.stringify(row)}\n`);
  }

  async #put(shelf: keyof Shelves, value: object, table: string, place: number, ...rest: string[]) {
    await this.#use(shelf, "readwrite", (store) => {
      store.delete(IDBKeyRange.bound([table], [table, place - maxKept]));
      return result(store.put(value, [table, place, ...rest]));
    });
  }

  async #use<T>(
    shelf: string,
    mode: IDBTransactionMode,
    work: (store: IDBObjectStore) => Promise<T>,
  ) {
    try {
      this.#database ??= this.#open();
      return await work((await this.#database).transaction(shelf, mode).objectStore(shelf));
    } catch {
      this.onFailure();
      return undefined;
    }
  }

  #open(): Promise<IDBDatabase> {
    const request = indexedDB.open(`${scope}:${this.key}`, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("rows");
      request.result.createObjectStore("notes");
    };
    return result(request);
  }
}
