// The Alphametics view's "By hand" mode, in which the user gives each unknown a digit.
//
// An unknown is a letter, or a blank that may be any digit. The engine checks the digits after
// every change, and gives hints. The digits are kept in the saved state's `digits`.
//
// `screen` (core/screen.js) holds the view's saved state, and sends requests to the engine, which
// is Unriddle's Python. A request and its error belong to a named "channel". The state's `asked` is
// the puzzle, such as SEND + MORE = MONEY.

import { button, field, textBox } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { puzzleForRequest } from "./puzzle_form.js";
import { digitText, drawPuzzle, MAX_BASE, unknownText } from "./puzzle_tiles.js";

/** The class of the message, for the statuses that have one. @type {Record<string, string>} */
const MESSAGE_CLASSES = { solved: "verdict", broken: "bad", "dead-end": "bad" };

/**
 * Return the mode for one open view. Its requests and errors are on the channel "work".
 * @param {import("./alphametics.js").AlphameticsScreen} screen
 */
export function createByHandMode(screen) {
  const { state } = screen;
  /** The engine's verdict on the digits. @type {Routes["alphametic/check"] | null} */
  let verdict = null;
  /** @type {Routes["alphametic/hint"] | null} */
  let hint = null;
  /** The unknown that the on-screen keys fill, or "". */
  let selected = "";

  function requestBody() {
    return { ...puzzleForRequest(state.asked), digits: state.digits };
  }

  function hasDigits() {
    return Object.keys(state.digits).length > 0;
  }

  /** Have the engine check the digits, if there are any. */
  async function check() {
    verdict = null;
    if (hasDigits()) {
      const reply = await screen.ask("work", "alphametic/check", requestBody());
      if (reply) {
        verdict = reply;
        screen.announce([hint?.text, reply.text].filter(Boolean).join(" "));
      }
    } else {
      screen.clearChannel("work");
    }
    screen.draw();
  }

  /**
   * Give an unknown a digit or, with null, take its digit away.
   * @param {string} name
   * @param {number | null} digit
   */
  function setDigit(name, digit) {
    // A hint blames the earliest digit that is wrong, so the newest must go last.
    const digits = { ...state.digits };
    delete digits[name];
    if (digit !== null) digits[name] = digit;
    screen.update({ digits });
    check();
  }

  /**
   * Set a digit that the user chose, which makes the last hint out of date.
   * @param {string} name
   * @param {number | null} digit
   */
  function enterDigit(name, digit) {
    hint = null;
    setDigit(name, digit);
  }

  /** Ask for a hint, and apply it if it sets or removes a digit. */
  async function showHint() {
    hint = null;
    const reply = await screen.ask("work", "alphametic/hint", requestBody());
    if (!reply) return;
    hint = reply;
    if (reply.letter) setDigit(reply.letter, reply.digit);
    else screen.announce(reply.text);
    screen.reveal(".reason");
  }

  /**
   * Make an unknown the one that the keys fill.
   * @param {string} name
   */
  function selectUnknown(name) {
    selected = name;
    screen.draw();
    // On a phone the page shows keys, since the phone's keyboard would cover the sum.
    const box = document.querySelector(".digits .chosen");
    if (box instanceof HTMLElement && matchMedia("(pointer: fine)").matches) {
      box.focus({ preventScroll: true });
    }
  }

  /**
   * Return the text box for one unknown's digit.
   * @param {string} name
   * @param {boolean} isWrong
   */
  function drawDigitBox(name, isWrong) {
    const { base } = puzzleForRequest(state.asked);
    const oldText = digitText(state.digits[name]);
    const box = textBox(oldText, (text) => enterDigit(name, readDigit(text, oldText, base)), {
      class: name === selected ? "digit chosen" : "digit",
      inputmode: base > 10 ? "text" : "numeric",
      "aria-invalid": isWrong && "true",
      onfocus: (/** @type {{target: HTMLInputElement}} */ { target }) => target.select(),
    });
    return field(unknownText(name), box);
  }

  /**
   * Return the keys for the selected unknown. The puzzle's largest digit does not limit a blank.
   * @param {Layout} layout
   */
  function drawKeypad(layout) {
    const { base } = puzzleForRequest(state.asked);
    const length = layout.blanks.includes(selected) ? base : layout.max_digit + 1;
    const drawKey = (/** @type {string} */ label, /** @type {number | null} */ digit) =>
      button(label, () => enterDigit(selected, digit), { classes: "often" });
    const keys = Array.from({ length }, (_, digit) => drawKey(digitText(digit), digit));
    const group = { role: "group", "aria-label": `The digit for ${unknownText(selected)}` };
    return h("div.keypad", group, keys, drawKey("Erase", null));
  }

  /** @param {Layout} layout */
  function draw(layout) {
    const status = verdict?.status ?? "";
    // `wrong` is the first unknown that leaves no solution, and `letters` break a rule together.
    const blamed = verdict?.wrong ? [verdict.wrong] : (verdict?.letters ?? []);
    const classesFor = (/** @type {string} */ name) => {
      const classes = [];
      if (status === "solved") classes.push("exact");
      else if (blamed.includes(name)) classes.push("wrong");
      if (name === selected) classes.push("read");
      return classes;
    };
    // There may be very many blanks, so only the selected one has a box.
    const withBoxes = [...layout.letters, ...layout.blanks.filter((name) => name === selected)];
    const boxes = withBoxes.map((name) => drawDigitBox(name, blamed.includes(name)));
    const instruction = !hasDigits() && "Tap a tile, or type its digit.";
    // The digits are cleared in a new saved state, so that Back returns to them.
    const clear = () =>
      screen.navigate("alphametics", { asked: state.asked, edited: state.edited });
    const carries = verdict?.carries ?? {};
    return [
      drawPuzzle(layout, state.digits, { classesFor, carries, onTap: selectUnknown }),
      h(`p.message.${MESSAGE_CLASSES[status] ?? ""}`, verdict?.text ?? instruction),
      selected && drawKeypad(layout),
      h("div.digits", boxes),
      h(
        "div.buttons",
        button("Hint", showHint, { disabled: status === "solved" }),
        button("Clear", clear, { disabled: !hasDigits() }),
      ),
      hint && h("p.reason", hint.text),
    ];
  }

  return { check, draw };
}

/**
 * Return the digit that the user meant by changing a box's text, or null for none.
 * @param {string} text
 * @param {string} oldText
 * @param {number} base
 */
function readDigit(text, oldText, base) {
  // In a large base, "11" may be typed for B.
  if (base > 10 && /^\d\d$/.test(text) && Number(text) < base) return Number(text);
  // A new digit replaces the old, whichever side of it the caret is.
  const added = text.length > 1 ? text.replace(oldText, "") : text;
  const digit = Number.parseInt(added.slice(-1), MAX_BASE);
  return Number.isNaN(digit) ? null : digit;
}
