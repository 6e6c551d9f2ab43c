// One message of a chat, as a platform would show it.
import { h, icon, spoken } from "./dom.js";
import { t } from "./words.js";
import { clock, number, time } from "./workspace.js";

const MARKS = { "✓": "done", "✗": "failed", "?": "unknown", "…": "waiting" };

export function steps(lines) {
  const line = ([mark, text, more]) =>
    h(`li.${MARKS[mark]}`, icon(MARKS[mark]), spoken(t(`node_${MARKS[mark]}`)), h("span", text), more);
  return h("ol.steps", lines.map(line));
}

const BLOCKS = {
  Text: ({ text }) => h("p", text),
  Steps: ({ lines }) => steps(lines),
  Facts: ({ rows }) =>
    h(
      "dl.facts",
      rows.map(([label, value]) => [h("dt", label), h("dd", value)]),
    ),
  Table: ({ columns, rows }) =>
    h(
      "div.scrolls",
      { tabindex: 0 },
      h(
        "table",
        h(
          "thead",
          h(
            "tr",
            columns.map((column) => h(column ? "th" : "td", column)),
          ),
        ),
        h(
          "tbody",
          rows.map((row) =>
            h(
              "tr",
              row.map((cell) => h("td", cell)),
            ),
          ),
        ),
      ),
    ),
  Citations: ({ entries }) =>
    entries.map(({ mark, source, place, snippet, url }) =>
      h(
        "blockquote",
        snippet && h("p", snippet),
        h("cite", `[${mark}] `, [source, place, url].filter(Boolean).join(" · ")),
      ),
    ),
};

function enclosure(post, file, index) {
  if (!post.message) return h("span.file", icon("file"), h("span", file.name));
  const href = `/api/playground/files/${encodeURIComponent(post.id)}/${index}`;
  if (file.image) {
    return h("a.picture", { href, target: "_blank" }, h("img", { src: href, alt: post.message.title || file.name }));
  }
  const size = h("small", `${number(Math.ceil(file.bytes / 1024))} KB`);
  return h("a.file", { href, download: file.name }, icon("file"), h("span", file.name), size);
}

function trace({ id, blocks }) {
  const count = blocks[0].lines.length;
  const run = h("a", { href: `#/runs/${id.replace(/-trace$/, "")}` }, t("see_run"), icon("onward"));
  return [h("div.caption", h("span", t("step_count", { count })), run), steps(blocks[0].lines)];
}

function bubble(post, files, { press, reply }) {
  const { kind, title, blocks = [], buttons = [] } = post.message;
  const heads = !post.chat.thread && (kind === "card" || kind === "ticket");
  const label = kind === "card" && !buttons.length ? "kind_closed" : `kind_${kind}`;
  const button = ({ id, label, style = "plain" }) => h(`button.${style}`, { onclick: () => press(post, id) }, label);
  const [lead, ...rest] = blocks.map((block) => BLOCKS[block.type](block));
  return h(
    "div.bubble",
    heads && h("div.kind", icon(kind), t(label)),
    title && h("p.title", title),
    lead,
    files,
    rest,
    buttons.length > 0 && h("div.buttons", buttons.map(button)),
    heads && kind === "ticket" && h("button.link", { onclick: () => reply(post) }, icon("reply"), t("reply_in_thread")),
  );
}

/** `seat` has the reader's `person`, the writer's `name`, and what to call on a `press` or a `reply`. */
export function drawPost(post, seat) {
  const { message } = post;
  const files = post.files.map((file, index) => enclosure(post, file, index));
  const item = (classes, ...children) => h(`article.post.${classes}`, { tabindex: -1 }, children);
  if (message?.kind === "trace" && message.blocks[0].lines) return item("trace", trace(message));
  const byline = h("div.caption", h("b", message ? "sayso" : seat.name(post.person)), time(post.at, clock(post.at)));
  if (message) return item(`${message.kind}${message.buttons ? ".open" : ""}`, byline, bubble(post, files, seat));
  const words = h("div.bubble", post.text && h("p", post.text), files);
  return item(post.person === seat.person ? "mine" : "theirs", byline, words);
}
