import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { Client } from "../e2e/support/client.mjs";
import { Daemon, fairdeal, scratch } from "../e2e/support/daemon.mjs";
import { onLan, phone, Visitor } from "./support/browser.mjs";
import { caller, openRoom } from "./support/room.mjs";

test("one tap seats a newcomer among labelled bots", async (t) => {
  const daemon = await Daemon.start(t);
  const ann = await Visitor.open(t, onLan(daemon.url), phone);
  await ann.sees("Folded cards become public", ".table-cards");
  await ann.button("Play now").tap();
  assert.equal((await ann.cards(".mine")).length, 2);
  assert.equal(await ann.page.locator(".seat .bot").count(), 4);
  assert.equal(await ann.page.evaluate(() => document.documentElement.scrollWidth), 390);
  await ann.page.locator(".move.call[aria-disabled=false]").tap();
  await ann.page
    .getByRole("log")
    .getByText(/Bot \d+ (folds|checks|calls|raises|bets)/)
    .first()
    .waitFor();
});

test("betting by keyboard, with the turn announced", async (t) => {
  const daemon = await openRoom(t, { main: { scale: 2, small_blind: 5, big_blind: 10 } });
  const ann = await Visitor.seated(t, daemon, "main", { reducedMotion: "no-preference" });
  const { page } = ann;
  await page.evaluate(() => {
    OscillatorNode.prototype.start = function () {
      window.chimed = true;
      AudioScheduledSourceNode.prototype.start.call(this);
    };
  });
  const bob = await caller(daemon, "main");
  const myAction = () => bob.next("action", ({ seat }) => seat === 1);
  const entrance = () =>
    page
      .locator(".mine .card")
      .first()
      .evaluate((card) => getComputedStyle(card).animationName);

  await ann.myTurn();
  assert.match(await page.title(), /Your turn/);
  assert.equal(await page.evaluate(() => window.chimed), true);
  assert.match(
    await page.getByRole("log").ariaSnapshot(),
    /Your cards[\s\S]*img "\w+ of \w+"[\s\S]*Your turn/,
  );
  assert.equal(await entrance(), "deal");
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await entrance(), "none");

  await ann.press("3");
  await ann.press("r");
  assert.equal((await myAction()).to, 30);

  await ann.myTurn();
  await ann.field("Bet amount").fill("0.01");
  await page.keyboard.press("Enter");
  await ann.field("Bet amount").fill("0.25");
  await page.keyboard.press("Enter");
  assert.equal((await myAction()).to, 25);

  await ann.myTurn();
  bob.stop();
  const bobsTurn = bob.next(
    "turn",
    ({ turn, seat }) => seat === 2 && turn > bob.all("action").at(-1).turn,
  );
  await ann.press("c");
  await myAction();
  const { turn } = await bobsTurn;
  await ann.button("Check/fold").click();
  await bob.ok("act", { table: "main", turn, action: "raise", to: 20 });
  assert.equal((await myAction()).action, "fold");
});

test("the four-colour deck is remembered", async (t) => {
  const daemon = await openRoom(t, { main: {} });
  const ann = await Visitor.open(t, onLan(daemon.url));
  const colours = () =>
    ann.page
      .locator(".fan .card")
      .evaluateAll((cards) => new Set(cards.map((card) => getComputedStyle(card).color)).size);
  assert.equal(await colours(), 2);
  await ann.button("Settings").click();
  await ann.field("Four-colour deck").check();
  await ann.page.reload();
  assert.equal(await colours(), 4);
});

test("markup in names and chat stays text", async (t) => {
  const daemon = await openRoom(t, { main: { name: "<i>Main</i>" } });
  const policy = (await daemon.get("/")).headers.get("content-security-policy");
  assert.match(policy, /default-src 'none'.*script-src 'self'/);
  assert.doesNotMatch(policy, /unsafe/);
  const name = "<img src=x onerror=alert(1)>";
  const text = "<script>alert(1)</script><a href=//example.com>&amp;</a>";
  const ann = await Visitor.seated(t, daemon, "main");
  const bob = await caller(daemon, "main", name);
  await bob.ok("chat", { table: "main", text });
  await ann.page.getByRole("button", { name: "Chat unread" }).click();
  await ann.sees(text, ".lines");
  await ann.sees(name, ".felt");
  await ann.sees("<i>Main</i>", "h1");
  assert.equal(await ann.page.locator("main :is(img, script, a[href*=example])").count(), 0);

  await ann.myTurn();
  await ann.field("Message").pressSequentially("fcr");
  await ann.page.keyboard.press("Enter");
  await bob.next("chat", (message) => message.text === "fcr");
  assert.deepEqual(
    bob.all("action").filter(({ seat }) => seat === 1),
    [],
  );
});

test("a host invites a friend, pauses, sees the standings and removes them", async (t) => {
  const daemon = await openRoom(t, { main: {} });
  const ann = await Visitor.open(t, onLan(daemon.url));
  await ann.button("Create a private table").click();
  assert.equal(await ann.page.getByRole("combobox", { name: "Fairness" }).inputValue(), "sealed");
  await ann.button("Create table").click();
  const link = await ann.field("Invitation link").inputValue();
  await ann.sit(undefined, 1);

  const bob = await Visitor.open(t, link.split("?")[0]);
  await bob.sees("This table is closed, or needs an invitation.");
  await bob.page.goto(link);
  await bob.sit("Bob", 2);
  await bob.cards(".mine");
  await ann.button("Table").click();
  await ann.field("Pause the table").click();
  await Promise.all([ann.call(4), bob.call(4)]);
  await bob.sees("The table is paused.");
  assert.equal(await bob.mark(1, "proved"), "");
  await ann.page.getByRole("row", { name: /Bob 1 hand/ }).waitFor();

  ann.page.once("dialog", (question) => question.accept());
  await ann.button("Remove Bob").click();
  await bob.page.locator(".mine").waitFor({ state: "detached" });
});

test("two tables at once, sitting out, topping up and the waiting list", async (t) => {
  const daemon = await openRoom(t, { one: {}, two: {} });
  const ann = await Visitor.seated(t, daemon, "one");
  const bob = await caller(daemon, "one");
  const [cy, di] = [await caller(daemon, "two", "Cy"), await Client.hello(daemon, { name: "Di" })];
  await cy.ok("sit_out", { table: "two" });
  await di.ok("sit", { table: "two", seat: 1, buy_in: 200 });
  await ann.page.goto(`${onLan(daemon.url)}/#/table/two`);
  await ann.button("Join the waiting list").click();
  await ann.button("Join the list").click();
  await ann.sees("You are number 1");
  await di.ok("leave", { table: "two" });
  await ann.button("Take the seat").click();
  await ann.field("Buy-in").fill("50");
  await ann.button("Sit down").click();

  await ann.button("Table").click();
  await ann.button("Top up").click();
  await ann.button("Add chips").click();
  await ann.sees("200", ".mine .stack");
  await ann.field("Sit out next hand").click();
  await ann.button("I’m back").click();
  await cy.ok("sit_in", { table: "two" });

  await ann.sees("needs you", ".table-tab:first-child");
  await ann.page.getByRole("link", { name: "All tables" }).click();
  await ann.page.locator(".tile:last-child .move.call[aria-disabled=false]").click();
  await cy.next("action", ({ seat }) => seat === 1);
  assert.deepEqual(
    bob.all("action").filter(({ seat }) => seat === 1),
    [],
  );
});

test("history has my cards, a replayer, a graph, a statement and downloads", async (t) => {
  const daemon = await openRoom(t, { main: { mode: "per-hand" } });
  const ann = await Visitor.seated(t, daemon, "main");
  const bob = await caller(daemon, "main");
  const cards = await ann.cards(".mine");
  await ann.call(4);
  const { players, board } = (await bob.next("hand_end")).record.body;
  const net = players[0].final_stack - players[0].stack;

  await ann.page.getByRole("link", { name: "History" }).click();
  assert.deepEqual(await ann.cards(".records"), [...cards, ...board]);
  await ann.sees("Proved", ".records");
  assert.equal(Number((await ann.page.textContent(".graph .net")).replace("−", "-")), net);

  await ann.button("Replay main-1").click();
  assert.equal(await ann.page.locator(".board .card").count(), 0);
  await ann.button("Last step").click();
  assert.deepEqual(await ann.cards(".board"), board);
  await ann.sees("Bob", ".felt");
  await ann.sees(/ wins \d/, ".caption");
  await ann.page.keyboard.press("Escape");

  const file = (name) => path.join(scratch(), name);
  assert.match(
    await ann.download("PokerStars text", file("a.txt")),
    new RegExp(`Dealt to Ann \\[${cards.join(" ")}`),
  );
  assert.match(await ann.download("Open Hand History", file("a.ohh")), /"ohh"/);
  assert.match(await ann.download("Signed rows", file("a.jsonl")), /"hand_id":"main-1"/);
  const phh = file("a.phhs");
  await ann.download("PHH", phh);
  const replayed = JSON.parse((await fairdeal("replay", phh, "--json")).stdout);
  assert.deepEqual(replayed.finishing_stacks.sort(), players.map((p) => p.final_stack).sort());

  await ann.button("Statement").click();
  await ann.page.getByRole("row", { name: /Buy-in main −200 9,800/ }).waitFor();
});
