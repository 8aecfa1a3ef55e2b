// All the visitor's puzzles and counts as one file, since a browser may erase what a page has stored.
// The format is kept for good; docs/web.md states it.

import { fields } from "./shapes";
import { type Restored, restorePuzzles } from "./shelf";
import { recall, recallAll, rememberIfRoom } from "./storage";

/** Well above what a browser lets a page store. */
const MOST_BYTES = 50_000_000;

export function backupText(): string {
  const records = Object.fromEntries([...recallAll("puzzle"), ...recallAll("count"), ...recallAll("total")]);
  return JSON.stringify({ loshuBackup: 1, records });
}

export type BackupFault = "damaged" | "newer" | "tooLarge";

/** The records in a file, or why they cannot be had. Nothing if it is not meant as a backup. */
export async function readBackup(file: File): Promise<Record<string, unknown> | BackupFault | undefined> {
  const text = await file
    .slice(0, MOST_BYTES)
    .text()
    .catch(() => "");
  if (!text.trimStart().startsWith("{") || !text.includes('"loshuBackup"')) return undefined;
  if (file.size > MOST_BYTES) return "tooLarge";
  try {
    const { loshuBackup, records } = fields(JSON.parse(text));
    if (typeof loshuBackup === "number" && loshuBackup > 1) return "newer";
    return loshuBackup === 1 && records instanceof Object && !Array.isArray(records)
      ? fields(records)
      : "damaged";
  } catch {
    return "damaged";
  }
}

/** Adds what is missing, as far as there is room, and replaces nothing. */
export function restore(records: Record<string, unknown>): Restored {
  const slots = Object.keys(records);
  const restored = restorePuzzles(
    slots.filter((slot) => slot.startsWith("puzzle.")).map((slot) => records[slot]),
  );
  for (const slot of slots.filter(isCountSlot)) {
    if (recall(slot) === undefined) rememberIfRoom(slot, records[slot]);
  }
  return restored;
}

function isCountSlot(slot: string): slot is "count" | `${"count" | "total"}.${string}` {
  return slot === "count" || slot.startsWith("count.") || slot.startsWith("total.");
}
