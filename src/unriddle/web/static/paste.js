// Solve's pasted games: moves, or a share grid for guesses that are pasted with it or typed.

import { field, form, h, textBox } from "./dom.js";
import { entryOf, remembered } from "./entries.js";
import { inField } from "./input.js";
import { wire } from "./lists.js";
import { card } from "./screen.js";

/**
 * @param {import("./screen.js").Screen<import("./solve.js").Sheet>} screen
 * @param {ReturnType<typeof import("./setup.js").setupForm>} chooser
 * @param {(sheet: Partial<import("./solve.js").Sheet>) => unknown} succeeded Opens the rows.
 */
export function pasting(screen, chooser, succeeded) {
  const sheet = screen.data;
  /** The last text that was refused, as a grid is until it has its guesses. */
  let refused = "";

  /** Refusals are shown only on the channel "paste". */
  async function read(channel = "paste") {
    screen.drop("paste");
    const [chosen, { entries, edited }] = [(await chooser.checked())?.setup, sheet];
    const guesses = entries.map(({ guess }) => guess);
    const body = chosen && { setup: wire(chosen), text: sheet.pasted, guesses };
    const view = body && (await screen.ask(channel, "paste", body));
    if (screen.errors[channel]) refused = sheet.pasted;
    if (!chosen || !view || (edited && !(await chooser.taken()))) return;
    const hard = view.starred && { mode: "hard" };
    const boards = view.boards.length > 0 && { boards: view.boards.length };
    const same = (view.boards.length || 1) === Number(chosen.options.boards ?? 1);
    const rows = view.rows.map((row) => entryOf(view, row));
    // One new move goes on with the game, and more are a game of their own.
    const adds = same && !edited && rows.length === 1 && !guesses.includes(rows[0].guess);
    succeeded({
      setup: { ...chosen, options: { ...chosen.options, ...hard, ...boards } },
      entries: adds ? [...entries, ...rows] : rows,
      past: edited || !same ? [] : remembered(sheet),
      known: sheet.known,
      note: hard ? "the grid has hard mode's star, so hard mode is on" : "",
    });
  }

  /** A grid that came before its guesses is tried again after each. */
  function guessed() {
    return refused && refused === sheet.pasted && read("grid");
  }

  /** @param {ClipboardEvent} event */
  function paste(event) {
    const pasted = event.clipboardData?.getData("text");
    if (!pasted || inField(event)) return;
    event.preventDefault();
    screen.change({ pasted });
    read();
  }

  function draw() {
    const box = textBox(sheet.pasted, (pasted) => screen.change({ pasted }), { rows: 3 });
    const help =
      "A guess and its clue on each line, or a share grid. Type a grid's guesses here or on the board, before or after it.";
    const parts = [field("Moves", box, help), screen.error("paste")];
    return card("Paste a game", form(read, parts, h("button.button", "Read the moves")));
  }

  return { guessed, paste, draw };
}
