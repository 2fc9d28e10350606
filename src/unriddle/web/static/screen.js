// One open sheet: its data, its questions to the server, and its drawing.

import { call, Gone, Refusal } from "./api.js";
import { button, h, patch, sentence } from "./dom.js";
import { allSaved, remember } from "./store.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const spoken = /** @type {HTMLElement} */ (document.querySelector("#spoken"));

const SETTLING_MS = 200;

/** @template Data */
export class Screen {
  /** Why the server refused each channel's last question. @type {Record<string, string>} */
  errors = {};
  /** @type {View | null} */
  #view = null;
  /** The question that each channel is waiting on. @type {Map<string, object>} */
  #waiting = new Map();
  #gone = "";
  #closed = false;
  /** Until the first reply, the sheet before stays up for a moment, in place of a blank one. */
  #settling = true;
  /** Actions that are running or waiting their turn. */
  #queued = 0;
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

  /** @param {View} view */
  open(view) {
    this.#view = view;
    view.refresh();
    const settle = () => {
      this.#settling = false;
      this.draw();
    };
    if (this.#settling && this.#waiting.size + this.#queued) setTimeout(settle, SETTLING_MS);
    else settle();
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
    this.#settling = false;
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
    const text = this.errors[channel];
    return text && h(`p.message.bad.${text.includes("\n") ? "lines" : ""}`, { key: channel }, text);
  }

  /** Runs after the actions before it, so that fast typing is not lost while a guess is checked.
   * @param {() => unknown} action */
  inTurn(action) {
    this.#queued += 1;
    main.ariaBusy = "true";
    this.#queue = this.#queue
      .then(action)
      .catch(reportError)
      .then(() => {
        this.#queued -= 1;
        if (!this.#queued) this.draw();
      });
  }

  /** Tells a screen reader. @param {string} text */
  say(text) {
    spoken.replaceChildren(h("p", text));
  }

  draw() {
    if (this.#closed || !this.#view) return;
    main.ariaBusy = String(this.#waiting.size + this.#queued > 0);
    if (this.#settling) return;
    const { refresh, draw } = this.#view;
    // Sheets of one view share their elements, so that choosing a game does not move the focus.
    const key = this.id.split(".")[0];
    const before = main.querySelector(".view")?.getAttribute("data-key") ?? key;
    const focused = main.contains(document.activeElement);
    patch(
      main,
      this.#gone && banner(this.#gone, refresh),
      !allSaved() && banner("this browser will not store more, so a reload may lose your work"),
      h("div.view", { key }, draw()),
    );
    // Where the control in use has gone, Tab would otherwise start again from the top.
    if (before !== key || (focused && !main.contains(document.activeElement))) {
      const target = main.querySelector(".board[tabindex]") ?? main.querySelector("h1");
      if (target instanceof HTMLElement) target.focus({ preventScroll: true });
    }
  }
}

/** @param {string} cause @param {() => unknown} [retry] */
export function banner(cause, retry) {
  const text = h("span", sentence(cause));
  return h("div.banner", { role: "alert" }, text, retry && button("Try again", retry));
}

/** @param {string} title @param {...Child} children */
export function card(title, ...children) {
  return h("section.card", { key: title }, h("h2", title), ...children);
}

/** @param {string} title @param {string} lead */
export function heading(title, lead) {
  return h("div.heading", h("h1", { tabindex: -1 }, title), h("p", lead));
}
