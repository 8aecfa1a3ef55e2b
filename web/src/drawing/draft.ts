// The clue that a selection is to become: what the setter has said of it, and what follows from that.

import type { Clue, ClueOffer, StatedClue } from "../engine/protocol";

/** What the setter has said. Whatever is missing is guessed. */
export interface Draft {
  /** The clue that they picked, to change it. */
  picked?: StatedClue;
  /** Set where the way of pointing tells it. */
  shape?: string;
  kind?: string;
  label?: string;
}

export interface Plan {
  offer: ClueOffer;
  /** The clue that it replaces. */
  old: StatedClue | undefined;
  /** What the label's field shows. */
  typed: string;
  clue: Clue;
}

/** The signs that a keyboard lacks, by the keys that stand for them. */
const SIGNS: Partial<Record<string, string>> = {
  "-": "−",
  "*": "×",
  x: "×",
  "/": "÷",
  "<": ">",
  "《": ">",
  "》": ">",
};

export const asClue = ({ kind, cells, label }: StatedClue): Clue => ({ kind: kind.name, cells, label });

export const isOrdered = (shape: string) => ["line", "edge", "outside"].includes(shape);

/** Whether the clue is drawn just where this offer would be. */
function isInPlaceOf(clue: StatedClue, { kind, cells }: ClueOffer | StatedClue) {
  if (clue.kind.shape !== kind.shape || clue.cells.length !== cells.length) return false;
  if (kind.shape === "outside" || kind.shape === "line") return clue.cells.join() === cells.join();
  return clue.cells.every((cell) => cells.includes(cell));
}

/** The picked clue as it now stands, since the rules may have been changed or undone meanwhile. */
function current(picked: StatedClue, clues: StatedClue[]) {
  const inPlace = clues.filter((clue) => isInPlaceOf(clue, picked));
  return (
    inPlace.find(({ kind, label }) => kind.name === picked.kind.name && label === picked.label) ?? inPlace[0]
  );
}

/** The kind that a label names by its last character, as `12+` and `V` do, and the rest of the label. */
function bySign(offers: ClueOffer[], label: string) {
  const [, rest = "", key] = /^(.*)([^\d\s,?\]])$/.exec(label.trim()) ?? [];
  if (!key) return undefined;
  const signs = [key.toUpperCase(), SIGNS[key.toLowerCase()]];
  const offer = offers.find(
    ({ kind, constants }) =>
      signs.includes(kind.sign.toUpperCase()) && constants.length > 0 === (rest !== ""),
  );
  return offer && { offer, rest, isReversed: "<《".includes(key) !== (offer.kind.sign === "<") };
}

/** `latest` is the kind that was last drawn. */
export function plan(
  draft: Draft,
  offers: ClueOffer[],
  clues: StatedClue[],
  latest?: string,
): Plan | undefined {
  const ofShape = offers.filter(({ kind }) => kind.shape === draft.shape);
  const fitting = ofShape.length > 0 ? ofShape : offers;
  const named = (name?: string) => fitting.find(({ kind }) => kind.name === name);
  const picked = draft.picked && current(draft.picked, clues);
  const standing = (offer: ClueOffer) => picked ?? clues.find((clue) => isInPlaceOf(clue, offer));

  const chosen = offers.find(({ kind }) => kind.name === draft.kind);
  const likely = named(picked?.kind.name) ?? named(latest) ?? fitting.find(standing) ?? fitting[0];
  if (!likely) return undefined;
  const label = draft.label?.normalize("NFKC") ?? "";
  const signed = bySign(offers, label);
  let offer = signed?.offer ?? chosen ?? named(standing(likely)?.kind.name) ?? likely;
  // A number is typed for a kind that takes one.
  if (label !== "" && !signed && !chosen && !picked && offer.constants.length === 0) {
    offer = fitting.find(({ constants, defaults }) => constants.length > defaults.length) ?? offer;
  }

  const old = standing(offer);
  const keepsLabel = offer.constants.length > 0 && old?.kind.shape === offer.kind.shape;
  const typed = draft.label ?? (keepsLabel ? old.label : "");
  const cells = signed?.isReversed ? offer.cells.toReversed() : offer.cells;
  return { offer, old, typed, clue: { kind: offer.kind.name, cells, label: signed?.rest ?? typed } };
}
