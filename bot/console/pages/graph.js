// A run's flow: a box a step, top to bottom. An ending that depends on a condition, and a called flow, stand to the side.
import { h, icon, spoken, svg } from "./dom.js";
import { named, t } from "./words.js";
import { duration } from "./workspace.js";

const [ROW, BOX, INDENT, SPINE, BEND] = [62, 44, 36, 20, 8];
const SIGNS = { unreached: "", running: "waiting" };

const isIdle = (node) => node.state === "skipped" || node.state === "unreached";
const isInside = (node, outer) => node.id.startsWith(`${outer.id}/`);

/** The boxes, and for each node the box that stands for it. */
function fold(nodes, calls) {
  const matters = (node) => calls.has(node.id) || !(isIdle(node) || node.state === "done");
  const boxes = [];
  const boxOf = new Map();
  let closed = null;
  for (const node of nodes) {
    const last = boxes.at(-1);
    if (closed && isInside(node, closed)) {
      boxOf.set(node.id, last);
      continue;
    }
    closed = nodes.some((inner) => isInside(inner, node) && matters(inner)) ? null : node;
    if (isIdle(node) && last?.state === node.state && last.depth === node.depth) {
      Object.assign(last, { count: last.count + 1, branch: false });
    } else {
      boxes.push({ ...node, count: 1 });
    }
    boxOf.set(node.id, boxes.at(-1));
  }
  return [boxes, boxOf];
}

function wire(source, target, taken) {
  const [x, y] = [source.left + SPINE, source.top + BOX];
  const middle = target.top + BOX / 2;
  const path =
    target.left > source.left
      ? `M${x} ${y}V${middle - BEND}q0 ${BEND} ${BEND} ${BEND}H${target.left - 1}m-4 -4 4 4-4 4`
      : `M${x} ${y}V${target.top - 1}m-4 -4 4 4 4-4`;
  return svg(taken ? "path.taken" : "path", { d: path });
}

function drawBox(box, failing, onclick) {
  const folded = box.count > 1;
  const name = box.id.split("/").at(-1);
  const label = folded ? t(`folded_${box.state}`, box) : box.label || (name.startsWith("_") ? "" : name);
  const kind = named("kind", box.kind);
  const about = [label && kind, box.when && t("only_if", box)].filter(Boolean).join(" · ");
  return h(
    "li",
    { style: { height: `${ROW}px`, "padding-left": `${box.left}px` } },
    h(
      `${onclick ? "button" : "div"}.node.${box.state}${failing ? ".failing" : ""}`,
      {
        "data-key": `node ${box.id}`,
        title: !folded && [box.id, label, about].join("\n"),
        style: { height: `${BOX}px` },
        ...(onclick && { onclick }),
      },
      h("span.state", icon(SIGNS[box.state] ?? box.state), spoken(t(`node_${box.state}`))),
      h("span.words", h("b", label || kind), !folded && about && h("small", about)),
      failing ? h("span.pill.bad", t("failed_here")) : box.milliseconds > 0 && h("small", duration(box.milliseconds)),
    ),
  );
}

/** `calls` has the ids of the nodes that made some, and `pick` is called with the one that is pressed. */
export function drawGraph({ nodes, edges, failing }, calls, whole, pick) {
  const [boxes, boxOf] = whole ? [nodes, new Map(nodes.map((node) => [node.id, node]))] : fold(nodes, calls);
  boxes.forEach((box, index) => Object.assign(box, { top: ROW * index, left: INDENT * (box.depth + box.branch) }));
  const wires = edges
    .toSorted((one, other) => one.taken - other.taken)
    .map(({ source, target, taken }) => [boxOf.get(source), boxOf.get(target), taken])
    .filter(([source, target]) => source !== target);
  return h(
    "div.graph",
    svg(
      "svg.wires",
      { width: "100%", height: ROW * boxes.length, "aria-hidden": "true" },
      wires.map((each) => wire(...each)),
    ),
    h(
      "ol",
      boxes.map((box) => drawBox(box, box.id === failing, calls.has(box.id) && (() => pick(box.id)))),
    ),
  );
}
