// What the browser keeps. A sheet is one game, review or puzzle. Each history entry names its
// sheet and holds no copy of it, so Back and Reload always show the sheet as it last was.

// The number is the format's version: tests/samples/page-storage-1.json must always load.
const PREFIX = "unriddle.1.";
const SHEETS_KEPT = 60;
// Browsers hold about 5 MB for a page, and a list may be nearly 1 MB.
const LISTS_KEPT = 4;

/** What storage would not take, kept until the tab closes. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

export function allSaved() {
  return unsaved.size === 0;
}

/** @param {string} key */
function forget(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Storage is switched off, so it holds nothing.
  }
}

/** Keeps a value under a new name, among the newest of its kind: a view's name, or "list".
 * @param {string} kind @param {unknown} value */
export function add(kind, value) {
  const id = `${kind}.${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
  touch(kind, id);
  remember(id, value);
  return id;
}

/** Makes this the newest of its kind. @param {string} kind @param {string} id */
export function touch(kind, id) {
  const [stored, kept] = [recall(`${kind}s`), kind === "list" ? LISTS_KEPT : SHEETS_KEPT];
  const ids = [id, ...(Array.isArray(stored) ? stored : []).filter((other) => other !== id)];
  ids.slice(kept).forEach(forget);
  remember(`${kind}s`, ids.slice(0, kept));
}

/** @param {string} view @returns {string | undefined} */
export function lastSheet(view) {
  return recall(`${view}s`)?.[0];
}

/** @param {string} base64 */
export function addList(base64) {
  const same = (recall("lists") ?? []).find((/** @type {string} */ id) => recall(id) === base64);
  if (same) touch("list", same);
  return same ?? add("list", base64);
}
