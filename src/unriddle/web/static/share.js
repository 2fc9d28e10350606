// Texts to send to someone.

import { TO_BE_REACHED } from "./backend.js";
import { button, h, notices } from "./dom.js";

/** The last text that was to be copied, and whether it was. */
let copying = { text: "", done: false };

/** @param {import("./screen.js").Screen<any>} screen @param {string} name @param {string} text */
export function sendable(screen, name, text) {
  const failed = "This browser refused to copy. The text is selected: copy it from there.";
  const copy = async () => {
    copying = { text, done: await copied(name, text) };
    screen.say(copying.done ? "Copied." : failed);
    screen.reveal(`.sendable[data-key="${name}"]`);
  };
  const done = copying.text === text ? copying.done : null;
  return h(
    "div.sendable",
    { key: name },
    h("div", h("span.label", name), h("pre.copied", text)),
    button(done ? "Copied" : "Copy", copy, { name: `Copy ${name}` }),
    done === false && h("p.message.bad", failed),
  );
}

/** A page that came by plain http has no clipboard, but may still copy what is selected.
 * @param {string} name @param {string} text */
async function copied(name, text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const shown = document.querySelector(`.sendable[data-key="${name}"] pre`);
    if (shown) getSelection()?.selectAllChildren(shown);
    return document.execCommand("copy");
  }
}

/** @param {string} code */
export function linkTo(code) {
  return `${location.origin}${location.pathname}#challenge/${code}`;
}

/** A challenge's link, and what else its sender must know.
 * @param {import("./screen.js").Screen<any>} screen
 * @param {string} name @param {string} code @param {Setup} setup */
export function drawLink(screen, name, code, { lists }) {
  const files = [lists.answers, lists.guesses].filter(Boolean).map((list) => `“${list.name}”`);
  const local = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.*\.)?localhost)$/.test(location.hostname);
  const warning = `other devices cannot open this link, because its address means “this computer”. ${TO_BE_REACHED}`;
  const send = `send your friend ${files.join(" and ")} too: the link opens only with the same words`;
  return [
    sendable(screen, name, linkTo(code)),
    notices([files.length ? send : [], local ? warning : []].flat()),
  ];
}
