// The ways in which a puzzle comes to the desk: from the gallery, a link, a file or the clipboard.

import { readBoard, type Surroundings } from "./boards";
import { BUDGET_SECONDS } from "./engine/use-answer";
import { ask } from "./engine/workers";
import { explained, type Offer, withNotes } from "./notice";
import { readBackup, restore } from "./state/backup";
import { isGarbled, isJson, isOtherMedium, MOST_FILE_BYTES, readText } from "./state/file";
import { translate } from "./state/importing";
import { fragmentIn, fromFragment } from "./state/link";
import { hasWords, isAboutASudoku, isGivens, isPuzzle, looksLikeBoard } from "./state/pasting";
import { hasUnsaved } from "./state/storage";
import { newSeed, untouched } from "./state/work";
import type { Words } from "./words";

interface Dialogs {
  askEncoding: (file: File) => void;
  showGallery: () => void;
}

export function openers(around: Surroundings, { askEncoding, showGallery }: Dialogs) {
  const { desk, catalogue, words, tell } = around;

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
    const isBlank = text === "" || text === words.shaping.starter;
    const reply = isBlank ? null : await ask({ topic: "check", source }, { seconds: BUDGET_SECONDS });
    desk.open(
      untouched(source),
      reply?.state === "done" && reply.value.verdict === "unique" ? "play" : "make",
    );
  }

  /** True if a puzzle was opened. */
  async function openLink(fragment: string): Promise<boolean> {
    const link = await fromFragment(fragment);
    if (typeof link === "string") tell((words) => words.linkFaults[link]);
    if (link === null || typeof link === "string") return false;
    desk.receive(link.source, link.play ? "play" : "make");
    return true;
  }

  async function followLink() {
    const isOpened = await openLink(location.hash);
    // Otherwise a reload would open the link again, over any work done since.
    if (isOpened && !hasUnsaved()) history.replaceState(null, "", location.pathname + location.search);
  }

  /** True if the text is a share link or another program's puzzle, whether or not that could be opened. */
  async function openLinked(text: string): Promise<boolean> {
    const fragment = fragmentIn(text);
    if (fragment) {
      await openLink(fragment);
      return true;
    }
    const reply = await translate(text, words);
    if (reply.state !== "done") {
      tell((words) => explained(words.notImported, reply, words));
      return true;
    }
    if (reply.value === null) return false;
    desk.receive(reply.value.source, desk.work.mode);
    const notice = withNotes(reply.value.notes);
    if (notice) tell(notice);
    return true;
  }

  const openAsRules = (text: string) => desk.receive({ text, givens: {} }, "make");
  const editing = (text: string): Offer => ({
    label: (words) => words.openAsRules,
    act: () => openAsRules(text),
  });

  /** True if the board was taken, or refused aloud. That is only where it `canOnlyBe` a board, and is no puzzle. */
  async function takeBoard(text: string, canOnlyBe: boolean): Promise<boolean> {
    if (!(await isGivens(text))) return false;
    const refusal = await readBoard(text, around);
    if (!refusal) return true;
    if (!canOnlyBe || (await isPuzzle(text))) return false;
    tell(refusal.say, refusal.offer ?? editing(text));
    return true;
  }

  /**
   * `edited` is what the rules would be if the paste were left to the editor. That is what is meant
   * where they can be read, unless the board is all there is. True if the paste was taken.
   */
  async function pasteInEditor(text: string, edited: string): Promise<boolean> {
    if (await openLinked(text)) return true;
    if (!looksLikeBoard(text)) return false;
    const bare = (spaced: string) => spaced.replace(/\s/g, "");
    const isAll = bare(edited) === bare(text);
    if (!isAll && (await isPuzzle(edited))) return false;
    const isSurelyBoard = isAll || isAboutASudoku(text);
    // Other numbers belong to rules that are half written.
    if (!isSurelyBoard && !(await isPuzzle(desk.work.source.text))) return false;
    return takeBoard(text, isSurelyBoard && !hasWords(text));
  }

  /** In the figure, any text is tried as a board. */
  async function pasteOnPage(text: string, isInFigure: boolean) {
    if (await openLinked(text)) return;
    if ((isInFigure || looksLikeBoard(text)) && (await takeBoard(text, true))) return;
    if (await isPuzzle(text)) desk.receive({ text, givens: {} }, desk.work.mode);
    else tell((words) => words.notPasted, editing(text));
  }

  async function openText(text: string) {
    if (await openLinked(text)) return;
    if (looksLikeBoard(text) && (await takeBoard(text, !hasWords(text)))) return;
    if (isJson(text)) tell((words) => words.foreignFile);
    else openAsRules(text);
  }

  async function openFile(file: File) {
    const backup = await readBackup(file);
    if (typeof backup === "string") {
      tell((words) => words.backupFaults[backup]);
    } else if (backup) {
      const { added, present, refused } = restore(backup);
      const offer =
        added + present > 0 ? { label: (words: Words) => words.showRestored, act: showGallery } : undefined;
      tell(
        (words) => (refused > 0 ? words.partlyRestored(added, refused) : words.restored(added, present)),
        offer,
      );
    } else if (await isOtherMedium(file)) {
      tell((words) => words.foreignFile);
    } else if (file.size > MOST_FILE_BYTES) {
      tell((words) => words.fileTooLarge);
    } else {
      await openPuzzleFile(file);
    }
  }

  async function openPuzzleFile(file: File) {
    const reply = await readText(file, null);
    if (reply.state === "done" && reply.value.trim() === "") tell((words) => words.emptyFile);
    else if (reply.state === "done" && !isGarbled(reply.value)) await openText(reply.value);
    else if (reply.state === "done" || reply.state === "refused") askEncoding(file);
    else tell((words) => words.fileUnreadable);
  }

  return { pick, followLink, pasteInEditor, pasteOnPage, openFile, openText };
}
