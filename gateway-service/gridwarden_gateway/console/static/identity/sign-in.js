import { api } from "../api/client.js";
import { brand } from "../page/brand.js";
import { button, failure, field, loaded, onSubmit } from "../page/controls.js";
import { fill, h } from "../page/dom.js";
import { leaveToSignIn } from "./oidc.js";
import { forget, keep } from "./session.js";

/** @param {unknown} [error] Why the user is not signed in. */
export function signInPage(error) {
  forget();
  const trouble = h("div", {}, error != null && failure(error));
  const ways = loaded(async () => {
    const { oidc } = await api("get", "/sign_in/");
    if (!oidc) return tokenForm();
    const start = () => leaveToSignIn(oidc).catch((cause) => fill(trouble, failure(cause)));
    return [
      h("p", {}, "Use your organisation's account."),
      button("Sign in", start, { class: "primary" }),
    ];
  });
  return entrance(trouble, ways);
}

/** @param {Node[]} content */
export function entrance(...content) {
  const card = h("div", { class: "card stack" }, h("h1", {}, brand()), content);
  return h("main", { class: "entrance" }, card);
}

function tokenForm() {
  const pattern = "\\s*[\\w.\\-]+\\s*";
  const token = h("input", { type: "password", required: true, autocomplete: "off", pattern });
  function submit() {
    keep({ bearer: token.value.trim() });
    location.reload();
  }
  return h(
    "form",
    { class: "stack", onsubmit: onSubmit(submit) },
    h("p", {}, "Open the link that ", h("code", {}, "gridwarden up"), " printed, or give a token."),
    field("Token", token, "Each built-in user has one in local.json, in the data folder."),
    h("button", { class: "primary" }, "Sign in"),
  );
}
