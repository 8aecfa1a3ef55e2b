// The visitor's own puzzles. Each is stored as it is written, and stays until it is deleted.

import { fields, oneOf } from "./shapes";
import { forget, hasUnsaved, recall, recallAll, remember, rememberIfRoom } from "./storage";
import { asPiece, MODES, type Piece, pieceOf, signature, type Work } from "./work";

export interface Shelved extends Piece {
  id: string;
  mode: Work["mode"];
  /** In milliseconds since 1970. */
  changed: number;
}

export const newId = () => crypto.getRandomValues(new BigUint64Array(1)).join();

function asShelved(id: string, record: unknown): Shelved | undefined {
  const piece = asPiece(record);
  const { mode, changed } = fields(record);
  return piece && { ...piece, id, mode: oneOf(MODES, mode) ?? "make", changed: Number(changed) || 0 };
}

function everyRecord(): Shelved[] {
  const records = [...recallAll("puzzle")].flatMap(
    ([slot, record]) => asShelved(slot.slice("puzzle.".length), record) ?? [],
  );
  return records.sort((one, other) => other.changed - one.changed);
}

/** Latest first, and each only once. */
export function shelved(): Shelved[] {
  const bySignature = new Map<string, Shelved>();
  for (const record of everyRecord()) {
    const key = signature(record);
    if (!bySignature.has(key)) bySignature.set(key, record);
  }
  return [...bySignature.values()];
}

export function discard(piece: Piece) {
  const wanted = signature(piece);
  for (const record of everyRecord()) if (signature(record) === wanted) forget(`puzzle.${record.id}`);
}

const recordOf = (piece: Piece, mode: Work["mode"], changed: number) => ({
  ...pieceOf(piece),
  mode,
  changed,
});

export function shelve(id: string, piece: Piece, mode: Work["mode"], changed = Date.now()) {
  remember(`puzzle.${id}`, recordOf(piece, mode, changed));
}

/** Stores work under a new id, as older than what has taken its place. */
export function shelveBehind(work: Work, id: string) {
  const taker = asShelved(work.id, recall(`puzzle.${work.id}`));
  shelve(id, work, work.mode, (taker?.changed ?? Date.now()) - 1);
}

/** What became of a backup's puzzles. */
export interface Restored {
  added: number;
  present: number;
  /** For want of room. */
  refused: number;
}

/** Shelves the puzzles of a backup that are not there, the latest first. */
export function restorePuzzles(records: unknown[]): Restored {
  const present = new Set(everyRecord().map(signature));
  const pieces = records.flatMap((record) => asShelved(newId(), record) ?? []);
  const restored = { added: 0, present: 0, refused: 0 };
  for (const piece of pieces.sort((one, other) => other.changed - one.changed)) {
    if (present.has(signature(piece))) {
      restored.present += 1;
    } else if (rememberIfRoom(`puzzle.${piece.id}`, recordOf(piece, piece.mode, piece.changed))) {
      restored.added += 1;
      present.add(signature(piece));
    } else {
      restored.refused += 1;
    }
  }
  return restored;
}

export function unshelve(id: string) {
  forget(`puzzle.${id}`);
}

/** Whether another tab has stored something else in this work's place. */
export function isTaken(work: Work): boolean {
  const stored = asPiece(recall(`puzzle.${work.id}`));
  return stored !== undefined && signature(stored) !== signature(work);
}

/** The first release kept a list of the last twelve. It goes once they are all on the shelf. */
export function shelveRecentList() {
  const recent = recall("recent");
  if (!Array.isArray(recent)) return;
  const present = new Set(everyRecord().map(signature));
  for (const [at, source] of (recent as unknown[]).entries()) {
    const piece = asPiece({ source });
    if (piece && !present.has(signature(piece))) shelve(newId(), piece, "make", recent.length - at);
  }
  if (!hasUnsaved()) forget("recent");
}
