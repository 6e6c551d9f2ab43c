import PHRASES from "./phrases.js";

export const language = localStorage.getItem("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");

/** An English phrase may be "one|several", which `count` chooses between. */
export function t(key, values = {}) {
  const forms = PHRASES[key][language === "zh" ? 1 : 0].split("|");
  return forms.at(values.count === 1 ? 0 : -1).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** A code of the server's in words, or as it is where there are none: a workspace can bring its own. */
export const named = (family, code) => (`${family}_${code}` in PHRASES ? t(`${family}_${code}`) : code);
