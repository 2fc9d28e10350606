// The suggestions and repairs beside a board whose clues are tapped in, for page and notebook.

import { bareClue, code, direction, picture, spell, symbolsOf, tile } from "./board.js";
import { button, h, notices, sentence, table } from "./dom.js";
import { drawPrompt, promptSaid, ROWS_APART } from "./editor.js";
import { onBoard, replaced, unfinished, withClue, withRow } from "./entries.js";

const REPAIRS_OFFERED = 3;

/** The rows to check first. None is blamed while a clue is still being given.
 * @param {Advice | null} advice @param {Editing} state */
export function suspects(advice, { entries }) {
  const { suspects: rows = [], board } = (unfinished(entries) < 0 && advice?.diagnosis) || {};
  return rows.map((row) => row + ((board ?? 1) - 1) * ROWS_APART);
}

/** For a screen reader. @param {Advice} advice @param {Editing} state */
export function adviceSaid({ view, suggestions, diagnosis }, { entries }) {
  const entry = entries[unfinished(entries)];
  if (entry?.stage === "waiting") return promptSaid(view, unfinished(entries));
  const best = view.status === "playing" && suggestions[0];
  const next = diagnosis?.offered[0]?.text ?? (best && `Try ${spell(view, best.guess)}.`);
  const said = entry && diagnosis ? [notYet(view)] : [...view.messages, next];
  return [view.rows.at(-1)?.spoken.concat("."), ...said].filter(Boolean).join(" ");
}

/** @param {Board} board */
function notYet(board) {
  return `No ${board.code_noun} fits yet. Finish the row, then press Done.`;
}

/**
 * The one thing to do next, which stands right under the board: give a clue, repair one, or guess.
 * @param {Board} board
 * @param {Advice | null} advice
 * @param {Editing} state
 * @param {Update} update
 * @param {(guess: string) => unknown} played
 * @param {boolean} stale Whether newer advice is on its way.
 */
export function drawNext(board, advice, state, update, played, stale) {
  const row = unfinished(state.entries);
  const entry = state.entries[row];
  if (state.editing !== null) {
    // On a long board, the row itself may be far from the keys.
    const typed = state.draft.length > 0 && code(board, state.draft.join(board.separator));
    return h("div.coming", h("p", `Type the right guess for row ${state.editing + 1}.`), typed);
  }
  if (entry?.stage === "waiting") return h("div.coming", drawPrompt(board, state, update, row));
  if (!advice) return h("div.coming");
  const { view, diagnosis, suggestions, words } = advice;
  const next = (/** @type {Child[]} */ ...children) =>
    h(`div.coming.${stale ? "stale" : ""}`, children);
  const repairs = (/** @type {Repair[]} */ offered) =>
    offered.slice(0, REPAIRS_OFFERED).map((each) => repair(view, each, state, update, stale));
  const done = () => update(withRow(state, row, { ...entry, stage: undefined }));
  if (entry && diagnosis) {
    const own = diagnosis.offered.filter(({ changes }) => changes.every((c) => c.row === row + 1));
    return next(h("p", notYet(view)), button("Done", done), repairs(own.slice(0, 1)));
  }
  const best = view.status === "playing" && suggestions[0]?.guess;
  const tapping = entry?.boards && button("Done", done);
  const lead = advice.provisional ? "Best so far" : words.lead;
  const how = { look: "plain.best", name: best ? `Play ${spell(view, best)}` : "", off: stale };
  return next(
    h("p.verdict", view.messages.join(" ")),
    best && (view.guesses_left ?? 2) < 2 && h("p", words.stakes),
    best &&
      h(
        "p.lead",
        lead,
        button(code(view, best), () => played(best), how),
        tapping,
      ),
    repairs(diagnosis?.offered ?? []),
  );
}

/** @param {Board} board @param {Repair} offer @param {Editing} state @param {Update} update
 * @param {boolean} off */
function repair(board, { changes, outcome }, state, update, off) {
  const entries = [...state.entries];
  const rows = changes.map(({ row, guess, clue, board: number }) => {
    const old = entries[row - 1];
    if (!old) return null;
    if (number && old.boards) {
      const one = withClue(board, { ...old.boards[number - 1], guess: old.guess }, clue);
      entries[row - 1] = { ...onBoard(old, number - 1, one), stage: undefined };
      return h("span.change", `Board ${number}, row ${row} as `, drawEntry(board, one));
    }
    entries[row - 1] = withClue(board, { ...old, guess: guess ?? old.guess }, clue);
    return h("span.change", `Row ${row} as `, drawEntry(board, entries[row - 1]));
  });
  const label = [h("span.changes", rows, h("small", sentence(outcome))), h("strong", "Repair")];
  return button(label, () => update(replaced(state, entries)), { look: "choice.repair", off });
}

/** @param {Board} board @param {Entry} entry */
function drawEntry(board, { guess, marks, clue }) {
  const symbols = symbolsOf(board, guess);
  if (board.style === "tiles") {
    const said = symbols.map((symbol, at) => `${spell(board, symbol)} ${marks[at]}`).join(", ");
    const tiles = symbols.map((symbol, at) => tile(board, symbol, marks[at]));
    return picture(said, `small.${direction(board)}`, tiles);
  }
  const [exact, misplaced] = ["exact", "misplaced"].map((m) => marks.filter((e) => e === m).length);
  const names = board.legend.map(([, text]) => text.split(":")[0]);
  const said = clue ?? `${exact} ${names[0]}, ${misplaced} ${names[1]}`;
  return [
    code(board, guess),
    " ",
    bareClue(board, { clue: "", marks: null, exact, misplaced, said }),
  ];
}

/**
 * The figures behind the next guess, and the other choices.
 * @param {Advice} advice @param {Editing} state
 * @param {(guess: string) => unknown} played @param {boolean} stale
 */
export function drawAdvice(advice, { entries }, played, stale) {
  const { view, diagnosis } = advice;
  const row = unfinished(entries);
  if (entries[row]?.stage === "waiting" || (entries[row] && diagnosis)) {
    return h("div.advice", h("p.note", `Suggestions follow once row ${row + 1} has its clue.`));
  }
  return h(
    `div.advice.${stale ? "stale" : ""}`,
    view.status === "playing" && advice.suggestions.length > 0 && suggested(advice, played),
    notices([diagnosis?.checked ?? [], advice.notices].flat()),
  );
}

/** @param {Advice} advice @param {(guess: string) => unknown} played */
function suggested({ view, status, candidates, matches, words }, played) {
  /** @param {string} guess @param {Child} more */
  const word = (guess, more = null) =>
    button([view.pegs ? code(view, guess) : spell(view, guess), more], () => played(guess), {
      look: "word",
    });
  const lead = (view.guesses_left ?? 2) >= 2 && words.stakes && h("p", words.stakes);
  const figures = (/** @type {string[][]} */ rows) =>
    table(
      words.table.header,
      rows.map(([guess, ...cells]) => [word(guess), ...cells]),
    );
  const tried = words.tried.length > 0 && [h("p.note", "Your ideas"), figures(words.tried)];
  if (status === "solved") return [lead, tried];
  const likely = candidates.map(({ code: secret, chance }) =>
    word(secret, chance >= 0.005 && h("small", ` ${Math.round(100 * chance)}%`)),
  );
  const more = matches.slice(candidates.length).map((secret) => spell(view, secret));
  return [
    lead,
    figures(words.table.rows.slice(0, 5)),
    tried,
    h("p.note", words.note),
    words.stronger && h("p.note", words.stronger),
    h("p.note", `${words.remain} The likeliest:`),
    h("div.buttons", likely),
    more.length > 0 &&
      h("details", h("summary", `The next ${more.length}`), h("p", more.join(", "))),
  ];
}
