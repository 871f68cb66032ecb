import { api } from "../api/client.js";
import { announceChange } from "../api/lookups.js";
import { failure, loaded, onSubmit } from "../page/controls.js";
import { fill, h } from "../page/dom.js";
import { sheet } from "./sheet.js";

export const SUSPENSIONS = {
  nothing: "Nothing is suspended.",
  model: "The language model is suspended. The rules and the forms still work.",
  assistant: "The assistant is suspended. No tool runs, and no proposal can be approved.",
};

export function suspensionView() {
  const about = "A change acts at once for every user, and is recorded on the audit trail.";
  return sheet("Suspension", about, loaded(form));
}

async function form() {
  let { suspended } = await api("get", "/suspension/");
  const outcome = h("div", { role: "status" });
  const choices = /** @type {const} */ (["nothing", "model", "assistant"]).map((choice) => {
    function onchange() {
      suspended = choice;
    }
    const checked = choice === suspended;
    const radio = h("input", { type: "radio", name: "suspended", checked, onchange });
    return h("label", { class: "line" }, radio, SUSPENSIONS[choice]);
  });
  async function apply() {
    try {
      await api("put", "/suspension/", { body: { suspended } });
      fill(outcome, "Applied.");
      announceChange();
    } catch (error) {
      fill(outcome, failure(error));
    }
  }
  const end = h("div", { class: "line" }, h("button", { class: "primary" }, "Apply"), outcome);
  return h("form", { class: "card stack", onsubmit: onSubmit(apply) }, choices, end);
}
