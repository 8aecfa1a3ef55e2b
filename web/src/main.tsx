import { render } from "preact";
import { App } from "./app";
import { ask } from "./engine/workers";
import { Catalogue } from "./gallery/catalogue";
import { currentSettings } from "./state/settings";
import "./style/index.css";
import { WORDS } from "./words";

/** A browser compiles each function when it is first called, which would delay the first answer. */
async function rehearse() {
  const source = { text: "grid 3; same(sums(rows))", givens: {} };
  for (const topic of ["count", "check"] as const) await ask({ topic, source }, { seconds: 1 });
}

async function start(root: Element) {
  const { language, theme } = currentSettings();
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
  document.documentElement.dataset.theme = theme;
  try {
    const gallery = await ask({ topic: "gallery" }, { seconds: Infinity });
    if (gallery.state !== "done") throw new Error(JSON.stringify(gallery));
    root.replaceChildren();
    render(<App catalogue={new Catalogue(gallery.value)} />, root);
    void rehearse();
  } catch (error) {
    root.replaceChildren();
    render(
      <p class="notice" role="alert" data-cause={String(error)}>
        {WORDS[language].loadFailed}
      </p>,
      root,
    );
  }
}

void start(document.body);
