// The Solve view's card for pasting a game, which the engine reads into rows.
//
// The text is either moves, such as "crane:--Y-G", or a share grid of coloured squares. A grid has
// only clues, so its guesses must be pasted with it, or typed on the board before or after it.
//
// `screen` (core/screen.js) holds the view's saved state, and sends requests to the engine, which
// is Unriddle's Python. A request and its error belong to a named "channel". The state's `entries`
// are the board's rows, `past` is their history for Undo, `known` is a search by letters, and
// `edited` holds changes to the game's options that are not yet applied.

import { card } from "../../components/layout.js";
import { setupForRequest } from "../../components/word_lists.js";
import { field, form, textBox } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { entryFromRow, extendedHistory } from "../../shared/entries.js";
import { isInTextField } from "../../shared/input.js";

/** @typedef {import("./solve.js").State} State */

const HELP =
  "A guess and its clue on each line, or a share grid. " +
  "Type a grid's guesses here or on the board, before or after it.";

/**
 * Return the card for one open view.
 * @param {import("../../core/screen.js").Screen<State>} screen
 * @param {ReturnType<typeof import("../../components/setup_form.js").createSetupForm>} setupForm
 * @param {(fields: Partial<State>) => unknown} openRows Shows the rows, in a new saved state.
 */
export function createPasteCard(screen, setupForm, openRows) {
  const { state } = screen;
  /** The last text that was refused, as a grid is until it has its guesses. */
  let refusedText = "";

  /** Read the pasted text and open its rows. Only the channel "paste" has its errors drawn. */
  async function readPasted(channel = "paste") {
    screen.clearChannel("paste");
    const accepted = await setupForm.validate();
    if (!accepted) return;
    const { setup } = accepted;
    const { entries } = state;
    const formWasEdited = Boolean(state.edited);
    const guesses = entries.map(({ guess }) => guess);
    const body = { setup: setupForRequest(setup), text: state.pasted, guesses };
    const board = await screen.ask(channel, "paste", body);
    if (screen.errors[channel]) refusedText = state.pasted;
    if (!board) return;
    if (formWasEdited && !(await setupForm.commit())) return;

    // The text itself may show that the game was in hard mode, or on several boards.
    const options = { ...setup.options };
    if (board.starred) options.mode = "hard";
    const sameBoardCount = board.boards.length === accepted.view.boards.length;
    if (!sameBoardCount) options.boards = board.boards.length || 1;
    const isSameGame = sameBoardCount && !formWasEdited;

    const rows = board.rows.map((row) => entryFromRow(board, row));
    // One new move goes on with the game, and more are a game of their own.
    const isNextMove = isSameGame && rows.length === 1 && !guesses.includes(rows[0].guess);
    openRows({
      setup: { ...setup, options },
      entries: isNextMove ? [...entries, ...rows] : rows,
      past: isSameGame ? extendedHistory(state) : [],
      known: state.known,
      note: board.starred ? "the grid has hard mode's star, so hard mode is on" : "",
    });
  }

  /** Quietly read refused text again, after a guess: it may be a grid that now has them all. */
  async function retryRefusedText() {
    if (refusedText && refusedText === state.pasted) await readPasted("quiet-paste");
  }

  /**
   * Read text that is pasted anywhere on the page, unless it goes into a field.
   * @param {ClipboardEvent} event
   */
  function onPaste(event) {
    const pasted = event.clipboardData?.getData("text");
    if (!pasted || isInTextField(event)) return;
    event.preventDefault();
    screen.update({ pasted });
    readPasted();
  }

  function draw() {
    const box = textBox(state.pasted, (pasted) => screen.update({ pasted }), { rows: 3 });
    const submit = h("button.button", "Read the moves");
    return card(
      "Paste a game",
      form(readPasted, field("Moves", box, HELP), screen.drawError("paste"), submit),
    );
  }

  return { retryRefusedText, onPaste, draw };
}
