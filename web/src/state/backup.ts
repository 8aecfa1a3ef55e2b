// All the visitor's puzzles and counts as one file, since a browser may erase what a page has stored.
// The format is kept for good; docs/web.md states it.

import { fields } from "./shapes";
import { restorePuzzles } from "./shelf";
import { recall, recallAll, remember } from "./storage";

/** Well above what a browser lets a page store. */
const MOST_BYTES = 50_000_000;

export function backupText(): string {
  const records = Object.fromEntries([...recallAll("puzzle"), ...recallAll("count"), ...recallAll("total")]);
  return JSON.stringify({ loshuBackup: 1, records });
}

/** The records in a file, if it is a backup. */
export async function asBackup(file: File): Promise<Record<string, unknown> | "newer" | undefined> {
  if (file.size > MOST_BYTES) return undefined;
  try {
    const { loshuBackup, records } = fields(JSON.parse(await file.text()));
    if (loshuBackup === undefined) return undefined;
    return loshuBackup === 1 ? fields(records) : "newer";
  } catch {
    return undefined;
  }
}

/** Adds what is missing, and replaces nothing. Returns how many puzzles came back. */
export function restore(records: Record<string, unknown>): number {
  const puzzles: unknown[] = [];
  for (const [slot, record] of Object.entries(records)) {
    if (slot.startsWith("puzzle.")) puzzles.push(record);
    else if (isCountSlot(slot) && recall(slot) === undefined) remember(slot, record);
  }
  return restorePuzzles(puzzles);
}

function isCountSlot(slot: string): slot is "count" | `${"count" | "total"}.${string}` {
  return slot === "count" || slot.startsWith("count.") || slot.startsWith("total.");
}
