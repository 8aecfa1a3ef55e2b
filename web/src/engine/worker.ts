// Runs in each worker: it gets the compiled module, and then one question at a time.

import load, { Answerer } from "../../generated/loshu_wasm.js";
import type * as Wire from "../../generated/protocol";
import type { FromWorker, Reply, ToWorker } from "./protocol";

/** WebAssembly never gives memory back, so a worker that has grown beyond this is not kept. */
const MOST_KEPT_BYTES = 128e6;

const post = (message: FromWorker) => {
  postMessage(message);
};

let panic: string | undefined;
Object.assign(globalThis, {
  loshuHost: {
    progress: (share: number) => {
      post({ share });
    },
    panicked: (message: string) => {
      panic = message;
    },
  },
});

let started: Promise<{ answerer: Answerer; memory: WebAssembly.Memory }>;

onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    started = load({ module_or_path: data.module }).then(({ memory }) => ({
      answerer: new Answerer(),
      memory,
    }));
    return;
  }
  try {
    const { answerer, memory } = await started;
    const question = JSON.stringify({ [data.question.topic]: data.question }, wellFormed);
    const reply = asReply(answerer.ask(question, data.seconds));
    post({ reply, spent: memory.buffer.byteLength > MOST_KEPT_BYTES });
  } catch (error) {
    post({ reply: { state: "failed", cause: panic ?? String(error) }, spent: true });
  }
};

function asReply(json: string): Reply<unknown> {
  const sent = JSON.parse(json) as Wire.Reply;
  return "answer" in sent ? { state: "done", value: sent.answer.value } : sent.setback;
}

/** Rust's strings cannot hold half of a surrogate pair. */
function wellFormed(_key: string, value: unknown) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
}
