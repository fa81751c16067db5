import { architectureView } from "./architecture.js";
import { button, count, data, el, set } from "./dom.js";
import { runsView } from "./runs.js";

const runs = runsView();
const architecture = architectureView((run) => {
  showView(runs.element);
  runs.open(run);
  runs.jump("b");
});
const tabs = new Map([
  [runs.element, button("tab", () => showView(runs.element), "Runs")],
  [architecture, button("tab", () => showView(architecture), "Architecture")],
]);

/** @param {HTMLElement} chosen */
function showView(chosen) {
  for (const [view, tab] of tabs) {
    view.hidden = view !== chosen;
    set(tab, { "aria-pressed": view === chosen });
  }
}

function themeSwitch() {
  const root = document.documentElement;
  root.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
  const control = button("plain.theme", () => root.classList.toggle("dark"), "◐");
  return set(control, { "aria-label": "Switch between light and dark", title: "Light or dark" });
}

const failing = data.runs.filter((run) => run.outcome !== "held");
const tally = `${count(data.runs.length, "run")}${failing.length > 0 ? `, ${failing.length} failed` : ""}`;
document.body.append(
  el(
    "header.masthead",
    el("span.brand", el("span.logo"), "babelci"),
    [...tabs.values()],
    el("span.tally", tally),
    themeSwitch(),
  ),
  ...data.unread.map((part) => el("p.note.banner", part)),
  runs.element,
  architecture,
);

showView(data.runs.length > 0 ? runs.element : architecture);
if (data.runs.length > 0) runs.open(failing[0] ?? data.runs[0]);
else runs.element.replaceChildren(el("p.empty", "No runs yet. Add some with babelci box keep."));

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement;
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || runs.element.hidden) return;
  runs.jump(event.key);
});
