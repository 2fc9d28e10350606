// The headings, cards and message area from which the page's views are laid out.
//
// A view is one of the page's screens, such as Play or Solve. "The keys" are the on-screen
// keyboard. `h("tag.class", ...)` builds an element.

import { load, recentIds } from "../core/storage.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";

/**
 * A selector for the row being typed and the "dock" under it, which has the messages and the keys.
 * Views pass it to `Screen.reveal`. Where both do not fit, the keys win, since they come last.
 */
export const TYPING_AREA = ".row.open:not([aria-hidden]), .dock";

const MAX_UNFINISHED_GAMES = 4;

/**
 * Return a box with a title.
 * @param {string} title
 * @param {...Child} children
 */
export function card(title, ...children) {
  return h("section.card", { key: title }, h("h2", title), ...children);
}

/**
 * Return a view's main heading, which can take the focus.
 * @param {string} title
 * @param {string} subtitle
 */
export function heading(title, subtitle) {
  return h("div.heading", h("h1", { tabindex: -1 }, title), h("p", subtitle));
}

/**
 * Return a field with the button that submits its form beside it.
 * @param {HTMLElement} field
 * @param {string} buttonLabel
 */
export function withSubmitButton(field, buttonLabel) {
  return h("div.sendable", field, h("button.button", buttonLabel));
}

/**
 * Return a card of buttons that resume the view's other unfinished games, if it has any.
 *
 * Such a game's saved state describes it in `underWay`, which is otherwise empty.
 * @param {import("../core/screen.js").Screen<any>} screen
 */
export function drawUnfinishedGames(screen) {
  const { viewName } = screen;
  const ids = recentIds(viewName).filter((id) => id !== screen.id && load(id)?.underWay);
  if (ids.length === 0) return null;
  const buttons = ids.slice(0, MAX_UNFINISHED_GAMES).map((id) => {
    const resume = () => screen.navigate(viewName, {}, id);
    return button(load(id).underWay, resume, { classes: "choice" });
  });
  return card("Unfinished games", buttons);
}

/**
 * Return the area above the keys. An error covers the usual content, which keeps its size, so that
 * the keys do not move.
 * @param {Child} error
 * @param {Child} usualContent
 */
export function messageArea(error, usualContent) {
  return h("div.saying", usualContent, error);
}
