/** @import { Progress } from "gridwarden-api" */
import { toolTitle } from "../api/tools.js";
import { button, chip } from "../page/controls.js";
import { fill, h, ticking } from "../page/dom.js";

/** @type {Record<Progress["stage"], string>} */
const STAGES = {
  planning: "Choosing what to do",
  checking: "Checking and running",
  executed: "Finished",
  blocked: "Blocked",
  duplicate: "Skipped as a repeat",
};

/** @param {() => void} [cancel] */
export function progressCard(cancel) {
  const started = Date.now();
  const elapsed = h("span", { class: "muted" });
  ticking(elapsed, () => fill(elapsed, `${Math.round((Date.now() - started) / 1000)} s`));
  const steps = h("ol", { class: "steps", "aria-live": "polite", "aria-label": "Progress" });
  const stop = cancel && button("Cancel", cancel, { class: "end" });
  const head = h("header", { class: "line" }, chip("Working"), elapsed, stop);
  return {
    element: h("div", { class: "card stack" }, head, steps),
    /** @param {Progress} progress */
    add({ step, stage, tool }) {
      const item = steps.children[step - 1] ?? steps.appendChild(h("li"));
      fill(item, STAGES[stage], tool && `: ${toolTitle(tool)}`);
    },
  };
}
