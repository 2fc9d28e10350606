// Solve: help with a game that is being played elsewhere.

import { adviceSaid, drawAdvice, suspects } from "./advice.js";
import { drawEditor, drawKeys, entryOf, keyPressed, legend, moveOf, typeInto } from "./board.js";
import { button, field, form, h, notices, textBox } from "./dom.js";
import { card, heading } from "./screen.js";
import { setupForm, wire } from "./setup.js";

export const title = "Solve";

/** Options that narrow the secrets, with labels and examples. They belong to one sheet. */
const SEARCHES = [
  ["pattern", "Letters in place", "such as s...e"],
  ["has", "Also has", "such as r"],
  ["lacks", "Does not have", "such as ai"],
];

/** @param {Setup} setup */
export function blank(setup) {
  const entries = /** @type {Entry[]} */ ([]);
  const known = /** @type {Record<string, string>} */ ({});
  return { setup, entries, draft: /** @type {string[]} */ ([]), pasted: "", known, tries: "" };
}

/** @typedef {ReturnType<typeof blank>} Sheet */

/** @param {Sheet} sheet */
export function begun({ entries, draft, pasted, known }) {
  return entries.length + draft.length + pasted.length > 0 || Object.values(known).some(Boolean);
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
  const chooser = setupForm(screen, (setup) => screen.start("solve", { setup }));
  const setup = () => wire(sheet.setup);

  async function refresh() {
    table = (await screen.ask("row", "setup", { setup: setup() })) ?? table;
    advise();
  }

  async function advise() {
    if (!table) return;
    const [{ view }, { entries }] = [table, sheet];
    const moves = entries.map((entry) => moveOf(view, entry));
    const known = Object.entries(sheet.known).filter(([, text]) => text.trim());
    const options = { ...sheet.setup.options, ...Object.fromEntries(known) };
    const body = { setup: { ...setup(), options }, moves, tries: sheet.tries };
    for (const route of /** @type {const} */ (["solve/quick", "solve"])) {
      const reply = await screen.ask("advice", route, body);
      if (!reply) return;
      [advice, advised] = [reply, entries];
      if (!reply.provisional) break;
    }
    if (advice) screen.say(adviceSaid(advice));
    screen.draw();
  }

  /** @param {Entry[]} entries */
  function changed(entries) {
    screen.change({ entries });
    advise();
  }

  const entriesIn = (/** @type {Board} */ view) => view.rows.map((row) => entryOf(view, row));

  /** @param {string} guess */
  async function add(guess) {
    if (!table || !guess) return;
    const view = await screen.ask("row", "board", { setup: setup(), moves: [{ guess }] });
    if (!view) return;
    screen.change({ draft: [], tries: "" });
    changed([...sheet.entries, ...entriesIn(view)]);
  }

  /** @param {string} key */
  function press(key) {
    screen.inTurn(() => {
      if (!table || (advised === sheet.entries && advice?.view.status === "won")) return;
      if (key === "Enter") return add(sheet.draft.join(table.view.separator));
      screen.drop("row");
      return screen.change({ draft: typeInto(table.view, sheet.draft, key) });
    });
  }

  /** The rows open as a new sheet, so that Back returns to those that they replace. */
  async function readPasted() {
    const view = await screen.ask("paste", "paste", { setup: setup(), text: sheet.pasted });
    if (view) screen.start("solve", { setup: sheet.setup, entries: entriesIn(view) });
  }

  /** @param {Board} empty */
  function editor(empty) {
    const fresh = advised === sheet.entries ? advice : null;
    const view = { ...(advice?.view ?? empty), status: fresh?.view.status ?? "playing" };
    const review = () => {
      const guesses = sheet.entries.map(({ guess }) => guess).join("\n");
      screen.start("review", { setup: sheet.setup, asked: { guesses, secret: "" } });
    };
    const clear = () => screen.start("solve", { setup: sheet.setup });
    const marks = view.style === "tiles" ? "tap its tiles" : "tap its key holes";
    return [
      heading(
        view.title,
        `Enter your guess, then ${view.style === "text" ? "pick its clue" : marks}`,
      ),
      drawEditor(view, sheet.entries, sheet.draft, suspects(fresh), changed),
      legend(view, true),
      screen.error("row"),
      view.status === "playing" && drawKeys(view, press),
      h(
        "div.buttons",
        view.status === "won" && button("Review", review, { look: "main" }),
        button("Start again", clear, { look: "plain", off: !begun(sheet) }),
      ),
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
      form(advise, h("div.fields", fields), help, h("button.button", "Search")),
    );
  }

  function draw() {
    const played = (/** @type {string} */ guess) => screen.inTurn(() => add(guess));
    const stale = advised !== sheet.entries;
    const box = textBox(sheet.pasted, (pasted) => screen.change({ pasted }), { rows: 3 });
    const help = "A share grid with your guesses, or one move a line: a guess, then its clue.";
    const board = table ? editor(table.view) : [heading(title, ""), screen.error("row")];
    const suggestions = advice
      ? drawAdvice(advice, sheet.entries, played, changed, stale)
      : !screen.errors.row && h("p.note", "Thinking…");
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
        chooser(notices(table?.notices ?? [])),
        card("Paste a game", form(readPasted, fields, h("button.button", "Read the moves"))),
      ),
    ];
  }

  return {
    draw,
    refresh: () => screen.inTurn(refresh),
    key(event) {
      const key = table && keyPressed(table.view, event, document);
      if (key) press(key);
    },
    async paste({ target, clipboardData }) {
      const pasted = clipboardData?.getData("text");
      if (!pasted || (target instanceof Element && target.closest("input, textarea"))) return;
      screen.change({ pasted });
      await readPasted();
      if (screen.errors.paste) document.querySelector("textarea")?.focus();
    },
  };
}
