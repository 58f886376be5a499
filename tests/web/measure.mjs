// Prints the client's figures: node tests/web/measure.mjs
import { test } from "node:test";
import { Daemon } from "../e2e/support/daemon.mjs";
import { onLan, phone, Visitor } from "./support/browser.mjs";
import { caller, openRoom } from "./support/room.mjs";

const slowLink = {
  offline: false,
  latency: 150,
  downloadThroughput: 200_000,
  uploadThroughput: 90_000,
};

const inspect = ({ page }) => page.context().newCDPSession(page);

async function usage(tools) {
  await tools.send("HeapProfiler.collectGarbage");
  const { metrics } = await tools.send("Performance.getMetrics");
  const metric = (wanted) => metrics.find(({ name }) => name === wanted).value;
  return { seconds: metric("TaskDuration"), heap: metric("JSHeapUsedSize") };
}

test("the first load, at 1.6 Mbit/s and 150 ms", async (t) => {
  const daemon = await Daemon.start(t);
  const ann = await Visitor.open(t, `${onLan(daemon.url)}/healthz`, phone);
  const tools = await inspect(ann);
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", slowLink);
  const sizes = [];
  tools.on(
    "Network.loadingFinished",
    ({ encodedDataLength }) => encodedDataLength && sizes.push(encodedDataLength),
  );
  const elapsed = async () => Math.round(await ann.page.evaluate(() => performance.now()));
  await ann.page.goto(onLan(daemon.url));
  await ann.button("Play now").waitFor();
  const lobby = await elapsed();
  await ann.button("Play now").tap();
  await ann.cards(".mine");
  const bytes = sizes.reduce((a, b) => a + b);
  t.diagnostic(
    `${bytes} bytes in ${sizes.length} requests; lobby at ${lobby} ms, cards at ${await elapsed()} ms`,
  );
});

for (const [mode, counts] of [
  ["sealed", [40, 400]],
  ["per-hand", [40]],
]) {
  test(`six-seat ${mode} hands, each played to a showdown`, async (t) => {
    const daemon = await openRoom(t, { main: { mode, seats: 6, pause_ms: 0, start_ms: 0 } });
    const ann = await Visitor.seated(t, daemon, "main");
    await ann.button("Table").click();
    await ann.field("Top up after every hand").click();
    await ann.page.locator(".table-mark").click();
    for (const seat of [2, 3, 4, 5, 6]) {
      const rival = await caller(daemon, "main", `Seat ${seat}`, seat);
      await rival.ok("prefer", { table: "main", auto_top_up: 200 });
    }
    const tools = await inspect(ann);
    await tools.send("Performance.enable", { timeDomain: "threadTicks" });
    let before = { hands: 0, seconds: 0 };
    for (const hands of counts) {
      await ann.page.evaluate(callUntil, hands);
      await ann.mark(hands, "proved");
      const { seconds, heap } = await usage(tools);
      const each = (1000 * (seconds - before.seconds)) / (hands - before.hands);
      t.diagnostic(
        `up to hand ${hands}: ${each.toFixed(0)} ms of main-thread CPU a hand, heap ${(heap / 1e6).toFixed(1)} MB`,
      );
      before = { hands, seconds };
    }
  });
}

test("the verifier on a history of table-seed hands", async (t) => {
  const daemon = await openRoom(t, { main: { pause_ms: 0, start_ms: 0 } });
  const players = [await caller(daemon, "main", "Ann", 1), await caller(daemon, "main")];
  for (const player of players) await player.ok("prefer", { table: "main", auto_top_up: 200 });
  await players[0].next("hand_end", ({ record }) => record.seq >= 2_000);
  players[0].stop();
  const lines = (await daemon.history("main")).map((row) => JSON.stringify(row));
  const ann = await Visitor.open(t, `${daemon.url}/verify`);
  const tools = await inspect(ann);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  for (const rows of [200, 2_000]) {
    const before = await usage(tools);
    const buffer = Buffer.from(lines.slice(0, rows).join("\n"));
    await ann.page.setInputFiles("[type=file]", {
      name: "main.jsonl",
      mimeType: "text/plain",
      buffer,
    });
    await ann.sees(`${rows.toLocaleString("en-US")} signed rows`);
    const each = (1000 * ((await usage(tools)).seconds - before.seconds)) / rows;
    t.diagnostic(`${rows} rows: ${each.toFixed(1)} ms of CPU a row`);
  }
});

// Runs in the page.
async function callUntil(nonce) {
  while (!document.querySelector(`.checked [data-nonce="${nonce + 1}"]`)) {
    document.querySelector(".move.call[aria-disabled=false]")?.click();
    await new Promise(requestAnimationFrame);
  }
}
