// Worksheet: puzzles for a class, to print or download.

import { button, field, form, h, notices, select, textBox } from "./dom.js";
import { wire } from "./lists.js";
import { card, heading } from "./screen.js";
import { setupForm } from "./setup.js";

export const title = "Worksheet";

const KINDS = { alphametics: "Alphametics", game: "A game's clues" };
const GRADES = ["", "easy", "medium", "hard"];

/** @param {Setup} setup */
export function blank(setup) {
  // The request behind the worksheet on show, with its seed, so that a reload makes it again.
  const made = /** @type {{setup?: Setup} | null} */ (null);
  return { setup, kind: "alphametics", count: "6", grade: "", words: "", seed: "", made };
}

/** @typedef {ReturnType<typeof blank>} Sheet */

/** @param {Sheet} sheet */
export function begun({ made, words }) {
  return made !== null || words !== "";
}

/** @param {import("./screen.js").Screen<Sheet>} screen @returns {View} */
export function open(screen) {
  const sheet = screen.data;
  /** @type {Routes["worksheet"] | null} */
  let shown = null;
  let [asked, serial] = ["", 0];
  const chooser = setupForm(screen, ({ setup }) => screen.change({ setup }));

  const takesWords = () =>
    sheet.kind === "alphametics" ||
    screen.catalogue.games.some(
      ({ name, options }) => name === sheet.setup.game && options.some((o) => o.kind === "words"),
    );

  /** @param {NonNullable<Sheet["made"]>} request */
  async function show(request) {
    const body = { ...request, setup: request.setup && wire(request.setup) };
    const reply = await screen.ask("worksheet", "worksheet", body);
    if (!reply) return false;
    const made = { ...request, seed: reply.printout.seed };
    [shown, asked, serial] = [reply, JSON.stringify(made), serial + 1];
    screen.change({ made });
    return true;
  }

  async function make() {
    const unread = [sheet.count, sheet.seed || "0"].some((text) => !/^\s*\d{1,15}\s*$/.test(text));
    if (unread) return screen.refuse("worksheet", "the count and the seed must be whole numbers");
    const setup = sheet.kind === "game" ? (await chooser.taken())?.setup : undefined;
    if (sheet.kind === "game" && !setup) return;
    if (setup) screen.keep({ setup });
    const request = {
      setup,
      count: Number(sheet.count),
      grade: sheet.grade || null,
      words: takesWords() ? sheet.words : "",
      seed: sheet.seed ? Number(sheet.seed) : null,
    };
    if (!(await show(request))) return;
    screen.say("The worksheet is ready.");
    screen.reveal(".ready");
  }

  function refresh() {
    if (sheet.made && JSON.stringify(sheet.made) !== asked) show(sheet.made);
  }

  /** @param {Routes["worksheet"]["printout"]} printout */
  function download({ html, seed }) {
    const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
    h("a", { href, download: `worksheet-${seed}.html` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** The content security policy forbids a style element, but not a style object.
   * @param {Routes["worksheet"]["printout"]} printout */
  function preview({ style, body }) {
    const host = h("div.printout", { key: serial });
    const [root, styles] = [host.attachShadow({ mode: "open" }), new CSSStyleSheet()];
    styles.replaceSync(style);
    root.adoptedStyleSheets = [styles];
    // The engine has escaped the users' text in it.
    root.innerHTML = body;
    return host;
  }

  /** @param {Routes["worksheet"]} reply */
  function result({ printout, ...reply }) {
    return h(
      "section.card.result",
      h(
        "div.buttons.ready",
        button("Print", () => print(), { look: "main" }),
        button("Download", () => download(printout)),
        h("span.note", `Seed ${printout.seed}`),
      ),
      notices(reply.notices),
      preview(printout),
    );
  }

  function draw() {
    /** @param {"count" | "seed" | "words"} name @param {object} how */
    const box = (name, how) => textBox(sheet[name], (text) => screen.keep({ [name]: text }), how);
    const kinds = select(
      sheet.kind,
      Object.keys(KINDS),
      (kind) => screen.change({ kind }),
      Object.values(KINDS),
    );
    const labels = GRADES.map((grade) => grade || "a mix");
    const grades = select(sheet.grade, GRADES, (grade) => screen.change({ grade }), labels);
    const words = box("words", { rows: 3, dir: "auto", placeholder: "everyday words" });
    return [
      h(
        "div.column.order",
        h("section.sheet", heading(title, "To print, with the answers"), field("Puzzles", kinds)),
        sheet.kind === "game" && chooser.draw(null),
        card(
          "Sheet",
          form(
            make,
            h(
              "div.fields",
              field("Count", box("count", { inputmode: "numeric" })),
              field("Grade", grades),
              field("Seed", box("seed", { inputmode: "numeric", placeholder: "any" })),
            ),
            takesWords() && field("Your own words", words, "Type or paste them."),
            h("button.button.main", "Make the worksheet"),
          ),
          screen.error("worksheet"),
        ),
      ),
      shown && result(shown),
    ];
  }

  return { draw, refresh };
}
