// Alphametics: try a puzzle by hand, step through its explanation, or see its solutions.

import { button, counted, field, form, h, sentence, textBox } from "./dom.js";
import { card, heading } from "./screen.js";

export const title = "Alphametics";

const MODES = { hand: "By hand", explain: "Explain", solve: "Solve" };
// Past this many symbols, tiles would be slow to draw and too small to read.
const MOST_TILES = 1500;
const STEPS_SHOWN = 5;

export function blank() {
  const mode = /** @type {keyof typeof MODES} */ ("hand");
  const digits = /** @type {Digits} */ ({});
  const asked = { puzzle: "SEND + MORE = MONEY", base: "", max_digit: "", lone_zero: false };
  return { asked, edited: { ...asked }, mode, digits, at: 0 };
}

/** @typedef {ReturnType<typeof blank>} Sheet */

export function begun() {
  return true;
}

/** @param {import("./screen.js").Screen<Sheet>} screen @returns {View} */
export function open(screen) {
  const sheet = screen.data;
  /** @type {Layout | null} */
  let layout = null;
  /** @type {{[R in "check" | "hint" | "explain" | "solve"]?: Routes[`alphametic/${R}`]}} */
  const replies = {};

  /** @param {Sheet["asked"]} asked */
  function request({ puzzle, base, max_digit, lone_zero } = sheet.asked) {
    const largest = max_digit ? Number(max_digit) : null;
    return { puzzle, base: Number(base || 10), max_digit: largest, lone_zero };
  }

  /** @template {keyof typeof replies} R @param {R} route @param {object} [more] */
  async function ask(route, more) {
    const reply = await screen.ask("work", `alphametic/${route}`, { ...request(), ...more });
    if (reply) Object.assign(replies, { [route]: reply });
    screen.draw();
    return replies[route];
  }

  async function refresh() {
    layout ??= await screen.ask("work", "alphametic/layout", request());
    if (!layout) return;
    if (sheet.mode === "hand") return check();
    await (replies[sheet.mode] ?? ask(sheet.mode));
    go(sheet.at);
  }

  async function check() {
    delete replies.check;
    if (!Object.keys(sheet.digits).length) screen.drop("work");
    else if (await ask("check", { digits: sheet.digits })) screen.say(handText());
    screen.draw();
  }

  /** @param {string} letter @param {number | null} digit */
  function fill(letter, digit) {
    // A hint blames the earliest digit that is wrong, so the newest goes last.
    const others = Object.entries(sheet.digits).filter(([other]) => other !== letter);
    screen.change({
      digits: { ...Object.fromEntries(others), ...(digit === null ? {} : { [letter]: digit }) },
    });
    check();
  }

  async function hint() {
    delete replies.hint;
    const reply = await ask("hint", { digits: sheet.digits });
    if (reply?.letter) fill(reply.letter, reply.digit);
    else if (reply) screen.say(reply.text);
    if (reply) screen.reveal(".reason");
  }

  /** @param {number} at */
  function go(at) {
    screen.change({ at });
    const digits = Object.entries(replies.solve?.solutions[at] ?? {});
    const solved = digits.map(([letter, digit]) => `${letter} is ${digit}`).join(", ");
    screen.say(sheet.mode === "solve" ? solved : (replies.explain?.steps[at]?.text ?? ""));
  }

  async function submit() {
    const asked = { ...sheet.edited };
    if (!(await screen.ask("puzzle", "alphametic/layout", request(asked)))) return;

    screen.start("alphametics", { asked, edited: asked, mode: sheet.mode });
  }

  const handText = () => [replies.hint?.text, replies.check?.text].filter(Boolean).join(" ");

  /** @param {Layout} shape */
  function byHand(shape) {
    const blamed = replies.check?.letters ?? [];
    const boxes = shape.letters.map((letter) => {
      const old = sheet.digits[letter]?.toString(36).toUpperCase() ?? "";
      const typed = (/** @type {string} */ text) => {
        // A new digit replaces the old, whichever side of it the caret is.
        const fresh = (text.length > 1 ? text.replace(old, "") : text).at(-1) ?? "";
        const digit = Number.parseInt(fresh, 36);
        delete replies.hint;
        fill(letter, Number.isNaN(digit) ? null : digit);
      };
      const inputmode = request().base > 10 ? "text" : "numeric";
      const invalid = blamed.includes(letter) && "true";
      return field(letter, textBox(old, typed, { inputmode, "aria-invalid": invalid }));
    });
    const status = replies.check?.status;
    const look =
      status === "solved" ? "verdict" : status === "broken" || status === "dead-end" ? "bad" : "";
    const clear = () => screen.start("alphametics", { asked: sheet.asked, edited: sheet.edited });
    const empty = !Object.keys(sheet.digits).length;
    return [
      drawSum(shape, sheet.digits, (letter) =>
        status === "solved" ? "exact" : blamed.includes(letter) ? "misplaced" : "",
      ),
      h("div.digits", boxes),
      h(`p.message.${look}`, replies.check?.text ?? (empty && "Give each letter its own digit.")),
      h(
        "div.buttons",
        button("Hint", hint, { off: status === "solved" }),
        button("Clear", clear, { off: empty }),
      ),
      replies.hint && h("p.reason", replies.hint.text),
    ];
  }

  /** @param {string} noun @param {number} count */
  function pager(noun, count) {
    const { at } = sheet;
    return h(
      "div.buttons",
      button("Previous", () => go(at - 1), { off: at === 0, look: "often" }),
      h("span", `${noun} ${at + 1} of ${count}`),
      button("Next", () => go(at + 1), { off: at + 1 >= count, look: "main.often" }),
    );
  }

  /** @param {Layout} shape @param {Routes["alphametic/explain"]} explanation */
  function explained(shape, { steps, summary }) {
    const step = steps[sheet.at];
    if (!step) return [drawSum(shape, {}), h("p.message", summary)];
    const start = Math.max(0, sheet.at + 1 - STEPS_SHOWN);
    const lines = steps
      .slice(start, sheet.at + 1)
      .map((each) => h("li", { "aria-current": each === step && "step" }, each.text));
    const assumed = Object.entries(step.case).map(([name, value]) => `${name} = ${value}`);
    const look = (/** @type {string} */ letter, /** @type {number} */ column) =>
      `${letter in step.known ? "exact" : ""}.${step.columns.includes(column) ? "read" : ""}`;
    return [
      drawSum(shape, step.known, look, true),
      pager("Step", steps.length),
      assumed.length > 0 && h("p.message", `Supposing ${assumed.join(", ")}`),
      h("ol.steps", { start: sheet.at + 1, reversed: true }, lines.reverse()),
      h("p.note", summary),
    ];
  }

  /** @param {Layout} shape @param {Routes["alphametic/solve"]} reply */
  function solved(shape, { solutions, complete, reason }) {
    const count = counted(solutions.length, "solution");
    const none = complete
      ? `no solution${reason ? `: ${reason}` : ""}`
      : "none found within the page's bound on work";
    const some = complete ? count : `the first ${count}; the search did not finish`;
    const digits = solutions[sheet.at] ?? {};
    const found = shape.letters.filter((letter) => letter in digits);
    return [
      drawSum(shape, digits, (letter) => (letter in digits ? "exact" : "")),
      h("p.message.verdict", sentence(solutions.length ? some : none)),
      h("p.message", found.map((letter) => `${letter}\u00a0=\u00a0${digits[letter]}`).join(", ")),
      solutions.length > 1 && pager("Solution", solutions.length),
    ];
  }

  /** @param {Layout} shape */
  function body(shape) {
    if (sheet.mode === "hand") return byHand(shape);
    if (sheet.mode === "explain" && replies.explain) return explained(shape, replies.explain);
    if (sheet.mode === "solve" && replies.solve) return solved(shape, replies.solve);
    return [drawSum(shape, {}), screen.busy("work") && h("p.message", "Thinking…")];
  }

  function entry() {
    const { edited } = sheet;
    const edit = (/** @type {Partial<Sheet["asked"]>} */ changes) =>
      screen.change({ edited: { ...sheet.edited, ...changes } });
    const zero = h("input", {
      type: "checkbox",
      checked: edited.lone_zero,
      onchange: () => edit({ lone_zero: !edited.lone_zero }),
    });
    const example = (/** @type {[string, number]} */ [puzzle, largest]) => {
      const choose = () => {
        edit({ ...blank().asked, puzzle, max_digit: largest < 9 ? String(largest) : "" });
        submit();
      };
      return button(puzzle, choose, { look: "word" });
    };
    /** @param {"puzzle" | "base" | "max_digit"} name @param {object} attributes */
    const box = (name, attributes) =>
      textBox(edited[name], (text) => edit({ [name]: text }), attributes);
    const help = "On a line or in columns, with + − × ÷ ^ and brackets.";
    const fields = [
      field("Puzzle", box("puzzle", { rows: 3 }), help),
      h(
        "div.fields",
        field("Base", box("base", { type: "number", placeholder: 10 })),
        field("Largest digit", box("max_digit", { type: "number" })),
      ),
      h("label.tick", zero, "A one-letter word may be 0"),
      screen.error("puzzle"),
    ];
    return [
      card("Your own", form(submit, fields, h("button.button", "Set the puzzle"))),
      card("Classics", h("div.buttons", screen.catalogue.puzzles.map(example))),
    ];
  }

  function draw() {
    const tabs = Object.entries(MODES).map(([mode, label]) => {
      const pressed = mode === sheet.mode;
      const choose = () => {
        screen.drop("work");
        screen.change({ mode: /** @type {keyof typeof MODES} */ (mode), at: 0 });
        refresh();
      };
      return button(label, choose, { look: pressed ? "main" : "", pressed });
    });
    return [
      h(
        "section.sheet",
        heading(title, layout ? `Each letter hides a digit from 0 to ${layout.max_digit}` : ""),
        h("div.buttons", { key: "modes" }, tabs),
        layout && body(layout),
        screen.error("work"),
      ),
      h("div.column", entry()),
    ];
  }

  return { draw, refresh };
}

/**
 * @param {Layout} layout
 * @param {Digits} digits
 * @param {(letter: string, column: number) => string} [look] Columns count from 1, at the units.
 * @param {boolean} [carries] Whether to show the carries, which `digits` calls c1, c2 and so on.
 */
function drawSum({ lines, letters, columns }, digits, look = () => "", carries = false) {
  const text = lines.flatMap((line) => [line.sign || [], line.text].flat()).join(" ");
  if (text.length > MOST_TILES) return h("p.note", "This puzzle is too long to draw.");
  const digit = (/** @type {string} */ letter) => digits[letter]?.toString(36).toUpperCase();
  const tile = (/** @type {string} */ symbol, /** @type {number} */ column) => {
    if (!letters.includes(symbol))
      return h(/\d/.test(symbol) ? "span.tile.empty" : "span.operator", symbol);
    const face = digit(symbol) ? [h("small", symbol), digit(symbol)] : symbol;
    return h(`span.tile.${look(symbol, column)}`, face);
  };
  const word = (/** @type {string} */ each) =>
    h("span.code", ...[...each].map((symbol, at, all) => tile(symbol, all.length - at)));
  const words = lines.flatMap((line) => line.text.split(" "));
  const length = Math.max(columns ? 0 : 9, ...words.map((each) => [...each].length));
  const carried = Array.from({ length }, (_, at) => {
    const name = `c${length - at - 1}`;
    return h("span.carry", at < length - 1 && `${name}${name in digits ? `=${digits[name]}` : ""}`);
  });
  const rows = lines.map(({ sign, text: line }) =>
    h(
      `div.line.${sign === "=" ? "total" : columns ? "" : "inline"}`,
      columns && h("span.sign", sign.replace("=", "")),
      line.split(" ").map(word),
    ),
  );
  const label = [...text].map((symbol) => digit(symbol) ?? symbol).join("");
  const above = carries && columns && h("div.line", { key: "carries" }, carried);
  const sum = h("div.sum", { vars: { length } }, above, rows);
  return h("div.board", { role: "img", "aria-label": label }, sum);
}
