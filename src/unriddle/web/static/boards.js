// Several boards side by side. Those that are won fold away, and many get a row of links.

import { button, h } from "./dom.js";

// More than this do not fit a phone at once.
const FEW = 4;

/** One of the boards, as a game of its own. @param {Board} all @param {number} at @returns {Board} */
export function oneBoard(all, at) {
  const { status, secret } = all.boards[at];
  const rows = all.rows.flatMap(({ boards }) => boards[at] ?? []);
  const title = `${all.title}, number ${at + 1}`;
  return { ...all, title, rows, status, secret, boards: [] };
}

/**
 * @param {Board} all
 * @param {{won: string, drawn: Child}[]} boards `won` says how, or is empty.
 */
export function sideBySide(all, boards) {
  const name = (/** @type {number} */ at) => `Board ${at + 1}`;
  const open = boards.flatMap(({ won, drawn }, at) => {
    const { note } = all.boards[at];
    const title = h("p.number", h("strong", name(at)), note && `: ${note}`);
    return won ? [] : h("section.among", { key: at, "data-board": at }, title, drawn);
  });
  const folded = boards.flatMap(({ won, drawn }, at) =>
    won ? h("details.among.won", { key: at }, h("summary", `${at + 1}: ${won}`), drawn) : [],
  );
  const link = (/** @type {{won: string}} */ { won }, /** @type {number} */ at) => {
    const made = button(at + 1, () => {}, {
      look: "plain",
      off: !!won,
      name: `Go to board ${at + 1}`,
    });
    made.onclick = ({ currentTarget }) => {
      const root = /** @type {Element} */ (currentTarget).closest(".boards");
      root?.querySelector(`[data-board="${at}"]`)?.scrollIntoView({ block: "nearest" });
    };
    return made;
  };
  return h(
    `div.boards.${all.style === "tiles" && all.length < 7 ? "" : "wide"}`,
    boards.length > FEW && h("div.links", boards.map(link)),
    h("div.open-boards", { tabindex: 0, role: "group", "aria-label": "Boards" }, open, folded),
  );
}

/** A patch of colour for each board, behind a key's letter. @param {Board} all @param {string} symbol */
export function patches(all, symbol) {
  const open = all.boards.filter(({ status }) => status !== "won");
  // A few boards keep their places on the key, as they are numbered.
  const shown = all.boards.length > FEW ? open : all.boards;
  const marks = shown.map(({ status, marks }) => (status === "won" ? "won" : marks[symbol]));
  const across = Math.ceil(Math.sqrt(shown.length));
  const said = all.boards.flatMap(({ status, marks }, at) =>
    status !== "won" && marks[symbol] && marks[symbol] !== "absent"
      ? `${marks[symbol]} on board ${at + 1}`
      : [],
  );
  const cells = marks.map((mark) => h(`span.patch.${mark ?? ""}`));
  return { said, drawn: h("span.patches", { vars: { across } }, cells) };
}
