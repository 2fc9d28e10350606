// Solve: help with a game that is being played elsewhere.

import { adviceSaid, drawAdvice, drawNext, suspects } from "./advice.js";
import { legend, spell } from "./board.js";
import { button, field, form, h, notices, textBox } from "./dom.js";
import { drawEditor, undoButton } from "./editor.js";
import { entryOf, moveOf, noEntries, placed, remembered, turnedTo, unfinished } from "./entries.js";
import { drawKeys, keyPressed, typeInto } from "./keys.js";
import { wire } from "./lists.js";
import { pasting } from "./paste.js";
import { AT_HAND, card, heading, main, saying, unfinishedGames } from "./screen.js";
import { letterSearch } from "./search.js";
import { setupForm } from "./setup.js";

export const title = "Solve";

/** `note` says what became of the rows that this sheet was begun from. @param {Setup} setup */
export function blank(setup) {
  const known = /** @type {Record<string, string>} */ ({});
  return { setup, ...noEntries(), pasted: "", known, tries: "", note: "", underWay: "" };
}

/** @typedef {ReturnType<typeof blank> & {edited?: Setup | null}} Sheet */

/** @param {Sheet} sheet */
export function begun({ entries, draft, pasted, known }) {
  return [entries, draft, pasted, ...Object.values(known)].some(({ length }) => length);
}

/** @param {import("./screen.js").Screen<Sheet>} screen @returns {View} */
export function open(screen) {
  const sheet = screen.data;
  /** @type {Routes["setup"] | null} */
  let table = null;
  /** @type {Advice | null} */
  let advice = null;
  /** The entries that `advice` answers. @type {Entry[] | null} */
  let advised = null;
  const chooser = setupForm(screen, carryOver);
  const search = letterSearch(screen, advise);
  const pastes = pasting(screen, chooser, goOn);
  const setup = () => wire(sheet.setup);
  const fresh = () => (advised === sheet.entries ? advice : null);
  const won = () =>
    fresh()?.view.status === "won" && sheet.entries.every(({ stage }) => stage !== "waiting");
  const takesKeys = () => sheet.editing !== null || !won();

  async function refresh() {
    if (!table) await chooser.aged(sheet.entries.map(({ guess }) => guess));
    table ??= await screen.ask("row", "setup", { setup: setup() });
    advise(AT_HAND);
  }

  /** For the rows before any that waits for its clue. @param {string} [shown] */
  async function advise(shown) {
    if (!table) return;
    const [{ view }, { entries }] = [table, sheet];
    const all = entries.map((entry) => moveOf(view, entry));
    const waiting = all.findIndex(({ clue }) => clue === undefined);
    const moves = waiting < 0 ? all : all.slice(0, waiting);
    const options = { ...sheet.setup.options, ...search.options(view) };
    const body = { setup: { ...setup(), options }, moves, tries: sheet.tries };
    for (const route of /** @type {const} */ (["solve/quick", "solve"])) {
      const reply = await screen.ask("advice", route, body);
      if (!reply) return;
      [advice, advised] = [reply, entries];
      if (shown && route === "solve/quick") screen.reveal(reply.diagnosis ? ".coming" : shown);
      if (!reply.provisional) break;
    }
    const guesses = won() ? "" : entries.map(({ guess }) => spell(view, guess)).join(", ");
    if (advice) screen.say(adviceSaid(advice, sheet));
    screen.change({ underWay: guesses && `${view.title}: ${guesses}` });
  }

  /** @type {Update} */
  function update(changes) {
    const [before, after] = [sheet.entries, changes.entries ?? sheet.entries];
    // A row must not scroll from under the thumb that is colouring it.
    const moved = after.length > before.length || unfinished(after) !== unfinished(before);
    const shown = moved || "editing" in changes ? AT_HAND : undefined;
    delete screen.errors.row;
    screen.keep({ ...changes, note: "" });
    if (shown) screen.reveal(shown);
    if (changes.entries) advise(shown);
    screen.draw();
  }

  /** @param {string} guess */
  async function add(guess) {
    const view = await screen.ask("row", "board", { setup: setup(), moves: [{ guess }] });
    if (!view) return;
    screen.keep({ tries: "" });
    update(placed(sheet, entryOf(view, view.rows[0], true)));
    await pastes.guessed();
  }

  /** @param {string} guess */
  function played(guess) {
    screen.inTurn(() => {
      screen.keep(turnedTo(sheet, null));
      return add(guess);
    }, "suggestion");
  }

  /** @param {string} key @param {boolean} [physical] Keys on the screen must stay where they are. */
  function press(key, physical = false) {
    screen.inTurn(() => {
      if (!table || !takesKeys()) return;
      const guess = sheet.draft.join(table.view.separator);
      if (key === "Enter") return guess && add(guess);
      screen.drop("row");
      const { draft, refusal } = typeInto(table.view, sheet.draft, key);
      if (refusal) return screen.refuse("row", refusal);
      screen.keep({ draft });
      return physical && screen.reveal(".row.open");
    });
  }

  /** The same game in a new sheet, so that Back returns to this one. @param {Partial<Sheet>} next */
  function goOn(next) {
    screen.keep({ underWay: "" });
    screen.start("solve", next);
  }

  /** Changed options keep the rows, and their clues too if those are of the same kind.
   * @param {Choice} choice */
  async function carryOver({ setup }) {
    if (setup.game !== sheet.setup.game) return screen.start("solve", { setup });
    const { entries, draft, past, known, tries, pasted } = sheet;
    const moves = entries.map(({ guess }) => ({ guess }));
    const view = await screen.ask("setup", "board", { setup: wire(setup), moves });
    if (!view) {
      const note = "your rows do not fit these options. Back returns to them";
      return screen.errors.setup && screen.start("solve", { setup, pasted, note });
    }
    const { style, length, boards } = table?.view ?? view;
    const alike = style === view.style && boards.length === view.boards.length;
    const rows = view.rows.map((row, at) =>
      alike ? { ...entries[at], guess: row.guess } : entryOf(view, row, true),
    );
    const more = length === view.length && {
      known,
      tries,
      draft,
      past: alike ? past : [],
    };
    goOn({ setup, entries: rows, pasted, ...more });
  }

  /** @param {Board} empty */
  function editor(empty) {
    const status = takesKeys() ? "playing" : "won";
    const view = /** @type {Board} */ ({ ...(advice?.view ?? empty), status });
    const review = () => {
      // After a reordered answer, only the clues tell what the secret was.
      const reordered = view.secret !== view.rows.at(-1)?.guess;
      const moves = view.rows.map(({ guess, clue }) => `${guess}:${clue}`);
      const guesses = (reordered ? moves : sheet.entries.map(({ guess }) => guess)).join("\n");
      screen.start("review", { setup: sheet.setup, asked: { guesses, secret: "" } });
    };
    const clear = async () => {
      if (!sheet.edited) return goOn({ setup: sheet.setup, past: remembered(sheet) });
      const choice = await chooser.taken();
      if (choice) screen.start("solve", { setup: choice.setup });
    };
    const usual = view.mode === "normal";
    const told = screen.errors.advice ? null : advice;
    return [
      heading(view.title, usual ? "Type your guess, then give its clue" : `${view.mode} mode`),
      notices(sheet.note ? [sheet.note] : []),
      search.reminder(),
      h("div.column.played-rows", drawEditor(view, sheet, update, suspects(fresh(), sheet))),
      h(
        "div.dock",
        saying(screen.error("row"), drawNext(view, told, sheet, update, played, !fresh())),
        status === "playing" && drawKeys(view, press),
        h(
          "div.buttons",
          status === "won" && button("Review", review, { look: "main" }),
          undoButton(sheet, update),
          button("Start again", clear, { look: "plain", off: !begun(sheet) }),
        ),
      ),
      legend(view, true),
    ];
  }

  function draw() {
    const board = table ? editor(table.view) : [heading(title, ""), screen.error("row")];
    const error = screen.error("advice");
    const searching = !sheet.tries.trim() && search.reminder();
    const suggestions = !error && advice && drawAdvice(advice, sheet, played, !fresh());
    const box = textBox(sheet.tries, (tries) => screen.keep({ tries }));
    const trying = form(
      advise,
      h("div.sendable", field("Your own idea", box), h("button.button", "Try")),
    );
    return [
      h("div.column", { key: "board" }, h("section.sheet", board)),
      h(
        "div.column",
        card("Suggestions", suggestions, !searching && error, trying),
        search.draw(searching && error),
        chooser.draw(notices(table?.notices ?? [])),
        pastes.draw(),
        unfinishedGames(screen),
      ),
    ];
  }

  return {
    draw,
    refresh: () => screen.inTurn(refresh),
    paste: pastes.paste,
    key(event) {
      const key = keyPressed(table?.view, event, main);
      if (key) press(key, true);
      if (event.key === "Escape" && sheet.editing !== null) update(turnedTo(sheet, null));
    },
  };
}
