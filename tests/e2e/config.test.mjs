import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { fairdeal, scratch, table } from "./support/daemon.mjs";

const folder = scratch();
fs.writeFileSync(path.join(folder, "short"), "hunter2\n");
fs.writeFileSync(path.join(folder, "token"), `${"t".repeat(32)}\n`);

function check(text, ...flags) {
  const file = path.join(folder, "room.toml");
  fs.writeFileSync(file, text);
  return fairdeal("serve", "--config", file, "--check", ...flags);
}

const main = '[[table]]\nid = "main"\nmode = "sealed"\n';
const key = (algorithm, file) =>
  `[sign_in]\naudience = "a"\n[[sign_in.key]]\nalgorithm = "${algorithm}"\nfile = "${file}"`;

test("a fault is named with its line, on standard error, with status 2", async () => {
  const faults = [
    ["[guests]\n\nchps = 5", 3, /chps/],
    ["[gests]\nchips = 5", 1, /gests/],
    ['[guests]\nchips = "many"', 2, /chips/],
    ["[guests]\nchips = -1", 2, /chips/],
    ["[guests]\nchips = 1.5", 2, /chips/],
    ["[guests]\nchips = ", 2, /./],
    ["[limits]\nconnections = 4294967297", 2, /connections/],
    ['[server]\nlisten = "8080"', 2, /HOST:PORT/],
    ['[server]\ntrusted_proxies = [\n"127.0.0.1",\n"proxy"]', 4, /address or a network/],
    ['[log]\nformat = "xml"', 2, /text.*json/],
    [`${main}seets = 6`, 4, /seets/],
    [`${main}seats = 11`, 4, /seats/],
    [`${main}\n[[table]]\nid = "other"`, 5, /mode/],
    [`${main}${main}`, 5, /earlier table/],
    [`${main}[[table]]\nid = "b"\nmode = "sealed"\nscale = 2`, 7, /scale/],
    ['[table]\nid = "main"', 1, /double brackets/],
    ['[admin]\nlisten = "127.0.0.1:0"', 2, /token_file/],
    ['[admin]\ntoken_file = "short"', 2, /32 characters/],
    ['[admin]\ntoken_file = "absent"', 2, /No such file/],
    [key("none", "token"), 4, /HS256/],
    [key("EdDSA", "token"), 5, /Ed25519/],
  ];
  for (const [text, line, cause] of faults) {
    const { status, stdout, stderr } = await check(text);
    assert.deepEqual([status, stdout], [2, ""], text);
    assert.match(stderr, new RegExp(`room\\.toml:${line}: `), text);
    assert.match(stderr.split("room.toml:")[1], cause, text);
    assert.doesNotMatch(stderr, /hunter2/);
  }
});

test("a file that is missing or absurd is refused", async () => {
  assert.match((await fairdeal("serve", "--config", folder)).stderr, /Is a directory/);
  assert.match((await fairdeal("serve", "--config", "/dev/zero")).stderr, /longer than/);
  assert.equal((await fairdeal("serve", "--config", "", "--check")).status, 2);
  assert.equal((await check(`a = ${"[".repeat(100_000)}`)).status, 2);
  assert.match((await check("")).stderr, /is empty/);
  assert.match((await check("a = tr\x1b[2J")).stderr, /^[ -~]+\n$/);
  const dots = ".".repeat(99);
  const prose = `# it's ${dots}\na = ["\\"${dots}", '''\\'''', """"${dots}"""]\n`;
  assert.match((await check(`${prose}${"a.".repeat(200_000)}a = 1`)).stderr, /toml:3: /);
});

test("a file saved on Windows reads the same, and a check writes nothing", async () => {
  const { status, stdout } = await check(
    `\uFEFF${table("a")}${table("b")}`.replaceAll("\n", "\r\n"),
  );
  assert.equal(status, 0);
  assert.match(stdout, /2 tables/);
  assert.ok(!fs.existsSync(path.join(folder, "data")));
});

test("a check reads the key file, if that has been made", async () => {
  const naming = (file) => check(`[server]\nkey_file = "${file}"\n${main}`);
  assert.equal((await naming("absent")).status, 0);
  const { status, stderr } = await naming("short");
  assert.equal(status, 2);
  assert.match(stderr, /key file/);
});

test("a check says what a file without tables will do", async () => {
  assert.match((await check("[guests]\nchips = 500\n")).stdout, /closes/);
  assert.doesNotMatch((await check(main)).stdout, /closes/);
});

test("listening beyond loopback in the clear needs a setting", async () => {
  const open = ["--listen", "0.0.0.0:0"];
  const refused = await check(main, ...open);
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /hole cards/);
  assert.equal((await check(main, ...open, "--allow-cleartext")).status, 0);
  assert.equal((await check("[server]\nallow_cleartext = true", ...open)).status, 0);
  assert.equal((await check('[server]\ntrusted_proxies = ["10.0.0.0/8"]', ...open)).status, 0);
  const admin = await check('[admin]\nlisten = "0.0.0.0:0"\ntoken_file = "token"');
  assert.match(admin.stderr, /admin token would cross/);
});

test("the example is valid as it is, and with its commented keys in use", async () => {
  const example = fs.readFileSync("config/fairdeal.toml", "utf8");
  assert.match((await check(example)).stdout, /2 tables/);
  const sections = example.replace(/^# (\[|\w+ = )/gm, "$1").split("\n\n");
  const needNoFile = sections.filter((section) => !/\.(pem|token)"/.test(section));
  assert.match((await check(needNoFile.join("\n"))).stdout, /3 tables/);
});
