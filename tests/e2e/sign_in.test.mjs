import assert from "node:assert/strict";
import { createHmac, generateKeyPairSync, randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { jwtVerify, SignJWT, UnsecuredJWT } from "jose";
import { admin, ok, refusal, reload, tokenOf } from "./support/admin.mjs";
import { Client } from "./support/client.mjs";
import { Daemon, fairdeal, noLimits, scratch, table, until } from "./support/daemon.mjs";

const folder = scratch();
const secret = randomBytes(32).toString("hex");
const [site, nextSite] = [0, 1].map(() => generateKeyPairSync("ed25519"));
const pem = (pair) => pair.publicKey.export({ type: "spki", format: "pem" });
const files = {
  secret: `\uFEFF${secret}\r\n`,
  "site.pem": pem(site),
  "next.pem": pem(nextSite),
  "admin.token": "a".repeat(32),
  "metrics.token": "m".repeat(32),
};
for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);

const config = (...keys) => `${noLimits}${table("main")}
[guests]
enabled = false
[server]
public_url = "https://poker.example.com/room/"
[admin]
listen = "127.0.0.1:0"
token_file = "admin.token"
metrics_token_file = "metrics.token"
[sign_in]
audience = "poker"
issuer = "site"
key = [${keys.map((file) => `{ algorithm = "${file === "secret" ? "HS256" : "EdDSA"}", file = "${file}" }`)}]`;

const now = Math.floor(Date.now() / 1000);
const good = { sub: "u1", aud: "poker", iss: "site", exp: now + 3600, name: "Ann" };
const signed = (claims, alg, key) => new SignJWT(claims).setProtectedHeader({ alg }).sign(key);
const hs = (claims, key = secret) => signed(claims, "HS256", Buffer.from(key));
const ed = (claims, pair = site) => signed(claims, "EdDSA", pair.privateKey);
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");

// For tokens that jose refuses to make.
function byHand(header, claims) {
  const text = `${encoded(header)}.${encoded(claims)}`;
  return `${text}.${createHmac("sha256", secret).update(text).digest("base64url")}`;
}

async function joseAccepts(token) {
  const options = { audience: "poker", issuer: "site", requiredClaims: ["exp", "sub"] };
  const verdicts = await Promise.allSettled([
    jwtVerify(token, Buffer.from(secret), { ...options, algorithms: ["HS256"] }),
    jwtVerify(token, site.publicKey, { ...options, algorithms: ["EdDSA", "Ed25519"] }),
  ]);
  return verdicts.some(({ status }) => status === "fulfilled");
}

test("signing in", async (t) => {
  const daemon = await Daemon.start(t, { folder, config: config("secret", "site.pem") });
  const hello = async (fields) => {
    const client = await Client.connect(daemon);
    const reply = await client.request("hello", fields);
    await client.close();
    return reply;
  };
  const accepts = async (token) => (await hello({ token: await token })).type === "ok";
  const failures = async () =>
    (await ok(daemon, "GET", "/v1/audit")).entries.filter(({ what }) => what === "failed_sign_in");

  await t.test("the admin API on TCP needs its token", async () => {
    const url = /admin API on (\S+)/.exec(daemon.log)[1];
    const status = async (route, token) => {
      const headers = token === undefined ? {} : { authorization: `Bearer ${token}` };
      return (await fetch(url + route, { headers })).status;
    };
    assert.equal(await status("/v1/status", files["admin.token"]), 200);
    assert.equal(await status("/metrics", files["metrics.token"]), 200);
    for (const token of [undefined, "", "a".repeat(31), files["metrics.token"]]) {
      assert.equal(await status("/v1/status", token), 401);
    }
    const remote = ["admin", "--url", url, "--token-file", path.join(folder, "admin.token")];
    assert.match((await fairdeal(...remote, "status")).stdout, /^tables +1$/m);

    for (let i = 0; i < 20; ++i) assert.equal(await status("/metrics", "guess"), 401);
    await ok(daemon, "GET", "/v1/status");
    const logged = await failures();
    assert.equal(logged.length, 10, "a stranger cannot fill the audit log");
    assert.equal(logged[0].who, "127.0.0.1");
  });

  await t.test("each JWT gets the verdict that jose gives it", async () => {
    const valid = [{}, { aud: ["shop", "poker"] }, { exp: now + 600.5 }, { nbf: now - 5 }];
    valid.push({ name: undefined }, { name: 7 }, { sub: "ü|1", roles: { a: [1] } });
    const invalid = [{ exp: now - 1 }, { exp: undefined }, { exp: String(now + 3600) }];
    invalid.push({ aud: undefined }, { aud: "shop" }, { aud: [] }, { sub: undefined });
    invalid.push({ iss: "other" }, { iss: undefined }, { nbf: now + 3600 });
    const each = (changes) => changes.flatMap((c) => [hs, ed].map((f) => f({ ...good, ...c })));
    const [header, claims, signature] = (await hs(good)).split(".");
    const forged = [
      hs(good, "x".repeat(64)),
      ed(good, nextSite),
      hs(good, pem(site)),
      signed(good, "HS512", Buffer.from(secret)),
      new UnsecuredJWT(good).encode(),
      byHand({ alg: "none" }, good),
      byHand({ alg: "EdDSA" }, good),
      byHand({ alg: "Ed25519" }, good),
      byHand({ alg: "HS256", crit: ["x"], x: 1 }, good),
      byHand({ alg: "HS256" }, [good]),
      `${header}.${encoded({ ...good, sub: "u2" })}.${signature}`,
      `${header}.${claims}.${signature.slice(0, 20)}`,
      `${header}.${claims}.`,
      "..",
    ];
    for (const [tokens, verdict] of [
      [[...each(valid), signed(good, "Ed25519", site.privateKey)], true],
      [[...each(invalid), ...forged], false],
    ]) {
      for (const token of await Promise.all(tokens)) {
        assert.deepEqual(
          [await accepts(token), await joseAccepts(token)],
          [verdict, verdict],
          token,
        );
      }
    }
    await until("a player's failure in the audit log", async () => (await failures()).length > 10);
  });

  await t.test("a refused JWT is told why, and so is the audit log", async () => {
    for (const [token, cause] of [
      [ed({ ...good, exp: now - 1 }), /has expired/],
      [ed({ ...good, exp: undefined }), /`exp` is missing/],
      [ed({ ...good, nbf: now + 3600 }), /`nbf`/],
      [ed({ ...good, aud: "shop" }), /`aud`/],
      [ed({ ...good, iss: "other" }), /`iss`/],
      [ed({ ...good, sub: 1042 }), /`sub`/],
      [byHand({ alg: "none" }, good), /`alg`/],
      [ed(good, nextSite), /not signed by/],
    ]) {
      const reply = await hello({ token: await token });
      assert.equal(reply.code, "unauthorized");
      assert.match(reply.message, cause);
      assert.match((await failures())[0].why, cause);
      assert.match((await (await daemon.get("/v1/me/hands", await token)).json()).message, cause);
    }
  });

  await t.test("a subject is one account, which a wallet can fill beforehand", async () => {
    const { player, link } = await admin(daemon, "add", "--subject", "a/b*c");
    assert.equal(link, undefined);
    assert.equal((await admin(daemon, "add", "--subject", "a/b*c")).player, player);
    await admin(daemon, "credit", "sub:a/b*c", 500, "eur", "--key", "first");
    const me = await hello({ token: await ed({ ...good, sub: "a/b*c", name: "Cy" }) });
    assert.deepEqual([me.player, me.name, me.balances.eur], [player, "Cy", 500]);
    assert.equal(await refusal(daemon, "POST", `/v1/players/${player}/link`), "403 forbidden");

    await admin(daemon, "erase", player);
    assert.equal((await hello({ token: await ed({ ...good, sub: "a/b*c" }) })).name, "Anonymous");
    await admin(daemon, "ban", player);
    assert.equal(await accepts(hs({ ...good, sub: "a/b*c" })), false);
  });

  await t.test("keys rotate on SIGHUP, and a JWT leaves no token that outlives it", async () => {
    const { token } = await hello({ token: await ed(good) });
    const verdicts = () => Promise.all([ed(good), ed(good, nextSite), token].map(accepts));
    await reload(daemon, config("site.pem", "next.pem"));
    assert.deepEqual(await verdicts(), [true, true, true]);
    await reload(daemon, config("next.pem"));
    assert.deepEqual(await verdicts(), [false, true, false]);
  });

  await t.test("with guests off, a link signs a member in until it is revoked", async () => {
    assert.equal((await hello({ name: "Stranger" })).code, "unauthorized");
    const member = await admin(daemon, "add", "Dee");
    assert.match(member.link, /^https:\/\/poker\.example\.com\/room\/#token=[\w-]+$/);
    assert.equal((await hello({ token: tokenOf(member) })).name, "Dee");

    const renewed = await admin(daemon, "link", member.player);
    assert.equal(await accepts(tokenOf(member)), false);
    const dee = await Client.hello(daemon, { token: tokenOf(renewed) });
    await admin(daemon, "revoke", member.player);
    await dee.closed;
    assert.equal(await accepts(tokenOf(renewed)), false);
  });
});
