// The keyboard on the screen, and what a real one means to the board.

import { symbolsOf, tile } from "./board.js";
import { patches } from "./boards.js";
import { h } from "./dom.js";
import { inField, takeKeys } from "./input.js";

const OF_LETTERS = /^[\p{L}\p{M}]+$/u;

/**
 * The keyboard or palette. `press` gets a symbol, "Enter" or "Backspace".
 * @param {Board} board @param {(key: string) => unknown} press
 */
export function drawKeys(board, press, enter = "Enter") {
  /** @param {string} look @param {string} sent @param {string} name
   * @param {Child} face */
  const key = (look, sent, name, face) => {
    const attributes = { type: "button", "aria-label": name, onclick: () => press(sent) };
    return h(`button.key.${look}`, attributes, face);
  };
  const loose = board.pegs || board.separator !== "";
  const symbolKey = (/** @type {Key} */ { symbol, label, name, mark, color }) =>
    color
      ? key("swatch", symbol, name, [
          tile(board, symbol),
          (name !== label || !!board.separator) && name,
        ])
      : board.boards.length && board.style === "tiles" && mark !== "absent"
        ? patched(symbol, name, label)
        : key(mark ?? "", symbol, mark ? `${name}, ${mark}` : name, label);
  /** @param {string} symbol @param {string} name @param {string} label */
  const patched = (symbol, name, label) => {
    const { said, drawn } = patches(board, symbol);
    return key("patched", symbol, [name, ...said].join(", "), [label, drawn]);
  };
  const rows = (loose ? [board.keyboard.flat()] : board.keyboard).map((row) => row.map(symbolKey));
  const submit = key("wide.enter", "Enter", enter, enter);
  const erase = key("wide", "Backspace", "Delete", "Delete");
  const last = rows[rows.length - 1];
  if (!loose && last.length <= 7) rows.splice(-1, 1, [erase, ...last, submit]);
  else rows.push([erase, submit]);
  return h(
    "div.keys",
    { role: "group", "aria-label": board.pegs ? "Palette" : "Keyboard" },
    rows.map((row) => h(`div.key-row.${loose ? "loose" : ""}`, row)),
  );
}

/** The draft after Backspace, a symbol, or a key that stands for one; or why the key is of no use.
 * @param {Board} board @param {string[]} draft @param {string} key
 * @returns {{draft: string[], refusal?: string}} */
export function typeInto(board, draft, key) {
  if (key === "Backspace") return { draft: draft.slice(0, -1) };
  const symbol = symbolFor(board, key);
  if (!symbol) return { draft, refusal: `“${key}” is not one of the ${board.symbol_noun}s` };
  // A letter may join the one before it, as a mark or the second half of a digraph does.
  const next = board.writing ? symbolsOf(board, draft.join("") + symbol) : [...draft, symbol];
  if (next.length <= board.length) return { draft: next };
  return { draft, refusal: `there is no room for “${key}”: the row is full` };
}

/**
 * The physical key, if it is meant for the board, which then takes the focus.
 * @param {Board | undefined} board A board that is still loading may want any character.
 * @param {KeyboardEvent} event @param {Element} root
 */
export function keyPressed(board, event, root) {
  const { key, target } = event;
  const shortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  // A composer sends a letter again once it is whole.
  const taken = key === "Enter" ? "button, a, summary" : key !== "Backspace" && ".composer";
  if (shortcut || event.isComposing || inField(event)) return null;
  if (taken && target instanceof Element && target.closest(taken)) return null;
  const single = [...key].length === 1;
  // Keys such as Shift have names in ASCII, and some Indian ones type two characters.
  const letter = OF_LETTERS.test(key) && (single || /\P{ASCII}/u.test(key));
  const typed = letter || (single && (!board || symbolFor(board, key)));
  if (!(typed || key === "Enter" || key === "Backspace")) return null;
  if (event.altKey && /^[a-z\d]$/i.test(key)) return null;
  event.preventDefault();
  takeKeys(root);
  return key;
}

/** Colours and names also answer to their number in the palette.
 * @param {Board} board @param {string} typed */
function symbolFor(board, typed) {
  if (board.writing) return OF_LETTERS.test(typed) ? typed : undefined;
  const keys = board.keyboard.flat();
  const key =
    keys.find(({ symbol }) => symbol === typed) ??
    keys.find(({ symbol }) => symbol.toLowerCase().startsWith(typed.toLowerCase())) ??
    (board.pegs || board.separator ? keys[Number(typed) - 1] : undefined);
  return key?.symbol;
}
