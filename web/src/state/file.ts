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
