// The shipped HAProxy example, with only its ports, user and certificate changed.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { test } from "node:test";
import { SignJWT } from "jose";
import { scratch } from "../e2e/support/daemon.mjs";
import { Visitor } from "./support/browser.mjs";
import { caller, openRoom } from "./support/room.mjs";

const folder = scratch();
const inFolder = (name, text) => {
  fs.writeFileSync(path.join(folder, name), text);
  return path.join(folder, name);
};

// HAProxy inherits a socket that already listens, so no port is guessed and nothing is awaited.
async function startHaproxy(t, one, two) {
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=poker.test -keyout -";
  const pem = inFolder("poker.pem", execFileSync("openssl", request.split(" "), { stdio: "pipe" }));
  const config = fs
    .readFileSync("deploy/haproxy.cfg", "utf8")
    .replace(/^ +(user|group|maxconn) .*\n/gm, "")
    .replace(":443", "fd@3")
    .replace("/etc/haproxy/poker.pem", pem)
    .replaceAll(":8081", `:${one.port}`)
    .replaceAll(":8082", `:${two.port}`);
  const listener = net.createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  const haproxy = spawn(
    "/usr/sbin/haproxy",
    ["-q", "-n", "100", "-f", inFolder("haproxy.cfg", config)],
    {
      stdio: ["ignore", "inherit", "inherit", listener._handle.fd],
    },
  );
  listener.close();
  t.after(() => haproxy.kill());
  return `https://poker.test:${port}`;
}

test("one sign-in link plays at two daemons behind one TLS address", async (t) => {
  const secret = randomBytes(32).toString("hex");
  const shared = `[server]
trusted_proxies = ["127.0.0.1"]
[sign_in]
audience = "poker"
key = [{ algorithm = "HS256", file = "${inFolder("secret", secret)}" }]
`;
  const one = await openRoom(t, { main: { mode: "sealed" } }, shared);
  const two = await openRoom(t, { main: { mode: "per-hand" } }, shared);
  const site = await startHaproxy(t, one, two);
  const token = await new SignJWT({ sub: "u1", aud: "poker", name: "Ann" })
    .setProtectedHeader({ alg: "HS256" })
    .setExpirationTime("1h")
    .sign(Buffer.from(secret));

  const ann = await Visitor.open(t, `${site}/#token=${token}`, { ignoreHTTPSErrors: true });
  await ann.sees("Ann", ".wallet");
  assert.equal(ann.page.url(), `${site}/one/#/`);

  for (const [prefix, daemon] of Object.entries({ one, two })) {
    await ann.page.goto(`${site}/${prefix}/#/table/main`);
    await ann.sees("Ann", ".wallet");
    await ann.sit(undefined, 1);
    await caller(daemon, "main");
    await ann.call(4);
    assert.equal(await ann.mark(1, "proved"), "");
    const verifier = await ann.field("Verify hand 1").evaluate((link) => link.href);
    await ann.page.getByRole("link", { name: "History" }).click();
    await ann.sees("Proved", ".records");
    await ann.page.goto(verifier);
    await ann.sees("Holds", ".finding");
  }
});
