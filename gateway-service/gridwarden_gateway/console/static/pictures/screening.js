/** @import { ScreenedOutage, Screening } from "gridwarden-api" */
/** @import { Shown } from "./figure.js" */
import { button } from "../page/controls.js";
import { fill, h } from "../page/dom.js";
import { amount, elementName } from "../page/words.js";
import { loadingBars } from "./bars.js";
import { keyOf } from "./scene.js";
import { mapper } from "./studies.js";

const RANKED = 7;

/** @param {Screening} result @returns {Promise<Shown>} */
export async function screening({ outages, base, secure, network_hash }) {
  const maps = await mapper(network_hash);
  const map = h("div");
  const worst = outages.slice(0, RANKED);
  const choices = worst.map((screened) =>
    button(elementName(screened.outage), () => show(screened), { class: "link" }),
  );
  /** @param {ScreenedOutage} [screened] */
  function show(screened) {
    if (!screened) return fill(map, maps([{ title: "Intact grid", ...base }]));
    for (const [index, choice] of choices.entries()) {
      choice.ariaPressed = String(worst[index] === screened);
    }
    const { outage, effects } = screened;
    const finding = effects?.new_violations.length ? "new violations" : "no new violation";
    const scene = {
      title: `With ${keyOf(outage)} out: ${effects ? finding : "no solution"}`,
      outages: [outage],
      violations: effects?.new_violations,
      islanded_buses: effects?.islanded_buses,
    };
    return fill(map, maps([scene]));
  }
  show(worst[0]);
  const bars = worst.map((screened, index) => ({
    name: choices[index],
    detail: consequence(screened),
    percent: screened.effects?.loading_after_percent,
    before: screened.effects?.loading_before_percent,
    isAbnormal: screened.status !== "secure",
  }));
  const ranking = loadingBars(`Worst ${worst.length} of ${outages.length} outages`, bars);
  return {
    picture: h("div", { class: "pair wide-first" }, ranking, map),
    tables: [{ name: "Outages", rows: outages.map(tableRow) }],
    alarm: !secure && "Not N-1 secure",
  };
}

/** @param {ScreenedOutage} screened */
function consequence({ effects }) {
  if (!effects) return "The power flow diverges";
  const { worst_element, new_violations, lost_load_mw } = effects;
  const parts = [
    lost_load_mw > 0 && `Loses ${amount(lost_load_mw, "MW")} of load`,
    new_violations.some(({ kind }) => kind !== "overload") && "Voltage violation",
    worst_element && `Highest on ${keyOf(worst_element)} (${worst_element.name})`,
  ];
  return parts.filter(Boolean).join(". ");
}

/** @param {ScreenedOutage} screened @param {number} index */
function tableRow({ outage, status, effects }, index) {
  return {
    rank: index + 1,
    outage: elementName(outage),
    status,
    most_loaded: effects?.worst_element && elementName(effects.worst_element),
    loading_before_percent: effects?.loading_before_percent,
    loading_after_percent: effects?.loading_after_percent,
    min_voltage_pu: effects?.min_voltage_pu,
    max_voltage_pu: effects?.max_voltage_pu,
    new_violations: effects?.new_violations.length,
    lost_load_mw: effects?.lost_load_mw,
    lost_generation_mw: effects?.lost_generation_mw,
  };
}
