// JSON, drawn.

import { el } from "./dom.js";

/** @type {(text: string, otherwise: unknown) => any} */
export function parsedOr(text, otherwise) {
  try {
    return JSON.parse(text);
  } catch {
    return otherwise;
  }
}

/** @type {(token: string) => string} A traceback inside a string keeps its lines. */
const withLineBreaks = (token) =>
  token.replace(/\\./g, (escape) => (escape === "\\n" ? "\n" : escape));

/** @param {string} token */
function tokenClass(token) {
  if (token.startsWith('"‹')) return "shape";
  return token.startsWith('"') ? "string" : "number";
}

/**
 * Indents compact JSON without parsing it, which keeps long numbers exact. The value at
 * `pointer` is marked.
 * @param {string} text
 * @param {string} [pointer]
 */
export function jsonBlock(text, pointer) {
  const block = el("pre.value.json");
  const tokens = text.match(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]|[^{}[\],:"]+/g) ?? [];
  /** @type {(string | number)[]} */
  const path = [];
  let target = block;
  let markedDepth = -1;
  const newLine = () => target.append(`\n${"  ".repeat(path.length)}`);
  const pointerHere = () =>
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
    if (!closes && pointer !== undefined && markedDepth < 0 && pointerHere() === pointer) {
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
    target.append(closes ? token : el(`span.${tokenClass(token)}`, withLineBreaks(token)));
    if (path.length === markedDepth) target = block;
  });
  return block;
}
