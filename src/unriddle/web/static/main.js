// The page's entry point. It draws the header, and opens the view that the address names.
//
// The address names a view, as in "#solve". What a view shows is a saved state: one game, review or
// puzzle, kept in local storage. Each entry in the browser's history is `{sheet, place}`. `sheet`
// is the id of a saved state and not a copy, so Back and Reload show the state as it last was.
// `place` is optional, and has fields to put back, such as the position in a strategy's tree.
//
// A `Screen` connects the open view to its saved state and to the engine, which is Unriddle's
// Python. The address "#challenge/CODE" opens Play on a secret that a friend has set.

import { lastSetup } from "./components/setup_form.js";
import { callEngine } from "./core/api.js";
import { mainElement, Screen } from "./core/screen.js";
import { addItem, load, markAsNewest, recentIds, save } from "./core/storage.js";
import { banner, button } from "./shared/controls.js";
import { h, patch } from "./shared/dom.js";
import { guardInput } from "./shared/input.js";
import * as alphametics from "./views/alphametics/alphametics.js";
import { cleanChallengeCode } from "./views/play/challenge.js";
import * as play from "./views/play/play.js";
import * as review from "./views/review.js";
import * as solve from "./views/solve/solve.js";
import * as strategy from "./views/strategy.js";
import * as worksheet from "./views/worksheet.js";

/** The views by name, in the order of the header's links. @type {Record<string, ViewModule>} */
const VIEWS = { play, solve, review, strategy, alphametics, worksheet };

/** The engine's list of games, strategies and puzzles. @type {Catalogue} */
let catalogue;
/** @type {Screen<any> | undefined} */
let screen;
/** @type {View | undefined} */
let view;
/** Each view's last state in this tab, whatever other tabs open. @type {Map<string, string>} */
const lastStateIds = new Map();

/**
 * Return a whole state for a view, with defaults for the fields that are not given. The default
 * game and options are those that the user last chose.
 * @param {string} viewName
 * @param {object} [fields]
 */
function withDefaults(viewName, fields) {
  return { ...VIEWS[viewName].initialState(lastSetup()), ...fields };
}

/**
 * Return the id of a new saved state with these fields. If the same puzzle has been begun already,
 * as today's daily game may have been, that state takes the fields instead.
 * @param {string} viewName
 * @param {object} fields
 */
function findOrCreateState(viewName, fields) {
  const { puzzleKey } = VIEWS[viewName];
  const fresh = withDefaults(viewName, fields);
  const key = puzzleKey?.(fresh);
  if (key) {
    for (const id of recentIds(viewName)) {
      const stored = load(id);
      if (stored && puzzleKey?.(withDefaults(viewName, stored)) === key) {
        save(id, { ...stored, ...fields });
        return id;
      }
    }
  }
  return addItem(viewName, fresh);
}

/**
 * Open a view on another saved state, in a new history entry, so that Back returns to this one.
 * @param {string} viewName
 * @param {object} fields
 */
function navigate(viewName, fields, stateId = findOrCreateState(viewName, fields)) {
  if (stateId !== screen?.id) history.pushState({ sheet: stateId }, "", `#${viewName}`);
  scrollTo(0, 0);
  showCurrentEntry();
}

/**
 * Return the view and the saved state that the address and the history entry call for.
 * @returns {{viewName: string, stateId: string}}
 */
function resolveAddress() {
  const [word, code = ""] = location.hash.slice(1).split("/");
  if (word === "challenge") {
    const stateId = findOrCreateState("play", { host: cleanChallengeCode(code) });
    return { viewName: "play", stateId };
  }
  const viewName = Object.hasOwn(VIEWS, word) ? word : "play";
  const historyId = history.state?.sheet;
  if (historyId?.startsWith(viewName) && load(historyId)) return { viewName, stateId: historyId };

  const lastId = lastStateIds.get(viewName) ?? recentIds(viewName)[0];
  const stored = lastId && load(lastId);
  if (stored && VIEWS[viewName].hasProgress(withDefaults(viewName, stored))) {
    return { viewName, stateId: lastId };
  }
  // A view with nothing in it starts afresh, and so follows the game last chosen elsewhere.
  return { viewName, stateId: addItem(viewName, withDefaults(viewName)) };
}

/** Open the view and the saved state of the current history entry. */
function showCurrentEntry() {
  const { viewName, stateId } = resolveAddress();
  const place = history.state?.sheet === stateId ? history.state.place : undefined;
  history.replaceState({ sheet: stateId, place }, "", `#${viewName}`);
  markAsNewest(viewName, stateId);
  lastStateIds.set(viewName, stateId);
  document.title = `${VIEWS[viewName].title} · Unriddle`;
  drawHeader(viewName);
  if (place) save(stateId, { ...load(stateId), ...place });
  if (screen?.id === stateId) {
    screen.syncFromStorage();
    return;
  }

  screen?.close();
  scrollTo(0, 0);
  screen = new Screen(stateId, withDefaults(viewName, load(stateId)), catalogue, navigate);
  view = VIEWS[viewName].open(screen);
  screen.open(view);
}

/**
 * Apply the stored theme, and draw the links to the views and the theme's button.
 * @param {string} currentView
 */
function drawHeader(currentView) {
  const chosenTheme = load("theme") ?? "";
  document.documentElement.dataset.theme = chosenTheme;
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const otherTheme = (chosenTheme || systemTheme) === "dark" ? "light" : "dark";
  const toggleTheme = () => {
    // To choose the system's own theme is to follow the system again.
    save("theme", otherTheme === systemTheme ? null : otherTheme);
    drawHeader(currentView);
  };
  const links = Object.entries(VIEWS).map(([name, { title }]) =>
    h("a", { href: `#${name}`, "aria-current": name === currentView && "page" }, title),
  );
  patch(
    /** @type {Element} */ (document.querySelector("header")),
    h("p.brand", h("img", { src: new URL("icon.svg", import.meta.url), alt: "" }), "unriddle"),
    h("nav", { "aria-label": "Views" }, links),
    button(h("span.moon"), toggleTheme, {
      classes: "plain.theme",
      ariaLabel: `Use the ${otherTheme} theme`,
    }),
  );
}

/** Fetch the catalogue of games, add the page's listeners, and open the first view. */
async function start() {
  try {
    catalogue = await callEngine("games");
  } catch (error) {
    mainElement.setAttribute("aria-busy", "false");
    patch(mainElement, banner(/** @type {Error} */ (error).message, start));
    return;
  }
  // Try again may have been pressed twice.
  if (screen) return;
  guardInput(document.body);
  // Each view scrolls to where its game stands.
  history.scrollRestoration = "manual";
  addEventListener("popstate", showCurrentEntry);
  document.querySelector(".working button")?.addEventListener("click", () => screen?.stop());
  addEventListener("keydown", (event) => view?.key?.(event));
  addEventListener("paste", (event) => view?.paste?.(event));
  // A tab that a phone has frozen hears of no change until it is shown again.
  for (const eventName of ["storage", "visibilitychange", "pageshow"]) {
    addEventListener(eventName, () => screen?.syncFromStorage());
  }
  showCurrentEntry();
}

start();
