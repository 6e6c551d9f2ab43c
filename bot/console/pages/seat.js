// One side of the playground: a person, their chats and their composer.
import { api } from "./api.js";
import { composer } from "./composer.js";
import { fill, h, icon, spoken } from "./dom.js";
import { drawPost } from "./post.js";
import { t } from "./words.js";

const NEAR_THE_END = 160;
const MARGIN = 12;
const MOST_HINTS = 3;

export const avatar = (name, index) => h(`span.avatar.hue-${index}`, { "aria-hidden": "true" }, [...name][0]);

export const badge = (count) => count > 0 && h("span.badge", count, spoken(t("unread")));

export class Seat {
  #drawn = new Map();
  #anchor = null;
  #moved = 0;
  #log = h("div.log", { role: "log", tabindex: 0 });
  #face = h("span");
  #tabs = h("div.tabs");
  #hints = h("div.hints");
  #composer = composer((...message) => this.#say(...message));

  /** `stage` has what both sides share, and `place` is this one's person and group, which outlast the page. */
  constructor(stage, place, index) {
    Object.assign(this, { stage, place, index });
    const options = stage.people.map(({ id }) => h("option", { value: id }, stage.name(id)));
    const onchange = () => stage.move(index, { person: this.picker.value });
    this.picker = h("select", { "aria-label": t(`chat_as_${index}`), onchange }, options);
    const ondrop = (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      this.#composer.attach(event.dataTransfer.files);
    };
    this.element = h(
      "section.seat",
      { "aria-label": t(`side_${index}`), ondrop, ondragover: (event) => event.preventDefault() },
      h("div.who", this.#face, h("div.picker", this.picker, icon("down")), h("small", t(`side_${index}`))),
      this.#tabs,
      this.#log,
      this.#hints,
      this.#composer.form,
    );
    // A picture has no height until it has come.
    this.#log.addEventListener("load", () => this.#scroll(), true);
  }

  get person() {
    return this.place.person;
  }

  get chat() {
    return this.#chatOf(this.place.group);
  }

  #chatOf = (group) => group || this.stage.person(this.person).chat;

  name = (id) => this.stage.name(id);

  press = (post, button) => this.#act("press", { message: post.id, button, thread: post.chat.thread });

  reply = (post) => this.#composer.replyTo(post);

  #act(deed, more) {
    return api(`playground/${deed}`, { body: { person: this.person, group: this.place.group, ...more } });
  }

  async #say(text, files, thread) {
    const { person, group = "" } = this.place;
    const large = files.find((file) => file.size > this.stage.largest);
    if (large) throw new Error(t("file_too_large", { name: large.name, size: this.stage.largest >> 20 }));
    const upload = (file) => api(`playground/upload?name=${encodeURIComponent(file.name)}`, { body: file });
    await this.#act("say", { person, group, text, thread, files: await Promise.all(files.map(upload)) });
  }

  /** After the person or the chat has changed. */
  begin() {
    const name = this.name(this.person);
    this.picker.value = this.person;
    fill(this.#face, avatar(name, this.index));
    this.#log.ariaLabel = t("messages_of", { name });
    this.#composer.begin(this.place.group ? t("write_in", { name, group: this.place.group }) : t("write_as", { name }));
    this.#drawn.clear();
    fill(this.#log);
    const tab = (group) =>
      h("button.tab", { "data-group": group, onclick: () => this.stage.move(this.index, { ...this.place, group }) });
    if (!this.#tabs.firstChild) fill(this.#tabs, ["", ...this.stage.groups].map(tab));
    this.update();
    if (this.#drawn.size) this.#log.scrollTop = this.#log.scrollHeight;
  }

  update() {
    const posts = this.stage.postsOf(this.chat);
    const suggestions = this.stage
      .suggestions(this.person)
      .filter(({ text }) => !posts.some((post) => post.text === text));
    const hint = (each) =>
      h("button.hint", { onclick: () => this.#suggest(each) }, each.file && icon("attach"), h("span", each.text));
    if (posts.length) this.#draw(posts);
    else if (!this.#log.firstChild) fill(this.#log, this.#emptyState(suggestions.map(hint)));
    const offered = posts.length && this.index === 0 ? suggestions.slice(0, MOST_HINTS) : [];
    if (this.#hints.textContent !== offered.map(({ text }) => text).join("")) fill(this.#hints, offered.map(hint));
    this.#scroll();
    if (this.element.offsetParent) this.stage.markRead(this.chat);
  }

  /** Apart from `update`, since the other side may have read a chat too. */
  count() {
    for (const tab of this.#tabs.children) {
      const { group } = tab.dataset;
      tab.ariaPressed = group === (this.place.group ?? "");
      fill(tab, group ? `#${group}` : t("direct"), badge(this.stage.unread(this.#chatOf(group))));
    }
  }

  async #suggest({ text, file }) {
    if (matchMedia("(hover: hover)").matches) this.#composer.focus();
    await this.#say(text, file ? [this.stage.sample(file)] : []);
  }

  #emptyState(hints) {
    const { group } = this.place;
    const kind = group ? "group" : this.index ? "approver" : "requester";
    const values = { name: this.name(this.person), group };
    return h(
      "div.empty",
      h("span.sign", icon({ group: "ticket", approver: "card", requester: "playground" }[kind])),
      h("h2", t(`empty_${kind}`, values)),
      h("p", t(`empty_${kind}_more`, values)),
      kind === "requester" && h("div.starters", hints),
    );
  }

  #draw(posts) {
    const log = this.#log;
    const follows = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END;
    const added = [];
    if (!this.#drawn.size) fill(log);
    for (const post of posts) {
      const known = this.#drawn.get(post.id);
      if (known?.revision === post.revision) continue;
      const element = drawPost(post, this);
      if (known) {
        const focused = known.element.contains(document.activeElement);
        known.element.replaceWith(element);
        if (focused) element.focus({ preventScroll: true });
      } else {
        element.classList.add("new");
        (this.#threadUnder(post.chat.thread) ?? log).append(element);
        added.push([post, element]);
      }
      this.#drawn.set(post.id, { element, revision: post.revision, thread: known?.thread });
    }
    const last = posts.at(-1);
    log.classList.toggle("thinking", !last.message && !last.chat.thread);
    if (added.length) this.#anchor = (added.findLast(([post]) => post.message?.title) ?? added.at(-1))[1];
    else this.#anchor = follows ? log.lastChild : null;
  }

  #threadUnder(id) {
    const parent = this.#drawn.get(id);
    if (parent && !parent.thread) parent.element.after((parent.thread = h("div.thread")));
    return parent?.thread;
  }

  /** To the end. An answer that is taller than the view starts halfway down it, under the last of its trace. */
  #scroll() {
    const [log, anchor] = [this.#log, this.#anchor];
    if (!anchor?.isConnected || this.#moved === log.scrollHeight) return;
    this.#moved = log.scrollHeight;
    const isLong = anchor.matches(".answer") && anchor.offsetHeight > log.clientHeight;
    log.scrollTop = anchor.offsetTop - (isLong ? log.clientHeight / 2 : MARGIN);
  }
}
