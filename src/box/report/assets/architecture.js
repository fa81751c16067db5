// The map: scenarios, the boxes that they go through, and the calls that the runs made.

import { abridged, button, count, data, el, facts, set, svg } from "./dom.js";
import { jsonBlock } from "./values.js";

/**
 * @typedef {{from: string, to: string, calls: number, broke: boolean}} Link
 * @typedef {{x: number, y: number}} Point
 */

const grid = { width: 168, height: 62, across: 204, down: 112, margin: 28, perRow: 5 };

function observedLinks() {
  /** @type {Map<string, Link>} */
  const links = new Map();
  const known = new Set(data.boxes.map((box) => box.id));
  for (const call of data.runs.flatMap((run) => run.calls)) {
    if (!known.has(call.from) || !known.has(call.box) || call.from === call.box) continue;
    const key = JSON.stringify([call.from, call.box]);
    const link = links.get(key) ?? { from: call.from, to: call.box, calls: 0, broke: false };
    links.set(key, link);
    link.calls += 1;
    link.broke ||= Boolean(call.evidence);
  }
  return [...links.values()];
}

/**
 * Each box's level, below those that call it. A link that would close a loop is not counted.
 * @param {Link[]} links In the order that they were first seen.
 */
function levels(links) {
  const order = [...new Set(links.flatMap((link) => [link.from, link.to]))];
  const level = new Map([...order, ...data.boxes.map((box) => box.id)].map((id) => [id, 0]));
  const rank = new Map(order.map((id, index) => [id, index]));
  const rankOf = (/** @type {string} */ id) => rank.get(id) ?? 0;
  for (const { from, to } of [...links].sort((a, b) => rankOf(a.from) - rankOf(b.from))) {
    if (rankOf(from) > rankOf(to)) continue;
    level.set(to, Math.max(level.get(to) ?? 0, (level.get(from) ?? 0) + 1));
  }
  return level;
}

/**
 * Centres each row, and wraps a long one.
 * @template T
 * @param {T[][]} groups
 * @param {number} perRow
 */
function arrange(groups, perRow) {
  const rows = groups.flatMap((group) =>
    Array.from({ length: Math.ceil(group.length / perRow) }, (_, row) =>
      group.slice(row * perRow, (row + 1) * perRow),
    ),
  );
  const widest = Math.max(1, ...rows.map((row) => row.length));
  /** @type {Map<T, Point>} */
  const places = new Map();
  rows.forEach((row, y) =>
    row.forEach((item, x) => {
      const column = x + (widest - row.length) / 2;
      places.set(item, { x: grid.margin + column * grid.across, y: grid.margin + y * grid.down });
    }),
  );
  const width = 2 * grid.margin + (widest - 1) * grid.across + grid.width;
  return { places, width, height: rows.length * grid.down };
}

/** @type {(from: Point, to: Point, tone: string) => SVGElement} */
function curve(from, to, tone) {
  const [x1, y1, x2, y2] = [
    from.x + grid.width / 2,
    from.y + grid.height,
    to.x + grid.width / 2,
    to.y,
  ];
  const line = `M${x1},${y1} C${x1},${y1 + 34} ${x2},${y2 - 38} ${x2},${y2 - 2}`;
  return svg("path", { class: tone, d: `${line} m-4,-6 l4,6 l4,-6` });
}

/** @param {import("./dom.js").Box} box */
const runsBlaming = (box) =>
  data.runs.filter((run) => run.calls.some((call) => call.blamed && call.box === box.id));

/**
 * @param {import("./dom.js").Box} box
 * @param {(run: import("./dom.js").Run) => void} openRun
 */
function boxDetails(box, openRun) {
  const scenarios = data.scenarios.filter((scenario) => scenario.boxes.includes(box.id));
  const totals = [
    count(box.calls, "call"),
    count(box.breaks, "break"),
    count(box.badInputs, "bad input"),
  ];
  const blaming = runsBlaming(box);
  /** @type {(title: string, schema: string) => HTMLElement} */
  const side = (title, schema) =>
    el("section", el("h3", title), schema ? jsonBlock(schema) : el("p.quiet", "No contract."));
  return el(
    "div",
    el("h2", box.id, el("span.tag.open", box.outside ? `outside ${box.kind}` : box.kind)),
    box.description && el("p", box.description),
    facts([
      ["Owner", box.owner || "nobody"],
      ["Files", box.files.join(", ")],
      ["Spans", box.span],
      ["Personal", box.personal.join(", ")],
      ["Scenarios", scenarios.map((scenario) => scenario.id).join(", ") || "none"],
      ["Counted", totals.join(", ")],
      ["Unchecked", box.unchecked > 0 && count(box.unchecked, "value")],
    ]),
    blaming.length > 0 &&
      el(
        "section",
        el("h3", `Blamed in ${count(blaming.length, "run")}`),
        blaming.slice(0, 5).map((run) => button("link", () => openRun(run), run.because)),
      ),
    side("Input", box.in),
    side("Output", box.out),
  );
}

/** @param {import("./dom.js").Scenario} scenario */
function scenarioDetails(scenario) {
  return el(
    "div",
    el("h2", scenario.id, el("span.tag.open", "scenario")),
    el("p", scenario.goal),
    facts([
      ["Boxes", scenario.boxes.join(", ")],
      ["Run", scenario.run.length > 0 && el("code", scenario.run.join(" "))],
    ]),
  );
}

/** @param {(run: import("./dom.js").Run) => void} openRun */
export function architectureView(openRun) {
  const links = observedLinks();
  const boxes = new Map(data.boxes.map((box) => [box.id, box]));
  /** @type {object[][]} */
  const groups = [data.scenarios];
  for (const [id, level] of levels(links)) (groups[level + 1] ??= []).push(boxes.get(id) ?? {});
  const { places, width, height } = arrange(groups, innerWidth < 900 ? 2 : grid.perRow);
  const placeOf = (/** @type {object | undefined} */ item) =>
    places.get(item ?? {}) ?? { x: 0, y: 0 };

  const wires = svg("svg", { width, height, "aria-hidden": "true" });
  const canvas = set(el("div.canvas", wires), {
    "--width": `${width}px`,
    "--height": `${height}px`,
  });
  const panel = set(el("aside.panel"), { "aria-label": "The chosen part", tabindex: 0 });
  /** @type {[Element, (object | undefined)[]][]} What is drawn, and what it stands for. */
  const parts = [];
  /** @type {(from: object | undefined, to: object | undefined, tone: string) => void} */
  const connect = (from, to, tone) => {
    parts.push([wires.appendChild(curve(placeOf(from), placeOf(to), tone)), [from, to]]);
  };
  /** @type {(item: object, tone: string, text: string[], near: string[], details: () => HTMLElement) => void} */
  const addNode = (item, tone, [name, note], near, details) => {
    const choose = () => {
      const dims = node.getAttribute("aria-pressed") !== "true";
      const lit = new Set([item, ...near.map((id) => boxes.get(id))]);
      for (const [element, items] of parts) {
        element.classList.toggle("dim", dims && !items.every((each) => lit.has(each)));
        if (items.length === 1)
          element.setAttribute("aria-pressed", String(dims && element === node));
      }
      panel.replaceChildren(details());
    };
    const node = button(
      `node.${tone}`,
      choose,
      el("strong", abridged(name, 17)),
      el("small", note),
    );
    const { x, y } = placeOf(item);
    set(node, { "--x": `${x}px`, "--y": `${y}px`, title: name, "aria-pressed": false });
    parts.push([canvas.appendChild(node), [item]]);
  };

  for (const scenario of data.scenarios) {
    const inside = new Set(scenario.boxes);
    const called = new Set(links.filter((link) => inside.has(link.from)).map((link) => link.to));
    const entries = scenario.boxes.filter((id) => !called.has(id));
    for (const id of entries.length > 0 ? entries : scenario.boxes.slice(0, 1)) {
      connect(scenario, boxes.get(id), "uses");
    }
    addNode(scenario, "scenario", [scenario.id, scenario.goal], scenario.boxes, () =>
      scenarioDetails(scenario),
    );
  }
  for (const link of links)
    connect(boxes.get(link.from), boxes.get(link.to), link.broke ? "broke" : "");
  for (const box of data.boxes) {
    const blamed = runsBlaming(box).length;
    const near = links.flatMap(({ from, to }) =>
      from === box.id ? [to] : to === box.id ? [from] : [],
    );
    const note =
      blamed > 0
        ? `blamed in ${count(blamed, "run")}`
        : `${box.kind} · ${count(box.calls, "call")}`;
    const tone = `${blamed > 0 ? "blamed" : ""}.${box.outside ? "outside" : ""}`;
    addNode(box, tone, [box.id, note], near, () => boxDetails(box, openRun));
  }

  panel.append(el("p.quiet", "Choose a scenario to see its boxes, or a box to see its contract."));
  const header = el(
    "header.verdict",
    el(
      "h1",
      `${count(data.scenarios.length, "scenario")}, ${count(data.boxes.length, "box", "boxes")}`,
    ),
    el(
      "p.particulars",
      "Solid arrows are the calls in these runs. A dashed box is outside the project.",
    ),
  );
  return el("div.view", el("main.stage", header, el("div.scroller.dotted", canvas)), panel);
}
