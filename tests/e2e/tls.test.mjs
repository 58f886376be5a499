import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import test from "node:test";
import tls from "node:tls";
import { foldHand, reload, startHand } from "./support/admin.mjs";
import { Client } from "./support/client.mjs";
import { Daemon, fairdeal, noLimits, scratch, table } from "./support/daemon.mjs";
import { exchange } from "./support/wire.mjs";

function certify(folder, name, names = "IP:127.0.0.1") {
  const [certificate, key] = [".pem", ".key"].map((end) => path.join(folder, name + end));
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
  const subject = ["-subj", `/CN=${name}`, "-addext", `subjectAltName=${names}`];
  const files = ["-out", certificate, "-keyout", key];
  execFileSync("openssl", [...request.split(" "), ...subject, ...files], { stdio: "ignore" });
  return { certificate, key, ca: fs.readFileSync(certificate) };
}

const configWith = ({ certificate, key }) =>
  `[tls]\ncertificate = "${certificate}"\nkey = "${key}"\n${noLimits}handshake_ms = 2000\n` +
  table("main") +
  table("sealed", { mode: "sealed" });

async function connect(daemon, options) {
  const socket = tls.connect({ host: "127.0.0.1", port: daemon.port, ...options });
  await once(socket, "secureConnect");
  return socket;
}

test("over TLS", async (t) => {
  const folder = scratch();
  const first = certify(folder, "first");
  const { ca } = first;
  const daemon = await Daemon.start(t, { config: configWith(first) });
  const silent = exchange(daemon, "");
  const hello = (name) => Client.hello(daemon, { name }, { ca });
  const players = await startHand(daemon, "main", [await hello("Ann"), await hello("Bo")]);

  await t.test("1.2 and 1.3 serve pages, and 1.1 and plain HTTP get nothing", async () => {
    for (const maxVersion of ["TLSv1.2", "TLSv1.3"]) {
      const socket = await connect(daemon, { ca, maxVersion });
      assert.equal(socket.getProtocol(), maxVersion);
      socket.write("GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n");
      assert.match(await text(socket), /^HTTP\/1.1 200 .*<\/html>\s*$/s);
    }
    const old = { minVersion: "TLSv1", maxVersion: "TLSv1.1", ciphers: "DEFAULT@SECLEVEL=0" };
    await assert.rejects(connect(daemon, { ca, ...old }), /alert protocol version/);
    assert.doesNotMatch(await exchange(daemon, "GET / HTTP/1.1\r\n\r\n"), /HTTP/);
  });

  await t.test("a frame may span records, and a long one is still refused", async () => {
    const client = await Client.connect(daemon, { ca });
    for (let id = 1; id <= 8; ++id) client.socket.send(`{"op":"ping","id":${id}}`.padEnd(16_384));
    await client.next("ok", (reply) => reply.id === 8);
    client.socket.send(" ".repeat(16_385));
    assert.equal(await client.closed, 1009);
  });

  await t.test("our own clients check the certificate", async () => {
    const play = (url, ...flags) => fairdeal("bots", url, "--table=sealed", "--hands=3", ...flags);
    const trusting = await play(daemon.url, "--ca-file", first.certificate);
    assert.equal(trusting.status, 0, trusting.stderr);
    const wary = await play(daemon.url);
    assert.equal(wary.status, 2);
    assert.match(wary.stderr, /certificate is not trusted: self-signed/);
    const misnamed = await play(`https://localhost:${daemon.port}`, "--ca-file", first.certificate);
    assert.match(misnamed.stderr, /certificate is not trusted: hostname mismatch/);
  });

  await t.test("a reload changes the certificate for new connections alone", async () => {
    const second = certify(folder, "second");
    const subject = async () => {
      const socket = await connect(daemon, { ca: [ca, second.ca] });
      const { CN } = socket.getPeerCertificate().subject;
      socket.destroy();
      return CN;
    };
    assert.match(await reload(daemon, configWith({ ...second, key: first.key })), /refused.*key/);
    assert.equal(await subject(), "first");
    assert.match(await reload(daemon, configWith(second)), /reloaded/);
    assert.equal(await subject(), "second");
    await foldHand(players, "main");
  });

  await t.test("one who never starts the handshake is closed", async () => {
    assert.equal(await silent, "");
  });
});

test("a key that cannot be used stops the start, with its name", async (t) => {
  const pair = certify(scratch(), "locked");
  const key = `${pair.key}.encrypted`;
  execFileSync("openssl", ["pkey", "-in", pair.key, "-aes128", "-passout", "pass:a", "-out", key]);
  const start = (files) => Daemon.start(t, { config: configWith({ ...pair, ...files }) });
  await assert.rejects(start({ key }), /locked.key.encrypted as the unencrypted PEM key/);
  await assert.rejects(start({ certificate: `${key}.missing` }), /missing.*No such file/);
});
