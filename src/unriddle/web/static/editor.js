// A board whose clues are tapped in, for the page and the notebook.

import { frame, picture, spell, symbolsOf, tile, typing, wonBy } from "./board.js";
import { oneBoard, sideBySide } from "./boards.js";
import { button, h, select } from "./dom.js";
import { onBoard, replaced, turnedTo, undone, wins, withClue, withRow } from "./entries.js";

/** In the order of tapping. @type {Record<string, Mark[]>} */
const ORDERS = { tiles: ["absent", "misplaced", "exact"], holes: ["absent", "exact", "misplaced"] };
// More would be too small for a thumb, so their two counts are picked instead.
const MOST_HOLES = 10;
/** A suspect row is numbered this much higher for each board before its own. */
export const ROWS_APART = 1000;

/**
 * @param {Board} board
 * @param {Editing} state
 * @param {Update} update
 * @param {number[]} suspects Rows to mark, from 1.
 * @returns {HTMLElement}
 */
export function drawEditor(board, state, update, suspects) {
  if (board.boards.length) return drawEditors(board, state, update, suspects);
  const { entries, draft, editing } = state;
  const gap = board.style !== "tiles" && h("span.clue");
  const rows = entries.map((entry, row) => {
    const name = `row ${row + 1}`;
    if (row === editing) {
      const keep = () => update(turnedTo(state, null));
      const cancel = button("↩", keep, { look: "plain.aside", name: `Keep ${name} as it was` });
      const tiles = typing(board, draft, `New guess for ${name}`, entry.guess);
      return h("li.row.open", cancel, tiles, gap, h("span.aside"));
    }
    const remove = () => update(replaced(state, entries.toSpliced(row, 1)));
    const suspect = suspects.includes(row + 1);
    return h(
      `li.row.${suspect ? "suspect" : ""}.${entry.stage ?? ""}`,
      button(h("span.pencil"), () => update(turnedTo(state, row)), {
        look: "plain.aside",
        name: `Edit the guess of ${name}`,
      }),
      tappable(board, entry, `Row ${row + 1}`, (next) => update(withRow(state, row, next))),
      button("×", remove, { look: "plain.aside", name: `Remove ${name}` }),
      suspect && h("span.unseen", "This row may be wrong."),
    );
  });
  if (board.status === "playing" && editing === null) {
    rows.push(h("li.row.open", h("span.aside"), typing(board, draft), gap, h("span.aside")));
  }
  return frame(board, "edited", rows);
}

/** Each board has the clues, and the guesses are edited once, under them.
 * @param {Board} all @param {Editing} state @param {Update} update @param {number[]} suspects */
function drawEditors(all, state, update, suspects) {
  const { entries, draft, editing } = state;
  const boards = all.boards.map((_, at) => {
    const one = oneBoard(all, at);
    const own = entries.map((e) => ({ ...(e.boards?.[at] ?? e), guess: e.guess, stage: e.stage }));
    const last = own.findIndex((entry) => entry.stage !== "waiting" && wins(entry));
    const rows = own.slice(0, last < 0 ? undefined : last + 1).map((entry, row) => {
      const changed = (/** @type {Entry} */ next) =>
        update(withRow(state, row, onBoard(entries[row], at, next)));
      const look = suspects.includes(row + 1 + at * ROWS_APART) ? "suspect" : "";
      const win = () => changed(withClue(one, entry, "win"));
      const name = `Board ${at + 1}, row ${row + 1}`;
      const tick = entry.stage && button("✓", win, { look: "plain.aside", name: `${name}: won` });
      return h(`li.row.${look}.${entry.stage ?? ""}`, tappable(one, entry, name, changed), tick);
    });
    // It must not fold under the thumb that is colouring it.
    const folds =
      last >= 0 && !own[last].stage && !suspects.some((row) => Math.floor(row / ROWS_APART) === at);
    const won = folds ? wonBy(one, last + 1, own[last].guess) : "";
    return { won, drawn: frame({ ...one, status: "won" }, "edited", rows) };
  });
  const guesses = entries.map(({ guess }, row) => {
    const name = `row ${row + 1}`;
    const edit = () => update(turnedTo(state, row === editing ? null : row));
    const remove = () => update(replaced(state, entries.toSpliced(row, 1)));
    return h(
      "span.guess",
      button(spell(all, guess), edit, {
        look: "word",
        name: `Edit the guess of ${name}`,
        pressed: row === editing,
      }),
      button("×", remove, { look: "plain.aside", name: `Remove ${name}` }),
    );
  });
  const open = h("li.row.open", typing(all, draft));
  return h(
    "div.several",
    sideBySide(all, boards),
    entries.length > 0 && h("details", h("summary", "Change a guess"), h("div.buttons", guesses)),
    all.status === "playing" && frame(all, "", [open]),
  );
}

/** @param {Editing} state @param {Update} update */
export function undoButton(state, update) {
  return button("Undo", () => update(undone(state)), { look: "plain", off: !state.past.length });
}

/** What to ask of a row that waits for its clue.
 * @param {Board} board @param {Editing} state @param {Update} update @param {number} row */
export function drawPrompt(board, state, update, row) {
  const entry = state.entries[row];
  const give = (/** @type {Entry} */ next) => () => update(withRow(state, row, next));
  const nothing = board.style === "tiles" ? "All grey" : "Nothing right";
  return [
    h("p", promptSaid(board, row)),
    h(
      "div.buttons",
      !entry.choices && button(nothing, give({ ...entry, stage: undefined })),
      row === state.entries.length - 1 &&
        !entry.boards &&
        button("That was it", give(withClue(board, entry, "win")), { look: "main" }),
    ),
  ];
}

/** @param {Board} board @param {number} row */
export function promptSaid(board, row) {
  const picked = board.style === "text" || board.length > MOST_HOLES;
  const counts = picked ? "pick its clue" : "tap its key holes";
  return `Row ${row + 1}: ${board.style === "tiles" ? "tap its tiles to colour them" : counts}.`;
}

/** A guess, and the controls for its clue.
 * @param {Board} board @param {Entry} entry @param {string} row
 * @param {(entry: Entry) => unknown} changed */
function tappable(board, entry, row, changed) {
  const { guess, marks, clue, choices, stage } = entry;
  const waiting = stage === "waiting";
  const order = ORDERS[board.style === "tiles" ? "tiles" : "holes"];
  const marked = (/** @type {Mark[]} */ next) =>
    changed({ guess, marks: next, stage: stage && "tapping" });
  const tapping = (/** @type {number} */ at, /** @type {string} */ name) => ({
    type: "button",
    "aria-label": `${row}, ${name}: ${waiting ? "not set" : marks[at]}`,
    onclick: () => marked(marks.with(at, order[(order.indexOf(marks[at]) + 1) % order.length])),
  });
  const symbols = symbolsOf(board, guess);
  if (board.style === "tiles") {
    const tapped = (/** @type {string} */ symbol, /** @type {number} */ at) =>
      tile(board, symbol, waiting ? "" : marks[at], tapping(at, spell(board, symbol)));
    return h("span.code", symbols.map(tapped));
  }

  /** @param {string} name @param {string} value @param {string[]} values
   * @param {(value: string) => unknown} picked */
  const picker = (name, value, values, picked) => {
    const offered = [...new Set([...(waiting ? [""] : []), ...values, value])];
    const labels = offered.map((each) => each || `${name}?`);
    const box = select(waiting ? "" : value, offered, picked, labels);
    box.setAttribute("aria-label", `${row}, ${name}`);
    return box;
  };
  const counts = () => {
    const both = order.slice(1).map((mark) => marks.filter((each) => each === mark).length);
    return both.map((count, which) => {
      const values = Array.from({ length: board.length + 1 - both[1 - which] }, (_, n) => `${n}`);
      const picked = (/** @type {string} */ text) =>
        marked(withClue(board, entry, both.with(which, Number(text)).join()).marks);
      return picker(board.legend[which][1].split(":")[0], `${count}`, values, picked);
    });
  };
  const keys = marks.map((mark, at) => h(`button.hole.${mark}`, tapping(at, `key ${at + 1}`)));
  const given = choices
    ? picker("clue", clue ?? "", choices, (text) => changed(withClue(board, entry, text)))
    : board.length > MOST_HOLES
      ? counts()
      : h("span.holes", keys);
  const tiles = symbols.map((symbol) => tile(board, symbol));
  return [picture(spell(board, guess), "", tiles), h("span.clue", given)];
}
