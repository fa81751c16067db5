// The view of one run: its diagram, and the chosen call.

import { go } from "./address.js";
import { callDetails } from "./details.js";
import { button, el, keyOf, revealPanel, set } from "./dom.js";
import { drawSequence, hasBreak, pathsToBreaks } from "./sequence.js";
import { runHeader, timeline } from "./verdict.js";

/** @typedef {import("./dom.js").Call} Call */

const mostUnfolded = 30;

/** The diagram of one run, with what is chosen and what is folded. */
export class RunView {
  /** @param {import("./dom.js").Run} run */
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
      timeline(this.run, (call) => this.visit(call)),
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
      for (const element of stop.elements) {
        element.addEventListener("click", () => {
          this.visit(this.drawn.stops[index].calls[0]);
          if (!stop.folded) revealPanel(document);
        });
      }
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

  /**
   * Chooses the call that the address names, or else the blamed one.
   * @param {string | undefined} id
   */
  start(id) {
    const { calls } = this.run;
    const firstWithInput = calls.find((each) => each.in.value !== undefined);
    const call =
      calls.find((each) => each.id === id) ?? this.culprit() ?? firstWithInput ?? calls[0];
    if (call) this.show(call);
    else this.panel.replaceChildren(el("p.quiet", "This run crosses no box."));
  }

  culprit() {
    const { calls } = this.run;
    return calls.find((each) => each.blamed) ?? calls.find((each) => each.evidence);
  }

  /**
   * @param {Call} call
   * @param {"step" | "amend"} [how]
   */
  visit(call, how) {
    go({ run: keyOf(this.run), call: call.id }, how);
  }

  switchFolding() {
    const [call] = this.drawn.stops[this.at].calls;
    this.folding = !this.folding;
    this.wanted = new Set(this.onPath);
    this.drawn = this.draw();
    this.choose(this.stopOf(call));
  }

  /** @param {Call} call */
  stopOf(call) {
    return this.drawn.stops.findIndex((stop) => stop.calls.includes(call));
  }

  /** @param {Call} call */
  show(call) {
    this.unfold(this.stopOf(call));
    this.choose(this.stopOf(call));
  }

  /** @param {number} index */
  unfold(index) {
    const stop = this.drawn.stops[index];
    if (!stop.folded) return;
    for (const call of stop.calls) this.wanted.add(call);
    this.drawn = this.draw();
  }

  /**
   * Scrolls the diagram, and never the page, until a line and its arrow are in sight.
   * @param {HTMLElement} line
   */
  scrollTo(line) {
    const frame = this.scroller.getBoundingClientRect();
    const [gutter, track] = line.children;
    const mark = track.children[0].getBoundingClientRect();
    const left = frame.left + gutter.clientWidth;
    const headsHeight = 64;
    const isInRow = mark.top >= frame.top + headsHeight && mark.bottom + 28 <= frame.bottom;
    const isInColumn = mark.left >= left && mark.right <= frame.right;
    // An arrow that is too long shows its head.
    const head = track.querySelector(".left")
      ? mark.left - left - 40
      : mark.right - frame.right + 70;
    this.scroller.scrollBy(
      isInColumn ? 0 : head,
      isInRow ? 0 : mark.top - frame.top - (frame.height + headsHeight) / 2 + 28,
    );
  }

  /** @param {number} index */
  choose(index) {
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
    this.scrollTo(elements[0]);
    const hint = el("p.quiet", `Press Enter to unfold these ${calls.length} calls.`);
    this.panel.replaceChildren(folded ? hint : callDetails(calls[0], this.run));
    this.panel.scrollTo(0, 0);
    const mark = this.panel.querySelector("mark");
    mark?.parentElement?.scrollTo(0, mark.offsetTop - 60);
    // What was said last matters most.
    for (const said of this.panel.querySelectorAll(".messages")) {
      said.scrollTo(0, /** @type {HTMLElement} */ (said.lastElementChild).offsetTop - 40);
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, number>} */
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: 1e9, Home: -1e9 };
    const opens = event.key === "Enter" || event.key === " ";
    if (!opens && !(event.key in steps)) return;
    event.preventDefault();
    if (!opens) this.choose(this.at + steps[event.key]);
    const { folded, calls } = this.drawn.stops[this.at];
    if (opens || !folded) this.visit(calls[0], "amend");
  }

  /** @param {string} key */
  jump(key) {
    const { calls } = this.run;
    if (calls.length === 0) return;
    const next = calls.indexOf(this.drawn.stops[this.at].calls[0]) + 1;
    const call =
      key === "n"
        ? (calls.slice(next).find(hasBreak) ?? calls.find(hasBreak))
        : key === "b" && this.culprit();
    if (!call) return;
    this.drawn.list.focus({ preventScroll: true });
    this.visit(call);
  }
}
