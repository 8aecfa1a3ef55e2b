// What the browser remembers of a long count. Several tabs may work on one, so every use reads it anew.

import { asSource, fields, isWholeNumber, sameSource } from "../state/shapes";
import { forget, recall, recallAll, recallInTab, remember } from "../state/storage";
import type { Count, Reading, Source } from "./protocol";

export type Subject = { source: Source } & Pick<Reading, "fingerprint" | "revised">;

export interface Shards {
  split: string;
  /** The library's record of each shard that is finished. */
  shards: (string | null)[];
}

export class Ledger {
  constructor(private readonly subject: Subject) {}

  /** Another release may have filed the same puzzle under another fingerprint, or none, or in the tab. */
  private record(family: "count" | "total") {
    const { source, fingerprint } = this.subject;
    const filed = recall(`${family}.${fingerprint}`);
    if (filed !== undefined) return fields(filed);
    const records = [...recallAll(family).values(), recallInTab(family)].map(fields);
    const isOfSource = (record: Record<string, unknown>) => {
      const saved = asSource(record.source);
      return saved !== undefined && sameSource(saved, source);
    };
    return records.find(isOfSource) ?? {};
  }

  total(): Count | undefined {
    const total = asTotal(this.record("total"));
    // A total under `count` is an earlier release's, which took a revised text for another puzzle.
    if (total || this.subject.revised) return total;
    return asTotal(this.record("count"));
  }

  shards(): Shards | undefined {
    const { split, shards } = this.record("count");
    if (typeof split !== "string" || !Array.isArray(shards)) return undefined;
    return { split, shards: shards.map((shard) => (typeof shard === "string" ? shard : null)) };
  }

  /** These shards, with any of the same split that are stored. */
  joined(own: Shards): Shards {
    const stored = this.shards();
    if (stored?.split !== own.split) return own;
    return { ...own, shards: own.shards.map((shard, at) => shard ?? stored.shards[at] ?? null) };
  }

  storeShards(own: Shards) {
    if (this.total()) return;
    const { source, fingerprint } = this.subject;
    remember(`count.${fingerprint}`, { source, ...this.joined(own) });
  }

  dropShards() {
    forget(`count.${this.subject.fingerprint}`);
  }

  /** It has a key of its own, which no tab that is still counting can overwrite. */
  storeTotal({ total, classes }: Count) {
    const { source, fingerprint } = this.subject;
    remember(`total.${fingerprint}`, { source, total, classes });
    this.dropShards();
  }
}

function asTotal({ total, classes }: Record<string, unknown>): Count | undefined {
  if (!isWholeNumber(total)) return undefined;
  return { exact: true, total, classes: isWholeNumber(classes) ? classes : null };
}
