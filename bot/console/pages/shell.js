// The frame round the pages. Each page is a module whose `open` draws it, and keeps it fresh until `signal` aborts.
import { api } from "./api.js";
import { choices } from "./choices.js";
import { fill, h, icon, iconButton } from "./dom.js";
import { banner, toast, trouble } from "./notices.js";
import { empty } from "./report.js";
import { t } from "./words.js";
import { workspace } from "./workspace.js";

const PAGES = [...(workspace.playground ? ["playground"] : []), "live", "runs", "waiting", "findings"];

const main = h("main", { tabindex: -1 });
const links = PAGES.map((name) => h("a", { href: `#/${name}` }, icon(name), h("span", t(name))));
let leaving = new AbortController();

async function route(event) {
  const address = new URL(location.hash.slice(1), location.origin);
  const [, asked, id] = address.pathname.split("/");
  const name = PAGES.includes(asked) ? asked : PAGES[0];
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  links.forEach((link, index) => link.setAttribute("aria-current", PAGES[index] === name ? "page" : "false"));
  document.title = `${t(name)} · ${workspace.name || "sayso"}`;
  const view = h(`div.page.page-${name}`);
  fill(main, view).scrollTop = 0;
  if (event) main.focus({ preventScroll: true });
  trouble();
  try {
    const page = await import(name === "runs" && id ? "./run.js" : `./${name}.js`);
    if (!signal.aborted) await page.open(view, { id, query: address.searchParams, signal });
  } catch (error) {
    fill(view, empty("warning", error.message));
    reportError(error);
  }
}

async function logOut() {
  await api("logout", { body: {} });
  location.replace("/login");
}

fill(
  document.body,
  h(
    "header.rail",
    h("button.skip", { onclick: () => main.focus() }, t("skip")),
    h(
      "div.brand",
      h("img", { src: "/pages/mark.svg", alt: "", width: 30, height: 30 }),
      h("div", h("b", "sayso"), h("small", workspace.name)),
    ),
    h("nav", { "aria-label": t("pages") }, links),
    h("div.choices", choices(), iconButton("leave", t("log_out"), logOut)),
  ),
  main,
  banner,
);
addEventListener("unhandledrejection", (event) => toast(event.reason.message));
addEventListener("hashchange", route);
route();
