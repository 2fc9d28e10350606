// Challenges: making a link, and opening one, which may need the sender's word lists.

import { amount, field, form, h, textBox } from "./dom.js";
import { contentOf, keepLists, listField, wire } from "./lists.js";
import { card } from "./screen.js";
import { label } from "./setup.js";
import { drawLink, linkTo } from "./share.js";

/** @typedef {import("./screen.js").Screen<import("./play.js").Sheet>} PlayScreen */

/** It outlasts a change of options, and is never stored. */
let secret = "";

/** The code in a link, which a chat may have broken or ended with a full stop.
 * @param {string} text */
export function codeIn(text) {
  const code = text.toLowerCase().replace(/%(20|0a|0d)|[.,;:!?)]+$/g, "");
  return code.startsWith("u") ? code : `u1-${code}`;
}

/** @param {PlayScreen} screen @param {() => Promise<Choice | null>} checked */
export function challenger(screen, checked) {
  const sheet = screen.data;

  async function make() {
    if (!secret.trim()) return screen.refuse("challenge", "type the secret for your friend first");
    const setup = (await checked())?.setup;
    const reply =
      setup && (await screen.ask("challenge", "challenge", { setup: wire(setup), secret }));
    screen.change({ made: setup && reply ? { code: reply.code, setup } : null });
    if (!reply) return;
    secret = "";
    screen.say("The challenge link is ready.");
    screen.reveal(".card:has(.try-link)");
  }

  /** With the sender's own lists at hand. @param {Event} event */
  function tryIt(event) {
    event.preventDefault();
    if (sheet.made) screen.start("play", { host: sheet.made.code, setup: sheet.made.setup });
  }

  return (/** @type {Board | undefined} */ board) => {
    const { made } = sheet;
    const labels = board?.pegs && board.keyboard.flat().map(({ label }) => label);
    const box = textBox(secret, (text) => (secret = text), { type: "password" });
    return card(
      "Challenge a friend",
      form(make, h("div.sendable", field("Your secret", box), h("button.button", "Make link"))),
      labels && h("p.note", `Type it from ${labels.join(" ")}.`),
      screen.error("challenge"),
      made && [
        drawLink(screen, "Challenge link", made.code, made.setup),
        h("a.try-link", { href: linkTo(made.code), onclick: tryIt }, "Play it here"),
      ],
    );
  };
}

/**
 * The receiver's side. Whatever file is loaded, the sheet keeps its code, and so its secret.
 * @param {PlayScreen} screen
 * @param {(setup: Setup, channel: string) => Promise<boolean>} accepts Opens the game, if it can.
 */
export function guest(screen, accepts) {
  const sheet = screen.data;
  /** @type {Routes["challenge/read"] | null} */
  let sent = null;
  /** Files that wait for the rest. @type {Setup["lists"]} */
  let chosen = {};
  const needs = () => Object.entries(sent?.lists ?? {});

  /** Null while a list is missing. @param {Setup["lists"]} lists */
  function setupWith(lists) {
    const held = needs().filter(([name]) => lists[name] && contentOf(lists[name].id) !== null);
    // An older code says only that there was some list.
    const least = needs().some(([, words]) => words === null) ? 1 : needs().length;
    if (!sent || held.length < least) return null;
    const own = Object.entries((sheet.edited ?? sheet.setup).options);
    const reading = own.filter(([name]) => held.length && /^encoding$|_column$/.test(name));
    const options = { ...sent.options, ...Object.fromEntries(reading) };
    return {
      game: sent.game,
      options,
      lists: Object.fromEntries(held.map(([n]) => [n, lists[n]])),
    };
  }

  async function open() {
    sent ??= await screen.ask("game", "challenge/read", { code: sheet.host });
    if (screen.errors.game && !sent) screen.change({ damaged: true });
    const setup = setupWith(sheet.setup.lists);
    if (!setup || (await accepts(setup, "game"))) return;
    // The lists that happened to be loaded were only worth a try.
    if (needs().length && !sheet.guesses.length) screen.drop("game");
  }

  /** @param {string} name @param {List} list @param {boolean} opened */
  async function load(name, list, opened) {
    const lists = { ...(opened && sheet.setup.lists), ...chosen, [name]: list };
    const setup = setupWith(lists);
    screen.drop("lists");
    screen.drop("game");
    chosen = setup ? {} : lists;
    if (!setup) return;
    if (await accepts(setup, "lists")) return keepLists(setup);
    const files = Object.values(opened ? [list] : setup.lists).map((each) => `“${each.name}”`);
    const cause = screen.errors.lists;
    if (cause) screen.refuse("lists", `not loaded: ${files.join(" and ")}. ${cause}`);
  }

  /** The fields for the lists, if the code needs any. @param {boolean} opened */
  function draw(opened) {
    const unnamed = needs().some(([, words]) => words === null);
    const fields = needs().map(([name, words]) => {
      const list = opened ? sheet.setup.lists[name] : chosen[name];
      const size =
        words === null ? "If the sender had one." : `The sender's has ${amount(words)} words.`;
      const help = list ? `${label(name)}: ${list.name}` : size;
      return listField(screen, "lists", label(name), help, (file) =>
        screen.inTurn(() => load(name, file, opened)),
      );
    });
    const ask =
      "This challenge needs the word list that it was made with. Ask its sender for the file, and load it here.";
    const unsure = "This older link cannot tell whether a list is the sender's.";
    return (
      fields.length > 0 && [
        !opened && h("p", ask),
        fields,
        screen.error("lists"),
        unnamed && h("p.note", unsure),
      ]
    );
  }

  return { open, draw };
}
