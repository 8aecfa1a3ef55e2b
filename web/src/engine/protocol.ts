// How the page talks to its workers. The questions and answers are those of the crate in web/protocol,
// from which web/build derives their types.

import type * as Wire from "../../generated/protocol";

export type * from "../../generated/protocol";

export type Topic = Wire.Answer["topic"];

type Arguments = { [Asked in Wire.Question as keyof Asked]: Asked[keyof Asked] };
type Answers = { [Given in Wire.Answer as Given["topic"]]: Given["value"] };

export type Question<T extends Topic = Topic> = { topic: T } & Arguments[T];
export type Answer<T extends Topic> = Answers[T];
export type Reply<Value> = { state: "done"; value: Value } | Wire.Setback;

export type ToWorker = { module: WebAssembly.Module } | { question: Question; seconds: number };
export type FromWorker = { share: number } | { reply: Reply<unknown>; spent: boolean };
