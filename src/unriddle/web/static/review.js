// Review: a finished game, turn by turn.

import { bareClue, code, drawBoard, spell } from "./board.js";
import { bars, forkSaid, mosaic } from "./charts.js";
import { button, counted, field, figure, form, h, notices, textBox } from "./dom.js";
import { wire } from "./lists.js";
import { card, heading } from "./screen.js";
import { setupForm } from "./setup.js";

export const title = "Review";

/** @param {Setup} setup */
export function blank(setup) {
  const asked = /** @type {{guesses: string, secret: string} | null} */ (null);
  // Until a turn is chosen, the costliest is shown.
  const turn = /** @type {number | null} */ (null);
  return { setup, asked, turn, guesses: "", secret: "" };
}

/** @typedef {ReturnType<typeof blank>} Sheet */

/** @param {Sheet} sheet */
export function begun({ asked, guesses }) {
  return asked !== null || guesses !== "";
}

/** @param {import("./screen.js").Screen<Sheet>} screen @returns {View} */
export function open(screen) {
  const sheet = screen.data;
  /** @type {Judgement | null} */
  let review = null;
  const chooser = setupForm(screen, ({ setup }) => {
    const asked = setup.game === sheet.setup.game ? sheet.asked : null;
    screen.start("review", { setup, asked, guesses: sheet.guesses, secret: sheet.secret });
  });

  async function refresh() {
    if (!sheet.asked) return;
    const { guesses, secret } = sheet.asked;
    const lines = guesses.split("\n").filter((line) => line.trim());
    const body = { setup: wire(sheet.setup), guesses: lines, secret: secret.trim() || null };
    review = await screen.ask("review", "review", body);
    if (review) screen.say(`Reviewed ${counted(review.turns.length, "guess")}.`);
    // A game that was refused goes back in the boxes, to be put right.
    if (screen.errors.review) screen.change({ asked: null, guesses, secret });
    screen.draw();
  }

  function entry() {
    const submit = async () => {
      const asked = { guesses: sheet.guesses, secret: sheet.secret };
      const choice = await chooser.taken();
      if (choice) screen.start("review", { setup: choice.setup, asked });
    };
    const guesses = textBox(sheet.guesses, (text) => screen.change({ guesses: text }), { rows: 4 });
    const secret = textBox(sheet.secret, (text) => screen.change({ secret: text }));
    return form(
      submit,
      field("Guesses", guesses, "In the order played. Clues or a share grid may come with them."),
      field(
        "Secret",
        secret,
        "Only needed if the last guess did not win. For several boards, with commas between them.",
      ),
      screen.error("review"),
      h("button.button.main", "Review this game"),
    );
  }

  const turnShown = (/** @type {Judgement} */ { costliest, turns }) =>
    Math.min(sheet.turn ?? costliest, turns.length - 1);

  /** @param {Judgement} judged */
  function report(judged) {
    const { view, engine_view, turns, words, notices: notes } = judged;
    const at = turnShown(judged);
    const choose = (/** @type {number} */ turn) => {
      const { played } = turns[turn];
      screen.change({ turn });
      screen.say(
        `Turn ${turn + 1}: ${view.rows[turn].spoken}. ${played ? forkSaid(view, played) : ""}`,
      );
    };
    const tabs = turns.map((_, turn) =>
      button(turn + 1, () => choose(turn), {
        look: turn === at ? "main" : "",
        name: `Turn ${turn + 1}`,
        pressed: turn === at,
      }),
    );
    const figures = words.figures.map(([label, value, note]) => figure(`${label}: ${note}`, value));
    return [
      heading(view.title, words.verdict),
      h("div.figures", figures),
      h("p.note", words.meaning),
      notices(notes),
      h("div.buttons.turns", { role: "group", "aria-label": "Turns" }, h("h2", "Turn"), tabs),
      turnDetail(judged, at),
      h(
        "div.pair.games",
        h("div.column", h("h2", "Your game"), drawBoard(view)),
        h("div.column", h("h2", words.engine), drawBoard(engine_view)),
      ),
    ];
  }

  /** @param {Judgement} judged */
  function charts(judged) {
    const { view, turns, words } = judged;
    /** @param {(turn: Turn) => number} share @param {"left" | "luck" | "lost"} look */
    const chart = (share, look) =>
      bars(
        turns.map(({ turn }, at) => ({
          label: `Turn ${at + 1}`,
          share: share(turn),
          text: words.turns[at][look],
          current: at === turnShown(judged),
        })),
        look,
      );
    const start = turns[0].turn.before;
    const most = Math.max(1, ...turns.map(({ turn }) => turn.guesses_lost));
    return card(
      "Secrets left",
      chart(({ after }) => Math.log(after + 1) / Math.log(start + 1), "left"),
      h("p.note", `From ${counted(start, view.code_noun)}, on a logarithmic scale.`),
      h("h2", "Luck"),
      chart(({ luck }) => (luck ?? 0) / 100, "luck"),
      h("h2", "Guesses lost"),
      chart(({ guesses_lost }) => guesses_lost / most, "lost"),
    );
  }

  function draw() {
    const lead = "How lucky were you, and how well did you play?";
    const waiting = () => [heading(title, lead), sheet.asked ? h("p", "Reviewing…") : entry()];
    const another = () => screen.start("review", { setup: sheet.setup });
    const games = chooser.draw(review && button("Review another game", another));
    return [
      h("section.sheet", review ? report(review) : waiting()),
      h("div.column", review && charts(review), games),
    ];
  }

  return { draw, refresh };
}

/** @param {Judgement} judged @param {number} at */
function turnDetail({ view, turns, words, costliest }, at) {
  const [{ turn, played, engine }, { outcome, faults, lost }] = [turns[at], words.turns[at]];
  const costly =
    at === costliest && turn.guesses_lost >= 0.0005 && h("strong", "Your costliest turn. ");
  if (!played || !engine) {
    const [own, better] = [turn.guess, turn.engine_guess].map((guess) => spell(view, guess));
    const said = `${own} lost ${lost} guesses, and ${outcome}. The engine would play ${better}.`;
    return [h("p", costly, said), notices(faults)];
  }
  /** @param {string} who @param {Fork} fork @param {string} [got] */
  const side = (who, fork, got) =>
    h(
      "div.column",
      h("p.played", h("strong", who), code(view, fork.guess)),
      mosaic(view, fork, { got }),
      h("p.note", { "aria-hidden": "true" }, forkSaid(view, fork)),
    );
  const same = played.guess === engine.guess;
  const sides = [
    side("You", played, turn.clue),
    side("Engine", engine, same ? turn.clue : undefined),
  ];
  const got = played.branches.find(({ clue }) => clue === turn.clue);
  return [
    h(
      "p",
      costly,
      `${played.label} lost ${lost} guesses. Its clue `,
      got && [bareClue(view, got), ", the outlined box,"],
      ` ${outcome}.`,
    ),
    notices(faults),
    h("div.pair", { key: "forks" }, sides),
  ];
}
