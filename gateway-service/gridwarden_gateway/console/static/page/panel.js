// The panel at the side, for evidence and traces. The page beside it stays usable.

/** @import { Content } from "./dom.js" */
import { button } from "./controls.js";
import { fill, h } from "./dom.js";

export const panel = h("aside", { class: "panel", hidden: true, tabindex: 0 });

/** @type {Element | null} */
let opener = null;

/** @param {string} title @param {Content[]} content */
export function openPanel(title, ...content) {
  if (!panel.contains(document.activeElement)) opener = document.activeElement;
  const close = button("Close", closePanel, { class: "quiet" });
  fill(panel, h("header", {}, h("h2", {}, title), close), ...content);
  panel.ariaLabel = title;
  panel.hidden = false;
  panel.scrollTop = 0;
  panel.focus();
}

export function closePanel() {
  if (panel.hidden) return;
  panel.hidden = true;
  if (opener instanceof HTMLElement) opener.focus();
}

addEventListener("keydown", (event) => event.key === "Escape" && closePanel());
