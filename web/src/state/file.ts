// A file's bytes as text.

import type { Reply } from "../engine/protocol";
import { BUDGET_SECONDS } from "../engine/use-answer";
import { ask } from "../engine/workers";

/** The library's limit on a puzzle, twice over for UTF-16. */
export const MOST_FILE_BYTES = 4_000_000;

/** By the file's byte-order mark, else in this encoding, else as UTF-8. */
export async function readText(file: File, encoding: string | null): Promise<Reply<string>> {
  try {
    const bytes = Array.from(new Uint8Array(await file.arrayBuffer()));
    return await ask({ topic: "decode", bytes, encoding }, { seconds: BUDGET_SECONDS });
  } catch (error) {
    return { state: "failed", cause: String(error) };
  }
}

/** The library lets undecodable bytes pass in a comment, but the visitor would lose that comment. */
export const isGarbled = (text: string) => text.includes("\uFFFD") || text.includes("\0");

/** How pictures, PDF, and zipped or older office files start. */
const SIGNATURES = ["\x89PNG", "\xFF\xD8\xFF", "GIF89a", "%PDF", "PK\x03\x04", "\xD0\xCF\x11\xE0"];

/** No encoding would make text of it. */
export async function isOtherMedium(file: File): Promise<boolean> {
  const start = await file
    .slice(0, 8)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  const bytes = String.fromCharCode(...new Uint8Array(start));
  return SIGNATURES.some((signature) => bytes.startsWith(signature));
}

/** No puzzle starts as an object of JSON does. */
export const isJson = (text: string) => /^\s*(\[\s*)?\{\s*"/.test(text);
