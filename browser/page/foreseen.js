// Replies that draw a board before any engine has started: the build's, and the last visit's.

import { BOARDS } from "./contents.js";
import { recall, remember } from "./store.js";

const ROUTES = ["setup", "play", "challenge/read", "alphametic/layout"];
// Games and lists need the room more.
const MOST_CHARACTERS = 100_000;
// It names the site's version, whose replies no other may draw.
const VERSION = import.meta.url;

/** An empty board is the same whichever secret it is to get. @param {any} body */
function isUntouched({ host = "", guesses, gave_up }) {
  return /^random$|^daily-/.test(host) && !guesses.length && !gave_up;
}

/** The counts of hints and undos show only once a game is over, and then they no longer change.
 * @param {string} route @param {any} [body] */
function keyOf(route, { hints, undos, ...body } = {}) {
  if (isUntouched(body)) body.host = body.host.split("-")[0];
  const sorted = (/** @type {string} */ _, /** @type {any} */ value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  return JSON.stringify([route, body], sorted);
}

/** A random game's next question names the ticket that this reply gave it.
 * @param {string} route @param {any} body @param {any} reply @returns {Foreseen[]} */
function entriesFor(route, body, reply) {
  const next = route === "play" ? { ...body, host: reply.host } : body;
  const bodies = isUntouched(body) ? [next, body] : [next];
  return [...new Set(bodies.map((each) => keyOf(route, each)))].map((key) => [key, reply]);
}

/** Newest first. @returns {Foreseen[]} */
function remembered() {
  const stored = recall("foreseen");
  return stored?.version === VERSION ? stored.entries : [];
}

/** @param {string} route @param {any} [body] */
export function foreseen(route, body = {}) {
  const key = keyOf(route, body);
  const built = BOARDS.flatMap((each) => entriesFor(...each));
  const reply = [...remembered(), ...built].find(([other]) => other === key)?.[1];
  // Another game's ticket would bring its secret. This one gets its own at the first guess.
  return reply && isUntouched(body) ? { ...reply, host: body.host } : reply;
}

/** @param {string} route @param {object | undefined} body @param {unknown} reply */
export function learn(route, body, reply) {
  if (!ROUTES.includes(route)) return;
  const size = (/** @type {Foreseen} */ entry) => JSON.stringify(entry).length;
  const fresh = entriesFor(route, body, reply).filter((entry) => size(entry) < MOST_CHARACTERS);
  const older = remembered().filter(([key]) => fresh.every(([other]) => other !== key));
  let room = MOST_CHARACTERS;
  const entries = [...fresh, ...older].filter((entry) => {
    room -= size(entry);
    return room >= 0;
  });
  remember("foreseen", { version: VERSION, entries });
}
