// The pages of the manual that a visitor needs, as one HTML file to serve beside the page.

import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { readFileSync } from "node:fs";

const PAGES = ["web", "language", "reference", "input", "teaching", "limits"];

function chapter(/** @type {string} */ page) {
  const marked = new Marked(gfmHeadingId({ prefix: `${page}-` }), {
    renderer: {
      image: () => "",
      link({ href, tokens }) {
        const text = this.parser.parseInline(tokens);
        if (href.startsWith("https:")) return false;
        const [file, heading] = href.split("#");
        const target = file ? file.replace(/\.md$/, "") : page;
        return PAGES.includes(target)
          ? `<a href="#${target}${heading ? `-${heading}` : ""}">${text}</a>`
          : text;
      },
    },
  });
  const html = marked.parse(readFileSync(`../docs/${page}.md`, "utf8"), { async: false });
  const title = /<h1.*?>(.*)<\/h1>/.exec(html)?.[1] ?? page;
  return { link: `<a href="#${page}">${title}</a>`, section: `<section id="${page}">${html}</section>` };
}

export function manual() {
  const chapters = PAGES.map(chapter);
  return readFileSync("src/manual.html", "utf8")
    .replace("{{contents}}", () => chapters.map(({ link }) => link).join("\n"))
    .replace("{{chapters}}", () => chapters.map(({ section }) => section).join("\n"));
}
