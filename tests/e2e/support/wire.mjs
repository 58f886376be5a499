// Bytes on a socket, for what a well-behaved client would never send.
import { once } from "node:events";
import net from "node:net";
import { until } from "./daemon.mjs";

export class Wire {
  received = Buffer.alloc(0);

  // `options` go to net.connect.
  static async open(daemon, options = {}) {
    const wire = new Wire(net.connect({ host: "127.0.0.1", port: daemon.port, ...options }));
    await once(wire.socket, "connect");
    return wire;
  }

  static async webSocket(daemon, options) {
    const wire = await Wire.open(daemon, options);
    wire.socket.write(handshake);
    await wire.expect("101 Switching Protocols");
    return wire;
  }

  constructor(socket) {
    this.socket = socket.setNoDelay(true);
    this.closed = new Promise((resolve) => socket.on("close", resolve));
    socket.on("error", () => {}); // `close` follows
    socket.on("data", (bytes) => {
      this.received = Buffer.concat([this.received, bytes]);
    });
  }

  get text() {
    return this.received.toString("latin1");
  }

  expect(text) {
    return until(text, () => this.text.includes(text));
  }
}

export const handshake =
  "GET /v1/ws HTTP/1.1\r\nHost: room\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
  "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";

// A client's frame of under 126 bytes, with a mask of zeros. The default is a whole text.
export function frame(payload, firstByte = 0x81) {
  const bytes = Buffer.from(payload);
  return Buffer.concat([Buffer.from([firstByte, 0x80 | bytes.length, 0, 0, 0, 0]), bytes]);
}

// Sends `request`, and gives all that comes until the server closes.
export async function exchange(daemon, request, options) {
  const wire = await Wire.open(daemon, options);
  wire.socket.write(request);
  await wire.closed;
  return wire.text;
}
