// Formats numbers and messages for the page and the notebook's widget.

/**
 * Return a number at a length that can be read at a glance: "3.42", "1,296" or "1.9e15".
 * @param {number} value
 * @param {number} [decimals] These are shown only for values under 100.
 */
export function formatNumber(value, decimals = 0) {
  if (value >= 1e9) return value.toExponential(1).replace("+", "");
  const digits = value < 100 ? decimals : 0;
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value.toLocaleString("en", places);
}

/**
 * Return a count with its noun, such as "1 guess" or "3 guesses".
 * @param {number} count
 * @param {string} noun In the singular.
 */
export function pluralize(count, noun) {
  const plural = noun.endsWith("s") ? `${noun}es` : `${noun}s`;
  return `${formatNumber(count)} ${count === 1 ? noun : plural}`;
}

/**
 * Return a message with a capital and a full stop. Those from Unriddle's Python have neither.
 * @param {string} text
 */
export function asSentence(text) {
  if (!text) return text;
  // A syntax error ends with a caret that points at its place.
  const fullStop = /[.!?^…]$/.test(text) ? "" : ".";
  return text[0].toUpperCase() + text.slice(1) + fullStop;
}

/**
 * Return a chance as a whole percentage. Only what is impossible is "0%", and only what is certain
 * is "100%".
 * @param {number} chance From 0 to 1.
 */
export function formatChance(chance) {
  const percent = Math.round(100 * chance);
  if (percent === 0 && chance > 0) return "<1%";
  if (percent === 100 && chance < 1) return ">99%";
  return `${percent}%`;
}
