// The map: scenarios, the boxes that they go through, and the calls that the runs made.

import { boxDetails } from "./boxes.js";
import { abridged, boxById, count, data, el, facts, link, set, svg } from "./dom.js";

/**
 * @typedef {import("./dom.js").Link} Link
 * @typedef {{x: number, y: number}} Point
 */

const grid = { width: 168, height: 62, across: 204, down: 112, margin: 28, perRow: 5 };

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

/** @param {import("./dom.js").Scenario} scenario */
function scenarioDetails(scenario) {
  return el(
    "div.details",
    el("h2", scenario.id, el("span.tag.open", "scenario")),
    el("p", scenario.goal),
    facts([
      ["Boxes", scenario.boxes.join(", ")],
      ["Run", scenario.run.length > 0 && el("code", scenario.run.join(" "))],
    ]),
  );
}

/**
 * What stays lit: the chosen scenario with its boxes, or the chosen box with its neighbours.
 * @param {Link[]} links
 * @param {import("./dom.js").Scenario | undefined} scenario
 * @param {import("./dom.js").Box | undefined} box
 * @returns {Set<object | undefined>}
 */
function litParts(links, scenario, box) {
  const near = links.filter(({ from, to }) => from === box?.id || to === box?.id);
  const ids = scenario?.boxes ?? near.flatMap(({ from, to }) => [from, to]);
  return new Set([scenario ?? box, ...ids.map((id) => boxById.get(id))]);
}

/** @param {import("./address.js").Place} place */
export function architectureView(place) {
  const links = data.links.filter(
    ({ from, to }) => from !== to && boxById.has(from) && boxById.has(to),
  );
  /** @type {object[][]} */
  const groups = [data.scenarios];
  for (const [id, level] of levels(links)) (groups[level + 1] ??= []).push(boxById.get(id) ?? {});
  const perRow = innerWidth < 900 ? Math.max(1, Math.floor(innerWidth / 220)) : grid.perRow;
  const { places, width, height } = arrange(groups, perRow);
  const pointOf = (/** @type {object | undefined} */ item) =>
    places.get(item ?? {}) ?? { x: 0, y: 0 };
  const scenario = data.scenarios.find((each) => each.id === place.scenario);
  const box = boxById.get(place.box ?? "");
  const chosen = scenario ?? box;
  const lit = litParts(links, scenario, box);
  const dimming = (/** @type {(object | undefined)[]} */ ...items) =>
    chosen && !items.every((item) => lit.has(item)) ? "dim" : "";

  const wires = svg("svg", { width, height, "aria-hidden": "true" });
  const canvas = set(el("div.canvas", wires), {
    "--width": `${width}px`,
    "--height": `${height}px`,
  });
  /** @type {(from: object | undefined, to: object | undefined, tone: string) => void} */
  const connect = (from, to, tone) =>
    wires.append(curve(pointOf(from), pointOf(to), `${tone} ${dimming(from, to)}`));
  /** @type {(item: {id: string}, key: "box" | "scenario", tone: string, note: string) => void} */
  const addNode = (item, key, tone, note) => {
    const node = link(
      `node.${tone}.${dimming(item)}`,
      { view: "map", [key]: item === chosen ? "" : item.id },
      el("strong", abridged(item.id, 15)),
      el("small", note),
    );
    const { x, y } = pointOf(item);
    set(node, {
      "--x": `${x}px`,
      "--y": `${y}px`,
      title: item.id,
      "aria-current": item === chosen,
    });
    canvas.append(node);
  };

  for (const each of data.scenarios) {
    const inside = new Set(each.boxes);
    const called = new Set(links.filter(({ from }) => inside.has(from)).map(({ to }) => to));
    const entries = each.boxes.filter((id) => !called.has(id));
    for (const id of entries.length > 0 ? entries : each.boxes.slice(0, 1)) {
      connect(each, boxById.get(id), "uses");
    }
    addNode(each, "scenario", "scenario", each.goal);
  }
  for (const { from, to, blames } of links) {
    connect(boxById.get(from), boxById.get(to), blames > 0 ? "broke" : "");
  }
  for (const each of data.boxes) {
    const tone = `${each.blames > 0 ? "blamed" : ""}.${each.outside ? "outside" : ""}`;
    const usual = `${each.kind} · ${count(each.calls, "call")}`;
    addNode(each, "box", tone, each.blames > 0 ? `blamed in ${count(each.blames, "run")}` : usual);
  }

  const hint = el("p.quiet", "Choose a scenario to see its boxes, or a box to see its contract.");
  const details = scenario ? scenarioDetails(scenario) : box && boxDetails(box);
  const panel = set(el("aside.panel", details ?? hint), {
    "aria-label": "The chosen part",
    tabindex: 0,
  });
  const sizes = `${count(data.scenarios.length, "scenario")}, ${count(data.boxes.length, "box", "boxes")}`;
  const header = el(
    "header.verdict",
    el("h1", sizes),
    el(
      "p.particulars",
      "Solid arrows are the calls in the runs. A dashed box is outside the project.",
    ),
  );
  return el("div.view", el("main.stage", header, el("div.scroller.dotted", canvas)), panel);
}
