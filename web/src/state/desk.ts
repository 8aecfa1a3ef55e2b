// The one place where the open puzzle changes. Every change is stored at once, and can be undone.

import type { Cell, Source } from "../engine/protocol";
import { Carrier, SHORTEST_PUZZLE } from "./carrier";
import type { Edit } from "./pins";
import { sameSource } from "./shapes";
import { isTaken, newId, shelve, shelveBehind, shelved, shelveRecentList, unshelve } from "./shelf";
import { askToLast, recall, recallInTab, remember, rememberInTab } from "./storage";
import { AFRESH, asWork, type Change, type Piece, pieceOf, signature, untouched, type Work } from "./work";

const MOST_UNDONE = 500;
/** A pause this long in the editor ends what one undo takes back. */
const TYPING_RUN_MS = 1000;
/** Fewer numbers are soon typed again. */
const FEWEST_NUMBERS_KEPT = 6;

interface Manner {
  /** Edits in a row with the same run are undone together. */
  run?: object;
  /** Much is removed, so what was there stays on the shelf beside what follows. */
  sweeping?: boolean;
}

export class Desk {
  work: Work;
  /** Counts the puzzles that have been opened. */
  opened = 0;
  onChange: (() => void) | undefined;

  private past: Work[] = [];
  private future: Work[] = [];
  private run: object | undefined;
  private typing = { last: 0 };
  private readonly carrier = new Carrier();
  /** The piece before the present run of changes that only take something away. */
  private fullest: Piece | undefined;

  /** `isBuiltIn` tells the texts that are not the visitor's own. */
  constructor(
    first: Source,
    private readonly isBuiltIn: (text: string) => boolean,
  ) {
    shelveRecentList();
    const inBrowser = this.adopt(asWork(recall("work"), first));
    const inTab = recallInTab("work");
    this.work = inTab ? this.adopt(asWork(inTab, first)) : inBrowser;
    this.fullest = this.work;
    this.reclaim();
    this.update({});
  }

  /** Work from the first release has no place on the shelf yet. */
  private adopt(work: Work): Work {
    if (work.id) return work;
    const id = shelved().find((piece) => signature(piece) === signature(work))?.id ?? newId();
    if (this.isOwn(work)) shelve(id, work, work.mode);
    return { ...work, id };
  }

  private isOwn(piece: Piece) {
    const { text } = piece.source;
    const isBare = signature(piece) === signature(untouched({ text, givens: {} }));
    if (!isBare) return true;
    return text.trim() !== "" && !this.isBuiltIn(text);
  }

  /** If another tab has stored its changes in this work's place, this work takes a new one. */
  readonly reclaim = () => {
    if (!isTaken(this.work)) return;
    const id = newId();
    if (this.isOwn(this.work)) shelveBehind(this.work, id);
    this.work = { ...this.work, id };
    rememberInTab("work", this.work);
  };

  private update(changes: Partial<Work>) {
    this.work = { ...this.work, ...changes };
    rememberInTab("work", this.work);
    remember("work", this.work);
    this.onChange?.();
  }

  readonly change: Change = (changes) => {
    this.update(changes);
  };

  /** Stores a change that is not for undoing. The tools start afresh on a new source, unless it `isSame` puzzle. */
  keep(changes: Partial<Piece>, isSame = changes.source === undefined) {
    const { work } = this;
    const piece = { ...pieceOf(work), ...changes };
    this.keepFullest(piece);

    const id = isTaken(work) ? newId() : work.id;
    if (this.isOwn(piece)) shelve(id, piece, work.mode);
    else unshelve(id);
    this.update({ ...piece, id, ...(!isSame && AFRESH) });
  }

  /** What is rubbed out or undone bit by bit stays on the shelf as it was, once most of it is gone. */
  private keepFullest(next: Piece) {
    const isShrinking = lengthOf(next) < lengthOf(this.work) || numbersIn(next) < numbersIn(this.work);
    if (!isShrinking) {
      this.fullest = next;
    } else if (this.fullest && isMostlyGone(this.fullest, next)) {
      if (this.isOwn(this.fullest)) shelve(newId(), this.fullest, this.work.mode);
      this.fullest = undefined;
    }
  }

  edit(changes: Partial<Piece>, { run, sweeping }: Manner = {}) {
    if (signature({ ...this.work, ...changes }) === signature(this.work)) return;
    void askToLast();
    this.reclaim();
    if (!run || run !== this.run) this.past = [...this.past.slice(-MOST_UNDONE), this.work];
    this.run = run;
    this.future = [];
    if (sweeping) this.moveTo({ ...this.work, ...changes }, newId());
    else this.keep(changes);
  }

  /** Goes on in another place on the shelf, and leaves the present one as it is. */
  private moveTo(piece: Piece, id: string) {
    this.work = { ...this.work, ...pieceOf(piece), id };
    this.keep({}, false);
  }

  /**
   * New rules, which these edits have made of the old. The visitor's numbers go with their cells, unless
   * it is now another puzzle. Returns whether it is.
   */
  rewrite(text: string, edits: Edit[], run?: object): boolean {
    const { piece, isAnother } = this.carrier.carry(this.work, text, edits);
    if (isAnother) this.edit(piece, { sweeping: true });
    else this.edit(piece, { run });
    return isAnother;
  }

  /** The same, from the editor, where keys in quick succession are undone together. */
  type(text: string, edits: Edit[]): boolean {
    if (Date.now() > this.typing.last + TYPING_RUN_MS) this.typing = { last: 0 };
    this.typing.last = Date.now();
    return this.rewrite(text, edits, this.typing);
  }

  /** Whether the last change came from the editor. */
  get isBeingTyped() {
    return this.run === this.typing;
  }

  /** Takes the cells that were read in a text, and hands them the numbers that were waiting. */
  settle(text: string, cells: Cell[]) {
    if (text !== this.work.source.text) return;
    const settled = this.carrier.settle(this.work, cells);
    if (settled) this.keep(settled, true);
  }

  /** A player's undo does not reach into the making of the puzzle, nor the other way round. */
  canStep(way: "undo" | "redo") {
    return (way === "undo" ? this.past : this.future).at(-1)?.mode === this.work.mode;
  }

  step(way: "undo" | "redo") {
    if (!this.canStep(way)) return;
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const moment = from.pop();
    if (!moment) return;
    this.reclaim();
    to.push(this.work);
    this.run = undefined;
    this.carrier.forgetCuts();
    if (moment.id === this.work.id) this.keep({ source: moment.source, progress: moment.progress });
    else this.moveTo(moment, moment.id);
  }

  /** A piece with no `id` reaches the shelf with its first change. */
  open(piece: Piece & { id?: string }, mode: Work["mode"]) {
    this.reclaim();
    this.past = [];
    this.future = [];
    this.run = undefined;
    this.fullest = piece;
    this.carrier.forgetCuts();
    this.opened += 1;
    this.update({ ...pieceOf(piece), ...AFRESH, id: piece.id ?? newId(), mode, tab: "rules", view: null });
  }

  /** Opens a puzzle from a link or a file, where the visitor left it if they have had it before. */
  receive(source: Source, mode: Work["mode"]) {
    const earlier = shelved().find((piece) => sameSource(piece.source, source));
    this.open(earlier ?? untouched(source), mode);
    this.keep({});
  }
}

const lengthOf = (piece: Piece) => piece.source.text.length;

function numbersIn({ source, progress }: Piece) {
  return Object.keys(source.givens).length + Object.keys(progress.entries).length;
}

function isMostlyGone(before: Piece, after: Piece) {
  if (lengthOf(before) >= SHORTEST_PUZZLE && 2 * lengthOf(after) < lengthOf(before)) return true;
  return numbersIn(before) >= FEWEST_NUMBERS_KEPT && 2 * numbersIn(after) < numbersIn(before);
}
