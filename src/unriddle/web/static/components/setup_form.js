// The "Game" card, with which a view lets the user choose a game, its options and its word lists.
//
// Such a choice is a `Setup`. The fields come from the options that each game declares in the
// engine's catalogue. A view's saved state has the `setup` that is in force and, while the form
// holds changes that have not been applied, the `edited` one.
//
// `screen` (core/screen.js) holds the view's saved state, and sends requests to the engine, which
// is Unriddle's Python. A request and its error belong to a named "channel".

import { load, save } from "../core/storage.js";
import { button, field, form, select, textBox } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { card } from "./layout.js";
import {
  isReadingOption,
  listContent,
  listField,
  saveLists,
  setupForRequest,
} from "./word_lists.js";

const WORDS_CREDIT =
  "The words are from Robyn Speer's wordfreq, under CC BY-SA 4.0. It draws on SUBTLEX, which is " +
  "freely available, OpenSubtitles, Wikipedia and Google Books Ngrams.";

/**
 * Return the setup that was last accepted in any view, or Wordle at a first visit.
 * @returns {Setup}
 */
export function lastSetup() {
  return load("setup") ?? defaultSetup("wordle");
}

/**
 * Return a game's setup with no option changed.
 * @param {string} game
 * @returns {Setup}
 */
export function defaultSetup(game) {
  return { game, options: {}, lists: {} };
}

/**
 * Return an option's name as a label, such as "Max guesses" for "max_guesses".
 *
 * The engine's messages name the fields by the same rule, in views/field_names.py.
 * @param {string} name
 */
export function optionLabel(name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/**
 * Return a flag's value as the form spells it. A default, or a setup from a friend's challenge link,
 * spells it otherwise.
 * @param {unknown} value
 */
function onOrOff(value) {
  return /^(on|true|1)$/i.test(String(value)) ? "on" : "off";
}

/**
 * Return the form for one open view. Its requests and errors are on the channel "setup".
 * @param {import("../core/screen.js").Screen<{setup: Setup, edited?: Setup | null}>} screen
 * @param {(accepted: AcceptedSetup) => unknown} onApply Called when the user has applied a setup,
 *   and the engine has accepted it.
 */
export function createSetupForm(screen, onApply) {
  /** A game or language that was picked, until the engine answers. @type {Setup | null} */
  let pendingSetup = null;
  /** The last file that was refused, under its option's name. @type {Setup["lists"]} */
  let refusedFile = {};

  /** Return the setup that the fields show. */
  function shownSetup() {
    return pendingSetup ?? screen.state.edited ?? screen.state.setup;
  }

  /**
   * Return the form's setup if the engine accepts it, and otherwise null.
   *
   * Whatever starts from the form calls this or `commit`, so that it cannot ignore an edit.
   * @returns {Promise<AcceptedSetup | null>}
   */
  async function validate(setup = shownSetup()) {
    const reply = await screen.ask("setup", "setup", { setup: setupForRequest(setup) });
    return reply && { ...reply, setup };
  }

  /** Do as `validate` does, and make an accepted setup the one that new games start from. */
  async function commit(setup = shownSetup()) {
    const accepted = await validate(setup);
    if (!accepted) return null;
    refusedFile = {};
    saveLists(setup);
    save("setup", setup);
    screen.save({ edited: null });
    return accepted;
  }

  /**
   * Keep a game playable that an earlier release saved with the user's own word list.
   *
   * That release may have cut words into tiles differently. If the stored guesses are valid only
   * that way, add the options for it to the setup, and return true.
   * @param {string[]} storedGuesses
   */
  async function adoptOlderTiles(storedGuesses) {
    const { setup } = screen.state;
    if (storedGuesses.length === 0 || Object.keys(setup.lists).length === 0) return false;
    const body = { setup: setupForRequest(setup), stored: storedGuesses };
    const reply = await screen.ask("older-tiles", "setup", body);
    if (!reply?.options.tiles) return false;
    screen.save({ setup: { ...setup, options: { ...setup.options, ...reply.options } } });
    return true;
  }

  /** Commit a setup, and hand it to the view if it is accepted. */
  async function apply(setup = shownSetup()) {
    const accepted = await commit(setup);
    if (accepted) await onApply(accepted);
  }

  /**
   * Apply a game or language. The form shows it at once, so that arrow keys can go on choosing.
   * @param {Setup} setup
   */
  async function pick(setup) {
    pendingSetup = setup;
    await apply(setup);
    if (pendingSetup === setup) pendingSetup = null;
    screen.draw();
  }

  /**
   * Apply the form with another file for one option or, given null, with none.
   * @param {string} option
   * @param {ListFile | null} file
   */
  async function applyList(option, file) {
    const lists = { ...shownSetup().lists };
    delete lists[option];
    if (file) lists[option] = file;
    await apply({ ...shownSetup(), lists });
    const refusal = screen.errors.setup;
    if (!file || !refusal) return;
    refusedFile = { [option]: file };
    screen.showError("setup", `“${file.name}” was not loaded. ${refusal}`);
  }

  /**
   * Note what was typed or picked for an option, without applying it.
   * @param {Option} option
   * @param {string} text
   */
  function editOption({ name, kind, default: usual }, text) {
    const edited = structuredClone(shownSetup());
    const isUsual = text.trim() === "" || (kind === "flag" && text === onOrOff(usual));
    if (isUsual) delete edited.options[name];
    else if (kind === "number" && /^-?\d+$/.test(text)) edited.options[name] = Number(text);
    else edited.options[name] = text;
    // To name an encoding or a column is to ask for another try at a file that was refused.
    if (isReadingOption(name)) Object.assign(edited.lists, refusedFile);
    // Drawing would rewrite a field as it is typed in.
    screen.save({ edited });
  }

  /**
   * Return the field for one option.
   * @param {Option} option
   */
  function drawOptionField(option) {
    const { name, kind, choices, help } = option;
    const label = optionLabel(name);
    if (kind === "words") {
      return listField(screen, "setup", label, help, (file) => applyList(name, file));
    }
    const given = shownSetup().options[name];
    const onEdit = (/** @type {string} */ text) => editOption(option, text);
    if (kind === "flag") {
      return field(label, select(onOrOff(given ?? option.default), ["off", "on"], onEdit), help);
    }

    const value = String(given ?? "");
    if (kind === "choice") {
      const offered = option.default === null ? ["", ...choices] : choices;
      const labels = offered.map((choice) => choice || "usual");
      const selected = value || String(option.default ?? "");
      return field(label, select(selected, offered, onEdit, labels), help);
    }
    const range = kind === "number" ? { type: "number", min: option.low, max: option.high } : {};
    return field(label, textBox(value, onEdit, { placeholder: option.default, ...range }), help);
  }

  /**
   * Return the line that names a loaded file, with a button to remove it.
   * @param {[option: string, file: ListFile]} list
   */
  function drawLoadedList([option, { name, id }]) {
    const warning = listContent(id) === null && " (no longer kept here; load it again)";
    const remove = () => applyList(option, null);
    return h(
      "p.loaded",
      h("span", `${optionLabel(option)}: ${name}`, warning),
      button("Remove", remove, { classes: "plain", ariaLabel: `Remove ${name}` }),
    );
  }

  /** @param {string} game */
  function findGame(game) {
    return screen.catalogue.games.find(({ name }) => name === game);
  }

  /** @param {string} game */
  function findLanguageOption(game) {
    return findGame(game)?.options.find(({ name }) => name === "language");
  }

  /** Return the list of games. A new game keeps only the language, if it has that option. */
  function drawGameField() {
    const { game, options } = shownSetup();
    const info = findGame(game);
    /** @type {{name: string, title: string}[]} */
    const offered = [...screen.catalogue.games];
    if (!info) offered.unshift({ name: game, title: "Choose a game" });

    const onPick = (/** @type {string} */ name) => {
      const setup = defaultSetup(name);
      if (options.language && findLanguageOption(name)) setup.options.language = options.language;
      pick(setup);
    };
    const names = offered.map(({ name }) => name);
    const titles = offered.map(({ title }) => title);
    return field("Game", select(game, names, onPick, titles), info?.summary);
  }

  /** Return the list of languages, if the game has any. English is the absence of the option. */
  function drawLanguageField() {
    const option = findLanguageOption(shownSetup().game);
    if (!option) return null;
    const { language = "en", ...others } = shownSetup().options;
    const onPick = (/** @type {string} */ code) =>
      pick({ ...shownSetup(), options: code === "en" ? others : { ...others, language: code } });
    return field("Language", select(String(language), option.choices, onPick, option.titles));
  }

  /**
   * Return a line that names the options in force which differ from their defaults, if any do.
   * @param {Option[]} declared
   */
  function drawChangedOptions(declared) {
    const { options } = screen.state.setup;
    const changes = [];
    for (const option of declared) {
      const value = options[option.name] ?? option.default;
      if (value === option.default) continue;
      changes.push(
        `${optionLabel(option.name)}: ${option.kind === "flag" ? onOrOff(value) : value}`,
      );
    }
    return changes.length > 0 && h("p.note", changes.join(" · "));
  }

  /**
   * Return the card.
   * @param {Child} footer The view's own notes or controls.
   * @param {Child} [ownListFields] These replace the form's word lists and its choice of language.
   */
  function draw(footer, ownListFields) {
    const { game, options, lists } = shownSetup();
    let declared = (findGame(game)?.options ?? []).filter(({ name }) => name !== "language");
    if (ownListFields) declared = declared.filter(({ kind }) => kind !== "words");
    const usesWordfreq = options.language && options.language !== "en" && !lists.answers;
    const fields = h("div.fields", declared.map(drawOptionField));
    return card(
      "Game",
      h("div.picker", drawGameField(), !ownListFields && drawLanguageField()),
      usesWordfreq && h("p.note", WORDS_CREDIT),
      drawChangedOptions(declared),
      ownListFields || Object.entries(lists).map(drawLoadedList),
      h(
        "details",
        { open: Boolean(screen.state.edited) },
        h("summary", "Options"),
        form(apply, fields, h("button.button", "Apply options")),
      ),
      screen.drawError("setup"),
      footer,
    );
  }

  return { draw, validate, commit, adoptOlderTiles };
}
