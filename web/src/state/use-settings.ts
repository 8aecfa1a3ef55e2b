// The settings as the page's state, shown on the document and stored when they are chosen.

import { useLayoutEffect, useState } from "preact/hooks";
import { currentSettings, darkness, type Settings } from "./settings";
import { fields } from "./shapes";
import { recall, remember } from "./storage";
import { WORDS } from "../words";

export function useSettings(): [Settings, (change: Partial<Settings>) => void] {
  const [chosen, setChosen] = useState(() => fields(recall("settings")));
  const settings = currentSettings(chosen);

  useLayoutEffect(() => {
    document.documentElement.lang = settings.language === "zh" ? "zh-Hans" : "en";
    document
      .querySelector("meta[name=description]")
      ?.setAttribute("content", WORDS[settings.language].description);
    document.documentElement.dataset.theme = settings.theme;
    darkness.onchange = () => {
      setChosen({ ...chosen });
    };
  });

  const choose = (change: Partial<Settings>) => {
    setChosen({ ...chosen, ...change });
    remember("settings", { ...chosen, ...change });
  };
  return [settings, choose];
}
