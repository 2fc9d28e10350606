// What the browser keeps. A sheet is one game, review or puzzle. Each history entry names its
// sheet and holds no copy of it, so Back and Reload always show the sheet as it last was.

// The number is the format's version. A sheet may gain fields, for which its view has defaults.
// tests/samples/page-storage-*.json must always load.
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

/** @param {string} kind A view's name, or "list". */
export function newId(kind) {
  return `${kind}.${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
}

/** Keeps a value among the newest of its kind. @param {string} kind @param {unknown} value */
export function add(kind, value, id = newId(kind)) {
  touch(kind, id);
  remember(id, value);
  return id;
}

/** Makes this the newest of its kind. @param {string} kind @param {string} id */
export function touch(kind, id) {
  const most = kind === "list" ? LISTS_KEPT : SHEETS_KEPT;
  const ids = [id, ...kept(kind).filter((other) => other !== id)];
  ids.slice(most).forEach(forget);
  remember(`${kind}s`, ids.slice(0, most));
}

/** Newest first. @param {string} kind @returns {string[]} */
export function kept(kind) {
  const ids = recall(`${kind}s`);
  return Array.isArray(ids) ? ids : [];
}
