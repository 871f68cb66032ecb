/** @import { SecurityForecast, SecurityHour } from "gridwarden-api" */
/** @import { Shown } from "./figure.js" */
import { iso, showHour, showTime } from "../page/clock.js";
import { SIGNS } from "../page/controls.js";
import { h } from "../page/dom.js";
import { amount } from "../page/words.js";
import { legend } from "./canvas.js";

/** @param {SecurityForecast} result @returns {Shown} */
export function securityForecast({ hours, day }) {
  const top = Math.max(115, ...hours.map(({ peak }) => peak?.loading_percent ?? 0));
  const columns = hours.map((hour) => column(hour, top));
  const key = legend([
    ["secure", "✓ Secure"],
    ["insecure", `${SIGNS.alarm} Insecure`],
    hours.some(({ insecure }) => insecure === null) && ["none", "? Not assessed"],
    hours.some(isEstimate) && ["none", "* By the classifier alone"],
    ["rating level", "Rating"],
  ]);
  const title = h("h3", {}, `Highest N-1 loading in each hour of ${day}, in %, rounded up`);
  const picture = h(
    "div",
    {},
    h("div", { class: "line" }, title, key),
    h("ol", { class: "hours", "--rating": 100 / top }, columns),
  );
  const rows = hours.map(({ time, peak, ...rest }) => ({ time: iso(time), ...rest, ...peak }));
  const alarm = hours.some(({ insecure }) => insecure) && "Insecure hours";
  return { picture, tables: [{ name: "Hours", rows }], alarm };
}

/** @param {SecurityHour} hour */
function isEstimate({ insecure, exact_insecure }) {
  return insecure !== null && exact_insecure === null;
}

/** @param {SecurityHour} hour @param {number} top */
function column(hour, top) {
  const { time, insecure, peak } = hour;
  const [sign, word] =
    insecure === null
      ? ["?", "not assessed"]
      : insecure
        ? [SIGNS.alarm, "insecure"]
        : ["✓", "secure"];
  const worst =
    peak && `, ${amount(peak.loading_percent, "%")} on ${peak.element}, ${peak.outage} out`;
  const text = `${showTime(time)}: ${word}${isEstimate(hour) ? " by the classifier" : ""}${worst ?? ""}`;
  // Rounded up, so that a loading just over the rating never reads as 100.
  const value = peak && h("span", {}, String(Math.ceil(peak.loading_percent)));
  const drawn = h(
    "div",
    { "aria-hidden": "true" },
    h("div", { class: "shaft", "--share": (peak?.loading_percent ?? 0) / top }, value),
    h("strong", {}, sign, isEstimate(hour) && "*"),
    h("small", {}, showHour(time).slice(0, 2)),
  );
  const spoken = h("span", { class: "unseen" }, text);
  return h("li", { class: insecure === true && "abnormal", title: text }, drawn, spoken);
}
