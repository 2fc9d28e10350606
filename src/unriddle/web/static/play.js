// Play: a game against the server, which is sent the whole game each time.

import { code, drawBoard, drawKeys, keyPressed, legend, symbolsOf, typeInto } from "./board.js";
import { button, counted, field, form, h, notices, textBox } from "./dom.js";
import { card, heading } from "./screen.js";
import { setupForm, wire } from "./setup.js";

export const title = "Play";

/** @param {Setup} setup */
export function blank(setup) {
  const [guesses, draft] = /** @type {string[][]} */ ([[], []]);
  return { setup, host: "random", guesses, draft, gave_up: false, hints: 0, undos: 0, step: 0 };
}

/** @typedef {ReturnType<typeof blank>} Sheet */

/** @param {Sheet} sheet */
export function begun({ guesses, draft, host, gave_up }) {
  return guesses.length + draft.length > 0 || gave_up || !/^(random|t1-)/.test(host);
}

/** @param {import("./screen.js").Screen<Sheet>} screen @returns {View} */
export function open(screen) {
  const sheet = screen.data;
  /** @type {Played | null} */
  let game = null;
  /** @type {Routes["play/hint"] | null} */
  let hint = null;
  let [explaining, friendsSecret, link, copied] = [false, "", "", ""];

  const begin = (/** @type {string} */ host, setup = sheet.setup) =>
    screen.start("play", { setup, host });
  // A challenge that could not open may be waiting for its word list.
  const chooser = setupForm(screen, (setup) => {
    const waiting = !game && sheet.host.startsWith("u");
    begin(waiting ? sheet.host : (sheet.host.match(/^(daily|adversary)/)?.[0] ?? "random"), setup);
  });

  /** @param {Partial<Sheet>} [changes] */
  function request(changes) {
    const { setup, host, guesses, gave_up, hints, undos } = { ...sheet, ...changes };
    return { setup: wire(setup), host, guesses, gave_up, hints, undos };
  }

  /** Keeps the changes only if the server accepts them. @param {Partial<Sheet>} changes */
  async function attempt(changes) {
    const reply = await screen.ask("game", "play", request(changes));
    if (!reply) return;
    [game, hint, explaining] = [reply, null, false];
    screen.drop("hint");
    const { view, host, options } = reply;
    // A challenge brings its own game.
    const lists = reply.own_lists ? sheet.setup.lists : {};
    const { encoding } = sheet.setup.options;
    const saved = reply.own_lists && encoding ? { ...options, encoding } : options;
    const setup = host.startsWith("u") ? { game: view.game, options: saved, lists } : sheet.setup;
    screen.change({ ...changes, host, setup });
    screen.say([view.rows.at(-1)?.spoken.concat("."), ...view.messages].join(" "));
  }

  /** @param {string} key */
  function press(key) {
    screen.inTurn(() => {
      if (game?.view.status !== "playing") return;
      if (key === "Enter") {
        const guess = sheet.draft.join(game.view.separator);
        return guess && attempt({ guesses: [...sheet.guesses, guess], draft: [], step: 0 });
      }
      screen.drop("game");
      return screen.change({ draft: typeInto(game.view, sheet.draft, key) });
    });
  }

  /** @param {number} step */
  async function showHint(step) {
    const reply = await screen.ask("hint", "play/hint", { ...request(), step, seen: sheet.step });
    if (!reply) return;
    hint = reply;
    screen.change({ step: reply.step, hints: reply.hints });
    screen.say(reply.text);
  }

  async function refresh() {
    await attempt({});
    if (game?.view.status === "playing" && sheet.step) showHint(sheet.step);
  }

  async function makeLink() {
    link = "";
    const body = { setup: wire(sheet.setup), secret: friendsSecret };
    const reply = await screen.ask("challenge", "challenge", body);
    if (!reply) return;
    [link, friendsSecret] = [linkTo(reply.code), ""];
    screen.say("The challenge link is ready.");
    screen.draw();
  }

  /** A text to send to someone, which can still be copied by hand where the clipboard is refused.
   * @param {string} name @param {string} text */
  function sendable(name, text) {
    const copy = async () => {
      try {
        await navigator.clipboard.writeText(text);
        copied = text;
        screen.say("Copied.");
        screen.draw();
      } catch {
        screen.refuse("copy", "this browser refused to copy; select the text and copy it");
      }
    };
    const shown = h("div", h("span.label", name), h("pre.copied", text));
    const action = button(copied === text ? "Copied" : "Copy", copy, { name: `Copy ${name}` });
    return h("div.sendable", { key: name }, shown, action);
  }

  /** @param {Played} now */
  function controls({ view, why }) {
    const undo = () =>
      sheet.guesses.length > 0 &&
      attempt({ guesses: sheet.guesses.slice(0, -1), undos: sheet.undos + 1, step: 0 });
    const explain = () => {
      explaining = !explaining;
      if (explaining) screen.say(why.join(" "));
      screen.draw();
    };
    const review = () =>
      screen.start("review", {
        setup: sheet.setup,
        asked: { guesses: view.rows.map(({ guess }) => guess).join("\n"), secret: view.secret },
      });
    const off = !view.rows.length;
    const whyButton = button("Why?", explain, { off, look: "plain" });
    if (view.status !== "playing") {
      const again = () => begin(sheet.host === "adversary" ? sheet.host : "random");
      return [
        button("Play again", again, { look: "main" }),
        button("Review", review, { off }),
        whyButton,
      ];
    }
    const inTurn = (/** @type {() => unknown} */ action) => () => screen.inTurn(action);
    // Not awaited: typing goes on while the hint is worked out.
    const nextHint = () => void showHint(Math.min(2, sheet.step + 1));
    const giveUp = () => attempt({ gave_up: true, draft: [] });
    return [
      button(sheet.step ? "Suggest" : "Hint", inTurn(nextHint), { look: "plain" }),
      whyButton,
      button("Undo", inTurn(undo), { off, look: "plain" }),
      button("Give up", inTurn(giveUp), { look: "plain" }),
    ];
  }

  /** @param {Played} now */
  function table(now) {
    const { view } = now;
    const playing = view.status === "playing";
    const left =
      view.guesses_left !== null && playing && `${counted(view.guesses_left, "guess")} left`;
    const kinds = { d: `daily, ${sheet.host.slice(6)}`, a: "adversary", u: "challenge" };
    const kind = Object.entries(kinds).find(([initial]) => sheet.host.startsWith(initial))?.[1];
    const guess = hint?.guess;
    const use = () => guess && screen.change({ draft: symbolsOf(view, guess) });
    const message = hint?.text ?? view.messages.join(" ");
    const facts = [kind, view.mode !== "normal" && `${view.mode} mode`, left];
    const offer = guess && button("Use it", use, { look: "word" });
    return [
      heading(view.title, facts.filter(Boolean).join(" · ")),
      drawBoard(view, sheet.draft),
      screen.error("game") ||
        screen.error("hint") ||
        h(`p.message.${playing ? "" : "verdict"}`, message, offer),
      playing && drawKeys(view, press),
      view.secret &&
        view.status !== "won" &&
        h("div.buttons", { key: "secret" }, code(view, view.secret)),
      h("div.buttons", controls(now)),
      explaining && h("p.reason", now.why.join("\n")),
      legend(view),
    ];
  }

  function draw() {
    const box = textBox(friendsSecret, (text) => (friendsSecret = text), { type: "password" });
    const secret = h("div.sendable", field("Your secret", box), h("button.button", "Make link"));
    const starts = h(
      "div.buttons",
      button("New game", () => begin("random")),
      button("Daily", () => begin("daily")),
      button("Adversary", () => begin("adversary")),
    );
    return [
      h("section.sheet", game ? table(game) : [heading(title, ""), screen.error("game")]),
      h(
        "div.column",
        game?.view.share &&
          card(
            "Share",
            sendable("Result", game.view.share),
            game.challenge && sendable("Link to the same secret", linkTo(game.challenge)),
          ),
        chooser(starts, notices(game?.notices ?? [])),
        card(
          "Challenge a friend",
          form(makeLink, secret),
          screen.error("challenge"),
          link && [sendable("Challenge link", link), h("a", { href: link }, "Play it here")],
        ),
        screen.error("copy"),
      ),
    ];
  }

  return {
    draw,
    refresh: () => screen.inTurn(refresh),
    key(event) {
      const key = game?.view.status === "playing" && keyPressed(game.view, event, document);
      if (key) press(key);
    },
  };
}

/** @param {string} challenge */
function linkTo(challenge) {
  return `${location.origin}${location.pathname}#challenge/${challenge}`;
}
