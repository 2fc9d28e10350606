// Review: a finished game, turn by turn.

import { bareClue, code, drawBoard } from "./board.js";
import { bars, forkSaid, mosaic } from "./charts.js";
import {
  amount,
  button,
  counted,
  field,
  figure,
  form,
  h,
  notices,
  sentence,
  textBox,
} from "./dom.js";
import { card, heading } from "./screen.js";
import { setupForm, wire } from "./setup.js";

export const title = "Review";

/** @param {Setup} setup */
export function blank(setup) {
  return { setup, guesses: "", secret: "", submitted: false, turn: 0 };
}

/** @typedef {ReturnType<typeof blank>} Sheet */

/** @param {Sheet} sheet */
export function begun({ guesses }) {
  return guesses !== "";
}

/** @param {import("./screen.js").Screen<Sheet>} screen @returns {View} */
export function open(screen) {
  const sheet = screen.data;
  /** @type {Judgement | null} */
  let review = null;
  const chooser = setupForm(screen, (setup) => {
    const { guesses, secret } = setup.game === sheet.setup.game ? sheet : blank(setup);
    screen.start("review", { setup, guesses, secret, submitted: guesses !== "" });
  });

  async function refresh() {
    if (!sheet.submitted) return;
    const guesses = sheet.guesses.split("\n").filter((line) => line.trim());
    const body = { setup: wire(sheet.setup), guesses, secret: sheet.secret.trim() || null };
    review = null;
    const reply = await screen.ask("review", "review", body);
    if (!reply) return;
    review = reply;
    screen.say(`Reviewed ${counted(reply.turns.length, "guess")}.`);
    screen.draw();
  }

  function entry() {
    const submit = () => {
      screen.change({ submitted: true, turn: 0 });
      refresh();
    };
    const guesses = textBox(sheet.guesses, (text) => screen.change({ guesses: text }), { rows: 4 });
    const secret = textBox(sheet.secret, (text) => screen.change({ secret: text }));
    return form(
      submit,
      field("Guesses", guesses, "In the order played, one a line."),
      field("Secret", secret, "Only needed if the last guess did not win."),
      screen.error("review"),
      h("button.button.main", {}, screen.busy("review") ? "Reviewing…" : "Review this game"),
    );
  }

  /** @param {Judgement} judged */
  function report({ view, turns, luck, guesses_lost, exact, notices: notes }) {
    const at = Math.min(sheet.turn, turns.length - 1);
    const choose = (/** @type {number} */ turn) => {
      screen.change({ turn });
      screen.say(
        `Turn ${turn + 1}: ${view.rows[turn].spoken}. ${forkSaid(view, turns[turn].played)}`,
      );
    };
    const tabs = turns.map((_, turn) =>
      button(turn + 1, () => choose(turn), {
        look: turn === at ? "main" : "",
        name: `Turn ${turn + 1}`,
        pressed: turn === at,
      }),
    );
    const figures = [
      figure(view.status === "won" ? "guesses to win" : "guesses, no win", turns.length),
      luck !== null && figure("luck, of 100", amount(luck)),
      figure(`guesses lost, ${exact ? "exact" : "estimated"}`, amount(guesses_lost, 2)),
    ];
    return [
      heading(view.title, "Turn by turn"),
      h("div.pair", {}, drawBoard(view), h("div.figures", {}, figures)),
      notices(notes),
      h("div.buttons.turns", { role: "group", "aria-label": "Turns" }, h("h2", {}, "Turn"), tabs),
      turnDetail(view, turns[at]),
    ];
  }

  /** @param {Judgement} judged */
  function charts({ view, turns }) {
    /** @param {(turn: Turn) => [number, string]} measure @param {string} [look] */
    const chart = (measure, look) =>
      bars(
        turns.map(({ turn }, at) => {
          const [share, text] = measure(turn);
          return { label: `Turn ${at + 1}`, share, text, current: at === sheet.turn };
        }),
        look,
      );
    const start = turns[0].turn.before;
    const most = Math.max(1, ...turns.map(({ turn }) => turn.guesses_lost));
    const left = (/** @type {Turn} */ turn) => `${turn.counted ? "" : "≈ "}${amount(turn.after)}`;
    return card(
      "Secrets left",
      chart((turn) => [Math.log(turn.after + 1) / Math.log(start + 1), left(turn)]),
      h("p.note", {}, `From ${counted(start, view.code_noun)}, on a logarithmic scale.`),
      h("h2", {}, "Luck"),
      chart(({ luck }) => (luck === null ? [0, "none"] : [luck / 100, amount(luck)]), "luck"),
      h("h2", {}, "Guesses lost"),
      chart((turn) => [turn.guesses_lost / most, lost(turn)], "lost"),
    );
  }

  function draw() {
    const lead = "How lucky were you, and how well did you play?";
    return [
      h("section.sheet", {}, review ? report(review) : [heading(title, lead), entry()]),
      h(
        "div.column",
        {},
        review && [
          charts(review),
          card("The engine's game", drawBoard(review.engine_view)),
          card("Another game", entry()),
        ],
        chooser(),
      ),
    ];
  }

  return { draw, refresh };
}

/** @param {Turn} turn */
function lost({ guesses_lost, exact }) {
  return `${exact ? "" : "≈ "}${amount(guesses_lost, 2)}`;
}

/** @param {Board} view @param {Judgement["turns"][number]} judged */
function turnDetail(view, { turn, played, engine }) {
  /** @param {string} who @param {Fork} fork @param {string} [got] */
  const side = (who, fork, got) =>
    h(
      "div.column",
      {},
      h("p.played", {}, h("strong", {}, who), code(view, fork.guess)),
      mosaic(view, fork, { got }),
      h("p.note", { "aria-hidden": "true" }, forkSaid(view, fork)),
    );
  const same = played.guess === engine.guess;
  const got = played.branches.find(({ clue }) => clue === turn.clue);
  const about = turn.counted ? "" : "about ";
  const outcome = got?.wins
    ? "won the game"
    : `left ${about}${counted(turn.after, view.code_noun)}`;
  return [
    h(
      "div.pair",
      { key: "forks" },
      side("You", played, turn.clue),
      side("Engine", engine, same ? turn.clue : undefined),
    ),
    h("p", {}, "Your clue ", got && [bareClue(view, got), ", the outlined box,"], ` ${outcome}.`),
    turn.ignored.map((line) => h("p.note", {}, `Ignored: ${sentence(line)}`)),
  ];
}
