/** @import { Place } from "./scene.js" */
import { svg } from "../page/dom.js";

/** @typedef {Place & {text: string, kind: string}} Label */

const MAX_LABELS = 120;
const MAX_CHARS = 32;
// Of the text size. Measuring each label would lay the page out again for each.
const [HEIGHT, CHARACTER_WIDTH] = [0.95, 0.45];

/**
 * Each goes on the first side of its point that is free, so the earlier win. The rest are left out.
 * @param {Label[]} labels
 * @param {Place[]} buses A station's name covers none of them.
 * @param {Place} size
 * @param {number} em
 */
export function placeLabels(labels, buses, size, em) {
  /** @type {(Place & {width: number})[]} */
  const taken = [];
  const height = HEIGHT * em;
  const [placed, leaders] = /** @type {[SVGElement[], SVGElement[]]} */ ([[], []]);
  for (const { x, y, kind, text } of labels) {
    if (placed.length === MAX_LABELS) break;
    const shown = text.length > MAX_CHARS ? `${text.slice(0, MAX_CHARS)}…` : text;
    const width = shown.length * CHARACTER_WIDTH * em * (kind ? 1.12 : 1);
    const reach = kind ? 24 : 7;
    const sides = [
      { x: x + reach, y: y - height / 2 },
      { x: x - reach - width, y: y - height / 2 },
      { x: x - width / 2, y: y + reach },
      { x: x - width / 2, y: y - reach - height },
    ];
    const free = sides.find((box) => {
      const [right, bottom] = [box.x + width, box.y + height];
      if (box.x < 0 || box.y < 0 || right > size.x || bottom > size.y) return false;
      const hits = (/** @type {Place} */ at, wide = 0, high = 0) =>
        at.x < right + 2 && at.x + wide > box.x - 2 && at.y < bottom + 2 && at.y + high > box.y - 2;
      return (
        !taken.some((other) => hits(other, other.width, height)) &&
        (kind !== "" || !buses.some((bus) => hits(bus)))
      );
    });
    if (!free) continue;
    taken.push({ ...free, width });
    // Anchored at the end nearest its point, since the width is only an estimate.
    const side = sides.indexOf(free);
    const [anchor, along] = kind
      ? ["middle", 0.5]
      : side === 0
        ? ["", 0]
        : side === 1
          ? ["right", 1]
          : ["middle", 0.5];
    const place = { x: free.x + along * width, y: free.y + 0.78 * height };
    if (kind) {
      const [to, box] = [
        { x: place.x, y: free.y + height / 2 },
        { x: free.x - 3, y: free.y - 2 },
      ];
      leaders.push(svg("path", { class: `leader ${kind}`, d: `M${x},${y}L${to.x},${to.y}` }));
      leaders.push(
        svg("rect", { class: `tag ${kind}`, ...box, width: width + 6, height: height + 4, rx: 3 }),
      );
    }
    placed.push(svg("text", { class: `label ${kind} ${anchor}`, ...place }, shown));
  }
  return [...leaders, ...placed];
}
