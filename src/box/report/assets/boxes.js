// The boxes, ranked by blame over all runs, and the panel that shows one.

import { addressOf } from "./address.js";
import { count, data, el, facts, keyOf, link, set } from "./dom.js";
import { jsonBlock } from "./json.js";

/** @typedef {import("./dom.js").Box} Box */

export const rankedBoxes = [...data.boxes].sort(
  (a, b) => b.blames - a.blames || b.breaks - a.breaks || b.calls - a.calls,
);

/** @param {Box} box */
export function boxDetails(box) {
  const scenarios = data.scenarios.filter((scenario) => scenario.boxes.includes(box.id));
  const totals = [
    count(box.calls, "call"),
    count(box.breaks, "break"),
    count(box.badInputs, "bad input"),
  ];
  const blaming = data.runs.filter((run) => run.blamed === box.id).slice(0, 5);
  /** @type {(title: string, schema: string) => HTMLElement} */
  const side = (title, schema) =>
    el("section", el("h3", title), schema ? jsonBlock(schema) : el("p.quiet", "No contract."));
  return el(
    "div.details",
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
    box.blames > 0 &&
      el(
        "section",
        el("h3", `Blamed in ${count(box.blames, "run")}`),
        blaming.map((run) => link("example", { run: keyOf(run) }, run.because)),
      ),
    side("Input, in today's map", box.in),
    side("Output, in today's map", box.out),
  );
}

/** @param {string | undefined} id The chosen box. */
export function boxesView(id) {
  const chosen = rankedBoxes.find((box) => box.id === id) ?? rankedBoxes[0];
  const most = Math.max(1, rankedBoxes[0]?.blames ?? 0);
  const number = (/** @type {number} */ value) => el("td", value.toLocaleString("en"));
  const rows = rankedBoxes.map((box) => {
    const place = /** @type {const} */ ({ view: "boxes", box: box.id });
    const row = el(
      box.blames > 0 ? "tr.blamed" : "tr",
      el("th", link("", place, box.id), el("small", box.owner)),
      set(el("td.blames", box.blames.toLocaleString("en")), { "--share": box.blames / most }),
      [box.breaks, box.badInputs, box.calls].map(number),
    );
    row.addEventListener("click", () => location.assign(addressOf(place)));
    return set(row, { "aria-current": box === chosen });
  });
  const headings = ["Box", "Blamed", "Breaks", "Bad input", "Calls"].map((name) => el("th", name));
  return el(
    "div.view",
    el(
      "main.stage",
      el(
        "header.verdict",
        el("h1", "Boxes, by blame"),
        el("p.particulars", `Counted over all ${count(data.totalRuns, "run")}.`),
      ),
      el("div.scroller", el("table.ranking", el("thead", el("tr", headings)), el("tbody", rows))),
    ),
    set(el("aside.panel", chosen && boxDetails(chosen)), { "aria-label": "The chosen box" }),
  );
}
