import { api } from "../api/client.js";
import { profile } from "../api/lookups.js";
import { Thread } from "../conversation/thread.js";
import { showTime } from "../page/clock.js";
import { button, loaded, onSubmit, paged } from "../page/controls.js";
import { fill, h } from "../page/dom.js";

const MAX_MESSAGE_CHARS = 2000;

/** @param {string} [sessionId] */
export function assistantView(sessionId) {
  const thread = Thread.of(sessionId);
  const sessions = h("div", { class: "stack" });
  const list = () => fill(sessions, sessionList(thread.sessionId));
  const input = h("textarea", {
    rows: 1,
    maxlength: MAX_MESSAGE_CHARS,
    placeholder: "Ask about the grid",
    "aria-label": "Message",
    "data-start": true,
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      submit();
    },
  });
  const send = h("button", { class: "primary", disabled: thread.isBusy }, "Send");
  function submit() {
    if (!input.value.trim() || thread.isBusy) return;
    thread.ask(input.value);
    input.value = "";
  }
  let listed = sessionId;
  thread.onchange = () => {
    send.disabled = thread.isBusy;
    if (!input.isConnected || !thread.sessionId) return;
    history.replaceState(null, "", `#/assistant/${thread.sessionId}`);
    if (thread.isBusy || listed === thread.sessionId) return;
    listed = thread.sessionId;
    list();
  };
  if (!sessionId) {
    thread.greet(
      welcome((question) => {
        input.focus();
        thread.ask(question);
      }),
    );
  }
  const fresh = h("a", { class: "button", href: "#/assistant" }, "New session");
  const composer = h("form", { class: "composer", onsubmit: onSubmit(submit) }, input, send);
  const title = h("h1", { class: "unseen" }, "Assistant");
  return [
    h("nav", { class: "sidebar", "aria-label": "Sessions" }, fresh, list()),
    h("div", { class: "column" }, title, thread.element, composer),
  ];
}

/** @param {string} [current] */
function sessionList(current) {
  const list = h("ul");
  /** @param {number} [after] */
  async function page(after) {
    const { sessions, next } = await api("get", "/sessions/", { query: { after, limit: 30 } });
    const items = sessions.map(({ session_id, title, created_at }) => {
      const link = h(
        "a",
        { href: `#/assistant/${session_id}`, "aria-current": session_id === current && "page" },
        h("span", {}, title ?? "Forms"),
        h("small", {}, showTime(created_at)),
      );
      return h("li", {}, link);
    });
    return { items, next };
  }
  return [list, paged(list, page, "No sessions yet.")];
}

/** @param {(question: string) => void} ask */
function welcome(ask) {
  const questions = loaded(async () => {
    const { suggestions } = await api("get", "/suggestions/");
    const buttons = suggestions.map((question) => button(question, () => ask(question)));
    return h("div", { class: "suggestions" }, buttons);
  });
  return h(
    "div",
    { class: "welcome stack" },
    h("h2", {}, "Ask about the grid"),
    h(
      "p",
      { class: "muted" },
      "Every figure comes from stored data or the digital twin, and opens its evidence. ",
      `Nothing here controls the real grid. Times are in ${profile.timezone}.`,
    ),
    questions,
  );
}
