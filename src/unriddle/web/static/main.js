// The frame: the header, the theme, and which sheet the address and the history name.

import * as alphametics from "./alphametics.js";
import { call } from "./api.js";
import { codeIn } from "./challenge.js";
import { banner, button, h, patch } from "./dom.js";
import { guardInput } from "./input.js";
import * as play from "./play.js";
import * as review from "./review.js";
import { main, Screen } from "./screen.js";
import { lastSetup } from "./setup.js";
import * as solve from "./solve.js";
import { add, kept, recall, remember, touch } from "./store.js";
import * as strategy from "./strategy.js";
import * as worksheet from "./worksheet.js";

/** @type {Record<string, ViewModule>} */
const VIEWS = { play, solve, review, strategy, alphametics, worksheet };

/** @type {Catalogue} */
let catalogue;
/** @type {Screen<any> | undefined} */
let screen;
/** @type {View | undefined} */
let view;
/** Each view's last sheet in this tab, whatever other tabs have opened. @type {Map<string, string>} */
const visited = new Map();

/** @param {string} name @param {object} [data] */
function filled(name, data) {
  return { ...VIEWS[name].blank(lastSetup()), ...data };
}

/** A new sheet, unless this very game has been begun. @param {string} name @param {object} data */
function sheetFor(name, data) {
  const { puzzle } = VIEWS[name];
  const fresh = filled(name, data);
  const same = (/** @type {string} */ id) =>
    recall(id) && puzzle?.(filled(name, recall(id))) === puzzle?.(fresh);
  const begun = puzzle?.(fresh) && kept(name).find(same);
  if (!begun) return add(name, fresh);
  remember(begun, { ...recall(begun), ...data });
  return begun;
}

/** Back returns to the sheet before. @param {string} name @param {object} data */
function start(name, data, sheet = sheetFor(name, data)) {
  if (sheet !== screen?.id) history.pushState({ sheet }, "", `#${name}`);
  scrollTo(0, 0);
  show();
}

/** The view and sheet that this history entry names, or that a link to the view should open. */
function locate() {
  const [word, code = ""] = location.hash.slice(1).split("/");
  if (word === "challenge") return ["play", sheetFor("play", { host: codeIn(code) })];
  const name = Object.hasOwn(VIEWS, word) ? word : "play";
  const named = history.state?.sheet;
  if (named?.startsWith(name) && recall(named)) return [name, named];
  const last = visited.get(name) ?? kept(name)[0];
  const data = last && recall(last);
  // A view with nothing in it follows the game last chosen elsewhere.
  return [name, data && VIEWS[name].begun(filled(name, data)) ? last : add(name, filled(name))];
}

function show() {
  const [name, sheet] = locate();
  const place = history.state?.sheet === sheet ? history.state.place : undefined;
  history.replaceState({ sheet, place }, "", `#${name}`);
  touch(name, sheet);
  visited.set(name, sheet);
  document.title = `${VIEWS[name].title} · Unriddle`;
  drawHeader(name);
  if (place) remember(sheet, { ...recall(sheet), ...place });
  if (screen && screen.id === sheet) return screen.catchUp();

  screen?.close();
  scrollTo(0, 0);
  screen = new Screen(sheet, filled(name, recall(sheet)), catalogue, start);
  view = VIEWS[name].open(screen);
  screen.open(view);
}

/** @param {string} current */
function drawHeader(current) {
  const root = document.documentElement;
  root.dataset.theme = recall("theme") ?? "";
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  const toggle = () => {
    remember("theme", other === system ? null : other);
    drawHeader(current);
  };
  const links = Object.entries(VIEWS).map(([name, { title }]) =>
    h("a", { href: `#${name}`, "aria-current": name === current && "page" }, title),
  );
  patch(
    /** @type {Element} */ (document.querySelector("header")),
    h("p.brand", h("img", { src: new URL("icon.svg", import.meta.url), alt: "" }), "unriddle"),
    h("nav", { "aria-label": "Views" }, links),
    button(h("span.moon"), toggle, { look: "plain.theme", name: `Use the ${other} theme` }),
  );
}

async function load() {
  try {
    catalogue = await call("games");
  } catch (error) {
    main.setAttribute("aria-busy", "false");
    return patch(main, banner(/** @type {Error} */ (error).message, load));
  }
  if (screen) return;
  guardInput(document.body);
  // Each view scrolls to where its game stands.
  history.scrollRestoration = "manual";
  addEventListener("popstate", show);
  document.querySelector(".working button")?.addEventListener("click", () => screen?.stop());
  addEventListener("keydown", (event) => view?.key?.(event));
  addEventListener("paste", (event) => view?.paste?.(event));
  // A tab that a phone has frozen hears of no change until it is shown again.
  for (const name of ["storage", "visibilitychange", "pageshow"]) {
    addEventListener(name, () => screen?.catchUp());
  }
  show();
}

load();
