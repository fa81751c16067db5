// One run as a sequence diagram. Every line has the same height, so places are line numbers.

import { stateWords } from "./details.js";
import { abridged, boxById, count, data, duration, el, set } from "./dom.js";
import { parsedOr } from "./json.js";
import { conversationIn } from "./messages.js";

/**
 * @typedef {import("./dom.js").Call} Call
 * @typedef {{kind: "call" | "return" | "problem", call: Call} | {kind: "fold", calls: Call[]}} Line
 */

const fewestFolded = 4;

/** @param {Call} call */
export const hasBreak = (call) => ["broke", "refused", "recovered"].includes(call.state);

/**
 * The calls that have a break in them or under them.
 * @param {Call[]} calls
 */
export function pathsToBreaks(calls) {
  const onPath = new Set();
  let wantedAbove = 0;
  for (const call of [...calls].reverse()) {
    if (!hasBreak(call) && call.depth >= wantedAbove) continue;
    onPath.add(call);
    wantedAbove = call.depth;
  }
  return onPath;
}

/**
 * @param {Call[]} calls
 * @param {(call: Call) => boolean} isWanted
 */
function layOut(calls, isWanted) {
  /** @type {Line[]} */
  const lines = [];
  /** @type {Call[]} */
  const open = [];
  const closeDownTo = (/** @type {number} */ depth) => {
    for (let call = open.at(-1); call && call.depth >= depth; call = open.at(-1)) {
      open.pop();
      lines.push({ kind: "return", call });
      if (call.evidence && !call.in.problem) lines.push({ kind: "problem", call });
    }
  };
  for (let index = 0; index < calls.length; index += 1) {
    const call = calls[index];
    closeDownTo(call.depth);
    let end = index;
    while (end < calls.length && !isWanted(calls[end]) && calls[end].depth >= call.depth) end += 1;
    if (end - index >= fewestFolded) {
      lines.push({ kind: "fold", calls: calls.slice(index, end) });
      index = end - 1;
      continue;
    }
    lines.push({ kind: "call", call });
    if (call.evidence && call.in.problem) lines.push({ kind: "problem", call });
    open.push(call);
  }
  closeDownTo(0);
  return lines;
}

/** @param {string} id */
function laneHead(id) {
  const box = boxById.get(id);
  const kind = id ? `${box?.outside ? "outside " : ""}${box?.kind ?? "box"}` : "";
  const words = abridged(id, 26).split(/(?<=[_./…])|(?<=[a-z])(?=[A-Z])/);
  const head =
    id.length > 11
      ? el(
          "span.head.long",
          el(
            "div",
            words.flatMap((word) => [word, el("wbr")]),
          ),
        )
      : el("span.head", el("strong", id || "start"), kind && el("small", kind));
  head.classList.toggle("outside", !id || Boolean(box?.outside));
  return set(head, { title: id });
}

/** @type {(classes: string, mark: HTMLElement, name?: HTMLElement[]) => HTMLElement} */
const lineOf = (classes, mark, name = []) =>
  el(`div.line.${classes}`, el("span.gutter", name), el("span.track", mark));

/**
 * The start of a value, or of a conversation's last message.
 * @param {string} text
 */
function gist(text) {
  const said = conversationIn(parsedOr(text, undefined))?.at(-1)?.parts.at(-1);
  if (said) return `${said.label ?? ""} ${said.text.slice(0, 160)}`.trim();
  return text.slice(0, 160).replace(/([{,])"(\w+)":/g, "$1$2:");
}

/**
 * @param {Call[]} calls
 * @param {Map<string, number>} lanes
 */
function foldLine(calls, lanes) {
  /** @type {Map<string, number>} */
  const tally = new Map();
  for (const call of calls) tally.set(call.box, (tally.get(call.box) ?? 0) + 1);
  const names = [...tally].map(([box, times]) => (times > 1 ? `${box} ×${times}` : box)).join(", ");
  const label = el(
    "span.pill",
    el("strong", `${count(calls.length, "call")} with no break`),
    names,
  );
  return set(lineOf("fold", label), { "--from": lanes.get(calls[0].from) ?? 0 });
}

/**
 * @param {Call} call
 * @param {boolean} returns
 * @param {Map<string, number>} lanes
 */
function arrowLine(call, returns, lanes) {
  const [caller, callee] = [lanes.get(call.from) ?? 0, lanes.get(call.box) ?? 0];
  const edge = returns ? call.out : call.in;
  const failed = returns && call.error !== undefined && hasBreak(call);
  const isBad = edge.state === "violated" || failed;
  const tone = !isBad ? "" : call.state === "recovered" ? "recovered" : "broke";
  const heading = caller === callee ? "self" : caller < callee === returns ? "left" : "right";
  const brief = edge.value === undefined ? "" : gist(data.values[edge.value]);
  const text = failed && !edge.problem ? `✗ ${call.error || "error"}` : brief;
  const arrow = set(
    el(`span.arrow.${heading}`, el("span.label", text.replace(/(?<=^.{56}).+/su, "…"))),
    {
      "--from": Math.min(caller, callee),
      "--across": Math.abs(caller - callee),
    },
  );
  const name = !returns && [
    set(el("strong", abridged(call.title, 15)), { title: call.title }),
    el("small", duration(call.took)),
  ];
  return lineOf(`${returns ? "return" : "call"}.${tone}`, arrow, name || []);
}

/**
 * Draws the diagram. `stops` are what the arrow keys visit, in order.
 * @param {import("./dom.js").Run} run
 * @param {(call: Call) => boolean} isWanted Runs of the other calls are folded.
 */
export function drawSequence(run, isWanted) {
  const lines = layOut(run.calls, isWanted);
  const lanes = new Map([["", 0]]);
  for (const line of lines) {
    if (line.kind !== "call") continue;
    for (const id of [line.call.from, line.call.box]) lanes.set(id, lanes.get(id) ?? lanes.size);
  }

  const list = set(el("div.lines"), { role: "listbox", tabindex: 0, "aria-label": "Calls" });
  const backdrop = set(el("div.backdrop"), { "aria-hidden": true });
  for (const lane of lanes.values()) backdrop.append(set(el("span.lifeline"), { "--from": lane }));
  /** @type {{calls: Call[], folded: boolean, elements: HTMLElement[], first: number}[]} */
  const stops = [];
  const stopOfCall = new Map();

  lines.forEach((line, index) => {
    if (line.kind === "fold" || line.kind === "call") {
      const folded = line.kind === "fold";
      const element = folded ? foldLine(line.calls, lanes) : arrowLine(line.call, false, lanes);
      set(element, { role: "option", id: `line-${index}`, "aria-selected": false });
      const calls = folded ? line.calls : [line.call];
      stops.push({ calls, folded, elements: [list.appendChild(element)], first: index });
      if (folded) return;
      const { from, box, blamed, state } = line.call;
      const words = `${from || "start"} calls ${box}: ${blamed ? "blamed" : stateWords[state]}`;
      set(element, { "aria-label": words });
      stopOfCall.set(line.call, stops.at(-1));
      return;
    }
    const stop = stopOfCall.get(line.call);
    const lane = lanes.get(line.call.box) ?? 0;
    const element =
      line.kind === "return"
        ? arrowLine(line.call, true, lanes)
        : set(lineOf("why", el("span.pill", run.because)), { "--from": lane });
    stop.elements.push(list.appendChild(set(element, { "aria-hidden": true })));
    if (line.kind !== "return") return;
    const side = (lanes.get(line.call.from) ?? 0) < lane ? "" : "before";
    const bar = el(
      `span.bar.${line.call.state}`,
      line.call.blamed && el(`span.flag.${side}`, "blamed"),
    );
    backdrop.append(
      set(bar, { "--from": lane, "--top": stop.first, "--lines": index - stop.first }),
    );
  });

  const blamed = run.calls.find((call) => call.blamed)?.box;
  const heads = [...lanes.keys()].map((id) =>
    el(id === blamed ? "div.blamed" : "div", laneHead(id)),
  );
  const diagram = el(
    "div.diagram",
    el("div.heads", el("span.gutter"), el("div.track", heads)),
    el("div.body", list, backdrop),
  );
  return { element: set(diagram, { "--lanes": lanes.size }), list, stops };
}
