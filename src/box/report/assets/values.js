// One edge of a call: its verdict, its value, and the contract that joins the two.

import { button, data, el, set } from "./dom.js";
import { jsonBlock, parsedOr } from "./json.js";
import { conversationBlock, conversationIn } from "./messages.js";

/**
 * @typedef {import("./dom.js").Call} Call
 * @typedef {import("./dom.js").Edge} Edge
 */

/** @type {Record<string, [string, string]>} */
const edgeWords = {
  held: ["passed", "fits the contract"],
  violated: ["broke", "violates the contract"],
  "no-contract": ["open", "no contract"],
  "not-recorded": ["unchecked", "unchecked"],
  "not-owed": ["open", "none was due"],
  undecided: ["unchecked", "could not be checked"],
};

/** @type {Record<string, string>} */
const absenceWords = {
  "not-recorded": "The span did not record it. See that the instrumentation captures content.",
  redacted: "The instrumentation redacted it.",
  "not-kept": "It was recorded, but this tier keeps few values of calls with no break.",
  "not-found": 'The span has a value, but nothing where the box\'s "values" point.',
};

/** @type {(edge: Edge, call: Call) => string} */
function whyAbsent(edge, call) {
  if (edge === call.out && call.state === "paused") return "The call paused before it gave one.";
  if (edge === call.out && call.error !== undefined) return "The call ended in an error.";
  return absenceWords[edge.absence ?? ""];
}

/**
 * @param {string} text
 * @param {HTMLElement} control It says how the copying went.
 */
async function copy(text, control) {
  try {
    await navigator.clipboard.writeText(text);
    control.textContent = "Copied";
  } catch {
    // A page that is served without TLS has no clipboard, but can still copy a selection.
    const field = document.createElement("textarea");
    field.value = text;
    control.after(field);
    field.select();
    control.textContent = document.execCommand("copy") ? "Copied" : "Cannot copy";
    field.remove();
  }
}

/**
 * @param {string} title
 * @param {Node} content
 */
function openDialog(title, content) {
  const dialog = document.createElement("dialog");
  const close = button("plain", () => dialog.close(), "Close");
  dialog.append(el("header", el("h2", title), close), content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(set(dialog, { "aria-label": title })).showModal();
}

/**
 * A conversation is drawn as messages and a text as text, unless a part must be marked.
 * @param {string} title
 * @param {string} text Compact JSON.
 * @param {string | undefined} pointer
 * @param {boolean} canOpen
 * @returns {HTMLElement}
 */
function valueViewer(title, text, pointer, canOpen = true) {
  const value = parsedOr(text, undefined);
  const messages = pointer === undefined ? conversationIn(value) : undefined;
  const isProse = typeof value === "string" && pointer === undefined && !value.startsWith("‹");
  const readable = () => {
    if (messages) return conversationBlock(messages);
    return isProse && value ? el("pre.value.prose", value) : jsonBlock(text, pointer);
  };
  let block = readable();
  const switcher = button(
    "plain",
    () => {
      const shown = block;
      const wasJson = shown.classList.contains("json");
      block = wasJson ? readable() : jsonBlock(text);
      switcher.textContent = wasJson ? "JSON" : "Messages";
      shown.replaceWith(block);
    },
    "JSON",
  );
  const copier = button("plain", () => copy(isProse ? value : text, copier), "Copy");
  const open = () => openDialog(title, valueViewer(title, text, pointer, false));
  const opener = canOpen && text.length > 200 && button("plain", open, "Open");
  return el("div.viewer", block, el("div.controls", messages && switcher, opener, copier));
}

/** @param {Edge} edge */
function contractNote(edge) {
  if (edge.contract === undefined) {
    const hasVerdict = edge.state === "held" || edge.state === "violated";
    return (
      hasVerdict && el("p.quiet", "Judged when it was recorded, by the contract of that time.")
    );
  }
  const contract = jsonBlock(data.values[edge.contract]);
  const note = el("details.contract", el("summary", "The contract that judged it"), contract);
  note.toggleAttribute("open", edge.state === "violated");
  return note;
}

/**
 * @param {string} title
 * @param {Edge} edge
 * @param {Call} call
 */
export function edgeSection(title, edge, call) {
  const [tone, words] = edgeWords[edge.state];
  return el(
    "section",
    el("h3", title, el(`span.tag.${tone}`, words)),
    edge.problem && el("p.problem", edge.problem),
    edge.value === undefined
      ? el("p.quiet", whyAbsent(edge, call))
      : valueViewer(`${call.title}: ${title}`, data.values[edge.value], edge.pointer),
    edge.cut && el("p.quiet", "A part of it was too long for this page. The trace has it all."),
    contractNote(edge),
  );
}

/**
 * @param {string} message
 * @param {string | undefined} stack
 * @param {string} tone
 */
export function errorBlock(message, stack, tone) {
  return el(
    "div.error",
    el(`pre.problem.${tone}`, message || "It ended in an error."),
    stack && stack !== message && el("details", el("summary", "Traceback"), el("pre.value", stack)),
  );
}
