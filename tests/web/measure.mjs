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
      await tools.send("HeapProfiler.collectGarbage");
      const { metrics } = await tools.send("Performance.getMetrics");
      const { TaskDuration: seconds, JSHeapUsedSize: heap } = Object.fromEntries(
        metrics.map((m) => [m.name, m.value]),
      );
      const each = (1000 * (seconds - before.seconds)) / (hands - before.hands);
      t.diagnostic(
        `up to hand ${hands}: ${each.toFixed(0)} ms of main-thread CPU a hand, heap ${(heap / 1e6).toFixed(1)} MB`,
      );
      before = { hands, seconds };
    }
  });
}

// Runs in the page.
async function callUntil(nonce) {
  while (!document.querySelector(`.checked [data-nonce="${nonce + 1}"]`)) {
    document.querySelector(".move.call[aria-disabled=false]")?.click();
    await new Promise(requestAnimationFrame);
  }
}
