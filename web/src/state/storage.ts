// What the browser remembers. The version is in each key, so a later format never overwrites this one.

/** Each puzzle and each count has a key of its own, so that no tab rewrites what another has stored. */
type Family = "puzzle" | "count" | "total";
export type Slot = "work" | "settings" | "recent" | Family | `${Family}.${string}`;

const PREFIX = "loshu.v1.";

/** What the browser would not store. It lasts as long as the page, and is offered again with each write. */
const refused = new Map<Slot, string>();

/** Storage that is blocked, full or damaged throws, and is then like none. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function parse(read: () => string | null): unknown {
  return attempt(() => JSON.parse(read() ?? "") as unknown);
}

export function recall(slot: Slot): unknown {
  return parse(() => refused.get(slot) ?? localStorage.getItem(PREFIX + slot));
}

function slotsOf(family: Family): Slot[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const stored = keys.flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length) as Slot] : []));
  return [...stored, ...refused.keys()].filter((slot) => slot.startsWith(family));
}

export function recallAll(family: Family): Map<Slot, unknown> {
  return new Map(slotsOf(family).map((slot) => [slot, recall(slot)]));
}

export const hasStoredWork = () => [slotsOf("puzzle"), slotsOf("count"), slotsOf("total")].flat().length > 0;

/** Nothing is ever removed to make room. */
export function remember(slot: Slot, value: unknown) {
  refused.set(slot, JSON.stringify(value));
  flush();
}

/** For what is safe elsewhere too: it is not held on to if it is refused. True if it was stored. */
export function rememberIfRoom(slot: Slot, value: unknown): boolean {
  try {
    localStorage.setItem(PREFIX + slot, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function forget(slot: Slot) {
  refused.delete(slot);
  attempt(() => localStorage.removeItem(PREFIX + slot));
  flush();
}

function flush() {
  for (const [slot, json] of refused) {
    attempt(() => {
      localStorage.setItem(PREFIX + slot, json);
      refused.delete(slot);
    });
  }
}

/** Whether closing the page would lose a puzzle or a count. */
export const hasUnsaved = () => [...refused.keys()].some((slot) => slot.includes("."));

/** Each tab also keeps its own work, so that two tabs do not swap puzzles on a reload. */
export const recallInTab = (slot: Slot) => parse(() => sessionStorage.getItem(PREFIX + slot));

export function rememberInTab(slot: Slot, value: unknown) {
  attempt(() => sessionStorage.setItem(PREFIX + slot, JSON.stringify(value)));
}

/** There is none on plain HTTP. */
const manager = navigator.storage as StorageManager | undefined;
let hasAsked = false;

/**
 * Asks the browser not to erase the storage by itself, as Safari does after a week without a visit.
 * Firefox puts the question to the visitor, so it waits until they have done some work.
 */
export async function askToLast() {
  if (hasAsked) return;
  hasAsked = true;
  await manager?.persist().catch(() => false);
}

export async function isLasting(): Promise<boolean> {
  return (await manager?.persisted().catch(() => false)) ?? false;
}
