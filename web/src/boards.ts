// A pasted board: which rules it is for, and what the visitor is told.

import type { Fault, Fitted } from "./engine/protocol";
import type { Catalogue } from "./gallery/catalogue";
import { describe, type Notice, type Offer, withNotes } from "./notice";
import type { Desk } from "./state/desk";
import oblongSudoku from "./state/oblong-sudoku.loshu";
import { firstToFit, fitBoard, hasNoSolution, isAboutASudoku } from "./state/pasting";
import { NO_PROGRESS } from "./state/work";
import type { Words } from "./words";

export interface Surroundings {
  desk: Desk;
  catalogue: Catalogue;
  words: Words;
  tell: (say: Notice, offer?: Offer) => void;
}

/** Why a board was not taken, and any other way to take it. */
export interface Refusal {
  say: Notice;
  offer?: Offer;
}

/** The built-in puzzles that are offered for a board that fits neither the open rules nor a sudoku's. */
const SQUARES = ["magic", "latin"];

/** As givens for the open puzzle's rules; else for a sudoku's, or for the same rules at another size. */
export async function readBoard(board: string, around: Surroundings): Promise<Refusal | undefined> {
  const { desk, catalogue, words } = around;
  const before = desk.work.source;
  const own = await fitBoard(board, catalogue.rulesFor(before.text, words));
  const plain = await fitBoard(board, catalogue.text("sudoku", words));

  let fitted = own.fitted;
  if (!fitted || fitted.resized) {
    const classic = plain.fitted?.resized ? undefined : plain.fitted;
    const sound = [classic, own.fitted, plain.fitted].find((it) => it && !it.clashes);
    const oblong = `title ${words.sudoku}\n${oblongSudoku}`;
    fitted = sound ?? (await firstToFit(board, [oblong])) ?? classic ?? own.fitted;
  }
  if (!fitted) {
    const isSudoku = isAboutASudoku(board);
    const fault = isSudoku ? plain.fault : (own.fault ?? plain.fault);
    const say: Notice = (words) =>
      `${isSudoku ? words.sudokuUnreadable : words.boardUnreadable} ${fault ? inBoard(fault, board, words) : ""}`;
    return { say, offer: await offerSquare(board, around) };
  }
  if (desk.work.source !== before) return undefined;

  const isOwn = fitted === own.fitted;
  put(fitted, around, isOwn ? changeTo(before.text, fitted) : (words) => words.readAsSudoku);
  if (isOwn && plain.fitted) void offerSudoku(plain.fitted, around);
  return undefined;
}

/** What the board has changed in the open rules. */
function changeTo(text: string, { pasted, resized }: Fitted): Notice | undefined {
  if (resized) return (words) => words.resized(resized.name, resized.numbers.join());
  return pasted.source.text === text ? undefined : (words) => words.givensReplaced;
}

function inBoard(fault: Fault, board: string, words: Words): string {
  const cause = describe(fault, words);
  return fault.place && board.trim().includes("\n") ? words.inLine(fault.place.line, cause) : cause;
}

function put({ pasted: { source, notes } }: Fitted, { desk, tell }: Surroundings, change?: Notice) {
  if (desk.work.mode === "play") desk.receive(source, "play");
  else desk.edit({ source, progress: NO_PROGRESS }, { sweeping: true });
  const notice = withNotes(notes, change);
  if (notice) tell(notice);
}

/** A board that clashes with the open rules may have been meant as a plain sudoku. */
async function offerSudoku(plain: Fitted, around: Surroundings) {
  const { source } = around.desk.work;
  if (!(await hasNoSolution(source)) || (await hasNoSolution(plain.pasted.source))) return;
  if (around.desk.work.source !== source) return;
  const act = () => put(plain, around, (words) => words.readAsSudoku);
  around.tell((words) => words.boardClashes, { label: (words) => words.openAsSudoku, act });
}

async function offerSquare(board: string, around: Surroundings): Promise<Offer | undefined> {
  const { catalogue, words } = around;
  const squares = SQUARES.map((name) => catalogue.text(name, words));
  const fitted = await firstToFit(board, squares);
  if (!fitted) return undefined;
  const title = (words: Words) => catalogue.title(fitted.pasted.source.text, null, words) ?? "";
  return { label: (words) => words.openIn(title(words)), act: () => put(fitted, around) };
}
