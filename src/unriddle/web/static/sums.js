// Draws an alphametic as tiles: in columns, as a book prints it, or along a line.

import { h } from "./dom.js";

// Past this many symbols, tiles would be slow to draw and too small to read.
const MOST_TILES = 1500;
// Numbers on more blanks than this hide the digits. The steps of a sum need them all the same.
const MOST_NUMBERED = 9;
const INLINE_LENGTH = 9;

/** @param {number | undefined} digit */
export function digitText(digit) {
  return digit?.toString(36).toUpperCase() ?? "";
}

/** The engine's ?12 as its sentences write it. @param {string} name */
export function unknownText(name) {
  return name.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);
}

/**
 * @typedef {object} SumLook
 * @property {(name: string, column: number) => string} [look] Columns count from 1, at the units.
 * @property {Digits} [carries] By the engine's names: c1 goes out of the units.
 * @property {(name: string) => unknown} [tap] Makes each unknown a button.
 */

/** @param {Layout} layout @param {Digits} digits @param {SumLook} [how] */
export function drawSum(layout, digits, { look = () => "", carries, tap } = {}) {
  const { lines } = layout;
  const symbols = lines.flatMap((line) => [line.sign, ...line.divisor, " ", ...line.symbols, " "]);
  if (symbols.length > MOST_TILES) return h("p.note", "This puzzle is too long to draw.");
  const unknowns = new Set([...layout.letters, ...layout.blanks]);
  const numbered = Boolean(layout.carries) || layout.blanks.length <= MOST_NUMBERED;

  /** @param {string} name @param {number} column */
  function tile(name, column) {
    if (!unknowns.has(name)) return h(/\d/.test(name) ? "span.tile.empty" : "span.operator", name);
    const [digit, shown, classes] = [
      digitText(digits[name]),
      unknownText(name),
      look(name, column),
    ];
    const blank = name[0] === "?";
    const corner = blank ? numbered && name.slice(1) : digit && name;
    const face = [corner && h("small", corner), digit || (blank ? "?" : name)];
    if (!tap) return h(`span.tile.${classes}`, face);
    const label = `${shown}: ${digit || "empty"}${classes.includes("wrong") ? ", wrong" : ""}`;
    const attributes = { type: "button", onclick: () => tap(name) };
    const seen = h("span", { "aria-hidden": "true" }, face);
    return h(`button.tile.${classes}`, attributes, seen, h("span.unseen", label));
  }

  const word = (/** @type {string[]} */ names) =>
    h("span.code", ...names.map((name, at) => tile(name, names.length - at)));

  /** @param {Layout["lines"]} rows */
  function inColumns(rows) {
    const width = Math.max(...rows.map((row) => row.symbols.length + row.shift));
    const beside = rows[1].divisor.length;
    const drawn = rows.map(({ sign, symbols: names, shift, divisor }) =>
      h(
        `div.line.${sign === "=" ? "total" : ""}`,
        { vars: { shift } },
        divisor.length > 0 && word(divisor),
        !beside && h("span.sign", sign.replace("=", "").replace("*", "×").replace("-", "−")),
        word(names),
      ),
    );
    const above = carries && layout.carries && drawCarries(layout.carries, carries, width);
    const vars = { length: width + (beside || 1) };
    return h(`div.sum.${beside ? "division" : ""}`, { vars }, above, drawn);
  }

  /** @param {string[]} names */
  function inLine(names) {
    /** @type {string[][]} */
    const words = [[]];
    for (const name of names) name === " " ? words.push([]) : words.at(-1)?.push(name);
    const length = 1 + Math.max(INLINE_LENGTH, ...words.map((each) => each.length));
    return h("div.sum", { vars: { length } }, h("div.line.inline", words.map(word)));
  }

  const parts = [...new Set(lines.map((line) => line.part))].map((part) => {
    const rows = lines.filter((line) => line.part === part);
    return rows.length > 1 ? inColumns(rows) : inLine(rows[0].symbols);
  });
  const text = symbols.map((name) => digitText(digits[name]) || name[0]).join("");
  const label = text.trim().replace(/ +/g, " ");
  return h("div.board.sums", { role: tap ? "group" : "img", "aria-label": label }, parts);
}

/** Each stands over the column that it goes into, or is borrowed from.
 * @param {string} kind @param {Digits} carries @param {number} width */
function drawCarries(kind, carries, width) {
  const boxes = Array.from({ length: width }, (_, at) => {
    const value = carries[`c${width - at - 1}`];
    const text = kind === "borrow" && value ? -value : value;
    return h(`span.carry.${at < width - 1 ? "slot" : ""}`, text?.toString().replace("-", "−"));
  });
  return h("div.line", { key: "carries" }, h("span.code", boxes));
}
