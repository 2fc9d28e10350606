// Cuts a word that is still being typed into tiles, before the engine has read it.
//
// What counts as one letter depends on the language, and the engine describes it in the board's
// `writing`. A tile may hold a digraph (two characters that are one letter), or a grapheme cluster
// (a consonant with its vowel signs, as in Tamil). Accents may be dropped, so that á is a.
//
// The engine is Unriddle's Python. `writing.parts` maps characters to their replacements,
// `digraphs` lists the digraphs, longest first, and `clusters` says whether a tile holds a cluster.

const GRAPHEMES = new Intl.Segmenter();

/**
 * Return the locale for changing case. Turkish pairs i with İ, and ı with I.
 * @param {Writing} writing
 */
function localeOf(writing) {
  return writing.turkish ? "tr" : "en";
}

/**
 * Return the letters of a text in lower case, with one for each tile.
 * @param {Writing} writing
 * @param {string} text
 */
export function splitIntoLetters(writing, text) {
  const lower = text.replaceAll("İ", "i").toLocaleLowerCase(localeOf(writing));
  // NFD parts accents from their letters, so that `parts` can replace or drop either.
  const characters = Array.from(lower.normalize("NFD"), (char) => writing.parts[char] ?? char);
  const folded = characters.join("").normalize();

  // "(?!)" never matches. A pair of characters that an accent follows is not the digraph.
  const anyDigraph = writing.digraphs.join("|") || "(?!)";
  const pieces = folded.split(new RegExp(`(${anyDigraph})(?![\\u0300-\\u036f])`));
  return pieces.flatMap((piece, index) => {
    // `split` puts what its pattern captured at the odd indexes.
    if (index % 2) return [piece];
    if (writing.clusters) return Array.from(GRAPHEMES.segment(piece), ({ segment }) => segment);
    return [...piece];
  });
}

/**
 * Return a text in capitals. A letter whose capital is two letters, as ß's is, stays as it is.
 * @param {Writing} writing
 * @param {string} text
 */
export function toCapitals(writing, text) {
  return text.replace(/./gu, (char) => {
    const upper = char.toLocaleUpperCase(localeOf(writing));
    return upper.length === char.length ? upper : char;
  });
}
