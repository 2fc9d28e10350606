// The widget's front end. The kernel decides everything; this draws it with the page's board.

import { adviceSaid, drawAdvice, suspects } from "../web/static/advice.js";
import {
  drawBoard,
  drawEditor,
  drawKeys,
  entryOf,
  keyPressed,
  legend,
  moveOf,
  typeInto,
} from "../web/static/board.js";
import { button, counted, field, form, h, patch, sentence, textBox } from "../web/static/dom.js";

/** @param {{model: WidgetModel, el: HTMLElement}} context */
function render({ model, el }) {
  // JupyterLab would otherwise take letters as commands, such as X to cut the cell.
  const root = h("div.unriddle.drawn", { "data-lm-suppress-shortcuts": "true" });
  const assisting = model.get("kind") === "assist";
  const state = () => model.get("state");
  let [typed, secret, unanswered] = ["", "", 0];
  /** @type {Record<string, number>} */
  const options = {};
  /** @type {Entry[]} */
  let entries = [];

  /** @param {object} message */
  function send(message) {
    unanswered += 1;
    model.send(message);
    draw();
  }

  function received() {
    const { view, refused } = state();
    unanswered = Math.max(0, unanswered - 1);
    typed ||= refused ?? "";
    // An answer to an earlier tap must not undo a later one, nor move keys to other holes.
    if (!unanswered) {
      entries = view.rows.map((row, at) => {
        const same = entries[at] && moveOf(view, entries[at]).clue === row.clue;
        return same ? { ...entries[at], guess: row.guess } : entryOf(view, row);
      });
    }
    draw();
  }

  /** @param {Entry[]} next @param {string} [guess] A new guess, to add if the kernel accepts it. */
  function changed(next, guess) {
    const { view } = state();
    entries = next;
    const moves = next.map((entry) => moveOf(view, entry));
    send({ do: "moves", guess, moves: guess ? [...moves, { guess }] : moves });
  }

  function submit(guess = typed) {
    typed = "";
    if (assisting) changed(entries, guess);
    else send({ do: "guess", guess });
  }

  /** What is in the box, as far as it can be shown on the board. */
  function draft() {
    const { keyboard, separator } = state().view;
    const symbols = keyboard.flat().map(({ symbol }) => symbol);
    const parts = typed.split(separator || /\s*/u).filter(Boolean);
    return parts.map((part) =>
      symbols.includes(part)
        ? part
        : (symbols.find((each) => each.toLowerCase() === part.toLowerCase()) ?? part),
    );
  }

  /** @param {string} key */
  function press(key) {
    const { view } = state();
    if (key === "Enter") return submit();
    typed = typeInto(view, draft(), key).join(view.separator);
    draw();
  }

  function settings() {
    const sliders = state().sliders.map(({ name, label, low, high, value }) => {
      const slide = (/** @type {string} */ text) => {
        options[name] = Number(text);
        draw();
      };
      const now = String(options[name] ?? value);
      const range = { type: "range", min: low, max: high, "aria-label": label };
      return h("label.field", h("span.label", `${label}: ${now}`), textBox(now, slide, range));
    });
    const begin = () => {
      const message = { do: "new", options, secret };
      [typed, secret] = ["", ""];
      send(message);
    };
    const box = textBox(secret, (text) => (secret = text), { type: "password" });
    return form(
      begin,
      h("div.fields", sliders),
      field(`A friend's ${state().view.code_noun}`, box, "Leave it empty for a random one."),
      h("div.buttons", h("button.button", "New game")),
    );
  }

  function draw() {
    const { view, error, hint, advice } = state();
    const playing = view.status === "playing";
    const said = error ? sentence(error) : (hint ?? view.messages.join(" "));
    const box = textBox(typed, (text) => {
      typed = text;
      draw();
    });
    const left = view.guesses_left !== null && `${counted(view.guesses_left, "guess")} left`;
    const board = advice
      ? drawEditor(view, entries, draft(), unanswered ? [] : suspects(advice), changed)
      : drawBoard(view, draft());
    const helps = !assisting && [
      button("Hint", () => send({ do: "hint" }), { look: "plain" }),
      button("Undo", () => send({ do: "undo" }), { look: "plain", off: !view.rows.length }),
    ];
    const title = h("p.verdict", view.title, !assisting && h("small", left));
    const look = error ? "bad" : playing ? "" : "verdict";
    const entry = [form(submit, field("Your guess", box)), drawKeys(view, press, "Submit")];
    patch(
      root,
      h("div.side", title, board, legend(view, assisting)),
      h(
        "div.side",
        h(`p.message.${look}`, { role: "status" }, (error || !assisting) && said),
        playing && [entry, h("div.buttons", helps)],
        advice ? drawAdvice(advice, entries, submit, changed, unanswered > 0) : settings(),
      ),
      h("p.unseen", { role: "status" }, advice ? adviceSaid(advice) : view.rows.at(-1)?.spoken),
    );
  }

  root.addEventListener("keydown", (event) => {
    const key = state().view.status === "playing" && keyPressed(state().view, event, root);
    if (key) press(key);
    else if (event.key === "Enter" && !event.shiftKey && !event.ctrlKey) enter(event);
    if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) event.stopPropagation();
  });
  model.on("change:state", received);
  el.append(root);
  received();
  return () => model.off("change:state", received);
}

/** JupyterLab cancels what Enter would do in a box or on a button. @param {KeyboardEvent} event */
function enter(event) {
  event.preventDefault();
  if (event.target instanceof HTMLButtonElement) event.target.click();
  if (event.target instanceof HTMLInputElement) event.target.form?.requestSubmit();
}

export default { render };
