// The widget's front end. The kernel decides everything; this draws it with the page's board.

import { adviceSaid, drawAdvice, drawNext, suspects } from "../web/static/advice.js";
import { drawBoard, legend, symbolsOf } from "../web/static/board.js";
import { button, counted, field, form, h, sentence, textBox } from "../web/static/dom.js";
import { drawEditor, undoButton } from "../web/static/editor.js";
import { entryOf, moveOf, noEntries, placed } from "../web/static/entries.js";
import { guardInput, redraw, takeKeys } from "../web/static/input.js";
import { drawKeys, keyPressed, typeInto } from "../web/static/keys.js";

const SILENCE_MS = 2500;
const SILENT =
  "The kernel has not answered. It may be busy; if it was restarted, run this cell again.";
const CUT_OFF = "This board has lost its kernel. Run the cell again for a new one.";

/** @param {{model: WidgetModel, el: HTMLElement}} context */
function render({ model, el }) {
  // JupyterLab would otherwise take letters as commands, such as X to cut the cell.
  const root = h("div.unriddle.drawn", { "data-lm-suppress-shortcuts": "true", tabindex: -1 });
  const assisting = model.get("kind") === "assist";
  const state = () => model.get("state");
  let [typed, secret, trouble, unanswered, timer] = ["", "", "", 0, 0];
  /** Why the last key was of no use. */
  let misfit = "";
  /** @type {Record<string, number>} */
  const options = {};
  const rows = noEntries();

  /** @param {object} message */
  function send(message) {
    [unanswered, misfit] = [unanswered + 1, ""];
    timer ||= setTimeout(() => {
      trouble ||= SILENT;
      draw();
    }, SILENCE_MS);
    draw();
    model.send(message);
  }

  /** The notebook says that the link to the kernel has changed, but not how: an answer will. */
  function checkKernel() {
    [trouble, unanswered] = [CUT_OFF, 0];
    send({ do: "nothing" });
  }

  function received() {
    const { view, refused, read, waiting } = state();
    const mine = unanswered > 0;
    clearTimeout(timer);
    [trouble, timer, unanswered] = ["", 0, Math.max(0, unanswered - 1)];
    if (mine) typed ||= refused ?? "";
    if (mine && read) {
      const { draft: next, ...changes } = placed(rows, entryOf(view, read, true));
      // The next guess may already be on its way into the box.
      return update(typed ? changes : { ...changes, draft: next });
    }
    // An answer to an earlier tap must not undo a later one, nor move keys to other holes.
    if (!unanswered) {
      rows.entries = view.rows.map((row, at) => {
        const [old, theirs] = [rows.entries[at], entryOf(view, row, waiting?.includes(at))];
        const same = old && moveOf(view, old).clue === moveOf(view, theirs).clue;
        return same ? { ...old, guess: row.guess } : theirs;
      });
    }
    draw();
  }

  /** @type {Update} */
  function update(changes) {
    const { view } = state();
    Object.assign(rows, changes);
    typed = changes.draft?.join(view.separator) ?? typed;
    if (changes.entries) send({ do: "moves", moves: rows.entries.map((e) => moveOf(view, e)) });
    else draw();
  }

  function submit(guess = typed) {
    if (!guess.trim()) return;
    typed = "";
    send({ do: assisting ? "read" : "guess", guess });
  }

  /** @param {string} guess */
  function played(guess) {
    rows.editing = null;
    submit(guess);
  }

  /** What is in the box, as far as it can be shown on the board. */
  function draft() {
    const { keyboard, separator, writing } = state().view;
    if (writing) return symbolsOf(state().view, typed.replace(/\s/g, ""));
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
    const next = typeInto(view, draft(), key);
    [typed, misfit] = [next.draft.join(view.separator), next.refusal ?? ""];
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
    const { hint, advice } = state();
    const error = misfit || state().error;
    const playing = state().view.status === "playing" || rows.editing !== null;
    // The keys show only the clues that have been given.
    const view = { ...state().view, keyboard: (advice ?? state()).view.keyboard };
    const said = error ? sentence(error) : (hint ?? view.messages.join(" "));
    const box = textBox(typed, (text) => {
      typed = text;
      draw();
    });
    const left = view.guesses_left !== null && `${counted(view.guesses_left, "guess")} left`;
    const [now, stale] = [{ ...rows, draft: draft() }, unanswered > 0];
    const board = advice
      ? [
          drawEditor(view, now, update, suspects(stale ? null : advice, now)),
          drawNext(view, advice, now, update, played, stale),
        ]
      : drawBoard(view, now.draft);
    const helps = assisting
      ? undoButton(now, update)
      : playing && [
          button("Undo", () => send({ do: "undo" }), { look: "plain", off: !view.rows.length }),
          button("Hint", () => send({ do: "hint" }), { look: "plain" }),
        ];
    const title = h("p.verdict", view.title, !assisting && h("small", left));
    const look = error ? "bad" : playing ? "" : "verdict";
    const entry = [form(submit, field("Your guess", box)), drawKeys(view, press, "Submit")];
    const spoken = advice ? adviceSaid(advice, now) : view.rows.at(-1)?.spoken;
    redraw(
      root,
      trouble && h("p.message.bad.trouble", { role: "alert" }, trouble),
      h("div.side", title, board, legend(view, assisting)),
      h(
        "div.side",
        h(`p.message.${look}`, { role: "status" }, (error || !assisting) && said),
        playing && entry,
        h("div.buttons", helps),
        advice ? drawAdvice(advice, now, played, stale) : settings(),
      ),
      h("p.unseen", { role: "status" }, spoken),
    );
  }

  guardInput(root);
  // JupyterLab gives the keyboard to the cell wherever its output is pressed.
  root.addEventListener("click", () => {
    if (document.activeElement === root || !root.contains(document.activeElement)) takeKeys(root);
  });
  root.addEventListener("keydown", (event) => {
    const { view } = state();
    const key =
      (view.status === "playing" || rows.editing !== null) && keyPressed(view, event, root);
    if (key) press(key);
    else if (event.key === "Enter" && !event.shiftKey && !event.ctrlKey) enter(event);
    if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) event.stopPropagation();
  });
  const listeners = Object.entries({ "change:state": received, comm_live_update: checkKernel });
  for (const [event, listener] of listeners) model.on(event, listener);
  el.append(root);
  received();
  return () => {
    for (const [event, listener] of listeners) model.off(event, listener);
  };
}

/** JupyterLab cancels what Enter would do in a box or on a button. @param {KeyboardEvent} event */
function enter(event) {
  event.preventDefault();
  if (event.target instanceof HTMLButtonElement) event.target.click();
  if (event.target instanceof HTMLInputElement) event.target.form?.requestSubmit();
}

export default { render };
