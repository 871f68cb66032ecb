// A form's fields, from the JSON Schema of a tool's arguments. Governance does the validation.

import { network, profile } from "../api/lookups.js";
import { field } from "../page/controls.js";
import { h } from "../page/dom.js";
import { elementName } from "../page/words.js";

/**
 * @typedef {object} Schema
 * @property {string} [type]
 * @property {string} [format]
 * @property {string} [title]
 * @property {string} [description]
 * @property {string[]} [enum]
 * @property {unknown} [default]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [maxLength]
 * @property {Schema[]} [anyOf]
 * @property {Schema} [items]
 * @property {string[]} [required]
 * @property {Record<string, Schema>} [properties]
 */

// By argument name, so that a time typed for one study is still there for the next.
/** @type {Map<string, string>} */
const typed = new Map();

/** @param {Schema} schema */
export function fieldsOf({ properties = {}, required = [] }) {
  const fields = Object.entries(properties).map(([name, given]) => {
    const schema = { ...given.anyOf?.[0], ...given };
    const control = controlFor(name, schema);
    control.name = name;
    control.required = required.includes(name);
    control.value = typed.get(name) ?? String(schema.default ?? control.value);
    control.addEventListener("change", () => typed.set(name, control.value));
    return { name, schema, control };
  });
  return {
    elements: fields.flatMap(({ name, schema, control }) => [
      field(schema.title ?? name, control, hint(schema)),
      name === "out_of_service_lines" && linePicker(control),
    ]),
    read() {
      const filled = fields.filter(({ control }) => control.value.trim());
      return Object.fromEntries(filled.map((f) => [f.name, parse(f.control.value, f.schema)]));
    },
  };
}

/** @param {string} name @param {Schema} schema */
function controlFor(name, schema) {
  const choices = schema.enum ?? (["series", "reference"].includes(name) ? profile.series : []);
  if (choices.length) {
    const options = choices.map((choice) => h("option", {}, choice));
    return h("select", {}, options);
  }
  if (schema.type === "integer") {
    return h("input", { type: "number", min: schema.minimum, max: schema.maximum });
  }
  // Text, because a browser's date picker follows its own locale and cannot hold an offset.
  const example = { date: "YYYY-MM-DD", "date-time": "YYYY-MM-DD HH:MM" }[schema.format ?? ""];
  return h("input", { placeholder: example, maxlength: schema.maxLength, autocomplete: "off" });
}

/** @param {Schema} schema */
function hint({ description, format, type }) {
  if (type === "array") return description ?? "Separated by commas.";
  return description ?? (format === "date-time" && `In ${profile.timezone}.`);
}

/**
 * What is not of the right type is sent as text, for governance to refuse by name.
 * @param {string} text
 * @param {Schema} schema
 * @returns {unknown}
 */
function parse(text, schema) {
  if (schema.type === "array") {
    const items = text.split(/[\s,;]+/).filter(Boolean);
    return items.map((item) => parse(item, schema.items ?? {}));
  }
  return schema.type === "integer" && /^-?\d+$/.test(text) ? Number(text) : text.trim();
}

/** @param {HTMLInputElement | HTMLSelectElement} numbers */
function linePicker(numbers) {
  const lines = h("select", {}, h("option", { value: "" }, "Choose a line"));
  const add = h("button", { type: "button" }, "Add");
  add.addEventListener("click", () => {
    numbers.value = [numbers.value.trim(), lines.value].filter(Boolean).join(", ");
    numbers.dispatchEvent(new Event("change"));
    lines.value = "";
  });
  const picker = h("div", { class: "fields" }, field("Line by name", lines), add);
  network().then(
    ({ branches }) => {
      for (const line of branches.filter(({ kind }) => kind === "line")) {
        lines.append(h("option", { value: line.number }, elementName(line)));
      }
    },
    () => picker.remove(),
  );
  return picker;
}
