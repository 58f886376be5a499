// Turns the sources of this folder into the files that the daemon serves.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const source = (name) => fileURLToPath(new URL(name, import.meta.url));
const read = (name) => readFileSync(source(name), "utf8");
const allow = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const html = "text/html; charset=utf-8";
const nothingElse = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:";
const noForeignFrames = "frame-ancestors 'self'";
export const defaultPolicy = `${nothingElse}; ${noForeignFrames}`;

function compile(entry) {
  const { outputFiles } = buildSync({
    entryPoints: [source(entry)],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome111", "firefox115", "safari16.4"],
    loader: { ".svg": "dataurl" },
  });
  return outputFiles[0].text;
}

function fill(page, parts) {
  const icon = `data:image/svg+xml;base64,${btoa(read("icon.svg"))}`;
  return read(page).replace(/\{\{(\w+)\}\}/g, (_, name) => ({ icon, ...parts })[name]);
}

function client() {
  const policy = `${defaultPolicy}; script-src 'self'; style-src 'self'; connect-src 'self'`;
  return [
    { path: "/", type: html, body: fill("index.html", {}), policy },
    { path: "/app.js", type: "text/javascript; charset=utf-8", body: compile("app/main.tsx") },
    { path: "/app.css", type: "text/css; charset=utf-8", body: compile("styles/app.css") },
  ];
}

// The policy is in the page as well as the header, so that a saved copy keeps it.
function verifier() {
  const script = compile("verify/main.tsx");
  const style = compile("styles/verify.css");
  const policy = `${nothingElse}; script-src ${allow(script)}; style-src ${allow(style)}`;
  const body = fill("verify.html", { policy, script, style });
  return { path: "/verify", type: html, body, policy: `${policy}; ${noForeignFrames}` };
}

export const bundle = () => [...client(), verifier()];
