// Solve: help with a game that is being played elsewhere.

import { adviceSaid, drawAdvice, drawNext, suspects } from "./advice.js";
import { legend } from "./board.js";
import { button, field, form, h, notices, textBox } from "./dom.js";
import { drawEditor, undoButton } from "./editor.js";
import { entryOf, moveOf, noEntries, placed, unfinished } from "./entries.js";
import { inField } from "./input.js";
import { drawKeys, keyPressed, typeInto } from "./keys.js";
import { wire } from "./lists.js";
import { card, heading, main } from "./screen.js";
import { setupForm } from "./setup.js";

export const title = "Solve";

/** Options that narrow the secrets, with labels and examples. They belong to one sheet. */
const SEARCHES = [
  ["pattern", "Letters in place", "such as s...e"],
  ["has", "Also has", "such as r"],
  ["lacks", "Does not have", "such as ai"],
];

/** `note` says what became of the rows that this sheet was begun from. @param {Setup} setup */
export function blank(setup) {
  const known = /** @type {Record<string, string>} */ ({});
  return { setup, ...noEntries(), pasted: "", known, tries: "", note: "" };
}

/** @typedef {ReturnType<typeof blank> & {edited?: Setup | null}} Sheet */

/** @param {Sheet} sheet */
export function begun({ entries, past, draft, pasted, known }) {
  return [entries, past, draft, pasted, ...Object.values(known)].some(({ length }) => length);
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
  const setup = () => wire(sheet.setup);
  const fresh = () => (advised === sheet.entries ? advice : null);
  const takesKeys = () =>
    sheet.editing !== null ||
    fresh()?.view.status !== "won" ||
    sheet.entries.some(({ stage }) => stage === "waiting");

  async function refresh() {
    table ??= await screen.ask("row", "setup", { setup: setup() });
    advise(".dock");
  }

  /** For the rows before any that waits for its clue. @param {string} [shown] */
  async function advise(shown) {
    if (!table) return;
    const [{ view }, { entries }] = [table, sheet];
    const all = entries.map((entry) => moveOf(view, entry));
    const waiting = all.findIndex(({ clue }) => clue === undefined);
    const moves = waiting < 0 ? all : all.slice(0, waiting);
    const known = Object.entries(sheet.known).filter(([, text]) => text.trim());
    const options = { ...sheet.setup.options, ...Object.fromEntries(known) };
    const body = { setup: { ...setup(), options }, moves, tries: sheet.tries };
    for (const route of /** @type {const} */ (["solve/quick", "solve"])) {
      const reply = await screen.ask("advice", route, body);
      if (!reply) return;
      [advice, advised] = [reply, entries];
      if (shown && route === "solve/quick") screen.reveal(reply.diagnosis ? ".coming" : shown);
      if (!reply.provisional) break;
    }
    if (advice) screen.say(adviceSaid(advice, sheet));
    screen.draw();
  }

  /** @type {Update} */
  function update(changes) {
    const [before, after] = [sheet.entries, changes.entries ?? sheet.entries];
    // A row must not scroll from under the thumb that is colouring it.
    const moved = after.length > before.length || unfinished(after) !== unfinished(before);
    const shown = moved ? ".dock" : undefined;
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
  }

  /** @param {string} guess */
  function played(guess) {
    screen.inTurn(() => {
      screen.keep({ editing: null });
      return add(guess);
    });
  }

  /** @param {string} key */
  function press(key) {
    screen.inTurn(() => {
      if (!table || !takesKeys()) return;
      const guess = sheet.draft.join(table.view.separator);
      if (key === "Enter") return guess && add(guess);
      screen.drop("row");
      screen.keep({ draft: typeInto(table.view, sheet.draft, key) });
      return screen.reveal(".row.open");
    });
  }

  /** Changed options keep the rows, and their clues too if those are of the same kind.
   * @param {Choice} choice */
  async function carryOver({ setup }) {
    if (setup.game !== sheet.setup.game) return screen.start("solve", { setup });
    const { entries, known, tries, pasted } = sheet;
    const moves = entries.map(({ guess }) => ({ guess }));
    const view = await screen.ask("setup", "board", { setup: wire(setup), moves });
    if (!view) {
      const note = "your rows do not fit these options. Back returns to them";
      return screen.errors.setup && screen.start("solve", { setup, pasted, note });
    }
    const alike = !table || table.view.style === view.style;
    const rows = view.rows.map((row, at) =>
      alike ? { ...entries[at], guess: row.guess } : entryOf(view, row, true),
    );
    const more = (!table || table.view.length === view.length) && {
      known,
      tries,
      draft: sheet.draft,
    };
    screen.start("solve", { setup, entries: rows, pasted, ...more });
  }

  /** The rows open as a new sheet, so that Back returns to those that they replace. */
  async function readPasted() {
    const chosen = (await chooser.checked())?.setup;
    const [{ pasted: text, known }, guesses] = [sheet, sheet.entries.map(({ guess }) => guess)];
    const view =
      chosen && (await screen.ask("paste", "paste", { setup: wire(chosen), text, guesses }));
    if (!chosen || !view || !(await chooser.taken())) return;
    const setup = view.starred
      ? { ...chosen, options: { ...chosen.options, mode: "hard" } }
      : chosen;
    const note = view.starred ? "the grid has hard mode's star, so hard mode is on" : "";
    screen.start("solve", {
      setup,
      entries: view.rows.map((row) => entryOf(view, row)),
      known,
      note,
    });
  }

  /** @param {Board} empty */
  function editor(empty) {
    const status = takesKeys() ? "playing" : "won";
    const view = /** @type {Board} */ ({ ...(advice?.view ?? empty), status });
    const review = () => {
      const guesses = sheet.entries.map(({ guess }) => guess).join("\n");
      screen.start("review", { setup: sheet.setup, asked: { guesses, secret: "" } });
    };
    const clear = async () => {
      const choice = sheet.edited ? await chooser.taken() : sheet;
      if (choice) screen.start("solve", { setup: choice.setup });
    };
    const lead =
      view.mode === "normal" ? "Type your guess, then give its clue" : `${view.mode} mode`;
    const next = drawNext(
      view,
      screen.errors.advice ? null : advice,
      sheet,
      update,
      played,
      !fresh(),
    );
    return [
      heading(view.title, lead),
      notices(sheet.note ? [sheet.note] : []),
      drawEditor(view, sheet, update, suspects(fresh(), sheet)),
      h(
        "div.dock",
        screen.error("row") || next,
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

  function search() {
    const type = screen.catalogue.games.find(({ name }) => name === sheet.setup.game);
    if (!type?.options.some(({ name }) => name === "pattern")) return null;
    const fields = SEARCHES.map(([name, label, placeholder]) => {
      const typed = (/** @type {string} */ text) =>
        screen.change({ known: { ...sheet.known, [name]: text } });
      return field(label, textBox(sheet.known[name] ?? "", typed, { placeholder }));
    });
    const help = h("p.note", "A dot is any letter. Past answers can be excluded under Options.");
    return card(
      "Search",
      form(() => advise(".advice"), h("div.fields", fields), help, h("button.button", "Search")),
    );
  }

  function draw() {
    const box = textBox(sheet.pasted, (pasted) => screen.change({ pasted }), { rows: 3 });
    const help =
      "A share grid, for guesses that are here or on the board; or a guess and its clue on each line.";
    const board = table ? editor(table.view) : [heading(title, ""), screen.error("row")];
    const suggestions = advice && drawAdvice(advice, sheet, played, !fresh());
    const idea = field(
      "Your own idea",
      textBox(sheet.tries, (tries) => screen.change({ tries })),
    );
    const trying = form(advise, h("div.sendable", idea, h("button.button", "Try")));
    const fields = [field("Moves", box, help), screen.error("paste")];
    return [
      h("div.column", { key: "board" }, h("section.sheet", board)),
      h(
        "div.column",
        card("Suggestions", screen.error("advice") || suggestions, trying),
        search(),
        chooser.draw(notices(table?.notices ?? [])),
        card("Paste a game", form(readPasted, fields, h("button.button", "Read the moves"))),
      ),
    ];
  }

  return {
    draw,
    refresh: () => screen.inTurn(refresh),
    key(event) {
      const key = table && keyPressed(table.view, event, main);
      if (key) press(key);
      if (event.key === "Escape" && sheet.editing !== null) update({ editing: null, draft: [] });
    },
    paste(event) {
      const pasted = event.clipboardData?.getData("text");
      if (!pasted || inField(event)) return;
      event.preventDefault();
      screen.change({ pasted });
      readPasted();
    },
  };
}
