// One open sheet: its data, its questions to the engine, and its drawing.

import { call, Refusal } from "./api.js";
import { banner, button, h, inPageTerms, sentence } from "./dom.js";
import { redraw, takeKeys } from "./input.js";
import { allSaved, kept, recall, remember } from "./store.js";

export const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const spoken = /** @type {HTMLElement} */ (document.querySelector("#spoken"));

/** The row being typed, and the keys. Where both do not fit, the keys win. */
export const AT_HAND = ".row.open:not([aria-hidden]), .dock";

const SETTLING_MS = 200;
const UNFINISHED_LISTED = 4;

/** @template Data */
export class Screen {
  /** Why the engine refused each channel's last question. @type {Record<string, string>} */
  errors = {};
  /** @type {View | null} */
  #view = null;
  /** The question that each channel is waiting on. One that failed waits until it is `resumed`.
   * @type {Map<string, {stop: AbortController, resumed?: (again: boolean) => void}>} */
  #waiting = new Map();
  /** What last went wrong, and whether the engine has answered anything since. */
  #failure = { cause: "", past: true };
  #closed = false;
  /** Until the first reply, the sheet before stays up for a moment, in place of a blank one. */
  #settling = true;
  /** Whether the board has yet to be given the keyboard. */
  #new = true;
  /** What to scroll into sight, once it is drawn. */
  #wanted = "";
  /** Actions that are running or waiting their turn. @type {(string | undefined)[]} */
  #queued = [];
  #queue = Promise.resolve();

  /**
   * @param {string} id
   * @param {Data & object} data
   * @param {Catalogue} catalogue
   * @param {(view: string, data: object, sheet?: string) => void} start Opens another sheet.
   */
  constructor(id, data, catalogue, start) {
    this.id = id;
    this.kind = id.split(".")[0];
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
    if (this.#settling && this.#waiting.size + this.#queued.length) setTimeout(settle, SETTLING_MS);
    else settle();
  }

  close() {
    this.#closed = true;
    for (const channel of this.#waiting.keys()) this.drop(channel);
  }

  /** Takes in what another tab has done to this sheet. */
  catchUp() {
    const differs = (/** @type {[string, unknown]} */ [key, value]) =>
      JSON.stringify(value) !== JSON.stringify(Reflect.get(this.data, key));
    const news = Object.entries(recall(this.id) ?? {}).filter(differs);
    if (this.#closed || !news.length) return;
    Object.assign(this.data, Object.fromEntries(news));
    if (news.some(([key]) => key !== "draft")) this.#view?.refresh();
    this.draw();
  }

  /** Stores changes without drawing them. @param {Partial<Data>} changes */
  keep(changes) {
    if (this.#closed) return;
    this.catchUp();
    remember(this.id, Object.assign(this.data, changes));
  }

  /** @param {Partial<Data>} changes */
  change(changes) {
    this.keep(changes);
    this.draw();
  }

  /** A change that Back undoes. @param {Partial<Data>} place */
  step(place) {
    const before = Object.keys(place).map((key) => [key, Reflect.get(this.data, key)]);
    history.replaceState({ sheet: this.id, place: Object.fromEntries(before) }, "");
    history.pushState({ sheet: this.id, place }, "");
    this.change(place);
  }

  /**
   * The reply; or null if it is a refusal, or if a newer question on this channel has replaced it.
   * A question that fails is asked again by Try again, so its action goes on where it stopped.
   * @template {keyof Routes} Route
   * @param {string} channel
   * @param {Route} route
   * @param {object} body
   * @returns {Promise<Routes[Route] | null>}
   */
  async ask(channel, route, body) {
    if (this.#closed) return null;
    this.#giveUp(channel);
    const question = { stop: new AbortController() };
    this.#waiting.set(channel, question);
    this.draw();
    const reply = await call(route, body, question.stop.signal).catch((e) => e);
    if (this.#waiting.get(channel) !== question) return null;
    this.#settling = false;
    if (reply instanceof Error && !(reply instanceof Refusal)) {
      this.#failure = { cause: reply.message, past: false };
      const again = await new Promise((resumed) => {
        Object.assign(question, { resumed });
        // Keys that were typed meanwhile must not wait behind it.
        if (this.#queued.length > 1) this.drop(channel);
        this.draw();
      });
      return again ? this.ask(channel, route, body) : null;
    }
    this.drop(channel);
    this.#failure.past = true;
    if (!(reply instanceof Error)) return reply;
    this.refuse(channel, reply.message);
    return null;
  }

  /** Cancels the work under way. Try again resumes it. */
  stop() {
    for (const { stop } of this.#waiting.values()) stop.abort();
  }

  /** The channels whose questions have failed. */
  #stalled() {
    return [...this.#waiting].filter(([, { resumed }]) => resumed).map(([channel]) => channel);
  }

  #tryAgain() {
    const stalled = this.#stalled();
    for (const channel of stalled) this.#waiting.get(channel)?.resumed?.(true);
    if (!stalled.length) this.#view?.refresh();
  }

  /** @param {string} channel */
  #giveUp(channel) {
    const question = this.#waiting.get(channel);
    question?.stop.abort();
    question?.resumed?.(false);
  }

  /** Forgets a channel's error, and gives up its question. @param {string} channel */
  drop(channel) {
    this.#giveUp(channel);
    this.#waiting.delete(channel);
    delete this.errors[channel];
  }

  /** @param {string} channel @param {string} cause */
  refuse(channel, cause) {
    this.errors[channel] = sentence(inPageTerms(cause));
    this.say(this.errors[channel]);
    this.reveal(`.bad[data-key=${channel}]`);
  }

  /** Draws, and scrolls no further than it takes to show this. @param {string} selector */
  reveal(selector) {
    this.#wanted = selector;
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
   * @param {() => unknown} action
   * @param {string} [name] One by this name that is not yet done is only being asked for again. */
  inTurn(action, name) {
    const stalled = this.#queued.length ? this.#stalled() : [];
    if (name && !stalled.length && this.#queued.includes(name)) return;
    for (const channel of stalled) this.drop(channel);
    this.#queued.push(name);
    main.setAttribute("aria-busy", "true");
    this.#queue = this.#queue
      .then(() => this.catchUp())
      .then(action)
      .catch(reportError)
      .then(() => {
        this.#queued.shift();
        if (!this.#queued.length) this.draw();
      });
  }

  /** Tells a screen reader. @param {string} text */
  say(text) {
    spoken.replaceChildren(h("p", text));
  }

  draw() {
    if (this.#closed || !this.#view) return;
    const stalled = this.#stalled().length;
    const busy = this.#waiting.size - stalled + (stalled ? 0 : this.#queued.length);
    main.setAttribute("aria-busy", String(busy > 0));
    if (this.#settling) return;
    redraw(
      main,
      (stalled > 0 || !this.#failure.past) && banner(this.#failure.cause, () => this.#tryAgain()),
      !allSaved() && banner("this browser will not store more, so a reload may lose your work"),
      // Sheets of one view share their elements, so that arrow keys can go on choosing a game.
      h("div.view", { key: this.kind }, this.#view.draw()),
    );
    if (this.#new && !document.activeElement?.matches("select")) takeKeys(main);
    this.#new = false;
    for (const wanted of this.#wanted ? main.querySelectorAll(this.#wanted) : []) {
      this.#wanted = "";
      wanted.scrollIntoView({ block: "nearest" });
    }
  }
}

/** @param {string} title @param {...Child} children */
export function card(title, ...children) {
  return h("section.card", { key: title }, h("h2", title), ...children);
}

/** @param {string} title @param {string} lead */
export function heading(title, lead) {
  return h("div.heading", h("h1", { tabindex: -1 }, title), h("p", lead));
}

/** The view's other sheets that are `underWay`, which is also what to call them.
 * @param {Screen<any>} screen */
export function unfinishedGames({ id, kind, start }) {
  const others = kept(kind).filter((other) => other !== id && recall(other)?.underWay);
  const resume = (/** @type {string} */ other) =>
    button(recall(other).underWay, () => start(kind, {}, other), { look: "choice" });
  return (
    others.length > 0 && card("Unfinished games", others.slice(0, UNFINISHED_LISTED).map(resume))
  );
}

/** An error covers what is said and keeps its size, so that the keys below do not move.
 * @param {Child} error @param {Child} usual */
export function saying(error, usual) {
  return h("div.saying", usual, error);
}
