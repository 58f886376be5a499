// Starts the real binary for a test, and cleans up after it.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const binary = path.resolve(process.env.FAIRDEAL ?? "build/release/fairdeal");

const folders = [];
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  for (const folder of folders) fs.rmSync(folder, { recursive: true, force: true });
});

// A new folder that goes away with the process.
export function scratch() {
  folders.push(fs.mkdtempSync(path.join(os.tmpdir(), "fairdeal-")));
  return folders.at(-1);
}

// Waits until `condition` gives something true, and returns that.
export async function until(what, condition, timeoutMs = 60_000) {
  for (const end = Date.now() + timeoutMs; Date.now() < end; await sleep(20)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`timed out waiting for ${what}`);
}

// Runs a subcommand to its end, and gives { status, stdout, stderr }.
export function fairdeal(...args) {
  return new Promise((resolve) => {
    const child = execFile(
      binary,
      args.map(String),
      { maxBuffer: 1 << 28 },
      (_, stdout, stderr) => {
        children.delete(child);
        resolve({ status: child.exitCode, stdout, stderr });
      },
    );
    children.add(child);
  });
}

// TOML for one table that deals without pauses.
export function table(id, keys = {}) {
  const all = { id, mode: "table-seed", pause_ms: 0, start_ms: 0, ...keys };
  const lines = Object.entries(all).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
  return `[[table]]\n${lines.join("")}`;
}

export const noLimits =
  "[limits]\nconnections_per_address = 0\nrequests_per_second = 0\nguests_per_minute = 0\n";

export class Daemon {
  log = "";
  port = 0;

  // `config` is TOML text; without it the daemon runs on its defaults. `launcher` is a command to
  // run the binary under, and `args` are more flags for `serve`.
  static async start(t, options = {}) {
    const daemon = new Daemon(options);
    t.after(async () => {
      await daemon.stop("SIGKILL");
      assert.doesNotMatch(daemon.log, /Sanitizer|runtime error|broken invariant/);
    });
    await daemon.start();
    return daemon;
  }

  constructor({ config, folder = scratch(), args = [], launcher = [] }) {
    Object.assign(this, { folder, args, launcher, data: path.join(folder, "data") });
    if (config === undefined) return;
    this.configFile = path.join(folder, "fairdeal.toml");
    fs.writeFileSync(this.configFile, config);
  }

  // A later start keeps the port and the data.
  async start() {
    const [command, ...args] = [...this.launcher, binary, "serve", ...this.args];
    args.push("--data", this.data, "--listen", `127.0.0.1:${this.port}`);
    if (this.configFile) args.push("--config", this.configFile);
    const from = this.log.length;
    const child = spawn(command, args, { stdio: ["ignore", "pipe", "pipe"] });
    children.add(child);
    this.process = child;
    this.exited = once(child, "close").then(([status]) => {
      children.delete(child);
      return status;
    });
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        this.log += text;
      });
    }
    const [, url, port] = await until("the daemon to listen", () => {
      const output = this.log.slice(from);
      const line = /listening on (https?:\/\/[\d.]+:(\d+))\D/.exec(output);
      if (!line && !children.has(child)) throw new Error(`the daemon did not start:\n${output}`);
      return line;
    });
    Object.assign(this, { url, port: Number(port), socketUrl: `ws${url.slice(4)}/v1/ws` });
  }

  // Gives the exit status.
  stop(signal = "SIGTERM") {
    this.process.kill(signal);
    return this.exited;
  }

  async restart(signal = "SIGTERM") {
    await this.stop(signal);
    await this.start();
  }

  get(route, token) {
    return fetch(this.url + route, { headers: token ? { authorization: `Bearer ${token}` } : {} });
  }

  // Every row of a table's chain.
  async history(id) {
    const rows = [];
    for (;;) {
      const page = await (await this.get(`/v1/tables/${id}/history?after=${rows.length}`)).text();
      if (page === "") return rows;
      rows.push(...page.trimEnd().split("\n").map(JSON.parse));
    }
  }

  admin(...args) {
    return fairdeal("admin", "--data", this.data, ...args);
  }
}
