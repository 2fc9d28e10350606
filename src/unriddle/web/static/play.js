// Play: a game against the engine, which is sent the whole game each time.

import { code, drawBoard, legend, symbolsOf } from "./board.js";
import { challenger, guest } from "./challenge.js";
import { button, counted, h, notices } from "./dom.js";
import { takeKeys } from "./input.js";
import { drawKeys, keyPressed, typeInto } from "./keys.js";
import { wire } from "./lists.js";
import { AT_HAND, card, heading, main, saying, unfinishedGames } from "./screen.js";
import { lastSetup, setupForm, usualSetup } from "./setup.js";
import { drawLink, sendable } from "./share.js";

export const title = "Play";

const STARTS = { daily: "Daily", random: "New game", adversary: "Adversary" };

/** `identity` is the engine's name for the rules, `underWay` names a game that can go on, and `made` is
 * the last challenge that was made here.
 * @param {Setup} setup */
export function blank(setup) {
  const [guesses, draft] = /** @type {string[][]} */ ([[], []]);
  const counts = { hints: 0, undos: 0, step: 0 };
  const made = /** @type {{code: string, setup: Setup} | null} */ (null);
  const known = { identity: "", underWay: "", damaged: false, note: "", made };
  return { setup, host: "random", guesses, draft, gave_up: false, ...counts, ...known };
}

/** @typedef {ReturnType<typeof blank> & {edited?: Setup | null}} Sheet */

/** @param {string} host */
function kindOf(host) {
  if (host.startsWith("u")) return "challenge";
  return host.startsWith("daily") ? "daily" : host === "adversary" ? host : "random";
}

/** @param {Sheet} sheet */
export function begun({ guesses, draft, host, gave_up, damaged }) {
  const chosen = {
    random: false,
    daily: host === todaysHost(),
    adversary: true,
    challenge: !damaged,
  };
  return guesses.length + draft.length > 0 || gave_up || chosen[kindOf(host)];
}

/** A challenge or a day's game is played once: opening it again resumes it. @param {Sheet} sheet */
export function puzzle({ host, identity }) {
  return { challenge: host, daily: `${host} ${identity}`, adversary: "", random: "" }[kindOf(host)];
}

/** By the player's calendar, not the engine's. */
function todaysHost() {
  const now = new Date();
  const local = new Date(now.getTime() - 60_000 * now.getTimezoneOffset());
  return `daily-${local.toISOString().slice(0, 10)}`;
}

/** @param {import("./screen.js").Screen<Sheet>} screen @returns {View} */
export function open(screen) {
  const sheet = screen.data;
  const kind = kindOf(sheet.host);
  /** @type {Played | null} */
  let game = null;
  /** @type {Routes["play/hint"] | null} */
  let hint = null;
  let [explaining, quitting] = [false, false];

  const chooser = setupForm(screen, (choice) => {
    if (choice.identity === sheet.identity) {
      screen.change({ setup: choice.setup });
      return screen.inTurn(refresh);
    }
    const note =
      sheet.underWay && "Other rules make another game. Yours is under Unfinished games.";
    start(kind === "challenge" ? "random" : kind, choice, note);
  });
  const invited = guest(screen, (setup, channel) => attempt(() => ({ setup }), channel));
  const challengeCard = challenger(screen, chooser.checked);

  /** @param {string} host @param {{setup: Setup, identity: string}} rules */
  function start(host, { setup, identity }, note = "") {
    screen.start("play", { setup, identity, note, host: host === "daily" ? todaysHost() : host });
  }

  /** @param {string} host */
  function begin(host) {
    // A friend's rules and lists make no daily game.
    const borrowed = host === "daily" && kind === "challenge" && game && !sheet.edited;
    const own = lastSetup().game === sheet.setup.game ? lastSetup() : usualSetup(sheet.setup.game);
    // Where nothing needs checking the game changes at once, and takes the very next key.
    if (game && !sheet.edited && !borrowed) return start(host, sheet);
    screen.inTurn(async () => {
      const choice = await chooser.taken(borrowed ? own : undefined);
      if (choice) start(host, choice);
    }, "begin");
  }

  /** @param {Partial<Sheet>} [changes] */
  function request(changes) {
    const { setup, host, guesses, gave_up, hints, undos } = { ...sheet, ...changes };
    return { setup: wire(setup), host, guesses, gave_up, hints, undos };
  }

  /** Keeps a step's changes only if the engine accepts them.
   * @param {() => Partial<Sheet>} step @returns {Promise<boolean>} */
  async function attempt(step, channel = "game") {
    const [changes, { guesses }] = [step(), sheet];
    const reply = await screen.ask(channel, "play", request(changes));
    screen.catchUp();
    // Another tab has moved meanwhile, and its move stands.
    if (reply && sheet.guesses !== guesses) return attempt(step, channel);
    if (!reply) return false;
    [game, hint, explaining, quitting] = [reply, null, false, false];
    screen.drop("hint");
    const { view, host, identity } = reply;
    const going = view.status === "playing" && view.rows.length > 0;
    const underWay = going ? `${view.title}: ${facts(reply, host).join(" · ")}` : "";
    screen.keep({ ...changes, host, identity, underWay, damaged: false });
    screen.say([view.rows.at(-1)?.spoken.concat("."), ...view.messages].join(" "));
    screen.reveal(view.rows.length ? AT_HAND : ".starts");
    return true;
  }

  /** @param {string} key @param {boolean} [physical] Keys on the screen must stay where they are. */
  function press(key, physical = false) {
    screen.inTurn(() => {
      if (game?.view.status !== "playing") return;
      const [guess, asked] = [sheet.draft.join(game.view.separator), quitting];
      quitting = false;
      if (key === "Enter") {
        const step = () => ({ guesses: [...sheet.guesses, guess], draft: [], step: 0, note: "" });
        return guess && !asked && attempt(step);
      }
      screen.drop("game");
      const { draft, refusal } = typeInto(game.view, sheet.draft, key);
      if (refusal) return screen.refuse("game", refusal);
      screen.keep({ draft });
      return physical && screen.reveal(".row.open");
    });
  }

  /** @param {number} step */
  async function showHint(step) {
    const reply = await screen.ask("hint", "play/hint", { ...request(), step, seen: sheet.step });
    if (!reply) return;
    hint = reply;
    delete screen.errors.game;
    screen.keep({ step: reply.step, hints: reply.hints });
    screen.say(reply.text);
    screen.reveal(AT_HAND);
  }

  async function refresh() {
    const replay = () => attempt(() => ({}));
    if (kind === "challenge") await invited.open();
    else if (!(await replay()) && screen.errors.game && (await chooser.aged(sheet.guesses)))
      await replay();
    if (game?.view.status === "playing" && sheet.step) showHint(sheet.step);
  }

  /** @param {Played} now */
  function controls({ view, why }) {
    const inTurn = (/** @type {() => unknown} */ action) => () =>
      screen.inTurn(action, action.name);
    const undo = () =>
      sheet.guesses.length > 0 &&
      attempt(() => ({ guesses: sheet.guesses.slice(0, -1), undos: sheet.undos + 1, step: 0 }));
    const explain = () => {
      explaining = !explaining;
      if (explaining) screen.say(why.join(" "));
      screen.reveal(explaining ? ".reason" : AT_HAND);
    };
    const review = () =>
      screen.start("review", {
        setup: sheet.setup,
        asked: { guesses: view.rows.map(({ guess }) => guess).join("\n"), secret: view.secret },
      });
    const off = !view.rows.length;
    const whyButton = button("Why?", explain, { off, look: "plain", pressed: explaining });
    if (view.status !== "playing") {
      const again = () => begin(kind === "adversary" ? kind : "random");
      return [
        button("Play again", again, { look: "main" }),
        button("Review", review, { off }),
        whyButton,
      ];
    }
    const ask = (/** @type {boolean} */ asking) => () => {
      quitting = asking;
      if (asking) screen.say(quitQuestion(view));
      screen.reveal(AT_HAND);
    };
    if (quitting) {
      const giveUp = () => attempt(() => ({ gave_up: true, draft: [] }));
      // The safe answer lies where Give up was.
      return [
        button("Yes, give up", inTurn(giveUp)),
        button("Keep playing", ask(false), { look: "main" }),
      ];
    }
    // Not awaited: typing goes on while the hint is worked out.
    const nextHint = () => void showHint(Math.min(2, sheet.step + 1));
    return [
      button("Undo", inTurn(undo), { off, look: "plain" }),
      button(sheet.step ? "Suggest" : "Hint", inTurn(nextHint), { look: "plain" }),
      whyButton,
      button("Give up", ask(true), { look: "plain" }),
    ];
  }

  /** @param {Played} now */
  function table(now) {
    const { view } = now;
    const playing = view.status === "playing";
    const guess = !quitting && hint?.guess;
    const use = () => {
      if (guess) screen.change({ draft: symbolsOf(view, guess) });
      takeKeys(main);
    };
    const usual = hint?.text ?? ((playing && sheet.note) || view.messages.join(" "));
    const message = quitting ? quitQuestion(view) : usual;
    const offer = guess && button("Use it", use, { look: "word" });
    return [
      h(
        "div.column.played-rows",
        drawBoard(view, sheet.draft, !explaining),
        explaining && h("p.reason", now.why.join("\n")),
      ),
      h(
        "div.dock",
        saying(
          !quitting && (screen.error("game") || screen.error("hint")),
          h(`p.message.${playing && !quitting ? "" : "verdict"}`, message, offer),
        ),
        playing && drawKeys(view, press),
        view.secret &&
          !view.boards.length &&
          view.status !== "won" &&
          h("div.buttons", { key: "secret" }, code(view, view.secret)),
        h("div.buttons", controls(now)),
      ),
      legend(view),
    ];
  }

  function draw() {
    const starts = Object.entries(STARTS).map(([host, label]) => button(label, () => begin(host)));
    const lists = invited.draw(game !== null);
    return [
      h(
        "section.sheet",
        h("div.buttons.starts", starts),
        game
          ? [heading(game.view.title, facts(game, sheet.host).join(" · ")), table(game)]
          : [
              heading(kind === "challenge" ? "A challenge" : title, ""),
              screen.error("game"),
              lists,
            ],
      ),
      h(
        "div.column",
        game?.view.share &&
          card(
            "Share",
            sendable(screen, "Result", game.view.share),
            game.challenge &&
              drawLink(screen, "Link to the same secret", game.challenge, sheet.setup),
          ),
        chooser.draw(notices(game?.notices ?? []), lists && (game ? lists : [])),
        unfinishedGames(screen),
        challengeCard(game?.view),
      ),
    ];
  }

  return {
    draw,
    refresh: () => screen.inTurn(refresh),
    key(event) {
      const key = !game?.view.secret && keyPressed(game?.view, event, main);
      if (key) press(key, true);
    },
  };
}

/** @param {Board} view */
function quitQuestion(view) {
  return `Give up, and see the ${view.code_noun}?`;
}

/** Which game this is, and how it stands. @param {Played} game @param {string} host */
function facts({ view, variant }, host) {
  const kind = kindOf(host);
  const name = {
    daily: `daily, ${host.slice(6)}`,
    random: "random game",
    adversary: kind,
    challenge: kind,
  };
  const left = view.status === "playing" && view.guesses_left;
  const mode = view.mode !== "normal" && `${view.mode} mode`;
  return [name[kind], ...variant, mode, left && `${counted(left, "guess")} left`].filter(Boolean);
}
