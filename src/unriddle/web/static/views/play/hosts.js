// Reads the `host` of a game in the Play view, which tells the engine how to get the secret.
//
// It is "adversary" (the engine dodges each guess), "daily-2027-01-31" (that day's secret), a
// challenge's code, which starts with "u", or "random". The engine's first reply replaces "random"
// with a ticket, which fixes the secret without revealing it.
//
// The engine is Unriddle's Python. A challenge is a game whose secret a friend has set.

import { pluralize } from "../../shared/text.js";

const DAILY_PREFIX = "daily-";
const MS_PER_MINUTE = 60_000;

/**
 * Return the kind of game that a host gives. A ticket counts as "random".
 * @param {string} host
 */
export function hostKind(host) {
  if (host.startsWith("u")) return "challenge";
  if (host.startsWith("daily")) return "daily";
  if (host === "adversary") return "adversary";
  return "random";
}

/** Return the host of today's game, by the player's calendar and not the engine's. */
export function todaysHost() {
  const now = new Date();
  // `toISOString` writes UTC, so the time is first shifted by the player's offset.
  const shifted = new Date(now.getTime() - MS_PER_MINUTE * now.getTimezoneOffset());
  const [date] = shifted.toISOString().split("T");
  return DAILY_PREFIX + date;
}

/**
 * Return which game this is and how it stands, such as "random game · hard mode · 4 guesses left".
 * @param {PlayReply} game `view` is its board, and `variant` lists what sets a daily game apart
 *   from the usual one, such as "length 6".
 * @param {string} host
 */
export function describeGame({ view, variant }, host) {
  const names = {
    daily: `daily, ${host.slice(DAILY_PREFIX.length)}`,
    random: "random game",
    adversary: "adversary",
    challenge: "challenge",
  };
  const facts = [names[hostKind(host)], ...variant];
  if (view.mode !== "normal") facts.push(`${view.mode} mode`);
  if (view.status === "playing" && view.guesses_left) {
    facts.push(`${pluralize(view.guesses_left, "guess")} left`);
  }
  return facts.filter(Boolean).join(" · ");
}
