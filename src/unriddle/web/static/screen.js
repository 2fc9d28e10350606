// One open sheet: its data, its questions to the server, and its drawing.

import { call, Gone, Refusal } from "./api.js";
import { button, h, patch, sentence } from "./dom.js";
import { allSaved, remember } from "./store.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const spoken = /** @type {HTMLElement} */ (document.querySelector("#spoken"));

/** @template Data */
export class Screen {
  /** Why the server refused each channel's last question. @type {Record<string, string>} */
  errors = {};
  /** @type {View | null} */
  view = null;
  /** The question that each channel is waiting on. @type {Map<string, object>} */
  #waiting = new Map();
  #gone = "";
  #closed = false;
  #queue = Promise.resolve();

  /**
   * @param {string} id
   * @param {Data} data
   * @param {Catalogue} catalogue
   * @param {(view: string, data: object) => void} start Opens a new sheet; Back returns here.
   */
  constructor(id, data, catalogue, start) {
    this.id = id;
    this.data = data;
    this.catalogue = catalogue;
    this.start = start;
  }

  close() {
    this.#closed = true;
  }

  /** @param {Partial<Data>} changes */
  change(changes) {
    if (this.#closed) return;
    remember(this.id, Object.assign(/** @type {object} */ (this.data), changes));
    this.draw();
  }

  /**
   * The reply; or null if there is none, or if a newer question on this channel has replaced it.
   * @template {keyof Routes} Route
   * @param {string} channel
   * @param {Route} route
   * @param {object} body
   * @returns {Promise<Routes[Route] | null>}
   */
  async ask(channel, route, body) {
    if (this.#closed) return null;
    const question = {};
    this.#waiting.set(channel, question);
    this.draw();
    const reply = await call(route, body).catch((/** @type {Error} */ error) => error);
    if (this.#closed || this.#waiting.get(channel) !== question) return null;
    this.drop(channel);
    this.#gone = reply instanceof Gone ? reply.message : "";
    if (!(reply instanceof Error)) return reply;
    if (reply instanceof Refusal) this.refuse(channel, reply.message);
    this.draw();
    return null;
  }

  /** Forgets a channel's error, and ignores the reply it is waiting for. @param {string} channel */
  drop(channel) {
    this.#waiting.delete(channel);
    delete this.errors[channel];
  }

  /** @param {string} channel @param {string} cause */
  refuse(channel, cause) {
    this.errors[channel] = sentence(cause);
    this.say(this.errors[channel]);
    this.draw();
  }

  /** @param {string} channel */
  busy(channel) {
    return this.#waiting.has(channel);
  }

  /** @param {string} channel */
  error(channel) {
    return this.errors[channel] && h("p.message.bad", { key: channel }, this.errors[channel]);
  }

  /** Runs after the actions before it, so that fast typing is not lost while a guess is checked.
   * @param {() => unknown} action */
  inTurn(action) {
    this.#queue = this.#queue.then(async () => void (await action())).catch(reportError);
  }

  /** Tells a screen reader. @param {string} text */
  say(text) {
    spoken.replaceChildren(h("p", {}, text));
  }

  draw() {
    if (this.#closed || !this.view) return;
    const { refresh, draw } = this.view;
    const focused = main.contains(document.activeElement);
    main.setAttribute("aria-busy", String(this.#waiting.size > 0));
    patch(
      main,
      this.#gone && banner(this.#gone, refresh),
      !allSaved() && banner("this browser will not store more, so a reload may lose your work"),
      h("div.view", { key: this.id }, draw()),
    );
    // The control in use has gone; without this, Tab would start again from the top.
    if (focused && !main.contains(document.activeElement)) focusSheet();
  }
}

export function focusSheet() {
  const target = main.querySelector(".board[tabindex]") ?? main.querySelector("h1");
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/** @param {string} cause @param {() => unknown} [retry] */
export function banner(cause, retry) {
  const text = h("span", {}, sentence(cause));
  return h("div.banner", { role: "alert" }, text, retry && button("Try again", retry));
}

/** @param {string} title @param {...Child} children */
export function card(title, ...children) {
  return h("section.card", { key: title }, h("h2", {}, title), ...children);
}

/** @param {string} title @param {string} lead */
export function heading(title, lead) {
  return h("div.heading", {}, h("h1", { tabindex: -1 }, title), h("p", {}, lead));
}
