// Trouble, in a corner of every page.
import { fill, h, icon } from "./dom.js";

const TOAST_SECONDS = 8;
const lasting = h("div");
const passing = h("div");
const notice = (text) => text && h("p", icon("warning"), text);
let timer;

export const banner = h("div.banner", { role: "alert" }, lasting, passing);

/** Why the page is not fresh, or nothing once it is again. */
export function trouble(text = "") {
  if (lasting.textContent !== text) fill(lasting, notice(text));
}

export function toast(text) {
  fill(passing, notice(text));
  clearTimeout(timer);
  timer = setTimeout(() => fill(passing), 1000 * TOAST_SECONDS);
}
