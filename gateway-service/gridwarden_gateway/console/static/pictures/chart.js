// Values over time. A sample is its interval's mean, so it is drawn as a step; a gap stays open.

import { showTime } from "../page/clock.js";
import { fill, h, svg } from "../page/dom.js";
import { amount } from "../page/words.js";
import { scale, timeTicks, valueTicks } from "./axes.js";
import { canvas, legend, textSize } from "./canvas.js";

/** @typedef {{start: number, end: number, value: number}} Sample */
/** @typedef {{label: string, samples: Sample[]}} Line */
/** @typedef {{time: number, value: number, label: string, above: boolean}} Mark */
/** @typedef {(value: number) => number} Scale */

/**
 * @param {object} chart
 * @param {number} chart.start
 * @param {number} chart.end
 * @param {string} chart.unit
 * @param {[Line, ...Line[]]} chart.lines The first is solid, and its gaps are marked.
 * @param {[Line, Line]} [chart.band] Its lower and its upper edge.
 * @param {Mark[]} [chart.marks]
 */
export function timeChart({ start, end, unit, lines, band, marks = [] }) {
  const { samples, label } = lines[0];
  const drawn = lines.filter((line) => line.samples.length > 0);
  const points = [...marks, ...[...drawn, ...(band ?? [])].flatMap((line) => line.samples)];
  if (points.length === 0) return null;
  const values = points.map(({ value }) => value).sort((a, b) => a - b);
  const ticks = valueTicks(values[0] ?? 0, values.at(-1) ?? 0);
  const gaps = gapsOf(samples, start, end);
  const cursor = svg("rect", { class: "cursor" });
  const readout = h("output", { class: "readout" });
  let x = scale([start, end], [0, 1]);
  let chosen = -1;

  /** @param {number} width @param {number} height */
  function draw(width, height) {
    const em = textSize();
    const [left, right, top, bottom] = [3.8 * em, width - 2.6 * em, 2 * em, height - 1.8 * em];
    x = scale([start, end], [left, right]);
    const room = marks.length > 0 ? 1.2 * em : 0;
    const y = scale([ticks[0] ?? 0, ticks.at(-1) ?? 1], [bottom - room, top]);
    const column = { y: top, height: bottom - top };
    for (const [name, value] of Object.entries(column)) cursor.setAttribute(name, String(value));
    return [
      svg("text", { x: left - 8, y: 0.9 * em, class: "axis right" }, unit),
      ...ticks.map((tick) => [
        svg("path", { class: "rule", d: `M${left},${y(tick)}H${right}` }),
        svg("text", { x: left - 8, y: y(tick) + 0.3 * em, class: "axis right" }, amount(tick)),
      ]),
      ...timeTicks(start, end, (right - left) / (6.5 * em)).map((tick) => [
        svg("path", { class: "rule", d: `M${x(tick.time)},${bottom}v6` }),
        svg("text", { x: x(tick.time), y: height - 0.3 * em, class: "axis middle" }, tick.label),
      ]),
      svg("path", { class: "rule", d: `M${left},${bottom}H${right}` }),
      gaps.map(([from, to]) =>
        svg("rect", { class: "gap", x: x(from), width: Math.max(2, x(to) - x(from)), ...column }),
      ),
      band && svg("path", { class: "band", d: between(band, x, y) }),
      cursor,
      lines.map((line, index) => {
        const kind = `curve ${index ? "second" : ""} ${samples.length > width / 4 ? "dense" : ""}`;
        return svg("path", { class: kind, d: steps(line.samples, x, y) });
      }),
      ...marks.map(({ time, value, label: text, above }) => {
        const at = Math.min(Math.max(x(time), left + 4 * em), right - 3 * em);
        const level = y(value) + (above ? -0.6 : 1.2) * em;
        return [
          svg("circle", { class: "point", cx: x(time), cy: y(value), r: 4.5 }),
          svg("text", { x: at, y: level, class: "mark middle" }, text),
        ];
      }),
    ];
  }

  /** @param {number} index */
  function choose(index) {
    const sample = samples[index];
    if (!sample) return;
    chosen = index;
    cursor.setAttribute("x", String(x(sample.start)));
    cursor.setAttribute("width", String(Math.max(1, x(sample.end) - x(sample.start))));
    const read = drawn.map((line) => line.samples.find((one) => one.start === sample.start));
    const texts = read.map((one) => (one ? amount(one.value, unit) : "no value"));
    fill(readout, `${showTime(sample.start)}: ${texts.join(" against ")}`);
  }

  const { element } = canvas(
    {
      class: "chart",
      "aria-label": `${label}, ${showTime(start)} to ${showTime(end)}. Arrow keys read the values.`,
      onpointermove: (/** @type {PointerEvent} */ event) => {
        const at = event.clientX - element.getBoundingClientRect().left;
        choose(samples.findLastIndex((sample) => x(sample.start) <= at));
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        if (step) choose(Math.max(0, chosen + step));
      },
    },
    draw,
  );
  const key = legend([
    ...drawn.map(
      (line) => /** @type {[string, string]} */ ([line === lines[0] ? "" : "second", line.label]),
    ),
    band && ["band", band[0].label],
    gaps.length > 0 && ["gap", "No data"],
  ]);
  return h("div", {}, h("div", { class: "line" }, key, readout), element);
}

/** @param {Sample[]} samples @param {number} start @param {number} end */
function gapsOf(samples, start, end) {
  /** @type {[number, number][]} */
  const gaps = [];
  let covered = start;
  for (const sample of [...samples, { start: end, end }]) {
    if (sample.start > covered) gaps.push([covered, sample.start]);
    covered = sample.end;
  }
  return gaps;
}

/** @param {Sample[]} samples @param {Scale} x @param {Scale} y */
function steps(samples, x, y) {
  const moves = samples.map(({ start, end, value }, index) => {
    const isJoined = samples[index - 1]?.end === start;
    return `${isJoined ? "V" : `M${x(start)},`}${y(value)}H${x(end)}`;
  });
  return moves.join("");
}

/** @param {[Line, Line]} band @param {Scale} x @param {Scale} y */
function between([lower, upper], x, y) {
  const boxes = lower.samples.map(({ start, end, value }, index) => {
    const high = y(upper.samples[index]?.value ?? value);
    return `M${x(start)},${y(value)}H${x(end)}V${high}H${x(start)}Z`;
  });
  return boxes.join("");
}
