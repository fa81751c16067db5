// What stands above a run's diagram.

import { goodRunsFor } from "./compare.js";
import { boxById, count, duration, el, keyOf, link, svg, when } from "./dom.js";
import { jsonBlock } from "./json.js";
import { hasBreak } from "./sequence.js";
import { errorBlock } from "./values.js";

/** @typedef {import("./dom.js").Run} Run */

/** @type {(run: Run) => [tone: string, word: string]} */
export function verdictOf(run) {
  if (run.outcome === "box") return ["broke", "Broke"];
  if (run.outcome === "outside") return ["refused", "Outside"];
  if (run.outcome === "contract-too-loose") return ["unchecked", "Too loose"];
  if (run.crossings === 0) return ["open", "No box"];
  return run.checked > 0 ? ["passed", "Passed"] : ["open", "Unchecked"];
}

/** @param {Run} run */
export function verdictTag(run) {
  const [tone, word] = verdictOf(run);
  return el(`span.tag.${tone}`, word);
}

/** @param {Run} run */
function advice(run) {
  const box = boxById.get(run.blamed ?? "");
  const [good] = run.outcome === "held" ? [] : goodRunsFor(run);
  if (!box && !good) return undefined;
  return el(
    "p.advice",
    box && [
      el("span", box.outside ? "Outside: " : "Fix ", el("strong", box.id)),
      el("span", box.owner ? `owner: ${box.owner}` : "no owner"),
      el("code", box.files.join(", ")),
    ],
    good && link("", { run: keyOf(run), beside: keyOf(good) }, "Put it beside a good run"),
  );
}

/** @param {Run} run */
export function runHeader(run) {
  const hidden = run.crossings - run.calls.length;
  const notes = hidden ? [`${count(hidden, "call")} did not fit on this page`] : [];
  const particulars = [
    run.title,
    count(run.crossings, "call"),
    run.unchecked > 0 && `${count(run.unchecked, "value")} unchecked`,
    duration(run.took),
    when(run),
    run.tier,
    el("code", run.trace),
  ];
  return el(
    "header.verdict",
    el("h1", verdictTag(run), run.headline),
    run.because && el("p.because", run.because),
    run.error !== undefined && errorBlock(run.error, run.stack, "broke"),
    advice(run),
    el(
      "p.particulars",
      particulars.map((part) => part && el("span", part)),
    ),
    [...run.notes, ...notes].map((note) => el("p.note", `${note}.`)),
    run.loose &&
      el(
        "details.loose",
        el("summary", `${count(run.loose.length, "unchecked edge")}, and a draft scenario`),
        el(
          "ul",
          run.loose.map((edge) => el("li", edge)),
        ),
        jsonBlock(run.scenario ?? ""),
      ),
  );
}

/**
 * The whole run at a glance: time across, depth down.
 * @param {Run} run
 * @param {(call: import("./dom.js").Call) => void} choose
 */
export function timeline(run, choose) {
  const rows = Math.min(6, Math.max(...run.calls.map((call) => call.depth)) + 1);
  const strip = svg("svg", { class: "timeline", height: rows * 9 - 2, "aria-hidden": "true" });
  const share = (/** @type {number} */ time) => (100 * time) / (run.took || 1);
  const breaksOnTop = [...run.calls].sort((a, b) => Number(hasBreak(a)) - Number(hasBreak(b)));
  for (const call of breaksOnTop) {
    const width = Math.max(share(call.took), hasBreak(call) ? 0.6 : 0.1);
    const bar = svg("rect", {
      class: call.state,
      x: `${Math.min(share(call.at), 100 - width)}%`,
      width: `${width}%`,
      y: Math.min(call.depth, rows - 1) * 9,
      height: 7,
      rx: 2,
    });
    bar.append(svg("title", {}));
    bar.children[0].append(`${call.box}, ${duration(call.took)}`);
    bar.addEventListener("click", () => choose(call));
    strip.append(bar);
  }
  return strip;
}
