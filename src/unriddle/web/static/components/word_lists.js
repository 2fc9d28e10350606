// Reads the user's own word lists from files, keeps them, and adds them to requests.
//
// A `Setup` names each list by an id. Its content is the file's bytes in base64, since the engine
// works out the encoding. A file is stored only once the engine has accepted it.
//
// The engine is Unriddle's Python. A setup is a choice of game with its options, and its `lists`
// has a file for each option that takes words, such as "answers".

import { addItem, load, newId, recentIds } from "../core/storage.js";
import { field } from "../shared/controls.js";
import { h } from "../shared/dom.js";

/** The content of each file that this tab has read, by id. @type {Map<string, string>} */
const filesRead = new Map();

/**
 * Return a list's content, or null if the browser has dropped it.
 * @param {string} id
 * @returns {string | null}
 */
export function listContent(id) {
  return filesRead.get(id) ?? load(id);
}

/**
 * Return whether an option of a game says how to read its files.
 * @param {string} name
 */
export function isReadingOption(name) {
  return name === "encoding" || name.endsWith("_column");
}

/**
 * Return a setup as the engine takes it. The engine keeps no list, so each request carries its own.
 * A list that the browser has dropped is sent as an empty file.
 * @param {Setup} setup
 */
export function setupForRequest({ game, options, lists }) {
  const contents = Object.entries(lists).map(([option, { id }]) => {
    return [option, { base64: listContent(id) ?? "" }];
  });
  return { game, options, lists: Object.fromEntries(contents) };
}

/**
 * Store the lists of a setup that the engine has accepted.
 * @param {Setup} setup
 */
export function saveLists({ lists }) {
  for (const { id } of Object.values(lists)) {
    const content = listContent(id);
    if (content !== null) addItem("list", content, id);
  }
}

/**
 * Return a field for choosing a file of words.
 * @param {import("../core/screen.js").Screen<any>} screen
 * @param {string} channel Where to show the error for a file that is too large or unreadable.
 * @param {string} label
 * @param {Child} help
 * @param {(list: ListFile) => unknown} onRead
 */
export function listField(screen, channel, label, help, onRead) {
  /** @param {{target: HTMLInputElement}} event */
  async function onchange({ target }) {
    const file = target.files?.[0];
    if (!file) return;
    const maxBytes = screen.catalogue.list_bytes;
    const tooLarge = file.size > maxBytes;
    const buffer = tooLarge ? null : await file.arrayBuffer().catch(() => null);
    // The box would go on naming a file that was refused.
    target.value = "";
    if (!buffer) {
      const problem = tooLarge
        ? `is over the page's limit of ${maxBytes / 1000} kB; the command line takes larger lists`
        : "cannot be read";
      screen.showError(channel, `“${file.name}” ${problem}`);
      return;
    }
    const content = toBase64(buffer);
    // A file that is loaded again keeps its id, so that it is stored once.
    const id = recentIds("list").find((storedId) => load(storedId) === content) ?? newId("list");
    filesRead.set(id, content);
    onRead({ name: file.name, id });
  }
  return field(label, h("input", { type: "file", onchange }), help);
}

/** @param {ArrayBuffer} buffer */
function toBase64(buffer) {
  const characters = Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte));
  return btoa(characters.join(""));
}
