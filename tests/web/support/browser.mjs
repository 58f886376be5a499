// Debian's Chromium, and a visitor who uses the page as a person would.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after } from "node:test";
import { chromium } from "playwright-core";

// A name for 127.0.0.1 that is not localhost. The page is then as on a plain-http LAN, with no
// crypto.subtle.
const lanHost = "poker.test";

let launched;
const launch = () =>
  (launched ??= chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: [`--host-resolver-rules=MAP ${lanHost} 127.0.0.1`, "--no-proxy-server", "--disable-gpu"],
  }));
after(async () => (await launched)?.close());

export const onLan = (url) => url.replace("127.0.0.1", lanHost);

export const phone = { viewport: { width: 390, height: 760 }, isMobile: true, hasTouch: true };

export class Visitor {
  faults = [];

  // A browser profile of its own. The test fails if the page throws, breaks its content security
  // policy or asks another origin for anything.
  static async open(t, url, options = {}) {
    const context = await (await launch()).newContext({
      viewport: { width: 1280, height: 720 },
      reducedMotion: "reduce",
      ...options,
    });
    context.setDefaultTimeout(60_000);
    const visitor = new Visitor(await context.newPage());
    context.on("weberror", (fault) => visitor.faults.push(fault.error().stack));
    context.on("console", (message) => {
      if (/Content Security Policy/.test(message.text())) visitor.faults.push(message.text());
    });
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) visitor.faults.push(request.url());
    });
    t.after(async () => {
      await context.close();
      assert.deepEqual(visitor.faults, []);
    });
    await visitor.page.goto(url);
    return visitor;
  }

  static async seated(t, server, table, { name = "Ann", seat = 1, ...options } = {}) {
    const visitor = await Visitor.open(t, `${onLan(server.url)}/#/table/${table}`, options);
    await visitor.sit(name, seat);
    return visitor;
  }

  constructor(page) {
    this.page = page;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  sees(text, within = "body") {
    return this.page.locator(within).getByText(text).first().waitFor();
  }

  async sit(name, seat) {
    await this.button(`Sit in seat ${seat}`).click();
    if (name) await this.field("Your name").fill(name);
    await this.button("Sit down").click();
    await this.page.locator(".mine .seat").waitFor();
  }

  myTurn() {
    return this.page.locator(".move.call[aria-disabled=false]").waitFor();
  }

  async press(key) {
    await this.myTurn();
    await this.page.keyboard.press(key);
  }

  // Checks or calls on each of the next `turns` turns.
  async call(turns) {
    for (let turn = 0; turn < turns; turn++) await this.press("c");
  }

  async cards(within) {
    const cards = this.page.locator(`${within} [data-card]`);
    await cards.first().waitFor();
    return cards.evaluateAll((all) => all.map((card) => card.dataset.card));
  }

  // Waits for a hand's mark in the fairness panel, and gives the words beside it.
  async mark(nonce, mark) {
    const hand = this.page.locator(`.checked [data-nonce="${nonce}"]`);
    const settled = mark === "proved" ? ".proved, .failed" : `.${mark}, .failed`;
    await hand.locator(settled).waitFor({ state: "attached" });
    const reason = (await hand.locator(".reason").allTextContents()).join();
    assert.equal(await hand.locator(`.mark.${mark}`).count(), 1, `hand ${nonce} failed: ${reason}`);
    return reason;
  }

  fact(name) {
    return this.page.locator(`.fact:has(dt:text-is("${name}")) dd`).textContent();
  }

  async download(button, path) {
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(button).click(),
    ]);
    await file.saveAs(path);
    return fs.readFileSync(path, "utf8");
  }
}
