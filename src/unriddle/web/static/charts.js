// Charts. They are lists and boxes, so that they wrap, scale and read aloud as text does.

import { amount, counted, h } from "./dom.js";

/**
 * @param {{label: string, share: number, text: string, current?: boolean}[]} items
 * @param {string} [look]
 */
export function bars(items, look = "") {
  const rows = items.map(({ label, share, text, current }) => {
    const bar = h("span.bar", { vars: { share: share > 0 ? Math.max(share, 0.01) : 0 } });
    const cells = [h("span", label), h("span.track", bar), h("span", text)];
    return h("li", { "aria-current": current && "true" }, cells);
  });
  return h(`ul.bars.${look}`, rows);
}

/** @param {Board} board @param {Fork} fork */
export function forkSaid(board, { label, secrets, parts, branches, sampled }) {
  const groups = `${sampled ? "at least " : ""}${counted(parts, "group")}`;
  const about = sampled ? "about " : "";
  const largest = `the largest holds ${about}${amount(branches[0]?.size ?? 0)}`;
  return `${label} splits ${about}${counted(secrets, board.code_noun)} into ${groups}; ${largest}.`;
}

/**
 * How a guess splits the secrets: a box for each clue, with an area for each secret that gives it.
 * @param {Board} board
 * @param {Fork} fork
 * @param {{got?: string, broad?: boolean, chosen?: (branch: Branch) => unknown}} how
 */
export function mosaic(board, fork, { got, broad = false, chosen }) {
  const sizes = fork.branches.map(({ size }) => size);
  const rest = fork.secrets - sum(sizes);
  if (fork.parts > sizes.length && rest > 0) sizes.push(rest);
  const wide = broad ? 3 : 1.5;
  const boxes = squarify(sizes, wide, 1).map(({ x, y, width, height }, at) => {
    const branch = fork.branches[at];
    const vars = {
      left: `${(100 * x) / wide}%`,
      top: `${100 * y}%`,
      width: `${(100 * width) / wide}%`,
      height: `${100 * height}%`,
      depth: `${branch ? 16 + 26 * Math.sqrt(branch.size / sizes[0]) : 0}%`,
    };
    if (!branch) return h("span.rest", { vars, title: "Smaller groups" });
    const text = amount(branch.size);
    const fits = height > 0.13 && width > 0.05 + 0.05 * text.length;
    return h(
      `span.box.${branch.clue === got ? "got" : ""}`,
      {
        vars,
        title: `${branch.marks?.join(", ") ?? branch.said}: ${text}`,
        onclick: chosen && (() => chosen(branch)),
      },
      fits && text,
    );
  });
  const label = forkSaid(board, fork);
  return h(`div.mosaic.${broad ? "broad" : ""}`, { role: "img", "aria-label": label }, boxes);
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * Tiles a rectangle with areas in proportion to `sizes`, largest first. Each strip along the
 * shorter side takes boxes for as long as that makes them squarer.
 * @param {number[]} sizes @param {number} width @param {number} height
 */
function squarify(sizes, width, height) {
  const scale = (width * height) / sum(sizes);
  const areas = sizes.map((size) => size * scale);
  const boxes = [];
  let [x, y] = [0, 0];
  while (areas.length) {
    const upright = width - x >= height - y;
    const side = upright ? height - y : width - x;
    const worst = (/** @type {number} */ count) => {
      const square = (sum(areas.slice(0, count)) / side) ** 2;
      return Math.max(...areas.slice(0, count).flatMap((area) => [area / square, square / area]));
    };
    let count = 1;
    while (count < areas.length && worst(count + 1) <= worst(count)) count += 1;
    const strip = areas.splice(0, count);
    const depth = sum(strip) / side;
    let along = 0;
    for (const area of strip) {
      const span = area / depth;
      boxes.push(
        upright
          ? { x, y: y + along, width: depth, height: span }
          : { x: x + along, y, width: span, height: depth },
      );
      along += span;
    }
    if (upright) x += depth;
    else y += depth;
  }
  return boxes;
}
