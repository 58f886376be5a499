import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "../e2e/support/client.mjs";
import { Visitor } from "./support/browser.mjs";
import { Middleman } from "./support/proxy.mjs";
import { caller, openRoom } from "./support/room.mjs";

for (const mode of ["sealed", "per-hand"]) {
  test(`a ${mode} hand outlives a reload, a dropped link and a killed server`, async (t) => {
    const daemon = await openRoom(t, { main: { mode } });
    const proxy = await Middleman.start(t, daemon);
    const ann = await Visitor.seated(t, proxy, "main");
    const bob = await caller(daemon, "main");
    const cards = await ann.cards(".mine");
    const survives = async (mishap) => {
      await ann.myTurn();
      const pot = await ann.page.textContent(".pot b");
      await mishap();
      await ann.myTurn();
      assert.deepEqual(
        [await ann.cards(".mine"), await ann.page.textContent(".pot b")],
        [cards, pot],
      );
      await ann.call(1);
    };

    await survives(() => ann.page.reload());
    await survives(async () => {
      proxy.cut();
      await ann.sees("Connection lost");
      assert.equal(await ann.button("Check").getAttribute("aria-disabled"), "true");
      proxy.mend();
    });
    await survives(async () => {
      await daemon.stop("SIGKILL");
      await ann.sees("Connection lost");
      await daemon.start();
      const back = await Client.hello(daemon, { token: bob.me.token });
      await back.next("snapshot");
      back.callDown("main", 2);
    });
    await ann.call(1);
    assert.equal(await ann.mark(1, "proved"), "");
    await ann.page.reload();
    await ann.mark(1, "proved");
    assert.equal(await ann.page.locator(".alarm").count(), 0);
  });
}

test("a hand that ended while the link was down is still checked", async (t) => {
  const daemon = await openRoom(t, { main: { mode: "per-hand" } });
  const proxy = await Middleman.start(t, daemon);
  let token;
  proxy.toBrowser = (message) => {
    token ??= message.token;
  };
  const ann = await Visitor.seated(t, proxy, "main");
  proxy.cut();
  const annElsewhere = await Client.hello(daemon, { token });
  const stop = annElsewhere.callDown("main", 1);
  await caller(daemon, "main");
  await annElsewhere.next("hand_end", ({ record }) => record.body.nonce === 2);
  stop();
  proxy.mend();
  assert.equal(await ann.mark(1, "proved"), "");
  assert.equal(await ann.mark(2, "proved"), "No seed from this browser was in the shuffle.");
});
