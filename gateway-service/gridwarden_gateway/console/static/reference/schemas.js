/** @import { Part } from "./main.js" */
import { folded, json, row, table } from "../page/controls.js";
import { h } from "../page/dom.js";

const LIMITS = {
  default: "default",
  minimum: "from",
  maximum: "up to",
  exclusiveMaximum: "below",
  maxLength: "longest",
  maxItems: "most items",
  pattern: "pattern",
};

/** Descriptions use no Markdown but `code`. */
export function prose(text = "") {
  return text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

/** @param {Part} schema @returns {(string | Node)[]} */
export function typeOf(schema) {
  if (schema.$ref) {
    const name = schema.$ref.split("/").at(-1);
    return [h("a", { href: `#${name}` }, name)];
  }
  /** @type {(string | Node)[][] | undefined} */
  const choices =
    schema.anyOf?.map(typeOf) ??
    (schema.enum ?? (schema.const && [schema.const]))?.map((/** @type {unknown} */ value) => [
      h("code", {}, String(value)),
    ]);
  if (choices) return choices.flatMap((choice, index) => [index ? " | " : "", ...choice]);
  if (schema.items) return ["list of ", ...typeOf(schema.items)];
  if (schema.additionalProperties?.$ref?.endsWith("JsonValue")) return ["object"];
  if (schema.additionalProperties instanceof Object) {
    return ["map of ", ...typeOf(schema.additionalProperties)];
  }
  return [schema.format ?? schema.type ?? "any"];
}

/** @param {Part} given */
export function limits(given) {
  const schema = { ...given.anyOf?.[0], ...given };
  const stated = Object.entries(LIMITS).filter(([key]) => schema[key] != null);
  const texts = stated.map(([key, word]) => `${word} ${JSON.stringify(schema[key])}`);
  return texts.length > 0 && h("small", {}, texts.join(", "));
}

/** @param {string} name @param {Part} schema */
export function schemaSection(name, schema) {
  const fields = Object.entries(schema.properties ?? {}).map(([field, one]) =>
    row(
      [h("code", {}, field), !schema.required?.includes(field) && h("small", {}, "optional")],
      typeOf(one),
      [...prose(one.description), limits(one)],
    ),
  );
  return h(
    "section",
    { class: "card stack", id: name },
    h("h3", {}, name),
    schema.description && h("p", {}, prose(schema.description)),
    fields.length > 0
      ? table(["Field", "Type", "Notes"], h("tbody", {}, fields))
      : h("p", {}, typeOf(schema)),
    schema.examples && folded("Example", json(schema.examples[0])),
  );
}
