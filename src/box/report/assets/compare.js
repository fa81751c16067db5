// A failed run beside a good one, call for call.

import { go } from "./address.js";
import { callDetails, stateTag } from "./details.js";
import { button, count, data, duration, el, keyOf, link, set, when } from "./dom.js";

/**
 * @typedef {import("./dom.js").Run} Run
 * @typedef {import("./dom.js").Call} Call
 */

/**
 * The runs with no break, those of the same name first.
 * @param {Run} run
 */
export const goodRunsFor = (run) =>
  data.runs
    .filter((other) => other.outcome === "held" && other.calls.length > 0)
    .sort((a, b) => Number(b.title === run.title) - Number(a.title === run.title));

/**
 * Names each call by the way to it, so that it has the same name in both runs.
 * @param {Run} run
 * @param {Map<string, number>} names Shared by the runs.
 */
function callsByPlace(run, names) {
  /** @type {Map<number, Call>} */
  const calls = new Map();
  /** @type {Map<string, number>} */
  const repeats = new Map();
  /** @type {number[]} */
  const way = [];
  for (const call of run.calls) {
    const step = `${way[call.depth - 1]}/${call.title}`;
    repeats.set(step, (repeats.get(step) ?? 0) + 1);
    const name = `${repeats.get(step)}:${step}`;
    if (!names.has(name)) names.set(name, names.size);
    way[call.depth] = names.get(name) ?? 0;
    calls.set(way[call.depth], call);
  }
  return calls;
}

/**
 * @param {Run} failed
 * @param {Run} good
 * @returns {[Call | undefined, Call | undefined][]}
 */
function pairCalls(failed, good) {
  const names = new Map();
  const [left, right] = [callsByPlace(failed, names), callsByPlace(good, names)];
  // What only the good run did follows the last call that both made.
  /** @type {Map<number, [undefined, Call][]>} */
  const extras = new Map([[-1, []]]);
  let anchor = -1;
  for (const [place, call] of right) {
    if (left.has(place)) extras.set((anchor = place), []);
    else extras.get(anchor)?.push([undefined, call]);
  }
  return [
    ...(extras.get(-1) ?? []),
    ...[...left].flatMap(([place, call]) => [
      /** @type {[Call, Call | undefined]} */ ([call, right.get(place)]),
      ...(extras.get(place) ?? []),
    ]),
  ];
}

/** @type {(call: Call | undefined, other: Call | undefined) => HTMLElement} */
function pairCell(call, other) {
  if (!call) return el("span.cell.quiet", "not called");
  const differing = /** @type {const} */ (["in", "out"]).filter(
    (edge) => other && other[edge].value !== call[edge].value,
  );
  const cell = el(
    "span.cell",
    el("strong", call.title),
    el("small", duration(call.took)),
    differing.length > 0 &&
      el("small.differs", `another ${differing.map((edge) => `${edge}put`).join(" and ")}`),
    stateTag(call),
  );
  return set(cell, { "--depth": Math.min(call.depth, 6) });
}

/**
 * @param {Run} failed
 * @param {Run} good
 * @param {string | undefined} callId
 */
export function compareView(failed, good, callId) {
  const pairs = pairCalls(failed, good);
  const idOf = (/** @type {(typeof pairs)[0]} */ [a, b]) => a?.id ?? `good-${b?.id}`;
  const chosen =
    pairs.find((pair) => idOf(pair) === callId) ?? pairs.find(([call]) => call?.blamed) ?? pairs[0];
  const choice = /** @type {HTMLSelectElement} */ (el("select"));
  for (const run of goodRunsFor(failed)) {
    choice.add(new Option(`${run.title}, ${when(run)}`, keyOf(run), false, run === good));
  }
  choice.addEventListener("change", () => go({ beside: choice.value }));
  const side = (/** @type {Call | undefined} */ call, /** @type {Run} */ run) =>
    call
      ? callDetails(call, run, Boolean(chosen[0]?.out.problem))
      : el("p.quiet", "This run made no such call.");
  const rows = pairs.flatMap((pair) => {
    const [a, b] = pair;
    const row = button("pair", () => go({ call: idOf(pair) }), pairCell(a, b), pairCell(b, a));
    set(row, { "aria-expanded": pair === chosen });
    return pair === chosen ? [row, el("div.both", side(a, failed), side(b, good))] : [row];
  });
  return el(
    "main.compare",
    el(
      "header.verdict",
      el("h1", failed.headline),
      link("", { run: keyOf(failed) }, "Back to the run"),
    ),
    el(
      "div.pair.heading",
      el("span.cell", el("strong", "This run"), el("small", count(failed.crossings, "call"))),
      el("label.cell", el("strong", "A good run"), choice),
    ),
    rows,
  );
}
