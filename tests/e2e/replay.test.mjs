import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fairdeal, scratch } from "./support/daemon.mjs";

const hand = (more = "") => `variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [50, 50]
players = ['Ann', "\\u001b[31mBob"]
actions = ['d dh p1 AsAh', 'd dh p2 ????', 'p2 cbr 6', 'p1 cc', 'd db 2c7d9h', 'p1 cbr 44', 'p2 f']
${more}
`;

function saved(text) {
  const file = path.join(scratch(), "hands.phhs");
  fs.writeFileSync(file, text);
  return file;
}

test("replay tells the hand and agrees with its stacks", async () => {
  const file = saved(hand("finishing_stacks = [56, 44]"));
  const { status, stdout } = await fairdeal("replay", file);
  assert.equal(status, 0);
  assert.equal(
    stdout,
    `${file}
  No-Limit Hold'em
  p1 Ann has 50, posts 2
  p2 has 50, posts 1, on the button
  p1 Ann is dealt As Ah
  p2 is dealt ?? ??
  p2 raises to 6
  p1 Ann calls 4
  flop: 2c 7d 9h
  p1 Ann bets 44, all-in
  p2 folds
  p1 Ann takes back 44 uncalled
  p1 Ann wins 12 from the pot
  finishing stacks: 56, 44

1 hand: 1 replayed, 0 refused; 1 compared with the file's stacks, 0 different
`,
  );
});

test("a difference exits 1, and --json gives the computed stacks", async () => {
  const file = saved(hand("finishing_stacks = [55.5, 44.5]"));
  const told = await fairdeal("replay", "--quiet", file);
  assert.equal(told.status, 1);
  assert.match(told.stdout, /DIFFERENT: the rules give 56, 44, but the file has 55.5, 44.5/);
  const json = await fairdeal("replay", "--json", file);
  assert.deepEqual([json.status, json.stdout], [0, '{"finishing_stacks":[56,44]}\n']);
});

test("each hand of each file gets a line, whatever is wrong with the others", async () => {
  const bad = [hand().replace("NT", "FR"), hand().replace("cbr 6", "cbr 3")];
  const many = saved(`[2]\n${bad[0]}[10]\n${bad[1]}[1]\n${hand().replace(", 'p2 f'", "")}`);
  const { status, stdout } = await fairdeal("replay", "--json", many, saved(hand()));
  assert.equal(status, 1);
  assert.deepEqual(stdout.trimEnd().split("\n").map(JSON.parse), [
    { error: 'the variant "FR" is not supported: only NT, FT and PO are', action: 0 },
    { error: '"p2 cbr 3": the amount is below the minimum of 4', action: 2 },
    { error: "the hand is unfinished: p2 is to act", action: 6 },
    { finishing_stacks: [56, 44] },
  ]);
});

test("an unreadable file exits 2 and stops no other", async () => {
  const files = [path.join(scratch(), "absent.phh"), saved("\n\nvariant = NT"), saved(hand())];
  const { status, stdout, stderr } = await fairdeal("replay", "--json", ...files);
  assert.deepEqual([status, stdout], [2, '{"finishing_stacks":[56,44]}\n']);
  assert.match(stderr, /absent.phh: No such file.*\n.*hands.phhs: line 3 is not valid TOML/);
});
