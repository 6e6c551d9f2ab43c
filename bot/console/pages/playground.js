// Two people's chats side by side.
import { api, pause } from "./api.js";
import { fill, h, icon } from "./dom.js";
import { trouble } from "./notices.js";
import { avatar, badge, Seat } from "./seat.js";
import { language, t } from "./words.js";
import { clock, inLanguage, isoDay } from "./workspace.js";

const SKIP_MINUTES = 15;
const RETRY_SECONDS = 2;

const cast = await api("playground");
const posts = new Map();
const followed = { start: "", after: 0, now: 0 };
// It outlasts a reload, such as a change of language.
const kept = JSON.parse(sessionStorage.getItem("playground")) ?? { scene: 0, side: 0, places: cast.scenes[0].seats };
kept.read ??= {};

class Stage {
  people = cast.people;
  groups = cast.groups;
  largest = cast.largest;
  #about = h("p.muted");
  #clock = h("span");
  #elsewhere = h("div.elsewhere", { role: "status" });
  #scenes = cast.scenes.map((scene, index) =>
    h("button", { onclick: () => this.#play(index) }, inLanguage(scene.title)),
  );
  #sides = [0, 1].map((side) => h("button", { onclick: () => this.#turn(side) }));
  #seats;

  constructor(view) {
    this.#seats = kept.places.map((place, index) => new Seat(this, place, index));
    const skip = h("button", { onclick: () => this.#skip() }, t("skip_ahead", { count: SKIP_MINUTES }));
    this.element = h(
      "div.seats",
      this.#seats.map((seat) => seat.element),
    );
    fill(
      view,
      h(
        "div.heading",
        h("h1", t("playground")),
        h("div.segments.scenes", { role: "group", "aria-label": t("scenes") }, this.#scenes),
        h("div.clock", h("span", { title: t("demo_time") }, icon("waiting"), this.#clock), skip),
      ),
      h("div.about", this.#about, this.#elsewhere),
      h("div.segments.sides", this.#sides),
      this.element,
    );
    this.begin();
  }

  person = (id) => cast.people.find((person) => person.id === id);

  name = (id) => cast.names[id]?.[language] ?? this.person(id)?.name ?? id;

  postsOf = (chat) => [...posts.values()].filter((post) => post.chat.id === chat);

  unread = (chat) =>
    this.postsOf(chat).filter((post) => post.place > (kept.read[chat] ?? 0) && post.message?.kind !== "trace").length;

  markRead(chat) {
    kept.read[chat] = followed.after;
  }

  suggestions(person) {
    const scene = cast.scenes.find(({ seats }) => seats[0].person === person);
    const some = scene ? inLanguage(scene.say) : this.person(person).examples[language].slice(0, 5);
    return some.map((each) => (each.text ? each : { text: each }));
  }

  sample(name) {
    const digits = [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte % 10).join("");
    return new File([cast.files[name].replaceAll("{digits}", digits).replaceAll("{date}", isoDay(followed.now))], name);
  }

  move(side, place) {
    this.#seats[side].place = kept.places[side] = place;
    this.#turn(side);
  }

  #turn(side) {
    this.element.dataset.side = kept.side = side;
    this.#seats[side].begin();
    this.update();
  }

  #play(scene) {
    Object.assign(kept, { scene, side: 0, places: [...cast.scenes[scene].seats] });
    this.begin();
  }

  async #skip() {
    followed.now = await api("playground/wait", { body: { seconds: 60 * SKIP_MINUTES } });
    this.update();
  }

  begin() {
    this.element.dataset.side = kept.side;
    this.#about.textContent = inLanguage(cast.scenes[kept.scene].about);
    this.#scenes.forEach((button, index) => (button.ariaPressed = index === kept.scene));
    for (const seat of this.#seats) {
      seat.place = kept.places[seat.index];
      seat.begin();
    }
    this.update();
  }

  update() {
    this.#clock.textContent = followed.now ? clock(followed.now) : "";
    for (const seat of this.#seats) seat.update();
    for (const seat of this.#seats) {
      const name = this.name(seat.person);
      seat.count();
      this.#sides[seat.index].ariaPressed = seat.index === kept.side;
      fill(this.#sides[seat.index], avatar(name, seat.index), name, badge(this.unread(seat.chat)));
    }
    this.#pointElsewhere();
    sessionStorage.setItem("playground", JSON.stringify(kept));
  }

  /** To people who have a card that neither side shows. */
  #pointElsewhere() {
    const hasCard = ({ chat }) => this.postsOf(chat).some(({ message }) => message?.kind === "card" && message.buttons);
    const others = cast.people.filter((each) => !this.#seats.some((seat) => seat.person === each.id) && hasCard(each));
    const words = ({ id }) => t("card_waits_for", { name: this.name(id) });
    const button = (each) =>
      h("button", { onclick: () => this.move(1, { person: each.id }) }, icon("card"), words(each));
    if (this.#elsewhere.textContent !== others.map(words).join("")) fill(this.#elsewhere, others.map(button));
  }
}

export async function open(view, { signal }) {
  kept.places = [...kept.places];
  const stage = new Stage(view);
  while (!signal.aborted) {
    let news;
    try {
      news = await api(`playground/posts?start=${followed.start}&after=${followed.after}`, { signal });
    } catch (error) {
      if (!signal.aborted) trouble(error.message);
      await pause(RETRY_SECONDS);
      continue;
    }
    const afresh = news.start !== followed.start;
    if (afresh) posts.clear();
    if (news.start !== kept.start) Object.assign(kept, { start: news.start, read: {} });
    Object.assign(followed, { start: news.start, after: news.revision, now: news.now });
    for (const post of news.posts) posts.set(post.id, post);
    trouble();
    if (afresh) stage.begin();
    else stage.update();
    await pause(0);
  }
}
