// The Alphametics view, for puzzles such as SEND + MORE = MONEY, where each letter hides a digit.
//
// It has three modes. The user can try the puzzle by hand (by_hand.js), step through an explanation
// of it, or page through its solutions.
//
// `screen` (core/screen.js) holds the view's saved state, and sends requests to the engine, which
// is Unriddle's Python. A request and its error belong to a named "channel". A `Layout` is the
// puzzle cut into lines of symbols. A blank is a "?", which may be any digit.

import { heading } from "../../components/layout.js";
import { button } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { asSentence, pluralize } from "../../shared/text.js";
import { createByHandMode } from "./by_hand.js";
import { DEFAULT_PUZZLE, drawPuzzleForm, puzzleForRequest } from "./puzzle_form.js";
import { drawPuzzle } from "./puzzle_tiles.js";

export const title = "Alphametics";

const MODE_LABELS = { hand: "By hand", explain: "Explain", solve: "Solve" };
/** A step is indented once for each case, or supposed value, that it is within, up to this many. */
const MAX_INDENT = 8;

/** Return the saved state of the default puzzle. */
export function initialState() {
  return {
    /** The puzzle that is shown. */
    asked: { ...DEFAULT_PUZZLE },
    /** The puzzle in the form, which may not have been set yet. */
    edited: { ...DEFAULT_PUZZLE },
    mode: /** @type {keyof typeof MODE_LABELS} */ ("hand"),
    /** The digits that the user has given by hand, the oldest first. */
    digits: /** @type {Digits} */ ({}),
    /** The index of the step or the solution that is shown. */
    at: 0,
  };
}

/** @typedef {ReturnType<typeof initialState>} State */
/** @typedef {import("../../core/screen.js").Screen<State>} AlphameticsScreen */

/** Return true, since there is always a puzzle to come back to. */
export function hasProgress() {
  return true;
}

/**
 * Open the view on one saved puzzle.
 * @param {AlphameticsScreen} screen
 * @returns {View}
 */
export function open(screen) {
  const { state } = screen;
  /** @type {Layout | null} */
  let layout = null;
  /** @type {Routes["alphametic/explain"] | null} */
  let explanation = null;
  /** @type {Routes["alphametic/solve"] | null} */
  let solved = null;
  const byHand = createByHandMode(screen);

  /** Fetch whatever the present mode still lacks. */
  async function refresh() {
    const body = puzzleForRequest(state.asked);
    layout ??= await screen.ask("work", "alphametic/layout", body);
    if (!layout) return;
    if (state.mode === "hand") {
      await byHand.check();
      return;
    }
    if (state.mode === "explain")
      explanation ??= await screen.ask("work", "alphametic/explain", body);
    else solved ??= await screen.ask("work", "alphametic/solve", body);
    // A stored index may lie past the end of an explanation that has since become shorter.
    const stepCount = state.mode === "explain" ? explanation?.steps.length : 0;
    goTo(stepCount ? Math.min(state.at, stepCount - 1) : state.at);
  }

  /**
   * Show and announce a step of the explanation, or a solution.
   * @param {number} index
   */
  function goTo(index) {
    screen.update({ at: index });
    if (state.mode === "solve") {
      const digits = Object.entries(solved?.solutions[index] ?? {});
      screen.announce(digits.map(([letter, digit]) => `${letter} is ${digit}`).join(", "));
    } else {
      screen.announce(explanation?.steps[index]?.text ?? "");
    }
    if (state.mode === "explain" && index > 0) screen.reveal(".steps [aria-current]");
  }

  /**
   * Return the Previous and Next buttons, around a text such as "Step 2 of 9".
   * @param {string} noun
   * @param {number} count
   */
  function drawPager(noun, count) {
    const { at } = state;
    return h(
      "div.buttons",
      button("Previous", () => goTo(at - 1), { disabled: at === 0, classes: "often" }),
      h("span", `${noun} ${at + 1} of ${count}`),
      button("Next", () => goTo(at + 1), { disabled: at + 1 >= count, classes: "main.often" }),
    );
  }

  /**
   * Return the steps so far, under the puzzle with what they have found.
   *
   * Whatever has the class "paper" shows only in print: the blank puzzle, and the later steps.
   * @param {Layout} puzzle
   * @param {Routes["alphametic/explain"]} reply
   */
  function drawExplanation(puzzle, { steps, summary }) {
    const current = steps[state.at];
    if (!current) return [drawPuzzle(puzzle, {}), h("p.message", summary)];
    const items = steps.map((step, index) => {
      // A step that opens a case stands outside it.
      let depth = Object.keys(step.case).length;
      if (step.kind === "case") depth -= 1;
      const attributes = {
        vars: { depth: Math.min(depth, MAX_INDENT) },
        "aria-current": step === current && "step",
      };
      return h(index > state.at ? "li.paper" : "li", attributes, step.text);
    });
    // "exact" marks a digit that is known, and "read" a column that this step reasons from.
    const classesFor = (/** @type {string} */ name, /** @type {number} */ column) => {
      const classes = [];
      if (name in current.known) classes.push("exact");
      if (current.columns.includes(column)) classes.push("read");
      return classes;
    };
    const lastIndex = steps.length - 1;
    const isAtEnd = state.at === lastIndex;
    return [
      drawPuzzle(puzzle, current.known, { classesFor, carries: current.known }),
      h("div.paper", drawPuzzle(puzzle, {})),
      drawPager("Step", steps.length),
      h(`ol.steps.${isAtEnd ? "all" : ""}`, { tabindex: 0, "aria-label": "Steps" }, items),
      h("p.note", summary),
      h(
        "div.buttons",
        { key: "whole" },
        button("Show every step", () => goTo(lastIndex), { disabled: isAtEnd }),
        button("Print", () => print()),
      ),
    ];
  }

  /**
   * Return one solution, with the means to reach the others.
   * @param {Layout} puzzle
   * @param {Routes["alphametic/solve"]} reply
   */
  function drawSolution(puzzle, reply) {
    const { solutions, blanks } = reply;
    const digits = { ...solutions[state.at], ...blanks[state.at] };
    const assignments = puzzle.letters
      .filter((letter) => letter in digits)
      .map((letter) => `${letter}\u00a0=\u00a0${digits[letter]}`);
    return [
      drawPuzzle(puzzle, digits, { classesFor: (name) => (name in digits ? ["exact"] : []) }),
      h("p.message.verdict", asSentence(describeSolutions(reply))),
      h("p.message", assignments.join(", ")),
      solutions.length > 1 && drawPager("Solution", solutions.length),
    ];
  }

  /** @param {Layout} puzzle */
  function drawMode(puzzle) {
    if (state.mode === "hand") return byHand.draw(puzzle);
    if (state.mode === "explain" && explanation) return drawExplanation(puzzle, explanation);
    if (state.mode === "solve" && solved) return drawSolution(puzzle, solved);
    return [drawPuzzle(puzzle, {}), screen.isBusy("work") && h("p.message", "Thinking…")];
  }

  function draw() {
    const modeButtons = Object.entries(MODE_LABELS).map(([mode, label]) => {
      const pressed = mode === state.mode;
      const switchMode = () => {
        screen.clearChannel("work");
        screen.update({ mode: /** @type {keyof typeof MODE_LABELS} */ (mode), at: 0 });
        refresh();
      };
      return button(label, switchMode, { classes: pressed ? "main" : "", pressed });
    });
    return [
      h(
        "section.sheet.puzzle",
        heading(title, layout ? describeTask(layout) : ""),
        h("div.buttons", { key: "modes" }, modeButtons),
        layout && drawMode(layout),
        screen.drawError("work"),
      ),
      h("div.column", drawPuzzleForm(screen)),
    ];
  }

  return { draw, refresh };
}

/**
 * Return the line under the heading. A puzzle may have only blanks, and no letters.
 * @param {Layout} layout
 */
function describeTask({ letters, max_digit }) {
  return letters.length ? `Each letter hides a digit from 0 to ${max_digit}` : "Find each digit";
}

/**
 * Return how many solutions there are, or how many were found if the search was cut short.
 * @param {Routes["alphametic/solve"]} reply
 */
function describeSolutions({ solutions, complete, reason }) {
  if (solutions.length) {
    const count = pluralize(solutions.length, "solution");
    return complete ? count : `the first ${count}; the search did not finish`;
  }
  if (!complete) return "none found before the page's search reached its limit";
  return reason ? `no solution: ${reason}` : "no solution";
}
