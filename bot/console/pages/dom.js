// Every element is made here, and a string only ever becomes a text node or an attribute's value.

function dress(element, spec, parts) {
  for (const name of spec.split(".").slice(1)) element.classList.add(name);
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, parts);
}

/** `spec` is a tag and its classes, as in "p.note". Attributes may follow, and then the children. */
export const h = (spec, ...parts) => dress(document.createElement(spec.split(".")[0]), spec, parts);

export const svg = (spec, ...parts) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", spec.split(".")[0]), spec, parts);

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const ICONS = {
  playground: "M4 5h12v9H9l-3.5 3v-3H4zM16 9h4v9h-1.5v3L15 18h-4v-1",
  live: "M3 12h4l3-7 4 14 3-7h4",
  runs: "M9 6h11M9 12h11M9 18h11M4.5 6h.01M4.5 12h.01M4.5 18h.01",
  waiting: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
  findings: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  done: "m5 12.5 4.5 4.5L19 7.5",
  failed: "M6 6l12 12M18 6 6 18",
  unknown: "M8.5 9a3.5 3.5 0 1 1 5.5 2.9c-1.3.8-2 1.3-2 2.6M12 19h.01",
  skipped: "M7 12h10",
  stopped: "M8 8h8v8H8z",
  card: "M12 3 5 6v6c0 4 3 7.5 7 9 4-1.5 7-5 7-9V6zM9 12l2.2 2.2L15 10",
  ticket: "M4 6h16v4a2 2 0 0 0 0 4v4H4v-4a2 2 0 0 0 0-4zM14 6v2M14 11v2M14 16v2",
  attach: "m19 11-7.5 7.5a4.5 4.5 0 0 1-6.4-6.4L13 4.3a3 3 0 0 1 4.3 4.3l-7.6 7.5a1.5 1.5 0 0 1-2.1-2.1L14 7.6",
  file: "M6 3h8l4 4v14H6zM14 3v4h4",
  send: "M12 19V5M6 11l6-6 6 6",
  onward: "M5 12h14M13 6l6 6-6 6",
  back: "M19 12H5M11 6l-6 6 6 6",
  down: "m7 10 5 5 5-5",
  reply: "M9 7 4 12l5 5M4 12h10a6 6 0 0 1 6 6",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM16 16l4.5 4.5",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  warning: "M12 4 3 19.5h18zM12 10v4M12 17h.01",
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] ?? "" }));

export const iconButton = (name, label, onclick) =>
  h("button.quiet.square", { type: "button", "aria-label": label, title: label, onclick }, icon(name));

/** Words for a screen reader alone. */
export const spoken = (text) => h("span.spoken", text);
