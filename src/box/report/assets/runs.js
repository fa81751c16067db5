// The list of runs, and whichever of them the address names.

import { go } from "./address.js";
import { compareView } from "./compare.js";
import { boxById, button, count, data, el, keyOf, set, when } from "./dom.js";
import { RunView } from "./run.js";
import { verdictOf, verdictTag } from "./verdict.js";

/**
 * @typedef {import("./dom.js").Run} Run
 * @typedef {import("./address.js").Place} Place
 */

/** @type {(run: Run) => boolean} */
const hasFailed = (run) => run.outcome !== "held";

/** @type {(text: string) => string[]} */
const wordsIn = (text) =>
  text
    .toLowerCase()
    .split(/[\s_.:/-]+/)
    .filter(Boolean);

/**
 * Each word of the filter must start a word of the run's outcome, name, blamed box or its owner.
 * @param {Run} run
 * @param {Place} place
 */
function passesFilter(run, place) {
  if (place.failed && !hasFailed(run)) return false;
  const culprit = run.calls.find((call) => call.blamed)?.title;
  const owner = boxById.get(run.blamed ?? "")?.owner;
  const outcome = [verdictOf(run)[1], hasFailed(run) ? `failed ${run.outcome}` : ""];
  const words = wordsIn([...outcome, run.title, culprit, owner, run.tier, run.trace].join(" "));
  return wordsIn(place.filter ?? "").every((part) => words.some((word) => word.startsWith(part)));
}

/** @param {Run} run */
function runEntry(run) {
  const about = run.blamed ? el("em", run.blamed) : count(run.crossings, "call");
  return button(
    "entry",
    () => go({ run: keyOf(run), call: "", beside: "" }),
    el("span.top", el("strong", run.title || run.trace), verdictTag(run)),
    el("span.sub", about, el("time", when(run))),
  );
}

class RunList {
  constructor() {
    this.filter = document.createElement("input");
    set(this.filter, {
      type: "search",
      placeholder: "Filter",
      "aria-label": "Filter by outcome, box or owner",
    });
    this.filter.addEventListener("input", () => go({ filter: this.filter.value }, "amend"));
    this.failed = set(document.createElement("input"), { type: "checkbox" });
    this.failed.addEventListener("change", () => go({ failed: this.failed.checked ? "1" : "" }));
    this.entries = data.runs.map(runEntry);
    this.nothing = set(el("p.quiet.nothing", "No run on this page fits that."), { role: "status" });
    this.list = el("div.entries", this.entries, this.nothing);
    this.list.addEventListener("keydown", (event) => this.press(event));
    const leftOut = data.totalRuns - data.runs.length;
    const failuresLeftOut = data.failedRuns - data.runs.filter(hasFailed).length;
    const note = `${count(leftOut, "run")} not on this page, ${failuresLeftOut} of them failed`;
    this.element = el(
      "nav.runs",
      el("div.filters", this.filter, el("label", this.failed, "Failed")),
      this.list,
      leftOut > 0 && el("p.quiet", note),
    );
    set(this.element, { "aria-label": "Runs" });
  }

  /**
   * @param {Place} place
   * @param {Run | undefined} chosen
   */
  update(place, chosen) {
    this.filter.value = place.filter ?? "";
    this.failed.checked = Boolean(place.failed);
    data.runs.forEach((run, index) => {
      set(this.entries[index], { "aria-current": run === chosen, tabindex: -1 });
      this.entries[index].hidden = !passesFilter(run, place);
    });
    const shown = this.entries.filter((entry) => !entry.hidden);
    this.nothing.hidden = shown.length > 0;
    const stop = shown.find((entry) => entry.getAttribute("aria-current") === "true") ?? shown[0];
    if (!stop) return;
    stop.tabIndex = 0;
    const [frame, mark] = [this.list.getBoundingClientRect(), stop.getBoundingClientRect()];
    this.list.scrollBy(
      Math.min(mark.left - frame.left, Math.max(0, mark.right - frame.right)),
      Math.min(mark.top - frame.top, Math.max(0, mark.bottom - frame.bottom)),
    );
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    const shown = this.entries.filter((entry) => !entry.hidden);
    const next = step && shown[shown.findIndex((entry) => entry === event.target) + step];
    if (!next) return;
    event.preventDefault();
    next.click();
    next.focus();
  }
}

export function runsView() {
  const list = new RunList();
  const element = data.totalRuns > 1 ? el("div.view.with-list", list.element) : el("div.view");
  /** @type {RunView | undefined} */
  let view;
  const named = (/** @type {string | undefined} */ key) =>
    data.runs.find((run) => keyOf(run) === key || run.trace === key);

  /** @param {...HTMLElement} parts */
  const put = (...parts) => {
    for (const old of element.querySelectorAll(":scope > :not(nav)")) old.remove();
    element.append(...parts);
  };

  /** @param {Place} place */
  const show = (place) => {
    const run = place.run ? named(place.run) : (data.runs.find(hasFailed) ?? data.runs[0]);
    const good = named(place.beside);
    if (!run || good) view = undefined;
    if (!run) {
      const why = place.run
        ? "That run is not on this page."
        : "No runs yet. Add some with babelci box keep.";
      put(el("p.empty", why));
    } else if (good) {
      const hadFocus = Boolean(document.activeElement?.closest(".compare"));
      put(compareView(run, good, place.call));
      const row = element.querySelector('[aria-expanded="true"]');
      if (hadFocus && row instanceof HTMLElement) row.focus({ preventScroll: true });
      row?.scrollIntoView({ block: "start" });
    } else {
      if (view?.run !== run) {
        view = new RunView(run);
        put(view.stage, view.panel);
      }
      view.start(place.call);
    }
    list.update(place, run);
  };
  return { element, show, jump: (/** @type {string} */ key) => view?.jump(key) };
}
