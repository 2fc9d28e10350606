// Building and updating elements. Strings only ever become text nodes, so users' text stays text.

const EVENTS = ["click", "input", "change", "submit"];

/**
 * An element from "tag.class.class". Attributes that are false or null are left out, `vars` sets
 * custom properties, and `key` keeps an element from being reused for another.
 * @param {string} selector
 * @param {...(Child | Record<string, any>)} rest The attributes, if any, and then the children.
 */
export function h(selector, ...rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  const [tag, ...classes] = selector.split(".").filter(Boolean);
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(Object(attributes))) {
    if (value === false || value === null || value === undefined) continue;
    if (name === "vars") {
      for (const [key, text] of Object.entries(value)) element.style.setProperty(`--${key}`, text);
    } else if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else element.setAttribute(name === "key" ? "data-key" : name, value === true ? "" : value);
  }
  element.append(...nodes(/** @type {Child} */ (rest)));
  return element;
}

/** @param {Child} child @returns {Node[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child instanceof Node) return [child];
  return child || child === 0 ? [document.createTextNode(String(child))] : [];
}

/**
 * Makes `parent` hold `children`, changing only what differs, so that focus, carets and open
 * panels survive a redraw.
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const spare = [...parent.childNodes];
  const wanted = nodes(children).map((fresh) => {
    const at = spare.findIndex((old) => kind(old) === kind(fresh));
    return at < 0 ? fresh : update(spare.splice(at, 1)[0], fresh);
  });
  for (const old of spare) old.remove();
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/** @param {Node} node */
function kind(node) {
  return node instanceof HTMLElement
    ? `${node.nodeName} ${node.classList[0]} ${node.dataset.key}`
    : node.nodeName;
}

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (!(old instanceof HTMLElement && fresh instanceof HTMLElement)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  const value = "value" in fresh && (fresh.matches("[type=file], .composer") ? null : fresh.value);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const text = fresh.getAttribute(name);
    if (name === "open" || text === old.getAttribute(name)) continue;
    // The content security policy forbids style attributes, but not the style object.
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else if (text === null) old.removeAttribute(name);
    else old.setAttribute(name, text);
  }
  for (const name of EVENTS) Reflect.set(old, `on${name}`, Reflect.get(fresh, `on${name}`));
  patch(old, [...fresh.childNodes]);
  if (old.matches("input, textarea, select") && "value" in old && value !== null) {
    if (old.value !== value) old.value = value;
    if ("checked" in old && "checked" in fresh) old.checked = fresh.checked;
  }
  return old;
}

/**
 * A disabled button keeps its focus, so that a keyboard user does not lose their place.
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {{look?: string, off?: boolean, name?: string, pressed?: boolean}} [how]
 */
export function button(label, onclick, { look = "", off = false, name, pressed } = {}) {
  const state = { "aria-disabled": off && "true", "aria-pressed": pressed?.toString() };
  const attributes = { type: "button", onclick: () => off || onclick(), "aria-label": name };
  return h(`button.button.${look}`, { ...attributes, ...state }, label);
}

/** @param {string} label @param {HTMLElement} control @param {Child} [help] */
export function field(label, control, help) {
  const labelled = h("label", h("span.label", label), control);
  return h("div.field", { key: label }, labelled, help && h("small", help));
}

/**
 * @param {string} value
 * @param {(value: string) => unknown} typed
 * @param {Record<string, any>} [attributes] `rows` makes it a text area.
 */
export function textBox(value, typed, attributes = {}) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ event) => typed(event.target.value);
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const all = { ...plain, oninput, ...attributes };
  return attributes.rows
    ? Object.assign(h("textarea", all), { value })
    : h("input", { value, ...all });
}

/** @param {string} value @param {string[]} choices @param {(value: string) => unknown} chosen */
export function select(value, choices, chosen, labels = choices) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ event) => chosen(event.target.value);
  const options = choices.map((each, at) =>
    h("option", { value: each, selected: each === value }, labels[at]),
  );
  return h("select", { onchange }, options);
}

/** @param {() => unknown} submitted @param {...Child} children */
export function form(submitted, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submitted();
  };
  return h("form.form", { onsubmit, novalidate: true }, ...children);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  const plural = noun.endsWith("s") ? `${noun}es` : `${noun}s`;
  return `${amount(count)} ${count === 1 ? noun : plural}`;
}

/** A message from the engine, which starts in lower case, as a sentence. @param {string} text */
export function sentence(text) {
  return text && text[0].toUpperCase() + text.slice(1) + (/[.!?^…]$/.test(text) ? "" : ".");
}

/** The engine names options as flags. @param {string} text */
export function inPageTerms(text) {
  const flags = /--(answers|guesses|length|encoding|tiles|word-column|weight-column)\b/g;
  return text.replace(flags, (_, name) => `the option “${name.replace("-", " ")}”`);
}

/** @param {string} cause @param {() => unknown} [retry] */
export function banner(cause, retry) {
  const text = h("span", sentence(cause));
  return h("div.banner", { role: "alert" }, text, retry && button("Try again", retry));
}

/** @param {string[]} lines */
export function notices(lines) {
  return lines.map((line) => h("p.note", sentence(inPageTerms(line))));
}

/** @param {string} label @param {Child} value */
export function figure(label, value) {
  return h("p.figure", h("strong", value), " ", h("span", label));
}

/** @param {string[]} header @param {Child[][]} rows */
export function table(header, rows) {
  const titles = header.map((title) => h("th", title));
  const body = rows.map((row) => h("tr", ...row.map((cell) => h("td", cell))));
  return h("table.table", h("thead", h("tr", titles)), h("tbody", body));
}

/** A number at a length that can be read at a glance. @param {number} value */
export function amount(value, decimals = 0) {
  if (value >= 1e9) return value.toExponential(1).replace("+", "");
  const digits = value < 100 ? decimals : 0;
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value.toLocaleString("en", places);
}
