// The frame: the header, the theme, and which sheet the address and the history name.

import * as alphametics from "./alphametics.js";
import { call } from "./api.js";
import { button, h, patch } from "./dom.js";
import * as play from "./play.js";
import * as review from "./review.js";
import { banner, Screen } from "./screen.js";
import { lastSetup } from "./setup.js";
import * as solve from "./solve.js";
import { add, lastSheet, recall, remember, touch } from "./store.js";
import * as strategy from "./strategy.js";

/** @type {Record<string, ViewModule>} */
const VIEWS = { play, solve, review, strategy, alphametics };

/** @type {Catalogue} */
let catalogue;
/** @type {Screen<any> | undefined} */
let screen;
/** @type {View | undefined} */
let view;

/** @param {string} name @param {object} data */
function start(name, data) {
  const sheet = add(name, { ...VIEWS[name].blank(lastSetup()), ...data });
  history.pushState({ sheet }, "", `#${name}`);
  scrollTo(0, 0);
  show();
}

/** The view and sheet that this history entry names, or that a link to the view should open. */
function locate() {
  const [word, code] = location.hash.slice(1).split("/");
  if (word === "challenge") {
    const data = { ...play.blank(lastSetup()), host: code?.toLowerCase() || "u1-" };
    return ["play", add("play", data)];
  }
  const name = Object.hasOwn(VIEWS, word) ? word : "play";
  const named = history.state?.sheet;
  if (named?.startsWith(name) && recall(named)) return [name, named];
  const last = lastSheet(name);
  const data = last && recall(last);
  // A view with nothing in it follows the game last chosen elsewhere.
  const blank = VIEWS[name].blank(lastSetup());
  return [name, data && VIEWS[name].begun({ ...blank, ...data }) ? last : add(name, blank)];
}

function show() {
  const [name, sheet] = locate();
  history.replaceState({ sheet }, "", `#${name}`);
  touch(name, sheet);
  document.title = `${VIEWS[name].title} · Unriddle`;
  drawHeader(name);

  screen?.close();
  const data = { ...VIEWS[name].blank(lastSetup()), ...recall(sheet) };
  screen = new Screen(sheet, data, catalogue, start);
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
    h("p.brand", h("img", { src: "icon.svg", alt: "" }), "unriddle"),
    h("nav", { "aria-label": "Views" }, links),
    button(h("span.moon"), toggle, { look: "plain.theme", name: `Use the ${other} theme` }),
  );
}

async function load() {
  try {
    catalogue = await call("games");
  } catch (error) {
    const main = /** @type {Element} */ (document.querySelector("main"));
    return patch(main, banner(/** @type {Error} */ (error).message, load));
  }
  addEventListener("popstate", show);
  addEventListener("keydown", (event) => view?.key?.(event));
  addEventListener("paste", (event) => view?.paste?.(event));
  show();
}

load();
