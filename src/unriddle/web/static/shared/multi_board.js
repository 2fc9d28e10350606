// Lays out a game on several boards, where each guess is played against several secrets at once.
//
// The engine describes such a game as one `Board`, whose `boards` has the status of each secret,
// and whose rows each hold a row for every board that was still open.
//
// The engine is Unriddle's Python. A board is open until its secret is guessed. A symbol's mark is
// what the clues have said of it: "exact", "misplaced" or "absent".

import { button } from "./controls.js";
import { h } from "./dom.js";

/** More boards than this do not fit on a phone at once. */
const MAX_VISIBLE_BOARDS = 4;
/** From this many tiles in a row, each board needs a wide column. */
const WIDE_LENGTH = 7;

/**
 * Return one of a game's boards, described as a game of its own.
 * @param {Board} game
 * @param {number} index
 * @returns {Board}
 */
export function singleBoard(game, index) {
  const { status, secret } = game.boards[index];
  const rows = game.rows.flatMap((row) => row.boards[index] ?? []);
  const title = `${game.title}, number ${index + 1}`;
  return { ...game, title, goal: "", rows, status, secret, boards: [] };
}

/**
 * Return the boards in a grid. Those that are won come last, folded, and many get a row of links.
 * @param {Board} game
 * @param {{wonText: string, content: Child}[]} panels `wonText` is empty for a board that is open.
 */
export function drawSideBySide(game, panels) {
  const open = [];
  const folded = [];
  for (const [index, { wonText, content }] of panels.entries()) {
    if (wonText) {
      const summary = h("summary", `${index + 1}: ${wonText}`);
      folded.push(h("details.among.won", { key: index }, summary, content));
    } else {
      const { note } = game.boards[index];
      const title = h("p.number", h("strong", `Board ${index + 1}`), note && `: ${note}`);
      open.push(h("section.among", { key: index, "data-board": index }, title, content));
    }
  }
  const links = panels.map(({ wonText }, index) => drawBoardLink(index, Boolean(wonText)));
  const isNarrow = game.style === "tiles" && game.length < WIDE_LENGTH;
  return h(
    `div.boards.${isNarrow ? "" : "wide"}`,
    panels.length > MAX_VISIBLE_BOARDS && h("div.links", links),
    h("div.open-boards", { tabindex: 0, role: "group", "aria-label": "Boards" }, open, folded),
  );
}

/**
 * Return a button that scrolls to a board.
 * @param {number} index
 * @param {boolean} isWon
 */
function drawBoardLink(index, isWon) {
  const options = { classes: "plain", disabled: isWon, ariaLabel: `Go to board ${index + 1}` };
  const link = button(index + 1, () => {}, options);
  // The search starts from the button that was pressed, since a notebook may hold several games.
  link.onclick = ({ currentTarget }) => {
    const boards = /** @type {Element} */ (currentTarget).closest(".boards");
    boards?.querySelector(`[data-board="${index}"]`)?.scrollIntoView({ block: "nearest" });
  };
  return link;
}

/**
 * Return a symbol's mark on each board, both as a grid of colours for its key and in words.
 * @param {Board} game
 * @param {string} symbol
 */
export function keyPatches(game, symbol) {
  // A few boards keep their places on the key, as they are numbered. Of many, the won ones go.
  let shown = game.boards;
  if (shown.length > MAX_VISIBLE_BOARDS) shown = shown.filter(({ status }) => status !== "won");
  const cells = shown.map(({ status, marks }) => {
    const mark = status === "won" ? "won" : marks[symbol];
    return h(`span.patch.${mark ?? ""}`);
  });
  const across = Math.ceil(Math.sqrt(shown.length));

  const descriptions = game.boards.flatMap(({ status, marks }, index) => {
    const mark = marks[symbol];
    if (status === "won" || !mark || mark === "absent") return [];
    return `${mark} on board ${index + 1}`;
  });
  return { descriptions, grid: h("span.patches", { vars: { across } }, cells) };
}
