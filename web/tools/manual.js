// The pages of the manual that a visitor needs, as one HTML file for each language, to serve beside the page.

import { buildSync } from "esbuild";
import { Marked, Renderer } from "marked";
import { getHeadingList, gfmHeadingId } from "marked-gfm-heading-id";
import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { deflateSync } from "node:zlib";

const PAGES = ["language", "clues", "input", "reference", "limits", "web", "teaching"];

/** What follows this in web.md is for programmers. */
const FOR_PROGRAMMERS = "\n## Share links\n";

const ENGLISH = {
  file: "manual.html",
  folder: "../docs",
  lang: "en",
  name: "English",
  title: "Manual",
  contents: "Contents",
  open: "Open this puzzle",
  untranslated: "",
};

/** @type {Edition} */
const CHINESE = {
  file: "manual.zh.html",
  folder: "../docs/zh",
  lang: "zh-Hans",
  name: "中文",
  title: "手册",
  contents: "目录",
  open: "打开这道题",
  untranslated: "（英文）",
};

/**
 * @typedef {typeof ENGLISH} Edition
 * @typedef {{ name: string, lang: string, text: string, headings: { id: string, raw: string }[] }} Chapter
 */

/** @returns {Chapter} The page in this edition's language, or else in English. */
function read(/** @type {string} */ name, /** @type {Edition} */ edition) {
  const { folder, lang } = existsSync(`${edition.folder}/${name}.md`) ? edition : ENGLISH;
  const [text = ""] = readFileSync(`${folder}/${name}.md`, "utf8").split(FOR_PROGRAMMERS);
  new Marked(gfmHeadingId()).parse(text, { async: false });
  return { name, lang, text, headings: getHeadingList() };
}

const ORIGINALS = PAGES.map((name) => read(name, ENGLISH));

/** A translation's headings take the original's ids, so that a link serves both editions. */
function headingId(/** @type {string} */ page, /** @type {number} */ index) {
  const heading = ORIGINALS.find(({ name }) => name === page)?.headings[index];
  return heading && index > 0 ? `${page}-${heading.id}` : page;
}

/** The id that a link leads to, unless that is not in this manual. */
function target(/** @type {string} */ href, /** @type {Chapter} */ from, /** @type {Chapter[]} */ chapters) {
  const [file, anchor] = href.split("#");
  const page = file ? basename(file, ".md") : from.name;
  for (const { name, headings } of [...chapters, ...ORIGINALS]) {
    const index = anchor ? headings.findIndex(({ id }) => id === anchor) : 0;
    if (name === page && index >= 0) return headingId(page, index);
  }
  return undefined;
}

function shareLink(/** @type {string} */ text) {
  return `./#v1.${deflateSync(JSON.stringify({ text })).toString("base64url")}`;
}

/** On a phone the cells of a wide table stand under each other, so each has its column's heading. */
function labelledTable(/** @type {string[]} */ labels, /** @type {string[][]} */ rows) {
  const head = labels.map((label) => `<th>${label}</th>`).join("");
  const body = rows.map((row) => {
    const cells = row.map((cell, column) =>
      cell ? `<td><span class="label">${labels[column]}</span><span>${cell}</span></td>` : "<td></td>",
    );
    return `<tr>${cells.join("")}</tr>`;
  });
  const shape = labels.length > 2 ? "wide" : "narrow";
  return `<table class="${shape}"><thead><tr>${head}</tr></thead><tbody>${body.join("\n")}</tbody></table>`;
}

function section(
  /** @type {Chapter} */ chapter,
  /** @type {Chapter[]} */ chapters,
  /** @type {Edition} */ edition,
) {
  let headings = 0;
  const marked = new Marked({
    renderer: {
      image: () => "",
      heading({ depth, tokens }) {
        const id = headingId(chapter.name, headings++);
        return `<h${depth + 1} id="${id}">${this.parser.parseInline(tokens)}</h${depth + 1}>`;
      },
      link({ href, tokens }) {
        if (href.startsWith("https:")) return false;
        const id = target(href, chapter, chapters);
        const text = this.parser.parseInline(tokens);
        return id ? `<a href="#${id}">${text}</a>` : text;
      },
      code(token) {
        // A keyboard can scroll only what takes the focus.
        const html = new Renderer().code(token).replace("<pre>", '<pre tabindex="0">');
        if (token.lang !== "loshu") return html;
        const link = `<a href="${shareLink(token.text)}" lang="${edition.lang}">${edition.open}</a>`;
        return `<div class="example">${html}${link}</div>`;
      },
      table({ header, rows }) {
        const inline = (/** @type {typeof header} */ row) =>
          row.map(({ tokens }) => this.parser.parseInline(tokens));
        return labelledTable(inline(header), rows.map(inline));
      },
    },
  });
  return `<section lang="${chapter.lang}">${marked.parse(chapter.text, { async: false })}</section>`;
}

function entry(/** @type {Chapter} */ { name, lang, headings }, /** @type {Edition} */ edition) {
  const mark = lang === edition.lang ? "" : edition.untranslated;
  return `<li><a href="#${name}"><span lang="${lang}">${headings[0]?.raw}</span>${mark}</a></li>`;
}

function bundled(/** @type {string} */ path) {
  return buildSync({ entryPoints: [path], bundle: true, minify: true, write: false }).outputFiles[0]?.text;
}

function render(/** @type {Edition} */ edition, /** @type {Edition} */ other) {
  const chapters = PAGES.map((name) => read(name, edition));
  /** @type {Record<string, string | undefined>} */
  const fields = {
    ...edition,
    head: `<style>${bundled("src/manual/manual.css")}</style><script>${bundled("src/manual/manual.ts")}</script>`,
    other: `<a id="other" href="${other.file}" lang="${other.lang}">${other.name}</a>`,
    entries: chapters.map((chapter) => entry(chapter, edition)).join("\n"),
    chapters: chapters.map((chapter) => section(chapter, chapters, edition)).join("\n"),
  };
  const template = readFileSync("src/manual/manual.html", "utf8");
  const html = template.replace(/\{\{(\w+)\}\}/g, (_, /** @type {string} */ name) => fields[name] ?? "");
  return { file: edition.file, html };
}

export const manuals = () => [render(ENGLISH, CHINESE), render(CHINESE, ENGLISH)];
