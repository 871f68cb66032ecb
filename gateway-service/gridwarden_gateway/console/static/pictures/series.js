/** @import { Comparison, Curve, Fact, LoadForecast, Timeseries } from "gridwarden-api" */
/** @import { Line, Mark, Sample } from "./chart.js" */
/** @import { Shown } from "./figure.js" */
import { HOUR_MS, iso } from "../page/clock.js";
import { amount, sentence } from "../page/words.js";
import { timeChart } from "./chart.js";

/** @param {Timeseries} result @param {Fact[]} facts @returns {Shown} */
export function timeseries({ start, end, curve }, facts) {
  const line = lineOf(curve);
  // From the facts, because a long window's curve holds means, whose extremes are milder.
  const marks = [mark(facts, "max", "Max", true), mark(facts, "min", "Min", false)].flat();
  const picture = timeChart({ ...span(start, end), unit: curve.unit, lines: [line], marks });
  const rows = line.samples.map((sample) => ({
    ...interval(sample),
    [column(curve)]: sample.value,
  }));
  return { picture, tables: [{ name: "Samples", rows }] };
}

/** @param {Comparison} result @returns {Shown} */
export function comparison({ start, end, curve, reference }) {
  const [line, other] = [lineOf(curve), lineOf(reference)];
  const picture = timeChart({ ...span(start, end), unit: curve.unit, lines: [line, other] });
  const rows = line.samples.map((sample, index) => ({
    ...interval(sample),
    [column(curve)]: sample.value,
    [column(reference)]: other.samples[index]?.value,
  }));
  return { picture, tables: [{ name: "Samples", rows }] };
}

/** @param {LoadForecast} result @param {Fact[]} facts @returns {Shown} */
export function loadForecast({ hours, band_percent }, facts) {
  /** @param {string} label @param {"load_mw" | "lower_mw" | "upper_mw" | "published_mw"} key */
  function line(label, key) {
    const samples = hours.flatMap(({ time, [key]: value }) => {
      const start = Date.parse(time);
      return value === null ? [] : [{ start, end: start + HOUR_MS, value }];
    });
    return { label, samples };
  }
  const { start, end } = span(hours[0]?.time ?? "", hours.at(-1)?.time ?? "");
  const picture = timeChart({
    start,
    end: end + HOUR_MS,
    unit: "MW",
    lines: [line("New forecast", "load_mw"), line("Published forecast", "published_mw")],
    band: [line(`${band_percent} % band`, "lower_mw"), line("Upper", "upper_mw")],
    marks: [mark(facts, "max", "Max", true), mark(facts, "min", "Min", false)].flat(),
  });
  const rows = hours.map((hour) => ({ ...hour, time: iso(hour.time) }));
  return { picture, tables: [{ name: "Hours", rows }] };
}

/** @param {Curve} curve @returns {Line} */
function lineOf({ label, runs, averaged }) {
  const samples = runs.flatMap(({ start, step_s, values }) => {
    const [first, step] = [Date.parse(start), step_s * 1000];
    return values.map((value, n) => ({
      start: first + n * step,
      end: first + (n + 1) * step,
      value,
    }));
  });
  return { label: sentence(label) + (averaged ? ", as means of longer intervals" : ""), samples };
}

/** @param {Fact[]} facts @param {string} name @param {string} word @param {boolean} above
 * @returns {Mark[]} */
function mark(facts, name, word, above) {
  const { value, time, unit } = facts.find((fact) => fact.name === name) ?? {};
  if (typeof value !== "number" || !time) return [];
  return [{ time: Date.parse(time), value, label: `${word} ${amount(value, unit)}`, above }];
}

/** @param {string} start @param {string} end */
function span(start, end) {
  return { start: Date.parse(start), end: Date.parse(end) };
}

/** @param {Sample} sample */
function interval({ start, end }) {
  return { start: iso(start), end: iso(end) };
}

/** @param {Curve} curve */
function column({ series, unit, averaged }) {
  return `${series}${averaged ? " mean" : ""} (${unit})`;
}
