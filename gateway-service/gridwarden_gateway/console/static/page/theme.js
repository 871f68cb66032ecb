import { button } from "./controls.js";

const KEY = "gridwarden.theme";
const root = document.documentElement;
root.dataset.theme = localStorage.getItem(KEY) ?? "";

/** The system's theme holds until somebody presses this. */
export function themeSwitch() {
  function change() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    localStorage.setItem(KEY, root.dataset.theme);
  }
  const label = "Switch between dark and light";
  return button("◐", change, { class: "quiet", "aria-label": label, title: label });
}
