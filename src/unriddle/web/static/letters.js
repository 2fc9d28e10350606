// Typed letters on tiles, before the engine has read them. It says how, in the board's `writing`.

const CLUSTERS = new Intl.Segmenter();

/** @param {Writing} writing */
function locale({ turkish }) {
  return turkish ? "tr" : "en";
}

/** @param {Writing} writing @param {string} text */
export function tilesOf(writing, text) {
  const { parts, digraphs, clusters } = writing;
  const lower = text.replaceAll("İ", "i").toLocaleLowerCase(locale(writing)).normalize("NFD");
  const apart = Array.from(lower, (each) => parts[each] ?? each).join("");
  const digraph = new RegExp(`(${digraphs.join("|") || "(?!)"})(?![\\u0300-\\u036f])`);
  const cut = (/** @type {string} */ piece) =>
    clusters ? Array.from(CLUSTERS.segment(piece), ({ segment }) => segment) : [...piece];
  const pieces = apart.normalize().split(digraph);
  return pieces.flatMap((piece, at) => (at % 2 ? [piece] : cut(piece)));
}

/** A letter whose capital is two letters, as ß's is, stays as it is.
 * @param {Writing} writing @param {string} text */
export function capitals(writing, text) {
  return text.replace(/./gu, (each) => {
    const upper = each.toLocaleUpperCase(locale(writing));
    return upper.length === each.length ? upper : each;
  });
}
