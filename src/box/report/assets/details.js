// The panel that shows one call.

import { boxById, duration, el, facts, link } from "./dom.js";
import { edgeSection, errorBlock } from "./values.js";

/** @type {Record<import("./dom.js").State, string>} */
export const stateWords = {
  passed: "passed",
  open: "no contract",
  unchecked: "unchecked",
  paused: "paused",
  expected: "expected error",
  recovered: "broke, then recovered",
  refused: "given bad input",
  broke: "broke",
};

/** @param {import("./dom.js").Call} call */
export const stateTag = (call) =>
  el(`span.tag.${call.state}`, call.blamed ? "blamed" : stateWords[call.state]);

/**
 * @param {import("./dom.js").Call} call
 * @param {import("./dom.js").Run} run
 * @param {boolean} [outputFirst]
 */
export function callDetails(call, run, outputFirst = Boolean(call.out.problem)) {
  const box = boxById.get(call.box);
  const victim = call.blamed && run.calls.find((each) => each.evidence && each !== call);
  const edges = [edgeSection("Input", call.in, call), edgeSection("Output", call.out, call)];
  if (outputFirst) edges.reverse();
  return el(
    "div.details",
    el("h2", call.title, stateTag(call)),
    facts([
      ["Owner", box?.owner],
      ["Files", box?.files.join(", ")],
    ]),
    call.error !== undefined && errorBlock(call.error, call.stack, call.state),
    victim && edgeSection(`What it gave ${victim.title}`, victim.in, victim),
    edges,
    facts([
      ["Box", link("", { view: "boxes", box: call.box }, call.box)],
      ["Called by", call.from || "outside the map"],
      ["Time", `${duration(call.took)}, from ${duration(call.at)}`],
      ["Service", call.service],
      ["Span", call.name],
      ["Span id", el("code", call.id)],
    ]),
  );
}
