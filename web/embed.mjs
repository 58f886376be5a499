// node embed.mjs OUTPUT.cpp [SCHEMA.json...] writes the definition of web_assets().
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { bundle, defaultPolicy } from "./bundle.mjs";

// Octal escapes end after three digits, whatever follows. "?" could start a trigraph.
function literal(content) {
  const octal = (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  const bytes = Buffer.from(content).toString("latin1");
  return `"${bytes.replace(/[^ -~]|["\\?]/g, octal)}"sv`;
}

function initializer({ path, type, body, policy = defaultPolicy }) {
  const etag = `W/"${createHash("sha256").update(body).digest("hex").slice(0, 32)}"`;
  const fields = [path, type, body, gzipSync(body, { level: 9 }), etag, policy];
  return `{${fields.map(literal).join(",\n")}}`;
}

const [output, ...schemaFiles] = process.argv.slice(2);
const schemas = schemaFiles.map((file) => ({
  path: `/v1/${basename(file)}`,
  type: "application/json",
  body: readFileSync(file),
}));

writeFileSync(
  output,
  `// Written by web/embed.mjs.
#include "web/assets.h"

std::span<const fairdeal::WebAsset> fairdeal::web_assets() {
  using namespace std::string_view_literals;
  static constexpr WebAsset assets[] = {${[...bundle(), ...schemas].map(initializer).join(",\n")}};
  return assets;
}
`,
);
