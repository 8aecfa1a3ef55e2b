// The manual takes the page's theme, and keeps the reader's place when they change its language.

import { currentSettings, darkness } from "../state/settings";

function followTheme() {
  document.documentElement.dataset.theme = currentSettings().theme;
}

/** The last heading that has reached the top third of the window. */
function headingInView() {
  const headings = Array.from(document.querySelectorAll("main [id]"));
  return headings.findLast((heading) => heading.getBoundingClientRect().top < innerHeight / 3);
}

followTheme();
addEventListener("storage", followTheme);
darkness.addEventListener("change", followTheme);

addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement && target.id === "other") target.hash = headingInView()?.id ?? "";
});
