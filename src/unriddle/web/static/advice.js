// The suggestions and repairs beside a board whose clues are tapped in, for page and notebook.

import { code, spell, withClue } from "./board.js";
import { button, h, notices, table } from "./dom.js";

const REPAIRS_OFFERED = 3;

/** The rows to check first. @param {Advice | null} advice */
export function suspects(advice) {
  return advice?.diagnosis?.suspects ?? [];
}

/** For a screen reader. @param {Advice} advice */
export function adviceSaid({ view, suggestions, diagnosis }) {
  const best = view.status === "playing" && suggestions[0];
  const next = diagnosis?.offered[0]?.text ?? (best && `Try ${spell(view, best.guess)}.`);
  return [view.rows.at(-1)?.spoken.concat("."), ...view.messages, next].filter(Boolean).join(" ");
}

/**
 * @param {Advice} advice
 * @param {Entry[]} entries
 * @param {(guess: string) => unknown} played
 * @param {(entries: Entry[]) => unknown} changed
 * @param {boolean} [stale] Whether newer advice is on its way.
 */
export function drawAdvice(advice, entries, played, changed, stale = false) {
  const { view, diagnosis } = advice;
  const repair = (/** @type {Repair} */ { changes, text }) => {
    const repaired = entries.map((entry, at) => {
      const change = changes.find(({ row }) => row === at + 1);
      if (change?.guess) return { ...entry, guess: change.guess };
      return change ? withClue(view, entry, change.clue) : entry;
    });
    const label = [h("span", text), h("strong", "Repair")];
    return button(label, () => changed(repaired), { look: "choice.repair", off: stale });
  };
  return h(
    `div.advice.${stale ? "stale" : ""}`,
    h("p.verdict", view.messages.join(" ")),
    view.status === "playing" && advice.suggestions[0] && h("p", advice.words.stakes),
    diagnosis?.offered.slice(0, REPAIRS_OFFERED).map(repair),
    view.status === "playing" && suggested(advice, played),
    notices([diagnosis?.checked ?? [], advice.notices].flat()),
  );
}

/** @param {Advice} advice @param {(guess: string) => unknown} played */
function suggested({ view, status, suggestions, candidates, matches, words, provisional }, played) {
  if (!suggestions.length) return [];
  /** @param {string} guess @param {Child} more */
  const word = (guess, more = null) =>
    button([spell(view, guess), more], () => played(guess), { look: "word" });
  const best = suggestions[0].guess;
  const name = `Play ${spell(view, best)}`;
  const tap = provisional
    ? "Best so far: looking further ahead…"
    : `${words.lead}: tap one to play it`;
  const lead = [
    h("p.note", status === "solved" ? words.lead : tap),
    button(code(view, best), () => played(best), { look: "plain.best", name }),
  ];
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
    ...lead,
    figures(words.table.rows.slice(0, 5)),
    tried,
    h("p.note", words.note),
    h("p.note", `Likeliest ${view.code_noun}s`),
    h("div.buttons", likely),
    more.length > 0 &&
      h("details", h("summary", `The next ${more.length}`), h("p", more.join(", "))),
  ];
}
