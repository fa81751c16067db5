// Values, and the panel that shows one call.

import { boxById, duration, el, facts } from "./dom.js";

/** @type {Record<import("./dom.js").State, string>} */
export const stateWords = {
  held: "held",
  open: "no contract",
  unchecked: "unchecked",
  recovered: "broke, then recovered",
  refused: "given bad input",
  broke: "broke",
};

/** @type {Record<string, [string, string]>} */
const edgeWords = {
  held: ["held", "held"],
  violated: ["broke", "violates the contract"],
  "no-contract": ["open", "no contract"],
  "not-recorded": ["unchecked", "unchecked"],
  undecided: ["unchecked", "could not be checked"],
};

/** @param {string} token */
function tokenClass(token) {
  if (token.startsWith('"‹')) return "shape";
  return token.startsWith('"') ? "string" : "number";
}

/**
 * Indents compact JSON without parsing it, which keeps long numbers exact and takes a text that
 * was cut short. The value at `pointer` is marked.
 * @param {string} text
 * @param {string} [pointer]
 */
export function jsonBlock(text, pointer) {
  const block = el("pre.json");
  const tokens = text.match(/"(?:[^"\\]|\\.)*"?|[{}[\],:]|[^{}[\],:"]+/g) ?? [];
  /** @type {(string | number)[]} */
  const path = [];
  let target = block;
  let markedDepth = -1;
  const newLine = () => target.append(`\n${"  ".repeat(path.length)}`);
  const here = () =>
    path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

  tokens.forEach((token, index) => {
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    if (after === ":") {
      path[path.length - 1] = JSON.parse(token);
      return target.append(el("span.key", token));
    }
    if (token === ":") return target.append(": ");
    if (token === ",") {
      const last = path.at(-1);
      if (typeof last === "number") path[path.length - 1] = last + 1;
      target.append(",");
      return newLine();
    }
    const closes = token === "}" || token === "]";
    if (!closes && pointer !== undefined && markedDepth < 0 && here() === pointer) {
      target = block.appendChild(el("mark"));
      markedDepth = path.length;
    }
    if (token === "{" || token === "[") {
      target.append(token);
      path.push(token === "[" ? 0 : "");
      return after === "}" || after === "]" ? undefined : newLine();
    }
    if (closes) path.pop();
    if (closes && before !== "{" && before !== "[") newLine();
    target.append(closes ? token : el(`span.${tokenClass(token)}`, token));
    if (path.length === markedDepth) target = block;
  });
  return block;
}

/**
 * @param {string} title
 * @param {import("./dom.js").Edge} edge
 * @param {string | undefined} contract
 */
function edgeSection(title, edge, contract) {
  const [tone, words] = edgeWords[edge.state];
  const wasSeen = edge.state === "held" || edge.state === "violated";
  return el(
    "section",
    el("h3", title, el(`span.tag.${tone}`, words)),
    edge.problem && el("p.problem", edge.problem),
    edge.value
      ? jsonBlock(edge.value, edge.pointer)
      : el("p.quiet", wasSeen ? "Checked, but not kept." : "No value to show."),
    edge.cut && el("p.quiet", "The rest is too long for this page."),
    contract && el("details", el("summary", "Contract"), jsonBlock(contract)),
  );
}

/** @param {import("./dom.js").Call} call */
export function callDetails(call) {
  const box = boxById.get(call.box);
  return [
    el(
      "h2",
      call.box,
      el(`span.tag.${call.state}`, call.blamed ? "blamed" : stateWords[call.state]),
    ),
    ...(call.error === undefined ? [] : [el("p.problem", call.error || "It ended in an error.")]),
    edgeSection("Input", call.in, box?.in),
    edgeSection("Output", call.out, box?.out),
    facts([
      ["Called by", call.from || "outside the map"],
      ["Time", `${duration(call.took)}, from ${duration(call.at)}`],
      ["Owner", box?.owner],
      ["Files", box?.files.join(", ")],
      ["Service", call.service],
      ["Span", call.name],
      ["Span id", el("code", call.id)],
    ]),
  ];
}
