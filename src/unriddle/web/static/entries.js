// The rows of a game that is played elsewhere. Each function gives the changes for one step.

import { marksOf } from "./board.js";

const LETTERS = { absent: "-", misplaced: "Y", exact: "G" };
const STEPS_KEPT = 50;

/** @returns {Editing} */
export function noEntries() {
  return { entries: [], draft: [], editing: null, aside: [], past: [] };
}

/** @param {Board} board @param {Row} row @returns {Entry} */
export function entryOf(board, row, waiting = false) {
  const { guess, clue, choices } = row;
  if (row.boards.length) {
    // A board that is won has no row, but may be opened again by a tap.
    const some = entryOf(board, row.boards.find(Boolean) ?? row);
    const blank = { ...some, marks: some.marks.map(() => /** @type {Mark} */ ("absent")) };
    const boards = row.boards.map((one) => (one ? entryOf(board, one) : blank));
    return { guess, marks: [], boards, ...(waiting && { stage: "waiting" }) };
  }
  const given = choices.length ? { marks: [], clue, choices } : { marks: marksOf(board, row) };
  return { guess, ...given, ...(waiting && { stage: "waiting" }) };
}

/** An entry as the engine takes it. @param {Board} board @param {Entry} entry @returns {Move} */
export function moveOf(board, { guess, marks, clue, stage, boards }) {
  if (boards && stage !== "waiting") {
    return { guess, clue: boards.map((one) => moveOf(board, one).clue).join("/") };
  }
  const count = (/** @type {Mark} */ wanted) => marks.filter((mark) => mark === wanted).length;
  const tiles = marks.map((mark) => LETTERS[mark]).join("");
  const tapped = board.style === "tiles" ? tiles : `${count("exact")},${count("misplaced")}`;
  return stage === "waiting" ? { guess } : { guess, clue: clue ?? tapped };
}

/** The entry with a clue in the engine's writing, or "win".
 * @param {Board} board @param {Entry} entry @param {string} clue @returns {Entry} */
export function withClue(board, { guess, choices }, clue) {
  if (choices) return { guess, marks: [], clue, choices };
  if (clue === "win") return { guess, marks: Array(board.length).fill("exact") };
  const [exact, misplaced] = clue.split(",").map(Number);
  const names = /** @type {Mark[]} */ (Object.keys(LETTERS));
  const tiles = [...clue].flatMap((letter) => names.filter((mark) => LETTERS[mark] === letter));
  const marks = board.style === "tiles" ? tiles : null;
  return { guess, marks: marksOf(board, { clue, marks, exact, misplaced, said: "" }) };
}

/** @param {Entry} entry */
export function wins({ marks, clue }) {
  return clue ? clue === "win" : marks.every((mark) => mark === "exact");
}

/** The entry with another clue on one board. @param {Entry} entry @param {number} at @param {Entry} one
 * @returns {Entry} */
export function onBoard(entry, at, one) {
  const boards = entry.boards?.with(at, { ...one, stage: undefined });
  return { ...entry, boards, stage: entry.stage && "tapping" };
}

/** The first row that waits for its clue, or else the one being tapped in; or -1.
 * @param {Entry[]} entries */
export function unfinished(entries) {
  const waiting = entries.findIndex(({ stage }) => stage === "waiting");
  return waiting < 0 ? entries.findIndex(({ stage }) => stage) : waiting;
}

/** Turns the keys to a row's guess or, with null, back to the draft that was put aside for it.
 * @param {Editing} state @param {number | null} row @returns {Partial<Editing>} */
export function turnedTo({ editing, draft, aside }, row) {
  if (row === null) return editing === null ? {} : { editing: null, draft: aside };
  return { editing: row, draft: [], aside: editing === null ? draft : aside };
}

/** For Undo. @param {Editing} state */
export function remembered({ past, entries }) {
  return [...past, entries].slice(-STEPS_KEPT);
}

/** Other rows in place of the board's. @param {Editing} state @param {Entry[]} entries */
export function replaced(state, entries) {
  return { ...turnedTo(state, null), entries, past: remembered(state) };
}

/** A changed or new row. To turn to it is to be done with tapping any other.
 * @param {Editing} state @param {number} row @param {Entry} entry */
export function withRow(state, row, entry) {
  const others = state.entries.map((e) => (e.stage === "tapping" ? { ...e, stage: undefined } : e));
  return { entries: others.toSpliced(row, 1, entry), past: remembered(state) };
}

/** A typed guess: a new row, or the new guess of the row being edited, which keeps its clue.
 * @param {Editing} state @param {Entry} typed */
export function placed(state, typed) {
  const row = state.editing ?? state.entries.length;
  const entry = { ...(state.entries[row] ?? typed), guess: typed.guess, choices: typed.choices };
  return { draft: [], ...turnedTo(state, null), ...withRow(state, row, entry) };
}

/** @param {Editing} state */
export function undone(state) {
  const { past } = state;
  return { ...turnedTo(state, null), entries: past.at(-1) ?? [], past: past.slice(0, -1) };
}
