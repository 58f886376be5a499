// The socket: requests and replies, a heartbeat, the server's clock, and reconnecting.
import type { ServerEvent } from "../protocol/messages";

const heartbeatMs = 4_000;
const maxRetryMs = 5_000;

/** The server's refusal, or the code "offline" if it could not answer and "ignored" if it would not. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const codeOf = (error: unknown): string | undefined =>
  error instanceof Refusal ? error.code : undefined;

const offline = () => new Refusal("offline", "There is no connection to the server.");

type Reply =
  { type: "ok"; id: number } | { type: "error"; id?: number; code: string; message: string };

export interface Listener {
  opened(): void;
  closed(): void;
  received(event: ServerEvent): void;
}

export class Connection {
  #socket?: WebSocket;
  readonly #pending = new Map<number, (reply: Reply | Refusal) => void>();
  #lastId = 0;
  #failures = 0;
  #silentBeats = 0;
  #clockOffset = 0;

  constructor(private readonly listener: Listener) {}

  get online(): boolean {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** The time by the server's clock, in which deadlines are given. */
  now(): number {
    return Date.now() + this.#clockOffset;
  }

  start(): void {
    this.#open();
    setInterval(() => this.#beat(), heartbeatMs);
  }

  /** `onReply` runs before the events that the request caused, which a promise cannot do. */
  request<T = unknown>(op: string, fields: object = {}, onReply?: (reply: T) => void): Promise<T> {
    if (!this.online) return Promise.reject(offline());
    const id = ++this.#lastId;
    this.#socket?.send(JSON.stringify({ ...fields, op, id }));
    return new Promise((resolve, reject) => {
      this.#pending.set(id, (reply) => {
        if (reply instanceof Refusal) return reject(reply);
        if (reply.type === "error") return reject(new Refusal(reply.code, reply.message));
        onReply?.(reply as T);
        resolve(reply as T);
      });
    });
  }

  #open(): void {
    const socket = new WebSocket(new URL("v1/ws", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#silentBeats = 0;
    socket.onopen = () => {
      this.#ping();
      this.listener.opened();
    };
    socket.onmessage = ({ data }) => {
      this.#silentBeats = 0;
      for (const message of JSON.parse(data)) this.#receive(message);
    };
    socket.onclose = () => this.#drop();
  }

  #receive(message: Reply | ServerEvent): void {
    if (message.type !== "ok" && message.type !== "error") {
      this.listener.received(message);
    } else if (message.id !== undefined) {
      if (message.type === "ok") this.#passOver(message.id);
      this.#pending.get(message.id)?.(message);
      this.#pending.delete(message.id);
    }
  }

  // Requests are handled in order, so any that are older than an answered one were thrown away.
  #passOver(answered: number): void {
    for (const [id, settle] of this.#pending) {
      if (id >= answered) return;
      settle(new Refusal("ignored", "The server ignored the request."));
      this.#pending.delete(id);
    }
  }

  // A dead link may never finish closing, so the socket is abandoned instead of awaited.
  #drop(): void {
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    for (const settle of this.#pending.values()) settle(offline());
    this.#pending.clear();
    this.listener.closed();
    const ceiling = Math.min(maxRetryMs, 400 * 2 ** this.#failures++);
    setTimeout(() => this.#open(), ceiling * (0.5 + Math.random() / 2));
  }

  // Counts beats instead of time, because a hidden tab's timers may run a minute late.
  #beat(): void {
    if (++this.#silentBeats > 2) this.#drop();
    else if (this.online) {
      this.#failures = 0;
      this.#ping();
    }
  }

  #ping(): void {
    const sent = Date.now();
    this.request<{ time: number }>("ping", {}, ({ time }) => {
      if (Date.now() - sent < 1_000) this.#clockOffset = time - (sent + Date.now()) / 2;
    }).catch(() => {}); // silence is counted by #beat
  }
}
