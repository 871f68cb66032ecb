/** @import { Content } from "../page/dom.js" */
import { h } from "../page/dom.js";

/** A view of one column. @param {string} title @param {string} about @param {Content[]} content */
export function sheet(title, about, ...content) {
  const heading = h("header", {}, h("h1", {}, title), h("p", { class: "muted" }, about));
  const inner = h("div", { class: "stack" }, heading, ...content);
  return h("section", { class: "sheet", tabindex: 0, "aria-label": title }, inner);
}
