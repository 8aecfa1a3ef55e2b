// Share links. The format is kept for good; docs/web.md states it.

import type { Source } from "../engine/protocol";
import { asSource, fields } from "./shapes";

/** Above any puzzle that the library reads. It stops a small link from unpacking into a huge one. */
const MOST_BYTES = 8_000_000;

/** It is unpacked in small pieces, since each can grow a thousandfold. */
const PIECE_BYTES = 1024;

export type LinkFault = "damaged" | "newer" | "tooLarge";

export interface Link {
  source: Source;
  /** Whether it opens to be played. */
  play: boolean;
}

export async function toFragment({ source: { text, givens }, play }: Link): Promise<string> {
  const packed = new Blob([JSON.stringify({ text, givens, ...(play && { play }) })])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v1.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The fragment of a share link anywhere in a pasted text, but for a comment. */
export const fragmentIn = (text: string) => /^[^#\n]*(#v\d+\.[\w-]{16,})/m.exec(text)?.[1];

/** Null if the fragment is not a share link at all. */
export async function fromFragment(fragment: string): Promise<Link | LinkFault | null> {
  // What follows the data is ignored: a link often picks up the end of the sentence around it.
  const [, version, data = ""] = /^#v(\d+)\.([\w-]*)/.exec(fragment) ?? [];
  if (version === undefined) return null;
  if (version !== "1") return "newer";
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (it) =>
      it.charCodeAt(0),
    );
    const json = await unpack(bytes);
    if (json === null) return "tooLarge";
    const content: unknown = JSON.parse(json);
    const source = asSource(content);
    return source ? { source, play: fields(content).play === true } : "damaged";
  } catch {
    return "damaged";
  }
}

async function unpack(bytes: Uint8Array<ArrayBuffer>) {
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset < bytes.length) controller.enqueue(bytes.subarray(offset, offset + PIECE_BYTES));
      else controller.close();
      offset += PIECE_BYTES;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MOST_BYTES) return null;
    text += decoder.decode(next.value, { stream: true });
  }
  return text + decoder.decode();
}
