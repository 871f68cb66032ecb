/** @import { ToolDescription } from "gridwarden-api" */
import { tools } from "../api/tools.js";
import { Thread } from "../conversation/thread.js";
import { chip, onSubmit } from "../page/controls.js";
import { h } from "../page/dom.js";
import { fieldsOf } from "./fields.js";

/** @param {string} [name] @param {string} [sessionId] */
export function toolsView(name, sessionId) {
  const chosen = tools.find((tool) => tool.name === name) ?? tools[0];
  const items = tools.map((tool) => {
    const link = h(
      "a",
      { href: `#/tools/${tool.name}`, "aria-current": tool === chosen && "page" },
      h("span", {}, tool.title),
      !tool.auto_run && h("small", {}, "Needs approval"),
    );
    return h("li", {}, link);
  });
  return [
    h("nav", { class: "sidebar", "aria-label": "Tools" }, h("ul", {}, items)),
    chosen ? bench(chosen, sessionId) : h("p", { class: "empty" }, "No tool is enabled."),
  ];
}

/** @param {ToolDescription} tool @param {string} [sessionId] */
function bench(tool, sessionId) {
  const thread = Thread.of(sessionId);
  const fields = fieldsOf(tool.args_schema);
  const run = h("button", { class: "primary" }, tool.auto_run ? "Run" : "Propose");
  const form = h(
    "form",
    { class: "fields", onsubmit: onSubmit(() => thread.act(tool.name, fields.read())) },
    fields.elements,
    run,
  );
  thread.onchange = () => {
    // Not `disabled`, which would take the keyboard's focus away.
    run.ariaDisabled = String(thread.isBusy);
    if (form.isConnected && thread.sessionId) {
      history.replaceState(null, "", `#/tools/${tool.name}/${thread.sessionId}`);
    }
  };
  const heading = h(
    "header",
    { class: "line" },
    h("h1", {}, tool.title),
    !tool.auto_run && chip("Needs approval"),
  );
  const about = h("p", { class: "muted" }, tool.description);
  const top = h("div", { class: "bench stack" }, heading, about, form);
  return h("div", { class: "column" }, top, thread.element);
}
