import { followAddress } from "./address.js";
import { architectureView } from "./architecture.js";
import { boxesView } from "./boxes.js";
import { button, count, data, el, link, revealPanel, set } from "./dom.js";
import { runsView } from "./runs.js";

function themeSwitch() {
  const root = document.documentElement;
  root.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
  const control = button("plain.theme", () => root.classList.toggle("dark"), "◐");
  return set(control, { "aria-label": "Switch between light and dark", title: "Light or dark" });
}

const runs = runsView();
const otherView = el("div.other");
const tabs = new Map(
  Object.entries({ runs: "Runs", boxes: "Boxes", map: "Architecture" }).map(([view, name]) => [
    view,
    link("tab", { view }, name),
  ]),
);
const failures = data.failedRuns > 0 && `, ${data.failedRuns.toLocaleString("en")} failed`;
document.body.append(
  el(
    "header.masthead",
    el("span.brand", el("span.logo"), el("span", "babelci")),
    [...tabs.values()],
    el("span.tally", count(data.totalRuns, "run"), failures),
    themeSwitch(),
  ),
  ...data.unread.map((part) => el("p.note.banner", part)),
  runs.element,
  otherView,
);

followAddress((place) => {
  const usual = data.runs.length > 0 ? "runs" : "map";
  const view = place.view && tabs.has(place.view) ? place.view : usual;
  for (const [name, tab] of tabs) set(tab, { "aria-current": name === view });
  runs.element.hidden = view !== "runs";
  otherView.hidden = view === "runs";
  if (view === "runs") return runs.show(place);

  // The view is drawn afresh, and must not lose its place or the keyboard's.
  const { scrollLeft = 0, scrollTop = 0 } = otherView.querySelector(".scroller") ?? {};
  const hadFocus = otherView.contains(document.activeElement);
  otherView.replaceChildren(view === "boxes" ? boxesView(place.box) : architectureView(place));
  if (place.box || place.scenario) {
    otherView.querySelector(".scroller")?.scrollTo(scrollLeft, scrollTop);
    revealPanel(otherView);
  }
  const current = otherView.querySelector('[aria-current="true"] a, a[aria-current="true"]');
  if (hadFocus && current instanceof HTMLElement) current.focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("input, select, dialog");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || runs.element.hidden) return;
  runs.jump(event.key);
});
