// A count on all cores. It is split into shards, which the workers take in turn; the finished ones are
// kept, so that Stop or a reload loses only those under way.

import { askToLast } from "../state/storage";
import { Ledger, type Shards, type Subject } from "./ledger";
import type { Count, Reply, Source } from "./protocol";
import { ask } from "./workers";

export const WORKERS = Math.max(1, navigator.hardwareConcurrency || 1);
/** Many more than workers, so that all finish together. */
const SHARDS = Math.max(64, 8 * WORKERS);
/** The pace is judged only after this long, since shards without work end at once. */
const WARM_UP_SECONDS = 1;

export interface Progress {
  share: number;
  secondsLeft?: number;
}

type Report = (progress: Progress) => void;

export class LongCount {
  private readonly source: Source;
  private readonly ledger: Ledger;

  constructor(subject: Subject) {
    this.source = subject.source;
    this.ledger = new Ledger(subject);
  }

  /** What the finished shards add up to, if there are any. It is exact once all are in. */
  async soFar(): Promise<Count | undefined> {
    const total = this.ledger.total();
    if (total) return total;
    const stored = this.ledger.shards();
    if (!stored?.shards.some((shard) => shard !== null)) return undefined;
    const merged = await this.merge(stored);
    return merged.state === "done" ? merged.value : undefined;
  }

  /** An exact count replaces its shards in storage: it is smaller, and any release can read it. */
  private async merge({ shards }: Shards) {
    const finished = shards.filter((shard) => shard !== null);
    const merged = await ask({ topic: "merge", shards: finished }, { seconds: Infinity });
    if (merged.state === "done" && merged.value.exact) this.ledger.storeTotal(merged.value);
    return merged;
  }

  async run(signal: AbortSignal, report: Report): Promise<Reply<Count>> {
    void askToLast();
    const total = this.ledger.total();
    if (total) return { state: "done", value: total };

    const stored = this.ledger.shards();
    if (stored) {
      const resumed = await this.finish(stored, signal, report);
      // The library refuses shards that another release of the page has left.
      if (resumed.state !== "refused") return resumed;
      this.ledger.dropShards();
    }

    const { source } = this;
    const split = await ask({ topic: "split", source, shards: SHARDS }, { seconds: Infinity, signal });
    if (split.state !== "done") return split;
    return this.finish({ split: split.value, shards: Array<null>(SHARDS).fill(null) }, signal, report);
  }

  private async finish(begun: Shards, signal: AbortSignal, report: Report): Promise<Reply<Count>> {
    const { split, shards } = begun;
    const shares = shards.map((shard): number => (shard === null ? 0 : 1));
    const waiting = [...shards.keys()].filter((at) => shards[at] === null);
    const pace = new Pace();
    const tell = () => report(pace.judge(shares.reduce((sum, share) => sum + share) / shares.length));
    const halt = new AbortController();
    const terms = { seconds: Infinity, signal: AbortSignal.any([signal, halt.signal]) };
    let setback: Reply<never> | undefined;

    const countShard = async (at: number) => {
      const onProgress = (share: number) => {
        shares[at] = share;
        tell();
      };
      // Another tab may have finished it meanwhile.
      const stored = this.ledger.joined(begun).shards[at];
      const reply: Reply<string> = stored
        ? { state: "done", value: stored }
        : await ask({ topic: "shard", split, number: at + 1 }, { ...terms, onProgress });
      if (reply.state !== "done") {
        setback ??= reply;
        halt.abort();
        return;
      }
      shards[at] = reply.value;
      this.ledger.storeShards(begun);
      if (this.ledger.total()) halt.abort();
      onProgress(1);
    };
    const work = async () => {
      while (!halt.signal.aborted) {
        const at = waiting.shift();
        if (at === undefined) return;
        await countShard(at);
      }
    };

    tell();
    await Promise.all(Array.from({ length: WORKERS }, work));
    const total = this.ledger.total();
    if (total) return { state: "done", value: total };
    return setback ?? this.merge(begun);
  }
}

/** Works out the time left from how the share has grown. */
class Pace {
  private readonly began = performance.now() / 1000;
  private mark: { time: number; share: number } | undefined;

  judge(share: number): Progress {
    const time = performance.now() / 1000;
    if (time < this.began + WARM_UP_SECONDS) return { share };
    this.mark ??= { time, share };
    const { mark } = this;
    if (share <= mark.share || time < mark.time + WARM_UP_SECONDS / 2) return { share };
    return { share, secondsLeft: ((1 - share) * (time - mark.time)) / (share - mark.share) };
  }
}
