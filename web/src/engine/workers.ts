// The pool of workers. A static host cannot share memory with them, so a search is stopped by ending
// its worker. The compiled module is kept, which makes the next one quick to start.

import { XzReadableStream } from "xz-decompress";
import type { Answer, FromWorker, Question, Reply, Topic, ToWorker } from "./protocol";

// Both are filled in by bundle.js.
declare const WASM_FILE: string;
declare const WORKER_SCRIPT: string;

/** How long a worker may overrun its budget. Reading a puzzle, for one, does not watch the clock. */
const GRACE_SECONDS = 2;
/** Most questions take less than this, so a worker that is let finish one is ready sooner than a new worker. */
const QUICK_MS = 100;
const MOST_IDLE = 4;
/** Opening a puzzle asks so many questions at once, which should not wait for workers to start. */
const FIRST_WORKERS = 3;

const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
const idle: Worker[] = [];

export const compiled = compile();

/** The module comes packed as xz, which is a quarter smaller than a host's gzip, and the same on any host. */
async function compile() {
  const { ok, status, body } = await fetch(WASM_FILE);
  if (!ok || !body) throw new Error(`${WASM_FILE}: HTTP ${status}`);
  const module = await WebAssembly.compile(await new Response(new XzReadableStream(body)).arrayBuffer());
  while (idle.length < FIRST_WORKERS) idle.unshift(start(module));
  return module;
}

function start(module: WebAssembly.Module) {
  const worker = new Worker(script);
  worker.postMessage({ module } satisfies ToWorker);
  return worker;
}

export interface Terms {
  /** The time budget; `Infinity` for none. */
  seconds: number;
  signal?: AbortSignal;
  onProgress?: (share: number) => void;
}

/** Puts a question to a free worker. If the signal is aborted, the reply is `stopped`. */
export async function ask<T extends Topic>(question: Question<T>, terms: Terms): Promise<Reply<Answer<T>>> {
  const { seconds, signal, onProgress } = terms;
  const module = await compiled;
  if (signal?.aborted) return { state: "stopped" };
  const worker = idle.pop() ?? start(module);

  return new Promise((resolve) => {
    const finish = (reply: Reply<unknown>, keep: boolean) => {
      clearTimeout(watchdog);
      signal?.removeEventListener("abort", stop);
      worker.onmessage = worker.onerror = null;
      if (keep && idle.length < MOST_IDLE) idle.push(worker);
      else worker.terminate();
      resolve(reply as Reply<Answer<T>>);
    };
    const began = performance.now();
    const end = () => {
      finish({ state: "stopped" }, false);
      // The next question is not to wait for a worker to start.
      if (idle.length === 0) idle.push(start(module));
    };
    const stop = () => {
      resolve({ state: "stopped" });
      clearTimeout(watchdog);
      watchdog = setTimeout(end, began + QUICK_MS - performance.now());
    };
    let watchdog = seconds < Infinity ? setTimeout(end, 1000 * (seconds + GRACE_SECONDS)) : undefined;
    signal?.addEventListener("abort", stop);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (!("share" in data)) finish(data.reply, !data.spent);
      else if (!signal?.aborted) onProgress?.(data.share);
    };
    worker.onerror = (event) => {
      finish({ state: "failed", cause: event.message }, false);
    };
    worker.postMessage({ question, seconds } satisfies ToWorker);
  });
}
