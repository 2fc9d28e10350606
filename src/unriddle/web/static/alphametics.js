// Alphametics: try a puzzle by hand, step through its explanation, or see its solutions.

import { button, counted, field, form, h, sentence, textBox } from "./dom.js";
import { card, heading } from "./screen.js";
import { digitText, drawSum, unknownText } from "./sums.js";

export const title = "Alphametics";

const MODES = { hand: "By hand", explain: "Explain", solve: "Solve" };
const PUZZLE_ROWS = { least: 7, most: 24 };
const DEEPEST_INDENT = 8;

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
  /** The unknown that the keys fill. */
  let chosen = "";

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
    // A stored place may lie past the end of an explanation that has since become shorter.
    const steps = sheet.mode === "explain" ? replies.explain?.steps.length : 0;
    go(steps ? Math.min(sheet.at, steps - 1) : sheet.at);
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
    if (sheet.mode === "explain" && at) screen.reveal(".steps [aria-current]");
  }

  async function submit() {
    const asked = { ...sheet.edited };
    if (!(await screen.ask("puzzle", "alphametic/layout", request(asked)))) return;

    screen.start("alphametics", { asked, edited: asked, mode: sheet.mode });
  }

  const handText = () => [replies.hint?.text, replies.check?.text].filter(Boolean).join(" ");

  /** @param {string} name @param {number | null} digit */
  function enter(name, digit) {
    delete replies.hint;
    fill(name, digit);
  }

  /** @param {string} name */
  function choose(name) {
    chosen = name;
    screen.draw();
    // A phone has the keys on the page, and its own would cover the sum.
    const box = document.querySelector(".digits .chosen");
    if (box instanceof HTMLElement && matchMedia("(pointer: fine)").matches) {
      box.focus({ preventScroll: true });
    }
  }

  /** @param {string} name @param {boolean} wrong */
  function digitBox(name, wrong) {
    const old = digitText(sheet.digits[name]);
    const typed = (/** @type {string} */ text) =>
      enter(name, typedDigit(text, old, request().base));
    const box = textBox(old, typed, {
      class: name === chosen ? "digit chosen" : "digit",
      inputmode: request().base > 10 ? "text" : "numeric",
      "aria-invalid": wrong && "true",
      onfocus: (/** @type {{target: HTMLInputElement}} */ { target }) => target.select(),
    });
    return field(unknownText(name), box);
  }

  /** @param {Layout} shape */
  function digitKeys(shape) {
    const length = shape.blanks.includes(chosen) ? request().base : shape.max_digit + 1;
    const key = (/** @type {string} */ label, /** @type {number | null} */ digit) =>
      button(label, () => enter(chosen, digit), { look: "often" });
    const keys = Array.from({ length }, (_, digit) => key(digitText(digit), digit));
    const label = `The digit for ${unknownText(chosen)}`;
    return h("div.keypad", { role: "group", "aria-label": label }, keys, key("Erase", null));
  }

  /** @param {Layout} shape */
  function byHand(shape) {
    const { wrong, letters = [], carries = {} } = replies.check ?? {};
    const blamed = wrong ? [wrong] : letters;
    const named = [...shape.letters, ...shape.blanks.filter((name) => name === chosen)];
    const boxes = named.map((name) => digitBox(name, blamed.includes(name)));
    const status = replies.check?.status;
    const look =
      status === "solved" ? "verdict" : status === "broken" || status === "dead-end" ? "bad" : "";
    const clear = () => screen.start("alphametics", { asked: sheet.asked, edited: sheet.edited });
    const empty = !Object.keys(sheet.digits).length;
    const tile = (/** @type {string} */ name) =>
      `${status === "solved" ? "exact" : blamed.includes(name) ? "wrong" : ""}.${name === chosen ? "read" : ""}`;
    return [
      drawSum(shape, sheet.digits, { look: tile, carries, tap: choose }),
      h(`p.message.${look}`, replies.check?.text ?? (empty && "Tap a tile, or type its digit.")),
      chosen && digitKeys(shape),
      h("div.digits", boxes),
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
    const lines = steps.map((each, at) => {
      const depth = Object.keys(each.case).length - Number(each.kind === "case");
      const vars = { depth: Math.min(depth, DEEPEST_INDENT) };
      const current = each === step && "step";
      return h(`li.${at > sheet.at ? "paper" : ""}`, { vars, "aria-current": current }, each.text);
    });
    const look = (/** @type {string} */ name, /** @type {number} */ column) =>
      `${name in step.known ? "exact" : ""}.${step.columns.includes(column) ? "read" : ""}`;
    const last = steps.length - 1;
    const list = { tabindex: 0, "aria-label": "Steps" };
    return [
      drawSum(shape, step.known, { look, carries: step.known }),
      h("div.paper", drawSum(shape, {})),
      pager("Step", steps.length),
      h(`ol.steps.${sheet.at === last ? "all" : ""}`, list, lines),
      h("p.note", summary),
      h(
        "div.buttons",
        { key: "whole" },
        button("Show every step", () => go(last), { off: sheet.at === last }),
        button("Print", () => print()),
      ),
    ];
  }

  /** @param {Layout} shape @param {Routes["alphametic/solve"]} reply */
  function solved(shape, { solutions, blanks, complete, reason }) {
    const count = counted(solutions.length, "solution");
    const none = complete
      ? `no solution${reason ? `: ${reason}` : ""}`
      : "none found within the page's bound on work";
    const some = complete ? count : `the first ${count}; the search did not finish`;
    const digits = { ...solutions[sheet.at], ...blanks[sheet.at] };
    const found = shape.letters.filter((letter) => letter in digits);
    return [
      drawSum(shape, digits, { look: (name) => (name in digits ? "exact" : "") }),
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
      const set = () => {
        edit({ ...blank().asked, puzzle, max_digit: largest < 9 ? String(largest) : "" });
        submit();
      };
      return button(puzzle, set, { look: "word" });
    };
    /** @param {"puzzle" | "base" | "max_digit"} name @param {object} attributes */
    const box = (name, attributes) =>
      textBox(edited[name], (text) => edit({ [name]: text }), attributes);
    const help =
      "On a line, with + − × ÷ ^ √ and brackets, or in columns as a book prints it. ? is any digit.";
    const { least, most } = PUZZLE_ROWS;
    const rows = Math.min(most, Math.max(least, edited.puzzle.split("\n").length + 1));
    const fields = [
      field("Puzzle", box("puzzle", { rows, class: "layout", wrap: "off" }), help),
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
      const show = () => {
        screen.drop("work");
        screen.change({ mode: /** @type {keyof typeof MODES} */ (mode), at: 0 });
        refresh();
      };
      return button(label, show, { look: pressed ? "main" : "", pressed });
    });
    return [
      h(
        "section.sheet.puzzle",
        heading(title, layout ? lead(layout) : ""),
        h("div.buttons", { key: "modes" }, tabs),
        layout && body(layout),
        screen.error("work"),
      ),
      h("div.column", entry()),
    ];
  }

  return { draw, refresh };
}

/** @param {Layout} layout */
function lead({ letters, max_digit }) {
  return letters.length ? `Each letter hides a digit from 0 to ${max_digit}` : "Find each digit";
}

/** @param {string} text What a box holds now. @param {string} old What it held. @param {number} base */
function typedDigit(text, old, base) {
  if (/^\d\d$/.test(text) && base > 10 && Number(text) < base) return Number(text);
  // A new digit replaces the old, whichever side of it the caret is.
  const digit = Number.parseInt((text.length > 1 ? text.replace(old, "") : text).at(-1) ?? "", 36);
  return Number.isNaN(digit) ? null : digit;
}
