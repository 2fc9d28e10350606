// Strategy: a walk through a strategy's tree, and its distribution of guesses.

import { bareClue, code, drawBoard } from "./board.js";
import { bars, forkSaid, mosaic } from "./charts.js";
import { amount, button, counted, field, figure, form, h, select, table, textBox } from "./dom.js";
import { wire } from "./lists.js";
import { card, heading } from "./screen.js";
import { setupForm } from "./setup.js";

export const title = "Strategy";

const BRANCHES_AT_FIRST = 12;
const BRANCHES_ADDED = 2000;

/** @param {Setup} setup */
export function blank(setup) {
  const games = /** @type {number | null} */ (null);
  return { setup, strategy: "auto", first: "", moves: /** @type {Move[]} */ ([]), games };
}

/** @typedef {ReturnType<typeof blank>} Sheet */

/** @param {Sheet} sheet */
export function begun({ strategy, first, moves }) {
  return strategy !== "auto" || first !== "" || moves.length > 0;
}

/** @param {import("./screen.js").Screen<Sheet>} screen @returns {View} */
export function open(screen) {
  const sheet = screen.data;
  /** @type {Routes["strategy/node"] | null} */
  let node = null;
  /** @type {Spread | null} */
  let spread = null;
  /** The clues listed beyond those of the mosaic. @type {Branch[]} */
  let rarer = [];
  /** @type {Routes["strategy/openers"] | null} */
  let compared = null;
  let own = sheet.first;
  let [opener, clue, everyBranch] = [sheet.first, "", false];
  const { strategy, first } = sheet;
  const chooser = setupForm(screen, ({ setup }) =>
    screen.start("strategy", {
      setup,
      strategy,
      first: setup.game === sheet.setup.game ? opener : "",
    }),
  );
  const request = () => ({ setup: wire(sheet.setup), strategy, first: first.trim() || null });

  /** @param {Move[]} moves */
  async function walk(moves) {
    const reply = await screen.ask("node", "strategy/node", { ...request(), moves });
    if (!reply) return;
    [node, rarer, clue, everyBranch] = [reply, [], "", false];
    if (moves !== sheet.moves) screen.step({ moves });
    screen.say(reply.fork ? forkSaid(reply.view, reply.fork) : ending(reply.view));
    screen.reveal(".here");
  }

  async function refresh() {
    await walk(sheet.moves);
    if (!spread && !screen.busy("spread") && !screen.errors.spread) measure();
  }

  /** Each reply holds a little more, until all the games are played or the sheet is closed. */
  async function measure() {
    /** @type {object | null} */
    let cursor = {};
    while (cursor) {
      /** @type {object} */
      const body = { ...request(), games: sheet.games, cursor };
      /** @type {Spread | null} */
      const reply = await screen.ask("spread", "strategy/spread", body);
      if (!reply) return;
      [spread, cursor] = [reply, reply.cursor];
    }
    screen.draw();
  }

  /** @param {Board} view @param {Fork} fork */
  function branching(view, fork) {
    const path = view.rows.map(({ guess, clue }) => ({ guess, clue }));
    const chosen = (/** @type {{clue: string}} */ { clue }) =>
      walk([...path, { guess: fork.guess, clue }]);
    const known = [...fork.branches, ...rarer];
    const whole = everyBranch || fork.parts < 2 * BRANCHES_AT_FIRST;
    const listed = whole ? known : known.slice(0, BRANCHES_AT_FIRST);
    const more = async () => {
      const body = { ...request(), moves: path, skip: known.length, take: BRANCHES_ADDED };
      if (known.length < fork.parts) {
        const reply = await screen.ask("node", "strategy/node", body);
        if (!reply?.fork) return;
        rarer = [...rarer, ...reply.fork.branches];
      }
      everyBranch = true;
      screen.draw();
    };
    const branch = (/** @type {Branch} */ each) => {
      const label = [bareClue(view, each), h("strong", each.wins ? "wins" : amount(each.size))];
      return button(label, () => chosen(each), { look: "choice" });
    };
    const hidden = Math.min(fork.parts, known.length + BRANCHES_ADDED) - listed.length;
    const example = { placeholder: `such as ${fork.branches[0].clue}` };
    const typed = field(
      "Or type a clue",
      textBox(clue, (text) => (clue = text), example),
    );
    return [
      h(
        "div.column.here",
        h("p.played.lead", h("strong", `Guess ${view.rows.length + 1}`), code(view, fork.guess)),
        mosaic(view, fork, { broad: true, chosen }),
        h("p.note", `${forkSaid(view, fork)} Choose a clue to follow it.`),
      ),
      h("div.branches", { vars: { length: view.length } }, listed.map(branch)),
      hidden > 0 && button(`Show ${counted(hidden, "more clue")}`, more, { look: "plain" }),
      fork.parts >= 2 * BRANCHES_AT_FIRST &&
        form(() => chosen({ clue }), h("div.sendable", typed, h("button.button", "Follow"))),
    ];
  }

  /** @param {Routes["strategy/node"]} here */
  function tree({ view, fork }) {
    const off = !view.rows.length;
    return [
      heading(view.title, `How “${strategy}” plays`),
      !off && drawBoard(view),
      !off &&
        h(
          "div.buttons",
          button("Up a move", () => walk(sheet.moves.slice(0, -1))),
          button("To the top", () => walk([])),
        ),
      fork ? branching(view, fork) : h("p.verdict.here", ending(view)),
    ];
  }

  /** @param {Spread} found */
  function distribution({ games, goal, most, secrets, common_only, mean, margin, ...found }) {
    const counts = Object.entries(found.distribution);
    const all = games === secrets;
    const largest = Math.max(...counts.map(([, count]) => count));
    const pool = counted(secrets, common_only ? "common secret" : "secret");
    const more = () => {
      screen.change({ games: Math.min(most, 5 * goal) });
      measure();
    };
    const figures = mean !== null && [
      figure(`mean guesses${margin ? `, ± ${amount(margin, 2)}` : ""}`, amount(mean, all ? 3 : 2)),
      figure(all ? "at worst" : "worst seen", counts.at(-1)?.[0]),
    ];
    return [
      figures && h("div.figures", figures),
      bars(
        counts.map(([turns, count]) => ({
          label: counted(Number(turns), "guess"),
          share: count / largest,
          text: amount(count),
        })),
      ),
      h(
        "p.note",
        all ? `All ${pool}.` : `A sample: ${amount(games)} of ${pool}.`,
        games < goal && ` Playing on to ${amount(goal)}…`,
      ),
      games === goal && goal < most && button("Play more secrets", more),
    ];
  }

  async function compare() {
    compared = null;
    const body = { setup: wire(sheet.setup), first: own.trim() || null };
    const reply = await screen.ask("openers", "strategy/openers", body);
    if (!reply) return;
    compared = reply;
    screen.say(reply.verdicts[0] ?? reply.proof);
    screen.reveal(".openers");
  }

  /** @param {Routes["strategy/openers"]} words */
  function comparison({ table: best, tried, verdicts, note, proof }) {
    const yours = tried.map(([name, ...rest]) => [h("strong", `${name} (yours)`), ...rest]);
    return h(
      "div.column.openers",
      verdicts.map((verdict) => h("p", verdict)),
      table(best.header, [...best.rows, ...yours]),
      h("p.note", `${note} ${proof}`),
    );
  }

  function draw() {
    const restart = async (/** @type {Partial<Sheet>} */ changes) => {
      const setup = (await chooser.taken())?.setup;
      if (setup) screen.start("strategy", { setup, strategy, first: opener, ...changes });
    };
    const names = select(strategy, screen.catalogue.strategies, (strategy) =>
      restart({ strategy }),
    );
    const box = textBox(opener, (text) => (opener = text), { placeholder: "its own" });
    const ownBox = textBox(own, (text) => (own = text), { placeholder: "commas between guesses" });
    return [
      h(
        "section.sheet",
        node ? tree(node) : heading(title, screen.busy("node") ? "Thinking…" : ""),
        screen.error("node"),
      ),
      h(
        "div.column",
        card(
          "Guesses needed",
          screen.error("spread") || (spread ? distribution(spread) : h("p.note", "Playing…")),
        ),
        card(
          "Strategy",
          field("Strategy", names),
          form(
            () => restart({}),
            h("div.sendable", field("Opening guess", box), h("button.button", "Set")),
          ),
        ),
        card(
          "Compare your opening",
          form(
            compare,
            h("div.sendable", field("Your opening", ownBox), h("button.button", "Compare")),
          ),
          screen.error("openers"),
          screen.busy("openers") && h("p.note", "Searching for the best…"),
          compared && comparison(compared),
        ),
        chooser.draw(null),
      ),
    ];
  }

  return { draw, refresh };
}

/** @param {Board} view */
function ending({ status, rows }) {
  return status === "won" ? `Solved in ${counted(rows.length, "guess")}.` : "No secret fits.";
}
