// The library's worksheet, with the visitor's own words in it, and on its way to the printer.

import { useLayoutEffect } from "preact/hooks";
import type { Piece } from "../state/work";

/** An item of the instructions that quotes the rules for which the library has no words. */
const QUOTING = ".rules li:has(code)";

type Wording = Pick<Piece, "sheetRules" | "sheetRulesFor">;

export const parseSheet = (html: string) => new DOMParser().parseFromString(html, "text/html");

export function quotedRules(sheet: Document): string[] {
  return [...new Set(Array.from(sheet.querySelectorAll(`${QUOTING} code`), (code) => code.textContent))];
}

/**
 * How the visitor's words stand to the rules that are quoted: they were written for `all` of them, for
 * `some`, or for `others` that no longer hold.
 */
export function coverage({ sheetRules, sheetRulesFor }: Wording, quoted: string[]) {
  if (sheetRules.trim() === "") return "none";
  if (!sheetRulesFor.every((rule) => quoted.includes(rule))) return "others";
  return quoted.every((rule) => sheetRulesFor.includes(rule)) ? "all" : "some";
}

/** Puts the visitor's words in place of the rules that they were written for, or else a built-in puzzle's. */
export function reword(sheet: Document, wording: Wording, builtInWords: string) {
  const quoted = quotedRules(sheet);
  const covered = coverage(wording, quoted);
  const applies = covered === "all" || covered === "some";
  for (const item of sheet.querySelectorAll(QUOTING)) {
    if (applies) rewordItem(item, wording.sheetRules, wording.sheetRulesFor);
    else if (builtInWords) rewordItem(item, builtInWords, quoted);
  }
}

function rewordItem(item: Element, words: string, rules: string[]) {
  const codes = [...item.querySelectorAll("code")];
  const worded = codes.filter((code) => rules.includes(code.textContent));
  const isWhole = worded.length === codes.length;
  if (isWhole) removeLegend(item);

  for (const sentence of words.split("\n").filter((line) => line.trim() !== "")) {
    item.before(Object.assign(item.ownerDocument.createElement("li"), { textContent: sentence }));
  }
  if (isWhole) item.remove();
  // A rule that stays may need any of the definitions.
  for (const code of worded) {
    if (!/^(let|clue)\s/.test(code.textContent)) code.remove();
  }
}

/** The sentence that tells how to read `board[i]` goes with the quoted rules, unless another needs it. */
function removeLegend(quoting: Element) {
  const others = [...(quoting.parentElement?.children ?? [])].filter((item) => item !== quoting);
  const [legend, ...users] = others.filter((item) => item.textContent.includes("board["));
  if (legend?.textContent.includes("board[i]") && users.length === 0) legend.remove();
}

export function retitle(sheet: Document, title: string) {
  for (const place of sheet.querySelectorAll("title, h1, .key > p")) place.textContent = title;
}

export const toHtml = (sheet: Document) => `<!DOCTYPE html>\n${sheet.documentElement.outerHTML}\n`;

/** While there is a sheet, it is what the browser prints. A frame would be cut off after one page. */
export function usePrinting(html: string | undefined) {
  useLayoutEffect(() => {
    if (!html) return;
    const sheet = parseSheet(html);
    const paper = document.createElement("div");
    paper.className = "paper";
    paper.attachShadow({ mode: "open" }).append(...sheet.head.querySelectorAll("style"), sheet.body);
    document.body.append(paper);
    return () => paper.remove();
  }, [html]);
}
