// Buttons, form fields and other small elements, for the page and the notebook's widget.
//
// `h("tag.class", ...)` builds an element.

import { h } from "./dom.js";
import { asSentence } from "./text.js";

/**
 * Return a button.
 *
 * A disabled one ignores clicks but can keep the focus, so that a keyboard user does not lose their
 * place. `classes` are joined by dots, and `pressed` makes it a toggle.
 * @param {Child} label
 * @param {() => unknown} onPress
 * @param {{classes?: string, disabled?: boolean, ariaLabel?: string, pressed?: boolean}} [options]
 */
export function button(label, onPress, { classes = "", disabled, ariaLabel, pressed } = {}) {
  const attributes = {
    type: "button",
    onclick() {
      if (!disabled) onPress();
    },
    "aria-label": ariaLabel,
    "aria-disabled": disabled && "true",
    "aria-pressed": pressed?.toString(),
  };
  return h(`button.button.${classes}`, attributes, label);
}

/**
 * Return a control with its label above it, and any help below.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [help]
 */
export function field(label, control, help) {
  const labelled = h("label", h("span.label", label), control);
  return h("div.field", { key: label }, labelled, help && h("small", help));
}

/**
 * Return a box for text, which the browser will not correct or complete.
 * @param {string} value
 * @param {(value: string) => unknown} onInput
 * @param {Record<string, any>} [attributes] `rows` makes it a text area.
 */
export function textBox(value, onInput, attributes = {}) {
  const allAttributes = {
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: (/** @type {{target: HTMLInputElement}} */ event) => onInput(event.target.value),
    ...attributes,
  };
  if (attributes.rows) return Object.assign(h("textarea", allAttributes), { value });
  return h("input", { value, ...allAttributes });
}

/**
 * Return a drop-down list.
 * @param {string} value The choice that is selected.
 * @param {string[]} choices
 * @param {(value: string) => unknown} onChange
 * @param {string[]} [labels] The text to show for each choice.
 */
export function select(value, choices, onChange, labels = choices) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ event) =>
    onChange(event.target.value);
  const options = choices.map((choice, index) =>
    h("option", { value: choice, selected: choice === value }, labels[index]),
  );
  return h("select", { onchange }, options);
}

/**
 * Return a form that calls `onSubmit` in place of loading a page.
 * @param {() => unknown} onSubmit
 * @param {...Child} children
 */
export function form(onSubmit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    onSubmit();
  };
  return h("form.form", { onsubmit, novalidate: true }, ...children);
}

/**
 * Return an alert about a failure, with a Try again button if `retry` is given.
 * @param {string} message
 * @param {() => unknown} [retry]
 */
export function banner(message, retry) {
  const text = h("span", asSentence(message));
  return h("div.banner", { role: "alert" }, text, retry && button("Try again", retry));
}

/**
 * Return a quiet paragraph for each message.
 * @param {string[]} messages
 */
export function notices(messages) {
  return messages.map((message) => h("p.note", asSentence(message)));
}

/**
 * Return a large figure with a small label under it.
 * @param {string} label
 * @param {Child} value
 */
export function figure(label, value) {
  return h("p.figure", h("strong", value), " ", h("span", label));
}

/**
 * Return a table with one row of titles.
 * @param {string[]} header
 * @param {Child[][]} rows
 */
export function table(header, rows) {
  const titles = header.map((title) => h("th", title));
  const body = rows.map((row) => h("tr", ...row.map((cell) => h("td", cell))));
  return h("table.table", h("thead", h("tr", titles)), h("tbody", body));
}
