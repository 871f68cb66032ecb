import { h } from "./dom.js";

export function brand(name = "Gridwarden") {
  return h("span", { class: "brand" }, h("img", { src: "/console/icon.svg", alt: "" }), name);
}
