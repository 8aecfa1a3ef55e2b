// Writes the notices that go into an archive and a wheel, beside LICENSE: `node .ci/licences.mjs TARGET`.

import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { crates, noticesOf } from "../web/tools/licences.js";

// The Python package holds the command, and so all its crates.
writeFileSync("LICENSE-CRATES.txt", noticesOf(crates("loshu-python", process.argv[2])));

const toolchain = execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim();
copyFileSync(`${toolchain}/share/doc/rust/COPYRIGHT-library.html`, "LICENSE-RUST.html");
