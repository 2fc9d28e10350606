// The Alphametics view's cards for setting a puzzle: a form for the user's own, and the classics.
//
// An alphametic is a puzzle such as SEND + MORE = MONEY, where each letter hides a digit. `screen`
// (core/screen.js) holds the view's saved state, and sends requests to the engine, which is
// Unriddle's Python. A request and its error belong to a named "channel".

import { card } from "../../components/layout.js";
import { button, field, form, textBox } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";

/** A puzzle as the form holds it. An empty base is 10, and an empty `max_digit` sets no limit. */
export const DEFAULT_PUZZLE = {
  puzzle: "SEND + MORE = MONEY",
  base: "",
  max_digit: "",
  /** Whether a word of one letter may be 0. */
  lone_zero: false,
};

/** @typedef {typeof DEFAULT_PUZZLE} PuzzleFields */

/** The puzzle's box grows with its text, between these numbers of lines. */
const BOX_ROWS = { min: 7, max: 24 };
const HELP =
  "On a line, with + − × ÷ ^ √ and brackets, or in columns as a book prints it. ? is any digit.";

/**
 * Return a puzzle as the engine takes it.
 * @param {PuzzleFields} fields
 */
export function puzzleForRequest({ puzzle, base, max_digit, lone_zero }) {
  return {
    puzzle,
    base: Number(base || 10),
    max_digit: max_digit ? Number(max_digit) : null,
    lone_zero,
  };
}

/**
 * Return the two cards. The form's fields are in the saved state's `edited`.
 * @param {import("./alphametics.js").AlphameticsScreen} screen
 */
export function drawPuzzleForm(screen) {
  const { state } = screen;
  const { edited } = state;

  /** @param {Partial<PuzzleFields>} changes */
  function edit(changes) {
    screen.update({ edited: { ...state.edited, ...changes } });
  }

  /** Open the form's puzzle in a new saved state, if the engine can read it. */
  async function submit() {
    const asked = { ...state.edited };
    const layout = await screen.ask("puzzle", "alphametic/layout", puzzleForRequest(asked));
    if (layout) screen.navigate("alphametics", { asked, edited: asked, mode: state.mode });
  }

  /**
   * Return a text box for one field.
   * @param {"puzzle" | "base" | "max_digit"} name
   * @param {object} attributes
   */
  function boxFor(name, attributes) {
    return textBox(edited[name], (text) => edit({ [name]: text }), attributes);
  }

  const classics = screen.catalogue.puzzles.map(([puzzle, maxDigit]) => {
    const choose = () => {
      edit({ ...DEFAULT_PUZZLE, puzzle, max_digit: maxDigit < 9 ? String(maxDigit) : "" });
      submit();
    };
    return button(puzzle, choose, { classes: "word" });
  });
  const loneZeroBox = h("input", {
    type: "checkbox",
    checked: edited.lone_zero,
    onchange: () => edit({ lone_zero: !edited.lone_zero }),
  });
  const lineCount = edited.puzzle.split("\n").length;
  const rows = Math.min(BOX_ROWS.max, Math.max(BOX_ROWS.min, lineCount + 1));
  const ownForm = form(
    submit,
    field("Puzzle", boxFor("puzzle", { rows, class: "layout", wrap: "off" }), HELP),
    h(
      "div.fields",
      field("Base", boxFor("base", { type: "number", placeholder: 10 })),
      field("Largest digit", boxFor("max_digit", { type: "number" })),
    ),
    h("label.tick", loneZeroBox, "A one-letter word may be 0"),
    screen.drawError("puzzle"),
    h("button.button", "Set the puzzle"),
  );
  return [card("Your own", ownForm), card("Classics", h("div.buttons", classics))];
}
