// A bare protocol client that keeps all that it is sent.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import WebSocket from "ws";

export class Client extends EventEmitter {
  frames = []; // raw text
  messages = [];
  requests = [];
  #taken = new Set();
  #lastId = 0;

  // `options` go to the `ws` constructor.
  static async connect(daemon, options) {
    const client = new Client(new WebSocket(daemon.socketUrl, options));
    await once(client.socket, "open");
    return client;
  }

  // Signs in with { name } or { token }. The reply is kept as `me`.
  static async hello(daemon, fields, options) {
    const client = await Client.connect(daemon, options);
    client.me = await client.ok("hello", fields);
    return client;
  }

  constructor(socket) {
    super();
    this.socket = socket;
    this.closed = new Promise((resolve) => socket.on("close", resolve));
    socket.on("error", () => {}); // `close` follows
    socket.on("message", (data) => {
      this.frames.push(String(data));
      for (const message of JSON.parse(data)) {
        this.messages.push(message);
        this.emit("message", message);
      }
    });
  }

  send(request) {
    this.requests.push(request);
    this.socket.send(JSON.stringify(request));
  }

  // Gives the reply, be it `ok` or `error`.
  request(op, fields = {}) {
    const id = ++this.#lastId;
    this.send({ op, id, ...fields });
    return this.#find(`the reply to ${op}`, (m) => m.id === id);
  }

  async ok(op, fields) {
    const reply = await this.request(op, fields);
    assert.equal(reply.type, "ok", `${op}: ${JSON.stringify(reply)}`);
    return reply;
  }

  // Gives the error's code.
  async refused(op, fields) {
    const reply = await this.request(op, fields);
    assert.equal(reply.type, "error", `${op} was accepted`);
    return reply.code;
  }

  // The oldest such message, past or future, that no earlier call has returned.
  async next(type, matches = () => true) {
    const message = await this.#find(type, (m) => {
      return m.type === type && !this.#taken.has(m) && matches(m);
    });
    this.#taken.add(message);
    return message;
  }

  all(type) {
    return this.messages.filter((m) => m.type === type);
  }

  // Checks or calls whenever `seat` is asked, from the live turn on. Returns a way to stop.
  callDown(table, seat) {
    const answer = (m) => {
      const turn = m.type === "snapshot" ? m.events.at(-1) : m;
      if (turn?.type !== "turn" || turn.table !== table || turn.seat !== seat) return;
      this.send({ op: "act", table, turn: turn.turn, action: turn.call > 0 ? "call" : "check" });
    };
    const moves = ["snapshot", "turn", "action"];
    const last = this.messages.findLast((m) => m.table === table && moves.includes(m.type));
    if (last) answer(last);
    this.on("message", answer);
    return () => this.off("message", answer);
  }

  close() {
    this.socket.terminate();
    return this.closed;
  }

  #find(what, matches) {
    const found = this.messages.find(matches);
    if (found) return Promise.resolve(found);
    return new Promise((resolve, reject) => {
      const settle = (how, value) => {
        clearTimeout(timer);
        this.off("message", onMessage);
        this.socket.off("close", onClose);
        how(value);
      };
      const onMessage = (message) => matches(message) && settle(resolve, message);
      const onClose = () => settle(reject, new Error(`closed while waiting for ${what}`));
      const timer = setTimeout(settle, 60_000, reject, new Error(`timed out waiting for ${what}`));
      this.on("message", onMessage);
      this.socket.on("close", onClose);
    });
  }
}
