// One state of the grid, drawn. Only the twin's own violations get a colour.

/** @import { BranchState, ElementRef, NetworkMap, Violation } from "gridwarden-api" */
import { svg } from "../page/dom.js";
import { amount, elementName } from "../page/words.js";
import { textSize } from "./canvas.js";
import { placeLabels } from "./labels.js";

/** @typedef {{x: number, y: number}} Place */
/**
 * @typedef {object} Scene
 * @property {string} title
 * @property {BranchState[]} [branches]
 * @property {Violation[]} [violations]
 * @property {ElementRef[]} [outages]
 * @property {number[]} [islanded_buses]
 */

const CIRCUIT_SPACING_PX = 4.5;

/** @param {{kind: string, number: number}} element */
export function keyOf({ kind, number }) {
  return `${kind} ${number}`;
}

/** The buses at every outage and violation. @param {NetworkMap} grid @param {Scene[]} scenes */
export function affectedBuses(grid, scenes) {
  const elements = scenes.flatMap(({ outages = [], violations = [] }) => [
    ...outages,
    ...violations.map(({ element }) => element),
  ]);
  const keys = new Set(elements.map(keyOf));
  return [
    ...scenes.flatMap((scene) => scene.islanded_buses ?? []),
    ...elements.filter(({ kind }) => kind === "bus").map(({ number }) => number),
    ...grid.branches.filter((branch) => keys.has(keyOf(branch))).flatMap(({ buses }) => buses),
  ];
}

/**
 * @param {NetworkMap} grid
 * @param {Scene} scene
 * @param {(bus: number) => Place} at
 * @param {Place} size
 */
export function drawScene(grid, scene, at, size) {
  const loadings = new Map(scene.branches?.map((one) => [keyOf(one), one.loading_percent]));
  const violated = new Map(scene.violations?.map((one) => [keyOf(one.element), one]));
  const outages = new Set(scene.outages?.map(keyOf));
  /** @type {import("./labels.js").Label[]} */
  const urgent = [];
  /** @type {[SVGElement[], SVGElement[]]} */
  const [below, above] = [[], []];
  const corridors = Map.groupBy(grid.branches, ({ buses }) => String(buses.toSorted()));
  for (const circuits of corridors.values()) {
    for (const [index, branch] of circuits.entries()) {
      const shift = (index - (circuits.length - 1) / 2) * CIRCUIT_SPACING_PX;
      const { d, middle } = route(branch.buses.toSorted().map(at), shift);
      const [key, overload] = [keyOf(branch), violated.get(keyOf(branch))];
      const loading = overload?.value ?? loadings.get(key);
      const isOut = outages.has(key) || !branch.in_service;
      const state = isOut ? "out of service" : loading == null ? "" : amount(loading, "%");
      const kind = isOut ? "out" : overload ? "overload" : "";
      const title = svg("title", {}, `${elementName(branch)} ${state}`);
      const share = Math.min(1, (loading ?? 15) / 100);
      const path = svg("path", { class: `branch ${kind}`, d, "--share": share }, title);
      (kind ? above : below).push(path);
      if (overload) urgent.unshift({ ...middle, text: `▲ ${state}`, kind: "alarm" });
      if (!outages.has(key)) continue;
      const cross = `M${middle.x - 5},${middle.y - 5}l10,10m0,-10l-10,10`;
      above.push(svg("path", { class: "cross", d: cross }));
      urgent.push({ ...middle, text: `${key} out`, kind: "warning" });
    }
  }
  const buses = grid.buses.map(({ number, name }) => {
    const [place, violation] = [at(number), violated.get(`bus ${number}`)];
    const title = svg("title", {}, elementName({ kind: "bus", number, name }));
    if (violation) {
      urgent.push({ ...place, text: `${name} ${amount(violation.value, "pu")}`, kind: "alarm" });
      const d = `M${place.x},${place.y - 8}l8,8l-8,8l-8,-8z`;
      return svg("path", { class: "bus voltage", d }, title);
    }
    const isCut = scene.islanded_buses?.includes(number);
    if (isCut) urgent.push({ ...place, text: `${name} cut off`, kind: "warning" });
    const circle = { cx: place.x, cy: place.y, r: isCut ? 6 : 3 };
    return svg("circle", { class: `bus ${isCut ? "islanded" : ""}`, ...circle }, title);
  });
  const names = grid.buses
    .filter(({ number }) => !violated.has(`bus ${number}`))
    .filter(({ number }) => !scene.islanded_buses?.includes(number))
    .map(({ number, name }) => ({ ...at(number), text: name, kind: "" }));
  return [below, buses, above, placeLabels([...urgent, ...names], names, size, textSize())];
}

/** From the first bus to each other one, moved sideways. @param {Place[]} ends @param {number} shift */
function route([from = { x: 0, y: 0 }, ...others], shift) {
  const [to = from] = others;
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [dx, dy] = [((from.y - to.y) / length) * shift, ((to.x - from.x) / length) * shift];
  const legs = others.map(({ x, y }) => `M${from.x + dx},${from.y + dy}L${x + dx},${y + dy}`);
  return { d: legs.join(""), middle: { x: (from.x + to.x) / 2 + dx, y: (from.y + to.y) / 2 + dy } };
}
