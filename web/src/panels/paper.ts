// The library's worksheet, with the visitor's own words in it, and on its way to the printer.

import { useLayoutEffect } from "preact/hooks";
import type { Piece } from "../state/work";

/** The instructions that write out rules which have no sentence of their own. */
const UNWORDED = "li[data-rules]";

export type Wording = Pick<Piece, "sheetRules" | "sheetRulesFor">;

export const parseSheet = (html: string) => new DOMParser().parseFromString(html, "text/html");

const statementsOf = (item: HTMLElement) => item.dataset.rules?.split("\n\n") ?? [];

/** The statements, in a sheet or a part of one, for which the visitor may have better words. */
export function unwordedRules(part: ParentNode): string[] {
  return [...new Set([...part.querySelectorAll<HTMLElement>(UNWORDED)].flatMap(statementsOf))];
}

/**
 * How the visitor's words stand to those statements: they were written for `all` of them, for `some`, or
 * for `others` that no longer hold.
 */
export function coverage({ sheetRules, sheetRulesFor }: Wording, unworded: string[]) {
  if (sheetRules.trim() === "") return "none";
  if (!sheetRulesFor.every((rule) => unworded.includes(rule))) return "others";
  return unworded.every((rule) => sheetRulesFor.includes(rule)) ? "all" : "some";
}

/** Puts the visitor's words in place of the rules that they were written for, or else a built-in puzzle's. */
export function reword(part: ParentNode, wording: Wording, builtInWords: string) {
  const unworded = unwordedRules(part);
  const covered = coverage(wording, unworded);
  const applies = covered === "all" || covered === "some";
  const words = applies ? wording.sheetRules : builtInWords;
  if (words === "") return;
  const worded = applies ? wording.sheetRulesFor : unworded;
  const sentences = words.split("\n").filter((line) => line.trim() !== "");
  const done = new Set<Element | null>();
  for (const item of part.querySelectorAll<HTMLElement>(UNWORDED)) {
    if (!done.has(item.parentElement)) {
      item.before(
        ...sentences.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
      );
      done.add(item.parentElement);
    }
    if (statementsOf(item).every((statement) => worded.includes(statement))) item.remove();
  }
}

/** Each list of instructions, with the place on the sheet, from 0, of the first puzzle that it is for. */
export function instructionsIn(sheet: Document) {
  return Array.from(sheet.querySelectorAll(".rules"), (list) => ({
    list,
    first: Number(list.nextElementSibling?.querySelector("figcaption b")?.textContent) - 1,
  }));
}

export function retitle(sheet: Document, title: string) {
  for (const place of sheet.querySelectorAll("title, h1, .key > p")) place.textContent = title;
}

export function toHtml(sheet: Document) {
  for (const item of sheet.querySelectorAll("[data-rules]")) item.removeAttribute("data-rules");
  return `<!DOCTYPE html>\n${sheet.documentElement.outerHTML}\n`;
}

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
