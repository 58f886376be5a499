import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";

const lab = (...args) => spawnSync(process.env.FAIRDEAL, ["lab", ...args], { encoding: "latin1" });
const shell = (line) => spawnSync("bash", ["-o", "pipefail", "-c", line], { encoding: "utf8" });

for (const mode of ["table-seed", "per-hand", "sealed", "csprng"]) {
  test(`${mode} writes as many whole, different decks and as many bytes as asked`, () => {
    const decks = lab("decks", "--mode", mode, "--count", "250").stdout.split("\n");
    assert.equal(decks.pop(), "");
    assert.equal(new Set(decks).size, 250);
    for (const deck of decks) {
      assert.match(deck, /^([2-9TJQKA][shdc],){51}[2-9TJQKA][shdc]$/);
      assert.equal(new Set(deck.split(",")).size, 52);
    }
    const bytes = lab("bytes", "--mode", mode, "--count", "200001").stdout;
    assert.equal(bytes.length, 200001);
    assert.equal(new Set(bytes.match(/.{32}/gs)).size, 6250);
  });
}

test("a reader may stop early, but a full disk is an error", () => {
  assert.equal(shell('"$FAIRDEAL" lab bytes | head -c 10').status, 0);
  assert.equal(shell('"$FAIRDEAL" lab decks --mode csprng | head -1').status, 0);
  const full = shell('"$FAIRDEAL" lab decks --mode csprng --count 1 > /dev/full');
  assert.equal(full.status, 2);
  assert.match(full.stderr, /No space left/);
});

test("a broken shuffle exits 1, and its report stands alone", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "fairdeal-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const report = join(folder, "report.html");
  const run = lab("test", "--control", "random-sort", "--count", "1000", "--report", report);
  assert.equal(run.status, 1);
  assert.match(run.stdout, /^FAIL/m);
  const page = readFileSync(report, "utf8");
  assert.equal(page.match(/<title>.. at \d+: /g).length, 52 * 52);
  assert.doesNotMatch(page, /<script|src=|href=|url\(/);
});

// A fair shuffle fails one run in a hundred, so only the agreement is certain.
test("the exit status follows the verdict", () => {
  const run = lab("test", "--mode", "csprng", "--count", "1000");
  assert.match(run.stdout, run.status === 0 ? /^PASS/m : /^FAIL/m);
});

test("bad usage exits 2 before any dealing, and names the cause", () => {
  for (const [args, cause] of [
    [["test"], /--mode or --control/],
    [["test", "--mode", "fair"], /table-seed,per-hand,sealed,csprng/],
    [["test", "--mode", "csprng", "--count", "999"], /from 1000/],
    [["decks", "--mode", "csprng", "--count", "-1"], /--count/],
    [
      ["test", "--mode", "sealed", "--count", "1000000000", "--report", "no/such/r.html"],
      /no\/such/,
    ],
  ]) {
    const { status, stderr } = lab(...args);
    assert.equal(status, 2, args.join(" "));
    assert.match(stderr, cause);
  }
});
