import { api } from "./api.js";
import { choices } from "./choices.js";
import { fill, h } from "./dom.js";
import { t } from "./words.js";

// After the # stands a link's code, or the page that was wanted.
const wanted = location.hash.startsWith("#/") ? location.hash : "";
const code = wanted ? "" : location.hash.slice(1);
const problem = h("p.problem", { role: "alert" });

async function attempt(action) {
  try {
    return await action();
  } catch (error) {
    problem.textContent = error.message;
  }
}

async function logIn(body) {
  await api("login", { body });
  location.replace(`/${wanted}`);
  return true;
}

function passwordForm() {
  const field = h("input", { type: "password", autocomplete: "current-password", required: true, autofocus: true });
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(() => logIn({ password: field.value })).then(() => field.select());
  };
  return h("form", { onsubmit }, h("label", t("password"), field), h("button.primary", t("log_in")));
}

function draw(ways) {
  document.title = `${t("log_in")} · sayso`;
  const way = (words, command) => h("li", h("span", t(words)), h("code", command));
  fill(
    document.body,
    h(
      "main.login",
      h("img", { src: "/pages/mark.svg", alt: "", width: 48, height: 48 }),
      h("h1", t("login_title")),
      problem,
      ways?.password && passwordForm(),
      h("p.muted", t(ways?.password ? "login_or_link" : "login_by_link")),
      h("ul", way("login_on_server", "sayso console"), way("login_in_demo", "/console")),
      h("div.choices", choices()),
    ),
  );
}

addEventListener("hashchange", () => location.reload());
history.replaceState(null, "", `/login${wanted}`);
if (!(code && (await attempt(() => logIn({ code }))))) {
  const ways = await attempt(() => api("login"));
  if (ways?.inside) location.replace(`/${wanted}`);
  else draw(ways);
}
