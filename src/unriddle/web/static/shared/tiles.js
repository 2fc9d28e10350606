// Draws symbols, codes and clues, which are the pieces of a board.
//
// A code is a row of symbols, such as a word, an equation or some coloured pegs. Each symbol is
// drawn on a tile. A clue either marks each tile, as in Wordle, or only counts the exact and the
// misplaced symbols, which Mastermind shows as key pegs in a row of holes. The `board` that each
// function takes is the engine's description of the game, so nothing here knows a rule.
//
// The engine is Unriddle's Python. A board's `pegs` says that its symbols are drawn as pegs, and
// its `style` says how its clues are shown. Its `separator` stands between symbols that have names,
// and is otherwise "". Only a word game has `writing`, which says how words are cut into letters.

import { h } from "./dom.js";
import { splitIntoLetters, toCapitals } from "./letters.js";

/**
 * Return the symbols of a code.
 * @param {Board} board
 * @param {string} code
 */
export function symbolsOf(board, code) {
  if (board.writing) return splitIntoLetters(board.writing, code);
  return board.separator ? code.split(board.separator) : [...code];
}

/**
 * Return the class for a game whose codes run from right to left, or else "".
 * @param {Board} board
 */
export function directionClass(board) {
  return board.writing?.right_to_left ? "leftwards" : "";
}

/**
 * Return the class for a label that is ² or ³, or else "".
 * @param {string} label
 */
export function powerClass(label) {
  return /^[²³]$/.test(label) ? "power" : "";
}

/**
 * Return the keyboard's key for a symbol, which has its name, label and colour.
 * @param {Board} board
 * @param {string} symbol
 */
function keyFor(board, symbol) {
  return board.keyboard.flat().find((key) => key.symbol === symbol);
}

/**
 * Return a code as it is shown in text or read aloud, such as "CRANE" or "red red blue green".
 * @param {Board} board
 * @param {string} code
 */
export function codeText(board, code) {
  if (board.writing) return toCapitals(board.writing, code);
  const names = symbolsOf(board, code).map((symbol) => keyFor(board, symbol)?.name ?? symbol);
  const needsSpaces = names.some((name) => name.length > 1);
  return names.join(needsSpaces ? " " : "");
}

/**
 * Return the first two to four characters of a label: as few as tell it from the other labels.
 * @param {Board} board
 * @param {string} label
 */
function abbreviate(board, label) {
  const others = board.keyboard.flat().filter((key) => key.label !== label);
  const prefixes = [2, 3, 4].map((length) => [...label].slice(0, length).join(""));
  const unique = prefixes.find((prefix) => !others.some((key) => key.label.startsWith(prefix)));
  return unique ?? prefixes[2];
}

/**
 * Return the tile for one symbol.
 * @param {Board} board
 * @param {string | undefined} symbol Undefined gives an empty tile.
 * @param {string} [extraClass] This is usually the tile's mark.
 * @param {Record<string, unknown>} [buttonAttributes] These make the tile a button.
 */
export function drawTile(board, symbol, extraClass = "", buttonAttributes = undefined) {
  const key = symbol ? keyFor(board, symbol) : undefined;
  let label = key?.label ?? symbol ?? "";
  if (board.writing) label = codeText(board, symbol ?? "");
  // A code of one symbol has room for the whole of a long name.
  const showsWholeName = board.length === 1 && !board.pegs;

  const selector = [buttonAttributes ? "button" : "span", "tile"];
  if (board.pegs) selector.push("peg");
  if (board.separator || (board.writing && [...label].length > 1)) selector.push("named");
  selector.push(powerClass(label));
  if (key?.color) selector.push("dyed");
  if (symbol === undefined) selector.push("empty");
  selector.push(extraClass);
  if (showsWholeName) selector.push("whole");

  if (board.separator && label && !showsWholeName) label = abbreviate(board, label);
  const vars = key?.color && { dye: key.color, "on-dye": key.ink };
  return h(selector.join("."), { vars, ...buttonAttributes }, label);
}

/**
 * Return a row of tiles that a screen reader takes as one image.
 * @param {string} ariaLabel
 * @param {string} classes
 * @param {Child} tiles
 */
export function tileGroup(ariaLabel, classes, tiles) {
  return h(`span.code.${classes}`, { role: "img", "aria-label": ariaLabel }, tiles);
}

/**
 * Return a code in small tiles, without a clue.
 * @param {Board} board
 * @param {string} code
 */
export function drawCode(board, code) {
  const tiles = symbolsOf(board, code).map((symbol) => drawTile(board, symbol));
  return tileGroup(codeText(board, code), `small.${directionClass(board)}`, tiles);
}

/**
 * Return a clue's mark for each tile. A clue that only counts has its exact marks first.
 * @param {Board} board
 * @param {DisplayedClue} clue
 * @returns {Mark[]}
 */
export function marksOf(board, { marks, exact, misplaced }) {
  if (marks) return marks;
  return Array.from({ length: board.length }, (_, index) => {
    if (index < exact) return "exact";
    if (index < exact + misplaced) return "misplaced";
    return "absent";
  });
}

/**
 * Return a clue without its guess: as blank tiles, as key pegs or in words.
 * @param {Board} board
 * @param {DisplayedClue} clue
 */
export function drawClue(board, clue) {
  if (clue.marks) {
    const tiles = clue.marks.map((mark) => h(`span.tile.${mark}`));
    return tileGroup(clue.marks.join(", "), `bare.${directionClass(board)}`, tiles);
  }
  if (board.style === "pegs") return tileGroup(clue.said, "bare", drawHoles(marksOf(board, clue)));
  return h("span", clue.said);
}

/**
 * Return a row of key holes, with a peg in each that is exact or misplaced.
 * @param {Mark[]} marks
 * @param {string} [extraClass]
 */
export function drawHoles(marks, extraClass = "") {
  return h(`span.holes.${extraClass}`, ...marks.map((mark) => h(`span.hole.${mark}`)));
}

/**
 * Return the tiles of a guess that is being typed.
 * @param {Board} board
 * @param {string[] | null} draft The symbols so far, or null for a row that is yet to come.
 * @param {string} [name] What a screen reader calls the row.
 * @param {string} [oldGuess] A guess that is being replaced. It shows faintly until a key is typed.
 */
export function drawDraft(board, draft, name = "Next guess", oldGuess = "") {
  const showsOldGuess = oldGuess && !draft?.length;
  const symbols = showsOldGuess ? symbolsOf(board, oldGuess) : draft;
  const tiles = Array.from({ length: board.length }, (_, index) =>
    drawTile(board, symbols?.[index], draft?.length === index ? "next" : ""),
  );
  const typed = draft?.length ? codeText(board, draft.join(board.separator)) : "empty";
  return tileGroup(`${name}: ${typed}`, showsOldGuess ? "ghost" : "", tiles);
}

/**
 * Return the legend, which says what each mark means in the game's own words.
 * @param {Board} board
 * @param {boolean} [editable] On a board whose clues are tapped in, all counts are key pegs.
 */
export function drawLegend(board, editable = false) {
  const items = board.legend.map(([mark, text]) => {
    if (board.style === "tiles") return h("span", mark && h(`span.tile.${mark}`), text);
    const showsPegs = editable || board.style === "pegs";
    return h("span", showsPegs && mark && drawHoles([mark]), text);
  });
  const hasLies = board.rows.some(({ lie }) => lie !== null);
  if (hasLies) items.push(h("span", h("span.tile.lie"), "was the lie"));
  else if (board.can_flag && editable) items.push(h("span", "%: the chance that the tile lies"));
  else if (board.can_flag) items.push(h("span", h("span.tile.flagged"), "tap a tile to flag it"));
  return h("p.legend", items);
}

/**
 * Return the game's word for each count in its clues, which starts that count's line in the legend.
 *
 * The exact count comes first. In black-peg Mastermind it is the only one.
 * @param {Board} board
 */
export function countNames(board) {
  return board.legend.filter(([mark]) => mark).map(([, text]) => text.split(":")[0]);
}
