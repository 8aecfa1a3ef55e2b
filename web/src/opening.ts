// The ways in which a puzzle comes to the desk: from the gallery, a link, a file or the clipboard.

import type { Pasted, Worded } from "./engine/protocol";
import { BUDGET_SECONDS } from "./engine/use-answer";
import { ask } from "./engine/workers";
import type { Catalogue } from "./gallery/catalogue";
import { describe, explained, type Notice, type Offer } from "./notice";
import { asBackup, restore } from "./state/backup";
import type { Desk } from "./state/desk";
import { isGarbled, MOST_FILE_BYTES, readText } from "./state/file";
import { translate } from "./state/importing";
import { fromFragment } from "./state/link";
import { fitBoard, hasNoSolution, isPuzzle, isWholePuzzle, looksLikeBoard } from "./state/pasting";
import { hasUnsaved } from "./state/storage";
import { newSeed, NO_PROGRESS, untouched } from "./state/work";
import type { Words } from "./words";

interface Surroundings {
  desk: Desk;
  catalogue: Catalogue;
  words: Words;
  tell: (say: Notice, offer?: Offer) => void;
  askEncoding: (file: File) => void;
}

export function openers({ desk, catalogue, words, tell, askEncoding }: Surroundings) {
  const sudoku = catalogue.text("sudoku", words);

  /** A card for a school or a newspaper is for playing, and so is any other with one solution. */
  async function pick(text: string) {
    if (catalogue.isForPlaying(text)) {
      const question = { topic: "deal", text, first: text, level: "easy", seed: newSeed() } as const;
      const hand = await ask(question, { seconds: BUDGET_SECONDS });
      const dealt = hand.state === "done" ? hand.value : null;
      desk.open(untouched({ text: dealt ?? text, givens: {} }), "play");
      return;
    }
    const source = { text, givens: {} };
    const reply = text ? await ask({ topic: "check", source }, { seconds: BUDGET_SECONDS }) : null;
    desk.open(
      untouched(source),
      reply?.state === "done" && reply.value.verdict === "unique" ? "play" : "make",
    );
  }

  async function followLink() {
    const link = await fromFragment(location.hash);
    if (typeof link === "string") tell((words) => words.linkFaults[link]);
    else if (link) {
      desk.receive(link.source, link.play ? "play" : "make");
      // Otherwise a reload would open the link again, over any work done since.
      if (!hasUnsaved()) history.replaceState(null, "", location.pathname + location.search);
    }
  }

  function tellNotes(notes: Worded[], first?: Notice) {
    const lines = (words: Words) => [first?.(words) ?? [], notes.map((note) => note[words.language])].flat();
    if (first || notes.length > 0) tell((words) => lines(words).join("\n"));
  }

  function putBoard({ source, notes }: Pasted) {
    const hasOtherText = source.text !== desk.work.source.text;
    if (desk.work.mode === "play") desk.receive(source, "play");
    else desk.edit({ source, progress: NO_PROGRESS }, { sweeping: true });
    const replaced: Notice = (words) => (source.text === sudoku ? words.readAsSudoku : words.givensReplaced);
    tellNotes(notes, hasOtherText ? replaced : undefined);
  }

  /** As givens for the open puzzle's rules, or only if it does not fit those, for a sudoku's. */
  async function readBoard(board: string): Promise<boolean> {
    const before = desk.work.source;
    const own = await fitBoard(board, catalogue.rulesFor(before.text, words));
    const plain = await fitBoard(board, sudoku);
    if (desk.work.source !== before) return false;

    const pasted = own.pasted ?? plain.pasted;
    if (!pasted) {
      const fault = own.fault ?? plain.fault;
      tell((words) => `${words.boardUnreadable} ${fault ? describe(fault, words) : ""}`);
      return false;
    }
    putBoard(pasted);
    if (own.pasted && plain.pasted) void offerSudoku(plain.pasted);
    return true;
  }

  /** A board that clashes with the open rules may have been meant as a plain sudoku. */
  async function offerSudoku(plain: Pasted) {
    const { source } = desk.work;
    if (!(await hasNoSolution(source)) || (await hasNoSolution(plain.source))) return;
    if (desk.work.source !== source) return;
    tell((words) => words.boardClashes, { label: (words) => words.openAsSudoku, act: () => putBoard(plain) });
  }

  /** True if the text is another program's puzzle, whether or not that could be opened. */
  async function openForeign(text: string): Promise<boolean> {
    const reply = await translate(text, words);
    if (reply.state !== "done") {
      tell((words) => explained(words.notImported, reply, words));
      return true;
    }
    if (reply.value === null) return false;
    desk.receive(reply.value.source, desk.work.mode);
    tellNotes(reply.value.notes);
    return true;
  }

  /** Whether a text of mostly numbers and blanks is meant as givens. */
  async function isGivens(text: string) {
    // Boxes that are drawn but empty are a figure.
    return /\d/.test(text.normalize("NFKC")) && !(await isWholePuzzle(text));
  }

  /**
   * `edited` is what the rules would be if the paste were left to the editor. That is what is meant
   * where they can be read, unless the board is all there is. True if the paste was taken.
   */
  async function pasteInEditor(text: string, edited: string): Promise<boolean> {
    if (await openForeign(text)) return true;
    if (!looksLikeBoard(text)) return false;
    const bare = (spaced: string) => spaced.replace(/\s/g, "");
    if (bare(edited) !== bare(text) && (await isPuzzle(edited))) return false;
    return (await isGivens(text)) && (await readBoard(text));
  }

  /** True if the paste was heeded. In the figure, any text is tried as a board. */
  async function pasteOnPage(text: string, isInFigure: boolean): Promise<boolean> {
    if (await openForeign(text)) return true;
    if (!isInFigure && !looksLikeBoard(text)) return false;
    if (await isGivens(text)) await readBoard(text);
    else if (await isWholePuzzle(text)) desk.receive({ text, givens: {} }, desk.work.mode);
    return true;
  }

  async function openText(text: string) {
    if (await openForeign(text)) return;
    if (looksLikeBoard(text) && (await isGivens(text)) && (await readBoard(text))) return;
    desk.receive({ text, givens: {} }, "make");
  }

  async function openFile(file: File) {
    const backup = await asBackup(file);
    if (backup === "newer") {
      tell((words) => words.newerBackup);
    } else if (backup) {
      const puzzles = restore(backup);
      tell((words) => words.restored(puzzles));
    } else if (file.size > MOST_FILE_BYTES) {
      tell((words) => words.fileTooLarge);
    } else {
      await openPuzzleFile(file);
    }
  }

  async function openPuzzleFile(file: File) {
    const reply = await readText(file, null);
    if (reply.state === "done" && !isGarbled(reply.value)) await openText(reply.value);
    else if (reply.state === "done" || reply.state === "refused") askEncoding(file);
    else tell((words) => words.fileUnreadable);
  }

  return { pick, followLink, pasteInEditor, pasteOnPage, openFile, openText };
}
