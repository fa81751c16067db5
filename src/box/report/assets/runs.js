// The list of runs, and the view of the chosen one.

import { button, count, data, duration, el, set, svg } from "./dom.js";
import { drawSequence, hasBreak, pathsToBreaks } from "./sequence.js";
import { callDetails, jsonBlock } from "./values.js";

/** @typedef {import("./dom.js").Run} Run */

const verdicts = {
  held: ["held", "Held"],
  box: ["broke", "Broke"],
  outside: ["refused", "Outside"],
  "contract-too-loose": ["unchecked", "Too loose"],
};
const mostUnfolded = 30;

/** @param {Run} run */
const when = (run) =>
  new Date(run.start).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @param {Run} run */
function verdictTag(run) {
  const [tone, word] =
    run.crossings || run.outcome !== "held" ? verdicts[run.outcome] : ["open", "No box"];
  return el(`span.tag.${tone}`, word);
}

/** @param {Run} run */
function runHeader(run) {
  const hidden = run.crossings - run.calls.length;
  const notes = hidden ? [`${count(hidden, "call")} did not fit on this page`] : [];
  const particulars = [
    run.title,
    count(run.crossings, "call"),
    run.unchecked > 0 && `${count(run.unchecked, "value")} unchecked`,
    duration(run.took),
    data.totalRuns === 1 && when(run),
    run.tier,
    el("code", run.trace),
  ];
  return el(
    "header.verdict",
    el("h1", verdictTag(run), run.headline),
    run.because && el("p.because", run.because),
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
function timeline(run, choose) {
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

/** The diagram of one run, with what is chosen and what is folded. */
class RunView {
  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.onPath = pathsToBreaks(run.calls);
    this.canFold = run.calls.length > mostUnfolded && this.onPath.size > 0;
    this.folding = this.canFold;
    this.wanted = new Set(this.onPath);
    this.panel = set(el("aside.panel"), { "aria-label": "The chosen call", tabindex: 0 });
    this.scroller = el("div.scroller");
    this.toggle = button("plain", () => this.switchFolding());
    this.at = 0;
    this.drawn = this.draw();
    this.stage = el(
      "main.stage",
      runHeader(run),
      run.calls.length > 0 && this.tools(),
      this.scroller,
    );
  }

  tools() {
    const keys = [
      ["↑ ↓", "calls"],
      ["n", "next break"],
      ["b", "blamed"],
    ].slice(0, this.onPath.size ? 3 : 1);
    return el(
      "div.tools",
      timeline(this.run, (call) => this.show(call)),
      el(
        "div.controls",
        this.canFold && this.toggle,
        keys.map(([key, effect]) => el("span.hint", el("kbd", key), effect)),
      ),
    );
  }

  draw() {
    const drawn = drawSequence(this.run, (call) => !this.folding || this.wanted.has(call));
    drawn.stops.forEach((stop, index) => {
      for (const element of stop.elements)
        element.addEventListener("click", () => this.open(index));
    });
    drawn.list.addEventListener("keydown", (event) => this.press(event));
    const hadFocus = this.scroller.contains(document.activeElement);
    const { scrollTop, scrollLeft } = this.scroller;
    this.scroller.replaceChildren(drawn.element);
    this.scroller.scrollTo(scrollLeft, scrollTop);
    if (hadFocus) drawn.list.focus({ preventScroll: true });
    this.toggle.textContent = this.folding ? "Show every call" : "Show only the breaks";
    return drawn;
  }

  /** Chooses the evidence, once the view is in the document. */
  start() {
    const call = this.run.calls.find((each) => each.evidence) ?? this.run.calls[0];
    if (call) this.show(call);
    else this.panel.append(el("p.quiet", "This run crosses no box."));
  }

  switchFolding() {
    const [call] = this.drawn.stops[this.at].calls;
    this.folding = !this.folding;
    this.wanted = new Set(this.onPath);
    this.drawn = this.draw();
    this.choose(this.stopOf(call), "center");
  }

  /** @param {import("./dom.js").Call} call */
  stopOf(call) {
    return this.drawn.stops.findIndex((stop) => stop.calls.includes(call));
  }

  /** @param {import("./dom.js").Call} call */
  show(call) {
    this.unfold(this.stopOf(call));
    this.choose(this.stopOf(call), "center");
  }

  /** @param {number} index */
  unfold(index) {
    const stop = this.drawn.stops[index];
    if (!stop.folded) return;
    for (const call of stop.calls) this.wanted.add(call);
    this.drawn = this.draw();
  }

  /** @param {number} index */
  open(index) {
    this.unfold(index);
    this.choose(index);
  }

  /**
   * @param {number} index
   * @param {ScrollLogicalPosition} [place] Where to scroll it to. By default it stays put.
   */
  choose(index, place) {
    const { stops, list } = this.drawn;
    for (const element of list.querySelectorAll(".chosen")) {
      set(/** @type {HTMLElement} */ (element), { "aria-selected": false }).classList.remove(
        "chosen",
      );
    }
    this.at = Math.max(0, Math.min(index, stops.length - 1));
    const { elements, calls, folded } = stops[this.at];
    for (const element of elements) set(element, { "aria-selected": true }).classList.add("chosen");
    set(list, { "aria-activedescendant": elements[0].id });
    if (place) elements[0].children[0].scrollIntoView({ block: place, inline: place });
    const hint = el("p.quiet", `Press Enter to unfold these ${calls.length} calls.`);
    this.panel.replaceChildren(...(folded ? [hint] : callDetails(calls[0])));
    const mark = this.panel.querySelector("mark");
    mark?.parentElement?.scrollTo(0, mark.offsetTop - 60);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, number>} */
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: 1e9, Home: -1e9 };
    if (event.key === "Enter" || event.key === " ") this.open(this.at);
    else if (event.key in steps) this.choose(this.at + steps[event.key], "nearest");
    else return;
    event.preventDefault();
  }

  /** @param {string} key */
  jump(key) {
    const { calls } = this.run;
    if (calls.length === 0) return;
    const next = calls.indexOf(this.drawn.stops[this.at].calls[0]) + 1;
    const call =
      key === "n"
        ? (calls.slice(next).find(hasBreak) ?? calls.find(hasBreak))
        : key === "b" && (calls.find((each) => each.blamed) ?? calls.find((each) => each.evidence));
    if (!call) return;
    this.drawn.list.focus({ preventScroll: true });
    this.show(call);
  }
}

/** @param {Run} run */
function runEntry(run) {
  const blamed = run.calls.find((call) => call.blamed)?.box;
  return [
    el("span.top", el("strong", run.title || run.trace), verdictTag(run)),
    el("span.sub", blamed ? el("em", blamed) : count(run.crossings, "call"), el("time", when(run))),
  ];
}

export function runsView() {
  const list = el("div.entries");
  const filter = /** @type {HTMLInputElement} */ (el("input"));
  set(filter, {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter by box, outcome or id",
  });
  const older = data.totalRuns - data.runs.length;
  const nav = el(
    "nav.runs",
    filter,
    list,
    older > 0 && el("p.quiet", `${count(older, "older run")} not shown`),
  );
  set(nav, { "aria-label": "Runs" });
  const element = data.totalRuns > 1 ? el("div.view.with-list", nav) : el("div.view");
  /** @type {RunView | undefined} */
  let view;

  /** @param {Run} run */
  const open = (run) => {
    view?.stage.remove();
    view?.panel.remove();
    view = new RunView(run);
    element.append(view.stage, view.panel);
    entries.forEach((entry, index) => {
      const current = data.runs[index] === run;
      set(entry, { "aria-current": current, tabindex: current ? 0 : -1 });
      if (current) entry.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
    view.start();
  };
  const entries = data.runs.map((run) => button("entry", () => open(run), runEntry(run)));
  list.append(...entries);
  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    const shown = entries.filter((entry) => !entry.hidden);
    const next = step && shown[shown.findIndex((entry) => entry === event.target) + step];
    if (!next) return;
    event.preventDefault();
    next.click();
    next.focus();
  });
  filter.addEventListener("input", () => {
    data.runs.forEach((run, index) => {
      const words = `${entries[index].textContent} ${run.outcome} ${run.headline} ${run.tier} ${run.trace}`;
      entries[index].hidden = !words.toLowerCase().includes(filter.value.trim().toLowerCase());
    });
    entries.find((entry) => !entry.hidden)?.setAttribute("tabindex", "0");
  });
  return { element, open, jump: (/** @type {string} */ key) => view?.jump(key) };
}
