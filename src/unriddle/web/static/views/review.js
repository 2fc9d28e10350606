// The Review view, which goes through a finished game turn by turn.
//
// For each turn, the engine rates the clue's luck and the guess's cost: the guesses that it is
// expected to lose, against the engine's own choice.
//
// `screen` (core/screen.js) holds the view's saved state, and sends requests to the engine, which
// is Unriddle's Python. A request and its error belong to a named "channel". Luck runs from 0 to
// 100, and 50 is average. A `Fork` tells how a guess splits the possible secrets by clue. A reply's
// `view` is the board, and its `words` are ready-made texts.

import { describeFork, drawBars, drawTreemap } from "../components/charts.js";
import { card, heading } from "../components/layout.js";
import { createSetupForm } from "../components/setup_form.js";
import { setupForRequest } from "../components/word_lists.js";
import { drawBoard } from "../shared/board.js";
import { button, field, form, notices, textBox } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { pluralize } from "../shared/text.js";
import { codeText, drawClue, drawCode } from "../shared/tiles.js";

export const title = "Review";

/** A smaller loss, in guesses, would be shown as 0.000. */
const MIN_VISIBLE_LOSS = 0.0005;
const GUESSES_HELP = "In the order played. Clues or a share grid may come with them.";
const SECRET_HELP =
  "Only needed if the last guess did not win. For several boards, with commas between them.";

/**
 * Return the saved state of an empty form.
 * @param {Setup} setup
 */
export function initialState(setup) {
  return {
    setup,
    /** The game under review, or null while the form is shown. */
    asked: /** @type {{guesses: string, secret: string} | null} */ (null),
    /** The turn that the user chose, from 0. Until then, the costliest is shown. */
    turn: /** @type {number | null} */ (null),
    /** The text in the form's two boxes. */
    guesses: "",
    secret: "",
  };
}

/** @typedef {ReturnType<typeof initialState>} State */

/**
 * Return whether the user has typed or submitted a game.
 * @param {State} state
 */
export function hasProgress({ asked, guesses }) {
  return asked !== null || guesses !== "";
}

/**
 * Return a finished game's rows as the text for `asked.guesses`.
 * @param {Board} board
 * @param {boolean} [withClues] They are always given where tiles may lie, since the secret does not
 *   then tell what they were.
 */
export function rowsForReview(board, withClues = false) {
  const needsClues = withClues || board.can_flag;
  return board.rows.map(({ guess, clue }) => (needsClues ? `${guess}:${clue}` : guess)).join("\n");
}

/**
 * Open the view on one saved review.
 * @param {import("../core/screen.js").Screen<State>} screen
 * @returns {View}
 */
export function open(screen) {
  const { state } = screen;
  /** @type {ReviewReply | null} */
  let review = null;
  const setupForm = createSetupForm(screen, ({ setup }) => {
    // With other options, the same guesses are reviewed again. Another game starts from the form.
    const asked = setup.game === state.setup.game ? state.asked : null;
    screen.navigate("review", { setup, asked, guesses: state.guesses, secret: state.secret });
  });

  async function refresh() {
    if (!state.asked) return;
    const { guesses, secret } = state.asked;
    review = await screen.ask("review", "review", {
      setup: setupForRequest(state.setup),
      guesses: guesses.split("\n").filter((line) => line.trim()),
      secret: secret.trim() || null,
    });
    if (review) screen.announce(`Reviewed ${pluralize(review.turns.length, "guess")}.`);
    // A game that was refused goes back in the boxes, to be put right.
    if (screen.errors.review) screen.update({ asked: null, guesses, secret });
    screen.draw();
  }

  async function submit() {
    const asked = { guesses: state.guesses, secret: state.secret };
    const accepted = await setupForm.commit();
    if (accepted) screen.navigate("review", { setup: accepted.setup, asked });
  }

  function drawForm() {
    const guessesBox = textBox(state.guesses, (guesses) => screen.update({ guesses }), { rows: 4 });
    const secretBox = textBox(state.secret, (secret) => screen.update({ secret }));
    return form(
      submit,
      field("Guesses", guessesBox, GUESSES_HELP),
      field("Secret", secretBox, SECRET_HELP),
      screen.drawError("review"),
      h("button.button.main", "Review this game"),
    );
  }

  /**
   * Return the index of the turn to show in detail.
   * @param {ReviewReply} reply
   */
  function selectedTurn({ costliest, turns }) {
    return Math.min(state.turn ?? costliest, turns.length - 1);
  }

  /**
   * Return a button for each turn.
   * @param {ReviewReply} reply
   */
  function drawTurnButtons(reply) {
    const { view, turns } = reply;
    return turns.map(({ played }, turn) => {
      const name = `Turn ${turnNumber(view, turn)}`;
      const choose = () => {
        screen.update({ turn });
        const split = played ? describeFork(view, played) : "";
        screen.announce(`${name}: ${view.rows[view.given_rows + turn].spoken}. ${split}`);
      };
      const pressed = turn === selectedTurn(reply);
      const options = { classes: pressed ? "main" : "", ariaLabel: name, pressed };
      return button(turnNumber(view, turn), choose, options);
    });
  }

  /**
   * Return the verdict, one turn in detail, and the user's game beside the engine's.
   * @param {ReviewReply} reply
   */
  function drawReport(reply) {
    const { view, words } = reply;
    const figures = words.figures.map(([before, value, after]) =>
      h("p.figure", h("span", before), " ", h("strong", value), " ", h("span", after)),
    );
    const group = { role: "group", "aria-label": "Turns" };
    return [
      heading(view.title, words.verdict),
      h("div.figures", figures),
      h("p.note", words.meaning),
      notices(reply.notices),
      h("div.buttons.turns", group, h("h2", "Turn"), drawTurnButtons(reply)),
      drawTurn(reply, selectedTurn(reply)),
      h(
        "div.pair.games",
        h("div.column", h("h2", "Your game"), drawBoard(view)),
        h("div.column", h("h2", words.engine), drawBoard(reply.engine_view)),
      ),
    ];
  }

  function draw() {
    const intro = heading(title, "How lucky were you, and how well did you play?");
    let content;
    if (review) content = drawReport(review);
    else if (state.asked) content = [intro, h("p", "Reviewing…")];
    else content = [intro, drawForm()];
    const reviewAnother = () => screen.navigate("review", { setup: state.setup });
    return [
      h("section.sheet", content),
      h(
        "div.column",
        review && drawCharts(review, selectedTurn(review)),
        setupForm.draw(review && button("Review another game", reviewAnother)),
      ),
    ];
  }

  return { draw, refresh };
}

/**
 * Return the number that a turn is shown by, which is its row's. Given rows are not reviewed.
 * @param {Board} board
 * @param {number} index
 */
function turnNumber(board, index) {
  return board.given_rows + index + 1;
}

/**
 * Return a card of three charts, each with a bar for every turn.
 * @param {ReviewReply} reply
 * @param {number} selectedIndex
 */
function drawCharts({ view, turns, words }, selectedIndex) {
  /**
   * @param {"left" | "luck" | "lost"} measure This names both the bar's text and its class.
   * @param {(turn: Turn) => number} barLength From 0 to 1.
   */
  function drawChart(measure, barLength) {
    const items = turns.map(({ turn }, index) => ({
      label: `Turn ${turnNumber(view, index)}`,
      share: barLength(turn),
      text: words.turns[index][measure],
      current: index === selectedIndex,
    }));
    return drawBars(items, measure);
  }

  const secretsAtStart = turns[0].turn.before;
  const fullBarLoss = Math.max(1, ...turns.map(({ turn }) => turn.guesses_lost));
  return card(
    "Secrets left",
    drawChart("left", ({ after }) => Math.log(after + 1) / Math.log(secretsAtStart + 1)),
    h("p.note", `From ${pluralize(secretsAtStart, view.code_noun)}, on a logarithmic scale.`),
    h("h2", "Luck"),
    drawChart("luck", ({ luck }) => (luck ?? 0) / 100),
    h("h2", "Guesses lost"),
    drawChart("lost", ({ guesses_lost }) => guesses_lost / fullBarLoss),
  );
}

/**
 * Return one turn in detail, with treemaps of how the user's guess and the engine's split the
 * secrets. If the engine gives no splits, there is only a sentence.
 * @param {ReviewReply} reply
 * @param {number} index
 */
function drawTurn({ view, turns, words, costliest }, index) {
  const { turn, played, engine } = turns[index];
  const { outcome, faults, lost } = words.turns[index];
  const isCostliest = index === costliest && turn.guesses_lost >= MIN_VISIBLE_LOSS;
  const warning = isCostliest && h("strong", "Your costliest turn. ");
  if (!played || !engine) {
    const own = `${codeText(view, turn.guess)} lost ${lost} guesses, and ${outcome}.`;
    const better = `The engine would play ${codeText(view, turn.engine_guess)}.`;
    return [h("p", warning, `${own} ${better}`), notices(faults)];
  }

  const earned = played.branches.find(({ clue }) => clue === turn.clue);
  const sameGuess = played.guess === engine.guess;
  return [
    h(
      "p",
      warning,
      `${played.label} lost ${lost} guesses. Its clue `,
      earned && [drawClue(view, earned), ", the outlined box,"],
      ` ${outcome}.`,
    ),
    notices(faults),
    h(
      "div.pair",
      { key: "forks" },
      drawSplit(view, "You", played, turn.clue),
      drawSplit(view, "Engine", engine, sameGuess ? turn.clue : undefined),
    ),
  ];
}

/**
 * Return one player's guess, above the treemap of how it splits the secrets.
 * @param {Board} board
 * @param {string} player
 * @param {Fork} fork
 * @param {string} [markedClue] The clue that the guess earned.
 */
function drawSplit(board, player, fork, markedClue) {
  return h(
    "div.column",
    h("p.played", h("strong", player), drawCode(board, fork.guess)),
    drawTreemap(board, fork, { markedClue }),
    // The treemap has the same sentence as its label.
    h("p.note", { "aria-hidden": "true" }, describeFork(board, fork)),
  );
}
