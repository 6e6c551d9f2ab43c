// The reader's language and theme.
import { h, iconButton } from "./dom.js";
import { language, t } from "./words.js";

const dark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

function applyTheme() {
  root.dataset.theme = localStorage.getItem("theme") ?? (dark.matches ? "dark" : "light");
}

function choose(name, value, then) {
  localStorage.setItem(name, value);
  then();
}

export function choices() {
  root.lang = language === "zh" ? "zh-CN" : "en";
  applyTheme();
  dark.onchange = applyTheme;
  const [other, name] = language === "zh" ? ["en", "English"] : ["zh", "中文"];
  return [
    h("button.quiet", { lang: other, onclick: () => choose("language", other, () => location.reload()) }, name),
    iconButton("theme", t("theme"), () =>
      choose("theme", root.dataset.theme === "dark" ? "light" : "dark", applyTheme),
    ),
  ];
}
