// Writes web/dist from the sources and the WebAssembly in web/generated.

import { build } from "esbuild";
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { licences } from "./licences.js";
import { manuals } from "./manual.js";

rmSync("dist", { recursive: true, force: true });

// Names hold hashes, so that no cache pairs a new script with an old module.
const wasm = readFileSync("generated/loshu.wasm.xz");
const wasmFile = `loshu-${createHash("sha256").update(wasm).digest("hex").slice(0, 8)}.wasm.xz`;

const shared = { bundle: true, minify: true, target: ["chrome116", "firefox124", "safari17.4"] };
// The worker's script goes inside the page's, so that starting a worker needs no request.
const worker = await build({ ...shared, entryPoints: ["src/engine/worker.ts"], write: false });
const { metafile } = await build({
  ...shared,
  entryPoints: ["src/main.tsx"],
  entryNames: "loshu-[hash]",
  outdir: "dist",
  format: "esm",
  charset: "utf8",
  loader: { ".loshu": "text" },
  metafile: true,
  define: { WASM_FILE: JSON.stringify(wasmFile), WORKER_SCRIPT: JSON.stringify(worker.outputFiles[0]?.text) },
});

const named = (/** @type {string} */ ending) =>
  basename(Object.keys(metafile.outputs).find((path) => path.endsWith(ending)) ?? "");
const page = readFileSync("src/index.html", "utf8")
  .replace("{{script}}", named(".js"))
  .replace("{{style}}", named(".css"));
writeFileSync("dist/index.html", page);
writeFileSync(`dist/${wasmFile}`, wasm);
writeFileSync("dist/licences.txt", licences(Object.keys(metafile.inputs)));
for (const { file, html } of manuals()) writeFileSync(`dist/${file}`, html);
copyFileSync("src/icon.svg", "dist/icon.svg");
