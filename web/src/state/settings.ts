// The language and the colours: the browser's own, until the visitor chooses.

import type { Language } from "../engine/protocol";
import { fields, oneOf } from "./shapes";
import { recall } from "./storage";

export interface Settings {
  language: Language;
  theme: "light" | "dark";
}

const LANGUAGES = ["en", "zh"] as const;
export const darkness = matchMedia("(prefers-color-scheme: dark)");

export function currentSettings(chosen = fields(recall("settings"))): Settings {
  const preferred = navigator.languages.flatMap((tag) => oneOf(LANGUAGES, tag.split("-")[0]) ?? []);
  return {
    language: oneOf(LANGUAGES, chosen.language) ?? preferred[0] ?? "en",
    theme: oneOf(["light", "dark"], chosen.theme) ?? (darkness.matches ? "dark" : "light"),
  };
}
