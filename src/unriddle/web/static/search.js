// Solve's search by letters: options that narrow the secrets, and belong to one sheet.

import { button, field, form, h, textBox } from "./dom.js";
import { AT_HAND, card } from "./screen.js";

const FIELDS = [
  ["pattern", "Letters in place", "such as s...e"],
  ["has", "Also has", "such as r"],
  ["lacks", "Does not have", "such as ai"],
];

/**
 * @param {import("./screen.js").Screen<import("./solve.js").Sheet>} screen
 * @param {(shown: string) => unknown} searched
 */
export function letterSearch(screen, searched) {
  const sheet = screen.data;
  const inUse = () => FIELDS.filter(([name]) => sheet.known[name]?.trim());

  /** The length is given too, or a pattern would set its own. @param {Board} board */
  function options({ length }) {
    const known = inUse().map(([name]) => [name, sheet.known[name]]);
    return known.length ? { length, ...Object.fromEntries(known) } : {};
  }

  /** For above the board, since a forgotten search would put correct rows in the wrong. */
  function reminder() {
    const clear = () => {
      screen.change({ known: {} });
      searched(AT_HAND);
    };
    const terms = inUse().map(([name, label]) => `${label}: ${sheet.known[name]}`);
    const off = button("Clear the search", clear, { look: "plain" });
    return terms.length > 0 && h("p.loaded.note", h("span", terms.join(" · ")), off);
  }

  /** @param {Child} error */
  function draw(error) {
    const type = screen.catalogue.games.find(({ name }) => name === sheet.setup.game);
    if (!type?.options.some(({ name }) => name === "pattern")) return null;
    const fields = FIELDS.map(([name, label, placeholder]) => {
      // Drawing the reminder would move the box as it is typed in.
      const typed = (/** @type {string} */ text) =>
        screen.keep({ known: { ...sheet.known, [name]: text } });
      return field(label, textBox(sheet.known[name] ?? "", typed, { placeholder }));
    });
    const help = h("p.note", "A dot is any letter. Past answers can be excluded under Options.");
    const parts = [h("div.fields", fields), help, error, h("button.button", "Search")];
    return card(
      "Search",
      form(() => searched(".advice"), parts),
    );
  }

  return { options, reminder, draw };
}
