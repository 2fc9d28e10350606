// The form for choosing a game. Its fields come from the options that each game declares.

import { button, field, form, h, select, textBox } from "./dom.js";
import { contentOf, keepLists, listField, wire } from "./lists.js";
import { card } from "./screen.js";
import { recall, remember } from "./store.js";

const WORDS_CREDIT =
  "The words are from Robyn Speer's wordfreq, under CC BY-SA 4.0. It draws on SUBTLEX, which is " +
  "freely available, OpenSubtitles, Wikipedia and Google Books Ngrams.";

/** @returns {Setup} */
export function lastSetup() {
  return recall("setup") ?? usualSetup("wordle");
}

/** @param {string} game @returns {Setup} */
export function usualSetup(game) {
  return { game, options: {}, lists: {} };
}

/** @param {string} name An option's. */
export function label(name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** A flag's value, which a challenge spells otherwise than the form. @param {unknown} value */
function spelled(value) {
  return value ? "on" : "off";
}

/**
 * @param {import("./screen.js").Screen<{setup: Setup, edited?: Setup | null}>} screen
 * @param {(choice: Choice) => unknown} chosen Called once the engine has accepted a setup.
 */
export function setupForm(screen, chosen) {
  /** A game that the engine has yet to accept. @type {Setup | null} */
  let choosing = null;
  /** What the fields hold: the user's edits, until they are applied. */
  const shown = () => choosing ?? screen.data.edited ?? screen.data.setup;

  /** For whatever begins from the form, so that it cannot ignore an edit.
   * @returns {Promise<Choice | null>} */
  async function checked(setup = shown()) {
    const reply = await screen.ask("setup", "setup", { setup: wire(setup) });
    return reply && { ...reply, setup };
  }

  /** As `checked`, where the edits go on to a new sheet. */
  async function taken(setup = shown()) {
    const choice = await checked(setup);
    if (!choice) return null;
    keepLists(setup);
    remember("setup", setup);
    screen.keep({ edited: null });
    return choice;
  }

  /** Whether these stored guesses need the letters of an earlier release, which the sheet then keeps.
   * @param {string[]} stored */
  async function aged(stored) {
    const { setup } = screen.data;
    if (!stored.length || !Object.keys(setup.lists).length) return false;
    const reply = await screen.ask("aged", "setup", { setup: wire(setup), stored });
    if (!reply?.options.tiles) return false;
    screen.keep({ setup: { ...setup, options: { ...setup.options, ...reply.options } } });
    return true;
  }

  async function apply(setup = shown()) {
    const choice = await taken(setup);
    if (choice) await chosen(choice);
  }

  /** @param {string} option @param {List | null} list */
  async function swapList(option, list) {
    const { [option]: _, ...others } = shown().lists;
    const setup = { ...shown(), lists: list ? { ...others, [option]: list } : others };
    await apply(setup);
    const cause = screen.errors.setup;
    if (!list || !cause) return;
    // The file waits in the form for the option that settles how to read it.
    if (/the option “(encoding|\w+ column)/.test(cause)) screen.keep({ edited: setup });
    screen.refuse("setup", `“${list.name}” was not loaded. ${cause}`);
  }

  /** @param {Option} option */
  function control({ name, kind, low, high, choices, default: usual, help }) {
    if (kind === "words") {
      return listField(screen, "setup", label(name), help, (list) => swapList(name, list));
    }
    const given = shown().options[name];
    const value = kind === "flag" ? spelled(given) : String(given ?? "");
    const set = (/** @type {string} */ text) => {
      const edited = structuredClone(shown());
      if (text.trim() === "" || (kind === "flag" && text === "off")) delete edited.options[name];
      else edited.options[name] = kind === "number" && /^-?\d+$/.test(text) ? Number(text) : text;
      // Drawing would rewrite a field as it is typed in.
      screen.keep({ edited });
    };
    if (kind === "flag") return field(label(name), select(value, ["off", "on"], set), help);
    const offered = usual === null ? ["", ...choices] : choices;
    const labels = offered.map((each) => each || "usual");
    const range = kind === "number" && { type: "number", min: low, max: high };
    const box =
      kind === "choice"
        ? select(value || String(usual ?? ""), offered, set, labels)
        : textBox(value, set, { placeholder: usual, ...range });
    return field(label(name), box, help);
  }

  /** The form shows it at once, so that arrow keys can go on choosing. @param {Setup} setup */
  async function pick(setup) {
    choosing = setup;
    await apply(setup);
    if (choosing === setup) choosing = null;
    screen.draw();
  }

  /** @param {[string, List]} list */
  function loaded([option, { name, id }]) {
    const lost = contentOf(id) === null && " (no longer kept here; load it again)";
    const how = { look: "plain", name: `Remove ${name}` };
    const drop = button("Remove", () => swapList(option, null), how);
    return h("p.loaded", h("span", `${label(option)}: ${name}`, lost), drop);
  }

  /**
   * @param {Child} more The view's own controls.
   * @param {Child} [lists] Stands in for the form's word lists.
   */
  function draw(more, lists) {
    const { games } = screen.catalogue;
    const type = games.find(({ name }) => name === shown().game);
    const spoken = (/** @type {string} */ game) =>
      games.find(({ name }) => name === game)?.options.find(({ name }) => name === "language");
    const { language, ...others } = shown().options;
    const choose = (/** @type {string} */ game) =>
      pick({ ...usualSetup(game), options: language && spoken(game) ? { language } : {} });
    const speak = (/** @type {string} */ code) =>
      pick({ ...shown(), options: code === "en" ? others : { ...others, language: code } });
    const languages = !lists && spoken(shown().game);
    const offered = type ? games : [{ name: shown().game, title: "Choose a game" }, ...games];
    const [names, titles] = [offered.map(({ name }) => name), offered.map(({ title }) => title)];
    const declared = (type?.options ?? []).filter(
      ({ kind, name }) => name !== "language" && (!lists || kind !== "words"),
    );
    const { options } = screen.data.setup;
    const changed = declared.filter((o) => (options[o.name] ?? o.default) !== o.default);
    const said = (/** @type {Option} */ { name, kind }) =>
      `${label(name)}: ${kind === "flag" ? spelled(options[name]) : options[name]}`;
    const submit = h("button.button", "Apply options");
    return card(
      "Game",
      h(
        "div.picker",
        field("Game", select(shown().game, names, choose, titles), type?.summary),
        languages &&
          field(
            "Language",
            select(String(language ?? "en"), languages.choices, speak, languages.titles),
          ),
      ),
      language && language !== "en" && !shown().lists.answers && h("p.note", WORDS_CREDIT),
      changed.length > 0 && h("p.note", changed.map(said).join(" · ")),
      lists || Object.entries(shown().lists).map(loaded),
      h(
        "details",
        { open: Boolean(screen.data.edited) },
        h("summary", "Options"),
        form(apply, h("div.fields", declared.map(control)), submit),
      ),
      screen.error("setup"),
      more,
    );
  }

  return { draw, checked, taken, aged };
}
