// The board, for the page and the notebook alike. It draws what it is given and knows no rule.

import { button, h, select } from "./dom.js";

/** In the order of tapping. @type {Mark[]} */
const TILE_MARKS = ["absent", "misplaced", "exact"];
/** @type {Mark[]} */
const HOLE_MARKS = ["absent", "exact", "misplaced"];
const LETTERS = { absent: "-", misplaced: "Y", exact: "G" };
// More empty rows than this would push the keyboard off the screen.
const MOST_ROWS_DRAWN = 15;

/** @param {Board} board @param {string} code */
export function symbolsOf(board, code) {
  return board.separator ? code.split(board.separator) : [...code];
}

/** @param {Board} board @param {string} symbol */
function keyFor(board, symbol) {
  return board.keyboard.flat().find((key) => key.symbol === symbol);
}

/** @param {Board} board @param {string} code */
export function spell(board, code) {
  const names = symbolsOf(board, code).map((symbol) => keyFor(board, symbol)?.name ?? symbol);
  return names.join(names.some((name) => name.length > 1) ? " " : "");
}

/** A name is cut to what tells it from the other names. @param {Board} board @param {string} name */
function shortened(board, name) {
  const others = board.keyboard.flat().filter((key) => key.label !== name);
  const starts = [2, 3, 4].map((count) => [...name].slice(0, count).join(""));
  return starts.find((start) => !others.some((key) => key.label.startsWith(start))) ?? starts[2];
}

/**
 * @param {Board} board
 * @param {string | undefined} symbol
 * @param {string} [look]
 * @param {Record<string, unknown>} [tapping] Attributes that make it a button.
 */
function tile(board, symbol, look = "", tapping = undefined) {
  const key = symbol ? keyFor(board, symbol) : undefined;
  const label = key?.label ?? symbol ?? "";
  const shape = `${board.pegs ? "peg" : ""}.${board.separator ? "named" : ""}`;
  const whole = board.length === 1 && !board.pegs;
  const fill = key?.color ? "dyed" : symbol === undefined ? "empty" : "";
  return h(
    `${tapping ? "button" : "span"}.tile.${shape}.${fill}.${look}.${whole ? "whole" : ""}`,
    { vars: key?.color && { dye: key.color, "on-dye": key.ink }, ...tapping },
    board.separator && label && !whole ? shortened(board, label) : label,
  );
}

/** @param {string} label @param {string} look @param {Child} tiles */
function picture(label, look, tiles) {
  return h(`span.code.${look}`, { role: "img", "aria-label": label }, tiles);
}

/** A code in small tiles. @param {Board} board @param {string} text */
export function code(board, text) {
  const tiles = symbolsOf(board, text).map((symbol) => tile(board, symbol));
  return picture(spell(board, text), "small", tiles);
}

/** @param {Board} board @param {ClueShown} clue @returns {Mark[]} */
function marksOf(board, { marks, exact, misplaced }) {
  const hole = (/** @type {number} */ at) =>
    at < exact ? "exact" : at < exact + misplaced ? "misplaced" : "absent";
  return marks ?? Array.from({ length: board.length }, (_, at) => hole(at));
}

/** @param {Board} board @param {Row} row @returns {Entry} */
export function entryOf(board, row) {
  const { guess, clue, choices } = row;
  return choices.length
    ? { guess, marks: [], clue, choices }
    : { guess, marks: marksOf(board, row) };
}

/** An entry as the server takes it. @param {Board} board @param {Entry} entry @returns {Move} */
export function moveOf(board, { guess, marks, clue }) {
  const count = (/** @type {Mark} */ wanted) => marks.filter((mark) => mark === wanted).length;
  const tiles = marks.map((mark) => LETTERS[mark]).join("");
  const tapped = board.style === "tiles" ? tiles : `${count("exact")},${count("misplaced")}`;
  return { guess, clue: clue ?? tapped };
}

/** The entry with a clue that the server wrote.
 * @param {Board} board @param {Entry} entry @param {string} clue */
export function withClue(board, entry, clue) {
  if (entry.choices) return { ...entry, clue };
  const [exact, misplaced] = clue.split(",").map(Number);
  const tiles = [...clue].flatMap((letter) => TILE_MARKS.filter((m) => LETTERS[m] === letter));
  const marks = board.style === "tiles" ? tiles : null;
  return { ...entry, marks: marksOf(board, { clue, marks, exact, misplaced, said: "" }) };
}

/** A clue without its guess. @param {Board} board @param {ClueShown} clue */
export function bareClue(board, clue) {
  const marks = marksOf(board, clue);
  if (!clue.marks && board.style !== "pegs") return h("span", clue.said);
  const label = clue.marks ? marks.join(", ") : clue.said;
  const tiles = marks.map((mark) => h(`span.tile.${mark}`));
  return picture(label, "bare", clue.marks ? tiles : holes(marks));
}

/** @param {Mark[]} marks @param {string} [look] */
function holes(marks, look = "") {
  return h(`span.holes.${look}`, ...marks.map((mark) => h(`span.hole.${mark}`)));
}

/** @param {Board} board @param {Row} row */
function playedRow(board, row) {
  const tiles = row.symbols.map((symbol, at) => tile(board, symbol, row.marks?.[at]));
  const keys = board.style === "pegs" ? holes(marksOf(board, row)) : row.said;
  const clue = !row.marks && h("span.clue.spoken", { "aria-hidden": "true" }, keys);
  return h("li.row", picture(row.spoken, "", tiles), clue);
}

/** @param {Board} board @param {string[] | null} draft Null for a row that is yet to come. */
function openRow(board, draft, tapped = false) {
  const tiles = Array.from({ length: board.length }, (_, at) =>
    tile(board, draft?.[at], draft?.length === at ? "next" : ""),
  );
  const typed = draft?.length ? spell(board, draft.join(board.separator)) : "empty";
  const empty = board.style === "pegs" && !tapped && holes(Array(board.length).fill(""), "empty");
  return h(
    "li.row",
    { "aria-hidden": !draft && "true" },
    picture(`Next guess: ${typed}`, "", tiles),
    board.style !== "tiles" && h("span.clue", empty),
  );
}

/** @param {Board} board @param {string} look @param {HTMLElement[]} rows @param {boolean} typed */
function frame(board, look, rows, typed) {
  const counts = board.style === "tiles" ? "" : "counts";
  const label = `${board.title} board${typed ? ": type a guess and press Enter" : ""}`;
  return h(
    "div.board",
    { role: "group", "aria-label": label, tabindex: typed && "0" },
    h(`ol.rows.${counts}.${look}`, { vars: { length: board.length } }, rows),
  );
}

/** The rows played and, if there is a `draft`, those to come.
 * @param {Board} board @param {string[] | null} [draft] */
export function drawBoard(board, draft = null) {
  const rows = board.rows.map((row) => playedRow(board, row));
  if (draft && board.status === "playing") rows.push(openRow(board, draft));
  const all = draft && board.status === "playing" ? (board.max_guesses ?? 0) : 0;
  while (rows.length < Math.min(all, MOST_ROWS_DRAWN)) rows.push(openRow(board, null));
  return frame(board, draft ? "" : "compact", rows, draft !== null && board.status === "playing");
}

/**
 * A board whose clues are tapped in.
 * @param {Board} board
 * @param {Entry[]} entries
 * @param {string[]} draft
 * @param {number[]} suspects Rows to mark, from 1.
 * @param {(entries: Entry[]) => unknown} changed
 */
export function drawEditor(board, entries, draft, suspects, changed) {
  const rows = entries.map((entry, row) => {
    const { guess, marks, clue, choices } = entry;
    const order = board.style === "tiles" ? TILE_MARKS : HOLE_MARKS;
    const tapping = (/** @type {number} */ at, /** @type {string} */ name) => {
      const next = marks.with(at, order[(order.indexOf(marks[at]) + 1) % order.length]);
      const onclick = () => changed(entries.with(row, { guess, marks: next }));
      return { type: "button", onclick, "aria-label": `Row ${row + 1}, ${name}: ${marks[at]}` };
    };
    const symbols = symbolsOf(board, guess);
    const tiles = symbols.map((symbol, at) =>
      board.style === "tiles"
        ? tile(board, symbol, marks[at], tapping(at, spell(board, symbol)))
        : tile(board, symbol),
    );
    const keys = marks.map((mark, at) => h(`button.hole.${mark}`, tapping(at, `key ${at + 1}`)));
    const pick = (/** @type {string} */ text) =>
      changed(entries.with(row, { ...entry, clue: text }));
    const given = choices
      ? select(clue ?? "", [...new Set([...choices, clue ?? ""])], pick)
      : h("span.holes", keys);
    if (choices) given.ariaLabel = `Row ${row + 1}, clue`;
    const suspect = suspects.includes(row + 1);
    const name = `Remove row ${row + 1}`;
    return h(
      `li.row.${suspect ? "suspect" : ""}`,
      board.style === "tiles"
        ? h("span.code", tiles)
        : [picture(spell(board, guess), "", tiles), h("span.clue", given)],
      button("×", () => changed(entries.toSpliced(row, 1)), { look: "plain.drop", name }),
      suspect && h("span.unseen", "This row's clue may be wrong."),
    );
  });
  if (board.status === "playing") rows.push(openRow(board, draft, true));
  return frame(board, "edited", rows, true);
}

/** What the marks mean, in the game's own words. Any counted clue is `tapped` in as key pegs.
 * @param {Board} board */
export function legend(board, tapped = false) {
  const items = board.legend.map(([mark, text]) => {
    const hole = mark && (tapped || board.style === "pegs") && holes([mark]);
    return h("span", board.style === "tiles" ? h(`span.tile.${mark}`) : hole, text);
  });
  return h("p.legend", items);
}

/**
 * The keyboard or palette. `press` gets a symbol, "Enter" or "Backspace".
 * @param {Board} board @param {(key: string) => unknown} press
 */
export function drawKeys(board, press, enter = "Enter") {
  /** @param {string} look @param {string} sent @param {string} name
   * @param {Child} face */
  const key = (look, sent, name, face) => {
    // A key that took the focus would be pressed again by the Enter that submits the guess.
    const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
    const onclick = () => press(sent);
    const attributes = { type: "button", "aria-label": name, onmousedown, onclick };
    return h(`button.key.${look}`, attributes, face);
  };
  const loose = board.pegs || board.separator !== "";
  const symbolKey = (/** @type {Key} */ { symbol, label, name, mark, color }) =>
    color
      ? key("swatch", symbol, name, [
          tile(board, symbol),
          (name !== label || !!board.separator) && name,
        ])
      : key(mark ?? "", symbol, mark ? `${name}, ${mark}` : name, label);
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

/** The draft after a symbol or Backspace.
 * @param {Board} board @param {string[]} draft @param {string} key */
export function typeInto(board, draft, key) {
  return key === "Backspace" ? draft.slice(0, -1) : [...draft, key].slice(0, board.length);
}

/**
 * What a physical key means to the board, if anything: a symbol, "Enter" or "Backspace". Colours
 * and names also answer to their number in the palette. The board then takes the focus.
 * @param {Board} board @param {KeyboardEvent} event @param {ParentNode} root
 */
export function keyPressed(board, event, root) {
  const { key, target } = event;
  const shortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  const taken = key === "Enter" ? "input, textarea, select, button, a, summary" : "input, textarea";
  if (shortcut || (target instanceof Element && target.closest(taken))) return null;
  const meant = key === "Enter" || key === "Backspace" ? key : symbolFor(board, key);
  if (!meant || (event.altKey && /^[a-z\d]$/i.test(key))) return null;
  event.preventDefault();
  const frame = root.querySelector(".board[tabindex]");
  if (frame instanceof HTMLElement) frame.focus({ preventScroll: true });
  return meant;
}

/** @param {Board} board @param {string} typed */
function symbolFor(board, typed) {
  if ([...typed].length !== 1) return undefined;
  const keys = board.keyboard.flat();
  const key =
    keys.find(({ symbol }) => symbol === typed) ??
    keys.find(({ symbol }) => symbol.toLowerCase().startsWith(typed.toLowerCase())) ??
    (board.pegs || board.separator ? keys[Number(typed) - 1] : undefined);
  return key?.symbol;
}
