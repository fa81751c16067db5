// The page's data, and the one way that elements are made: text only ever becomes a text node.

import { addressOf } from "./address.js";

/**
 * @typedef {"passed" | "open" | "unchecked" | "paused" | "expected" | "recovered" | "refused" | "broke"} State
 * @typedef {"held" | "box" | "outside" | "contract-too-loose"} Outcome
 * @typedef {{state: string, value?: number, absence?: string, cut?: true, contract?: number,
 *   pointer?: string, problem?: string}} Edge Its value and its contract are places in `values`.
 * @typedef {{id: string, box: string, title: string, from: string, depth: number, name: string,
 *   service: string, at: number, took: number, state: State, in: Edge, out: Edge, error?: string,
 *   stack?: string, blamed?: true, evidence?: true}} Call
 * @typedef {{trace: string, tier: string, title: string, start: number, took: number,
 *   outcome: Outcome, headline: string, because: string, crossings: number, checked: number,
 *   unchecked: number, notes: string[], blamed?: string, error?: string, stack?: string,
 *   loose?: string[], scenario?: string, calls: Call[]}} Run
 * @typedef {{id: string, kind: string, owner: string, description: string, span: string,
 *   files: string[], personal: string[], outside: boolean, in: string, out: string, blames: number,
 *   calls: number, breaks: number, badInputs: number, unchecked: number}} Box
 * @typedef {{from: string, to: string, calls: number, blames: number}} Link
 * @typedef {{id: string, goal: string, boxes: string[], run: string[]}} Scenario
 * @typedef {Node | string | false | undefined} Child
 */

/**
 * @type {{totalRuns: number, failedRuns: number, unread: string[], boxes: Box[], links: Link[],
 *   scenarios: Scenario[], runs: Run[], values: string[]}}
 */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
export const boxById = new Map(data.boxes.map((box) => [box.id, box]));

/**
 * @param {string} selector A tag and its classes: `div.row.broke`.
 * @param {...(Child | Child[])} children
 */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/**
 * Sets attributes, and CSS variables for the names that start with two dashes.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Record<string, string | number | boolean>} settings
 */
export function set(element, settings) {
  for (const [name, value] of Object.entries(settings)) {
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function svg(tag, attributes) {
  return set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

/**
 * @param {string} classes
 * @param {() => void} action
 * @param {...(Child | Child[])} children
 */
export function button(classes, action, ...children) {
  const element = set(el(`button.${classes}`, ...children), { type: "button" });
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {string} classes
 * @param {import("./address.js").Place} place
 * @param {...(Child | Child[])} children
 */
export const link = (classes, place, ...children) =>
  set(el(`a.${classes}`, ...children), { href: addressOf(place) });

/**
 * On a small screen the panel is below what was chosen, and may be out of sight.
 * @param {ParentNode} view
 */
export function revealPanel(view) {
  const top = view.querySelector(".panel")?.getBoundingClientRect().top ?? 0;
  const hidden = top + 140 - innerHeight;
  if (hidden > 0) scrollBy(0, hidden);
}

/** @type {(run: Run) => string} What names it in an address. One trace may be in several tiers. */
export const keyOf = (run) => (run.tier ? `${run.trace}.${run.tier}` : run.trace);

/** @param {Run} run */
export const when = (run) =>
  new Date(run.start).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @type {(number: number, singular: string, plural?: string) => string} */
export const count = (number, singular, plural = `${singular}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? singular : plural}`;

/**
 * Cuts the middle out of a long name, since names that share a start differ at their end.
 * @param {string} name
 * @param {number} most
 */
export function abridged(name, most) {
  const letters = [...name];
  if (letters.length <= most) return name;
  const start = Math.floor(most / 3);
  return `${letters.slice(0, start).join("")}…${letters.slice(start + 1 - most).join("")}`;
}

/** @param {number} milliseconds */
export function duration(milliseconds) {
  const short = (/** @type {number} */ number) => Number(number.toPrecision(3));
  if (milliseconds < 1) return `${short(milliseconds * 1000)} µs`;
  return milliseconds < 1000 ? `${short(milliseconds)} ms` : `${short(milliseconds / 1000)} s`;
}

/** @param {[string, Child][]} rows Those with no value are left out. */
export function facts(rows) {
  return el(
    "dl.facts",
    rows.flatMap(([name, value]) => (value ? [el("dt", name), el("dd", value)] : [])),
  );
}
