// What the page shows is a function of its address, so that links, reload and Back all work.

/**
 * @typedef {"view" | "run" | "call" | "beside" | "box" | "scenario" | "filter" | "failed"} Key
 * @typedef {Partial<Record<Key, string>>} Place
 */

/** @returns {Place} */
export const here = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Place} place Empty parts are left out. */
export function addressOf(place) {
  const parts = Object.entries(place).filter(([, value]) => value);
  return `#${new URLSearchParams(parts)}`;
}

/** @type {(place: Place) => void} */
let showPlace = () => {};

/** @param {(place: Place) => void} show Called now, and whenever the address changes. */
export function followAddress(show) {
  showPlace = show;
  addEventListener("hashchange", () => show(here()));
  show(here());
}

/**
 * Changes some parts of the address.
 * @param {Place} change
 * @param {"step" | "amend"} [how] An amendment adds nothing for Back to undo.
 */
export function go(change, how = "step") {
  const place = { ...here(), ...change };
  const address = addressOf(place);
  try {
    if (how === "amend") history.replaceState(null, "", address);
    else if (address !== location.hash) history.pushState(null, "", address);
  } catch {
    // Browsers refuse a flood of changes, as from a key that stays down.
  }
  showPlace(place);
}
