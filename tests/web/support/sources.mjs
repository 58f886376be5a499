import { webcrypto } from "node:crypto";
import fs from "node:fs";
import { buildSync } from "esbuild";

// Node.js 18 has no such global.
globalThis.crypto ??= webcrypto;

// All that some modules of web/ export, compiled for Node.js.
export function load(...modules) {
  const contents = modules.map((name) => `export * from "./${name}";`).join("");
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: "web" },
    bundle: true,
    format: "esm",
    write: false,
  });
  return import(
    `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
  );
}

const folder = "../shared/vectors";

export const withVectors = { skip: !fs.existsSync(folder) && `${folder} is absent` };

export function vectors(name) {
  const text = fs.readFileSync(`${folder}/${name}`, "utf8");
  return name.endsWith(".jsonl") ? text.trim().split("\n").map(JSON.parse) : JSON.parse(text);
}
