// The form for choosing a game. Its fields come from the options that each game declares.

import { button, field, form, h, select, textBox } from "./dom.js";
import { card } from "./screen.js";
import { addList, recall, remember } from "./store.js";

/** @returns {Setup} */
export function lastSetup() {
  return recall("setup") ?? { game: "wordle", options: {}, lists: {} };
}

/** A setup as the server takes it. The server keeps no list, so each request carries its own.
 * @param {Setup} setup */
export function wire({ game, options, lists }) {
  const loaded = Object.keys(lists).map((name) => [name, { base64: recall(lists[name].id) ?? "" }]);
  return { game, options, lists: Object.fromEntries(loaded) };
}

/**
 * @param {import("./screen.js").Screen<{setup: Setup, edited?: Setup | null}>} screen
 * @param {(setup: Setup) => void} chosen Called once the server has accepted the setup.
 */
export function setupForm(screen, chosen) {
  /** What the fields hold: the user's edits, until they are applied. */
  const shown = () => screen.data.edited ?? screen.data.setup;

  /** Stored with the sheet, but not drawn, which would rewrite a field as it is typed in.
   * @param {Setup | null} edited */
  const keep = (edited) => remember(screen.id, Object.assign(screen.data, { edited }));

  /** @param {(setup: Setup) => unknown} change */
  function edit(change) {
    const setup = structuredClone(shown());
    change(setup);
    keep(setup);
  }

  async function apply() {
    const setup = shown();
    if (!(await screen.ask("setup", "setup", { setup: wire(setup) }))) return;
    remember("setup", setup);
    keep(null);
    chosen(setup);
  }

  /** @param {string} option @param {HTMLInputElement} input */
  async function load(option, input) {
    const file = input.files?.[0];
    if (!file) return;
    const most = screen.catalogue.list_bytes;
    if (file.size > most) {
      const cause = `“${file.name}” is over the page's limit of ${most / 1000} kB`;
      return screen.refuse("setup", `${cause}; the command line takes larger lists`);
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    edit(({ lists }) =>
      Object.assign(lists, { [option]: { name: file.name, id: addList(base64) } }),
    );
    input.value = "";
    apply();
  }

  /** @param {Option} option */
  function control({ name, kind, low, high, choices, default: usual }) {
    const value = String(shown().options[name] ?? "");
    const set = (/** @type {string} */ text) =>
      edit(({ options }) => {
        if (text.trim() === "") delete options[name];
        else options[name] = kind === "number" && /^-?\d+$/.test(text) ? Number(text) : text;
      });
    if (kind === "choice") {
      const offered = usual === null ? ["", ...choices] : choices;
      const labels = offered.map((each) => each || "usual");
      return select(value || String(usual ?? ""), offered, set, labels);
    }
    if (kind === "words") {
      const onchange = (/** @type {{target: HTMLInputElement}} */ e) => load(name, e.target);
      return h("input", { type: "file", onchange });
    }
    const range = kind === "number" && { type: "number", min: low, max: high };
    return textBox(value, set, { placeholder: usual, ...range });
  }

  /** @param {[string, {name: string, id: string}]} list */
  function loaded([option, { name, id }]) {
    const lost = recall(id) === null && " (no longer kept here; load it again)";
    const remove = () => {
      edit(({ lists }) => delete lists[option]);
      apply();
    };
    const drop = button("Remove", remove, { look: "plain", name: `Remove ${name}` });
    return h("p.loaded", h("span", `${label(option)}: ${name}`, lost), drop);
  }

  /** @param {...Child} more The view's own controls. */
  return (...more) => {
    const { games } = screen.catalogue;
    const type = games.find(({ name }) => name === shown().game);
    const choose = (/** @type {string} */ game) => {
      keep({ game, options: {}, lists: {} });
      apply();
    };
    const offered = type ? games : [{ name: shown().game, title: "Choose a game" }, ...games];
    const [names, titles] = [offered.map(({ name }) => name), offered.map(({ title }) => title)];
    const fields = (type?.options ?? []).map((option) =>
      field(label(option.name), control(option), option.help),
    );
    const { options } = screen.data.setup;
    const changed = (type?.options ?? []).filter(
      (o) => (options[o.name] ?? o.default) !== o.default,
    );
    return card(
      "Game",
      h("div.picker", field("Game", select(shown().game, names, choose, titles), type?.summary)),
      changed.length > 0 &&
        h("p.note", changed.map(({ name }) => `${label(name)}: ${options[name]}`).join(" · ")),
      Object.entries(shown().lists).map(loaded),
      h(
        "details",
        { open: Boolean(screen.data.edited) },
        h("summary", "Options"),
        form(apply, h("div.fields", fields), h("button.button", "Apply options")),
      ),
      screen.error("setup"),
      ...more,
    );
  };
}

/** @param {string} name */
function label(name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}
