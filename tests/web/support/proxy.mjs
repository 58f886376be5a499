// Stands between a browser and a daemon, to lie or to cut the link.
import { once } from "node:events";
import http from "node:http";
import WebSocket, { WebSocketServer } from "ws";

export class Middleman {
  // Each may change what it is given. A request for which `toServer` gives false is swallowed.
  toServer = (_request) => {};
  toBrowser = (_message) => {};
  #sockets = new Set();
  #cut = false;

  static async start(t, daemon) {
    const proxy = new Middleman();
    const server = http.createServer((request, response) => {
      const upstream = http.get(
        daemon.url + request.url,
        { headers: request.headers },
        (answer) => {
          answer.pipe(response.writeHead(answer.statusCode, answer.headers));
        },
      );
      upstream.on("error", () => response.destroy());
    });
    new WebSocketServer({ server }).on("connection", (browser) => proxy.#join(browser, daemon));
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => {
      proxy.cut();
      server.close();
      server.closeAllConnections();
    });
    proxy.url = `http://127.0.0.1:${server.address().port}`;
    return proxy;
  }

  cut() {
    this.#cut = true;
    for (const socket of this.#sockets) socket.terminate();
  }

  mend() {
    this.#cut = false;
  }

  #join(browser, daemon) {
    if (this.#cut) return browser.terminate();
    const server = new WebSocket(daemon.socketUrl);
    const opened = new Promise((resolve) => server.on("open", resolve));
    for (const [socket, other] of [
      [browser, server],
      [server, browser],
    ]) {
      this.#sockets.add(socket);
      socket.on("error", () => {}); // `close` follows
      socket.on("close", () => other.terminate());
    }
    browser.on("message", async (data) => {
      const request = JSON.parse(data);
      if (this.toServer(request) === false) return;
      await opened;
      server.send(JSON.stringify(request));
    });
    server.on("message", (data) => {
      const messages = JSON.parse(data);
      for (const message of messages) this.toBrowser(message);
      browser.send(JSON.stringify(messages));
    });
  }
}
