// The notices that must travel with the packages and crates inside the page, and inside a release.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const cargo = (/** @type {string} */ command) =>
  execFileSync("cargo", command.split(" "), { encoding: "utf8", maxBuffer: 1e8 });

/**
 * @param {string} root The crate that they are linked into.
 * @param {string} target
 * @returns {[name: string, folder: string][]}
 */
export function crates(root, target) {
  const used = cargo(
    `tree --package ${root} --target ${target} --edges normal,no-proc-macro --prefix none`,
  ).split("\n");
  /** @type {unknown} */
  const metadata = JSON.parse(cargo("metadata --format-version 1"));
  const { packages } =
    /** @type {{ packages: { name: string, version: string, source: string | null, manifest_path: string }[] }} */ (
      metadata
    );
  return packages
    .filter(
      ({ name, version, source }) => source && used.some((line) => line.startsWith(`${name} v${version}`)),
    )
    .map((crate) => [crate.name, dirname(crate.manifest_path)]);
}

/** @param {string[]} inputs The files that went into the page's script. */
export function licences(inputs) {
  const folders = new Map([["loshu", ".."], ...crates("loshu-wasm", "wasm32-unknown-unknown")]);
  for (const input of inputs) {
    const [folder, name] = /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input) ?? [];
    if (folder && name) folders.set(name, folder);
  }
  return noticesOf(folders);
}

/** @param {Iterable<[name: string, folder: string]>} folders */
export function noticesOf(folders) {
  /** @type {Map<string, string[]>} */
  const holders = new Map();
  for (const [name, folder] of folders) {
    const files = readdirSync(folder);
    const notices = files.filter((it) => /^(licen[cs]e|copyright)/i.test(it));
    // A package without a notice names its licence and its author in its manifest.
    for (const file of notices.length
      ? notices
      : files.filter((it) => /^(package\.json|Cargo\.toml)$/.test(it))) {
      const text = readFileSync(join(folder, file), "utf8").trim();
      holders.set(text, [...(holders.get(text) ?? []), name]);
    }
  }
  // The mark tells a browser that the file is UTF-8.
  return (
    "\uFEFF" + Array.from(holders, ([text, names]) => `==== ${names.join(", ")} ====\n\n${text}\n`).join("\n")
  );
}
