// Draws an alphametic, such as SEND + MORE = MONEY, in tiles.
//
// The engine's `Layout` cuts the puzzle into lines of symbols. Lines that share a `part` are drawn
// in columns, as a book prints a sum, and a part with one line is drawn along it. An unknown is a
// letter, or a blank that may be any digit. The engine names the blanks "?1", "?2" and so on.
//
// The engine is Unriddle's Python. `layout.carries` is "carry" or "borrow" for an addition or a
// subtraction in columns, and is otherwise null.

import { h } from "../../shared/dom.js";

/** Past this many symbols, tiles would be slow to draw and too small to read. */
const MAX_TILES = 1500;
/** Numbers on more blanks than this hide the digits. A sum's explanation still needs them. */
const MAX_NUMBERED_BLANKS = 9;
/** A puzzle on one line has its tiles sized as if its longest word had at least this many. */
const MIN_INLINE_LENGTH = 9;
/** Digits past 9 are written as letters. */
export const MAX_BASE = 36;

/**
 * Return a digit as one character, or "" for none.
 * @param {number | undefined} digit
 */
export function digitText(digit) {
  return digit?.toString(MAX_BASE).toUpperCase() ?? "";
}

/**
 * Return an unknown's name as the engine's sentences write it, such as "?₁₂" for "?12".
 * @param {string} name
 */
export function unknownText(name) {
  return name.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);
}

/**
 * @typedef {object} PuzzleOptions
 * @property {(name: string, column: number) => string[]} [classesFor] Gives the classes of an
 *   unknown's tile. Columns count from 1, at the units.
 * @property {Digits} [carries] By the engine's names: "c1" goes out of the units.
 * @property {(name: string) => unknown} [onTap] Makes each unknown a button.
 */

/**
 * Return the puzzle, with the digits that are known written on their tiles.
 * @param {Layout} layout
 * @param {Digits} digits
 * @param {PuzzleOptions} [options]
 */
export function drawPuzzle(layout, digits, { classesFor = () => [], carries, onTap } = {}) {
  const { lines } = layout;
  const symbols = lines.flatMap((line) => [line.sign, ...line.divisor, " ", ...line.symbols, " "]);
  if (symbols.length > MAX_TILES) return h("p.note", "This puzzle is too long to draw.");
  const unknowns = new Set([...layout.letters, ...layout.blanks]);
  const numbersBlanks = Boolean(layout.carries) || layout.blanks.length <= MAX_NUMBERED_BLANKS;

  /**
   * Return what is written on an unknown's tile. Its corner has a blank's number, or the letter
   * that a digit has replaced.
   * @param {string} name
   */
  function drawFace(name) {
    const digit = digitText(digits[name]);
    if (name.startsWith("?")) return [numbersBlanks && h("small", name.slice(1)), digit || "?"];
    return digit ? [h("small", name), digit] : name;
  }

  /**
   * Return an unknown's tile, a given digit's tile, or an operator.
   * @param {string} name
   * @param {number} column
   */
  function drawSymbol(name, column) {
    if (!unknowns.has(name)) return h(/\d/.test(name) ? "span.tile.empty" : "span.operator", name);
    const classes = classesFor(name, column);
    if (!onTap) return h(`span.tile.${classes.join(".")}`, drawFace(name));
    let label = `${unknownText(name)}: ${digitText(digits[name]) || "empty"}`;
    if (classes.includes("wrong")) label += ", wrong";
    return h(
      `button.tile.${classes.join(".")}`,
      { type: "button", onclick: () => onTap(name) },
      h("span", { "aria-hidden": "true" }, drawFace(name)),
      h("span.unseen", label),
    );
  }

  /** @param {string[]} names */
  function drawWord(names) {
    return h("span.code", ...names.map((name, index) => drawSymbol(name, names.length - index)));
  }

  /**
   * Return lines one under another. A line's `shift` moves it that many columns to the left.
   * @param {Layout["lines"]} rows
   */
  function drawInColumns(rows) {
    const width = Math.max(...rows.map((row) => row.symbols.length + row.shift));
    // A long division has its divisor beside the second line, and no signs.
    const divisorLength = rows[1].divisor.length;
    const isDivision = divisorLength > 0;
    const drawnRows = rows.map((row) => {
      const sign = row.sign.replace("=", "").replace("*", "×").replace("-", "−");
      return h(
        `div.line.${row.sign === "=" ? "total" : ""}`,
        { vars: { shift: row.shift } },
        row.divisor.length > 0 && drawWord(row.divisor),
        !isDivision && h("span.sign", sign),
        drawWord(row.symbols),
      );
    });
    const carryRow = carries && layout.carries && drawCarries(layout.carries, carries, width);
    const vars = { length: width + (isDivision ? divisorLength : 1) };
    return h(`div.sum.${isDivision ? "division" : ""}`, { vars }, carryRow, drawnRows);
  }

  /**
   * Return one line, which may wrap at its spaces.
   * @param {string[]} names
   */
  function drawInline(names) {
    /** @type {string[][]} */
    const words = [[]];
    for (const name of names) {
      if (name === " ") words.push([]);
      else words[words.length - 1].push(name);
    }
    const length = 1 + Math.max(MIN_INLINE_LENGTH, ...words.map((word) => word.length));
    return h("div.sum", { vars: { length } }, h("div.line.inline", words.map(drawWord)));
  }

  const parts = [...new Set(lines.map((line) => line.part))].map((part) => {
    const rows = lines.filter((line) => line.part === part);
    return rows.length > 1 ? drawInColumns(rows) : drawInline(rows[0].symbols);
  });
  const text = symbols.map((name) => digitText(digits[name]) || name[0]).join("");
  const label = text.trim().replace(/ +/g, " ");
  return h("div.board.sums", { role: onTap ? "group" : "img", "aria-label": label }, parts);
}

/**
 * Return the row of carries. Each stands over the column that it goes into, or is borrowed from.
 * @param {string} kind "borrow" shows them as negative.
 * @param {Digits} carries
 * @param {number} width The number of columns.
 */
function drawCarries(kind, carries, width) {
  const boxes = Array.from({ length: width }, (_, index) => {
    const columnsToTheRight = width - index - 1;
    const carry = carries[`c${columnsToTheRight}`];
    const signed = kind === "borrow" && carry ? -carry : carry;
    // Nothing is carried into the units, so they have no slot.
    const slotClass = columnsToTheRight > 0 ? "slot" : "";
    return h(`span.carry.${slotClass}`, signed?.toString().replace("-", "−"));
  });
  return h("div.line", { key: "carries" }, h("span.code", boxes));
}
