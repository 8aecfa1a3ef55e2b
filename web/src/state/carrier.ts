// Carries the visitor's numbers across edits of the rules, and across cutting and pasting them.

import type { Cell } from "../engine/protocol";
import {
  asEdited,
  bringsBack,
  canSettle,
  type Edit,
  followed,
  isCut,
  type Jotting,
  jottingsIn,
  type Numbers,
  numbersOf,
  pinned,
  unpinned,
} from "./pins";
import { type Piece, pieceOf, untouched } from "./work";

/** A text shorter than `row 3` is no puzzle to keep. */
export const SHORTEST_PUZZLE = 5;

interface Carried {
  piece: Piece;
  /** Most of the rules were replaced, so that none of the old puzzle's numbers apply. */
  isAnother: boolean;
}

/** A puzzle whose rules were taken out. It is taken up again if they are pasted back. */
interface Left {
  piece: Piece;
  cuts: string[];
  jottings: Jotting[];
}

export class Carrier {
  private read: { text: string; cells: Cell[] } | undefined;
  /** The numbers in the boxes that were last cut out. */
  private inCut: Jotting[] = [];
  private left: Left | undefined;

  forgetCuts() {
    this.inCut = [];
    this.left = undefined;
  }

  /** Notes the cells of the piece's text, and gives its numbers anew if any was pinned to one. */
  settle(numbers: Numbers, cells: Cell[]): Numbers | undefined {
    const { text } = numbers.source;
    this.read = { text, cells };
    if (!canSettle(numbers, cells)) return undefined;
    const jottings = jottingsIn(numbers).map((jotting) => unpinned(jotting, cells));
    return numbersOf(text, jottings);
  }

  carry(piece: Piece, text: string, edits: Edit[]): Carried {
    const old = asEdited(piece.source.text);
    const follow = (jotting: Jotting) => followed(jotting, old, edits);
    const cells = this.read?.text === piece.source.text ? this.read.cells : [];
    const own = jottingsIn(piece).map((jotting) => follow(pinned(jotting, cells)));
    const earlier = this.inCut.map(follow);
    if (this.left) this.left.jottings = this.left.jottings.map(follow);

    const cuts = edits.map(({ from, to }) => old.slice(from, to));
    const isAnother = replacesMost(old, text, cuts);
    if (isAnother && !isOnlyRules(piece)) this.left = { piece: pieceOf(piece), cuts, jottings: own };

    let base = isAnother ? untouched(piece.source) : pieceOf(piece);
    const jottings = isAnother ? [] : [...earlier.filter((jotting) => !isCut(jotting)), ...own];
    if (this.left?.cuts.every((cut) => edits.some(({ insert }) => bringsBack(cut, insert)))) {
      base = this.left.piece;
      jottings.unshift(...this.left.jottings);
      this.left = undefined;
    }

    this.inCut = (jottings.some(isCut) ? jottings : earlier).filter(isCut);
    const inText = jottings.filter((jotting) => !isCut(jotting));
    return { piece: { ...base, ...numbersOf(text, inText) }, isAnother };
  }
}

function replacesMost(old: string, text: string, cuts: string[]) {
  const rules = old.trim();
  return rules.length >= SHORTEST_PUZZLE && 2 * cuts.join("").length > rules.length && !text.includes(rules);
}

function isOnlyRules(piece: Piece) {
  return jottingsIn(piece).length === 0 && !piece.order && !piece.sheetTitle && !piece.sheetRules;
}
