// Users' word lists. A file is stored only once the engine has accepted it.

import { field, h } from "./dom.js";
import { add, kept, newId, recall } from "./store.js";

/** Files that have been read, in base64, and are on trial. @type {Map<string, string>} */
const offered = new Map();

/** @param {string} id @returns {string | null} */
export function contentOf(id) {
  return offered.get(id) ?? recall(id);
}

/** A setup as the engine takes it. The engine keeps no list, so each request carries its own.
 * @param {Setup} setup */
export function wire({ game, options, lists }) {
  const loaded = Object.entries(lists).map(([name, { id }]) => [
    name,
    { base64: contentOf(id) ?? "" },
  ]);
  return { game, options, lists: Object.fromEntries(loaded) };
}

/** @param {Setup} setup */
export function keepLists({ lists }) {
  for (const { id } of Object.values(lists)) {
    const content = contentOf(id);
    if (content !== null) add("list", content, id);
  }
}

/**
 * @param {import("./screen.js").Screen<any>} screen
 * @param {string} channel Where to refuse a file.
 * @param {string} label
 * @param {Child} help
 * @param {(list: List) => unknown} chosen
 */
export function listField(screen, channel, label, help, chosen) {
  const onchange = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const [file, most] = [target.files?.[0], screen.catalogue.list_bytes];
    const bytes = file && file.size <= most && (await file.arrayBuffer().catch(() => null));
    // The box would go on naming a file that was refused.
    target.value = "";
    if (!file) return;
    if (!bytes) {
      const cause = `is over the page's limit of ${most / 1000} kB; the command line takes larger lists`;
      return screen.refuse(
        channel,
        `“${file.name}” ${file.size > most ? cause : "cannot be read"}`,
      );
    }
    const base64 = btoa(Array.from(new Uint8Array(bytes), (b) => String.fromCharCode(b)).join(""));
    const id = kept("list").find((each) => recall(each) === base64) ?? newId("list");
    offered.set(id, base64);
    chosen({ name: file.name, id });
  };
  return field(label, h("input", { type: "file", onchange }), help);
}
