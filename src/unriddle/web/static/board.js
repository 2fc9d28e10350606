// The board, for the page and the notebook alike. It draws what it is given and knows no rule.

import { oneBoard, sideBySide } from "./boards.js";
import { h } from "./dom.js";
import { composer } from "./input.js";
import { capitals, tilesOf } from "./letters.js";

// More empty rows than this would push the keyboard off the screen.
const MOST_AHEAD = { tiles: 5, counts: 11 };
// From this many, key holes get a line of their own on a phone.
const MANY_HOLES = { edited: 5, played: 7 };

/** @param {Board} board @param {string} code */
export function symbolsOf(board, code) {
  if (board.writing) return tilesOf(board.writing, code);
  return board.separator ? code.split(board.separator) : [...code];
}

/** The look of a code that runs from right to left. @param {Board} board */
export function direction(board) {
  return board.writing?.right_to_left ? "leftwards" : "";
}

/** @param {Board} board @param {string} symbol */
function keyFor(board, symbol) {
  return board.keyboard.flat().find((key) => key.symbol === symbol);
}

/** @param {Board} board @param {string} code */
export function spell(board, code) {
  if (board.writing) return capitals(board.writing, code);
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
export function tile(board, symbol, look = "", tapping = undefined) {
  const key = symbol ? keyFor(board, symbol) : undefined;
  const label = board.writing ? spell(board, symbol ?? "") : (key?.label ?? symbol ?? "");
  const long = board.separator || (board.writing && [...label].length > 1);
  const shape = `${board.pegs ? "peg" : ""}.${long ? "named" : ""}`;
  const whole = board.length === 1 && !board.pegs;
  const fill = key?.color ? "dyed" : symbol === undefined ? "empty" : "";
  return h(
    `${tapping ? "button" : "span"}.tile.${shape}.${fill}.${look}.${whole ? "whole" : ""}`,
    { vars: key?.color && { dye: key.color, "on-dye": key.ink }, ...tapping },
    board.separator && label && !whole ? shortened(board, label) : label,
  );
}

/** @param {string} label @param {string} look @param {Child} tiles */
export function picture(label, look, tiles) {
  return h(`span.code.${look}`, { role: "img", "aria-label": label }, tiles);
}

/** A code in small tiles. @param {Board} board @param {string} text */
export function code(board, text) {
  const tiles = symbolsOf(board, text).map((symbol) => tile(board, symbol));
  return picture(spell(board, text), `small.${direction(board)}`, tiles);
}

/** @param {Board} board @param {ClueShown} clue @returns {Mark[]} */
export function marksOf(board, { marks, exact, misplaced }) {
  const hole = (/** @type {number} */ at) =>
    at < exact ? "exact" : at < exact + misplaced ? "misplaced" : "absent";
  return marks ?? Array.from({ length: board.length }, (_, at) => hole(at));
}

/** A clue without its guess. @param {Board} board @param {ClueShown} clue */
export function bareClue(board, clue) {
  const marks = marksOf(board, clue);
  if (!clue.marks && board.style !== "pegs") return h("span", clue.said);
  const label = clue.marks ? marks.join(", ") : clue.said;
  const tiles = marks.map((mark) => h(`span.tile.${mark}`));
  return picture(
    label,
    `bare.${clue.marks ? direction(board) : ""}`,
    clue.marks ? tiles : holes(marks),
  );
}

/** @param {Mark[]} marks @param {string} [look] */
export function holes(marks, look = "") {
  return h(`span.holes.${look}`, ...marks.map((mark) => h(`span.hole.${mark}`)));
}

/** @param {Board} board @param {Row} row */
function playedRow(board, row) {
  const tiles = row.symbols.map((symbol, at) => tile(board, symbol, row.marks?.[at]));
  const keys = board.style === "pegs" ? holes(marksOf(board, row)) : row.said;
  const clue = !row.marks && h("span.clue.spoken", { "aria-hidden": "true" }, keys);
  return h("li.row", picture(row.spoken, "", tiles), clue);
}

/** The tiles of a guess that is being typed, perhaps over an `old` one.
 * @param {Board} board @param {string[] | null} draft Null for a row that is yet to come. */
export function typing(board, draft, name = "Next guess", old = "") {
  const ghost = old && !draft?.length ? symbolsOf(board, old) : null;
  const tiles = Array.from({ length: board.length }, (_, at) =>
    tile(board, (ghost ?? draft)?.[at], draft?.length === at ? "next" : ""),
  );
  const typed = draft?.length ? spell(board, draft.join(board.separator)) : "empty";
  return picture(`${name}: ${typed}`, ghost ? "ghost" : "", tiles);
}

/** @param {Board} board @param {string[] | null} draft */
function openRow(board, draft) {
  const empty = board.style === "pegs" && holes(Array(board.length).fill(""), "empty");
  return h(
    "li.row.open",
    { "aria-hidden": !draft && "true" },
    typing(board, draft),
    board.style !== "tiles" && h("span.clue", empty),
  );
}

/** @param {Board} board @param {"" | "compact" | "edited"} look @param {HTMLElement[]} rows */
export function frame(board, look, rows) {
  const counts = board.style === "tiles" ? "" : "counts";
  const holed = look === "edited" ? counts && board.style !== "text" : board.style === "pegs";
  const many = holed && board.length >= MANY_HOLES[look === "edited" ? look : "played"];
  const typed = look !== "compact" && board.status === "playing";
  const label = `${board.title} board${typed ? ": type a guess and press Enter" : ""}`;
  const accented = board.keyboard.flat().some(({ symbol }) => /\P{ASCII}/u.test(symbol));
  const box = typed && accented && composer(label);
  return h(
    "div.board",
    {
      role: "group",
      "aria-label": label,
      tabindex: look !== "compact" && (typed && !box ? "0" : "-1"),
    },
    box,
    h(
      `ol.rows.${counts}.${look}.${many ? "many" : board.style}.${direction(board)}`,
      { vars: { length: board.length } },
      rows,
    ),
  );
}

/** The rows played and, if there is a `draft`, its row and those `ahead` of it.
 * @param {Board} board @param {string[] | null} [draft] @returns {HTMLElement} */
export function drawBoard(board, draft = null, ahead = true) {
  if (board.boards.length) return drawBoards(board, draft);
  const rows = board.rows.map((row) => playedRow(board, row));
  if (draft && board.status === "playing") {
    const most = ahead ? MOST_AHEAD[board.style === "tiles" ? "tiles" : "counts"] : 0;
    const length = Math.min((board.guesses_left ?? 1) - 1, most);
    rows.push(openRow(board, draft), ...Array.from({ length }, () => openRow(board, null)));
  }
  return frame(board, draft ? "" : "compact", rows);
}

/** The guess being typed stands once, under all the boards.
 * @param {Board} all @param {string[] | null} draft @returns {HTMLElement} */
function drawBoards(all, draft) {
  const boards = all.boards.map((_, at) => {
    const one = oneBoard(all, at);
    const won = one.status === "won" ? wonBy(one, one.rows.length, one.rows.at(-1)?.guess) : "";
    const secret = !won && one.secret && code(one, one.secret);
    const drawn = one.rows.length ? drawBoard(one) : frame(one, "compact", [openRow(one, null)]);
    return { won, drawn: [drawn, secret] };
  });
  const next = draft && all.status === "playing" && frame(all, "", [openRow(all, draft)]);
  return h("div.several", sideBySide(all, boards), next);
}

/** @param {Board} board @param {number} turn */
export function wonBy(board, turn, guess = "") {
  return `${spell(board, guess)} in ${turn}`;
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
