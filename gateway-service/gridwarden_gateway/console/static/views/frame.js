// The bar, the banners and the view that the address names: #/VIEW/PART/PART.

/** @import { Profile } from "gridwarden-api" */
/** @import { Content } from "../page/dom.js" */
import { api } from "../api/client.js";
import { decidable, profile, refreshProfile } from "../api/lookups.js";
import { bearer, signOut } from "../identity/session.js";
import { brand } from "../page/brand.js";
import { now, showTime } from "../page/clock.js";
import { button, chip, note, reason } from "../page/controls.js";
import { fill, h, ticking } from "../page/dom.js";
import { closePanel, panel } from "../page/panel.js";
import { themeSwitch } from "../page/theme.js";
import { sentence } from "../page/words.js";
import { approvalsView } from "./approvals.js";
import { assistantView } from "./assistant.js";
import { auditView } from "./audit.js";
import { notificationsView } from "./notifications.js";
import { SUSPENSIONS, suspensionView } from "./suspension.js";
import { toolsView } from "./tools.js";

const WATCH_INTERVAL_MS = 15_000;

/** @type {{name: string, show: (...parts: string[]) => Content, role?: Profile["roles"][0]}[]} */
const VIEWS = [
  { name: "assistant", show: assistantView },
  { name: "tools", show: toolsView },
  { name: "approvals", show: approvalsView, role: "operator" },
  { name: "notifications", show: notificationsView },
  { name: "audit", show: auditView, role: "auditor" },
  { name: "suspension", show: suspensionView, role: "administrator" },
];

const counts = { approvals: h("span"), notifications: h("span") };
const banners = h("div", { class: "banners", role: "status" });
const data = h("span");

export function frame() {
  const views = VIEWS.filter(({ role }) => !role || profile.roles.includes(role));
  const links = h("nav", { "aria-label": "Views" });
  const main = h("main", { tabindex: -1 });
  function route() {
    const [, name, ...parts] = location.hash.split("/");
    const current = views.find((view) => view.name === name) ?? views[0];
    if (!current) return;
    closePanel();
    document.title = `${sentence(current.name)} · Gridwarden`;
    const wasInside = main.contains(document.activeElement);
    for (const link of links.querySelectorAll("a")) {
      link.ariaCurrent = link.hash === `#/${current.name}` ? "page" : null;
    }
    fill(main, current.show(...parts));
    if (wasInside) toContent();
  }
  function toContent() {
    const start = main.querySelector("[data-start]");
    (start instanceof HTMLElement ? start : main).focus();
  }
  for (const { name } of views) {
    const count = name === "approvals" || name === "notifications" ? counts[name] : null;
    links.append(h("a", { href: `#/${name}` }, sentence(name), count));
  }
  addEventListener("hashchange", route);
  addEventListener("changed", watch);
  setInterval(watch, WATCH_INTERVAL_MS);
  route();
  watch();
  const skip = button("Skip to content", toContent, { class: "skip" });
  return [
    h("header", { class: "bar" }, skip, brand(), links, status()),
    banners,
    h("div", { class: "workspace" }, main, panel),
  ];
}

function status() {
  const clock = h("time", { class: "clock", title: profile.timezone });
  const tell = () => fill(clock, showTime(now(), true));
  return h(
    "div",
    { class: "status" },
    data,
    ticking(tell(), tell),
    h("span", { class: "user", title: profile.roles.join(", ") }, profile.user),
    themeSwitch(),
    button("Sign out", signOut, { class: "quiet" }),
  );
}

async function watch() {
  if (!bearer()) return;
  const outcomes = await Promise.allSettled([refreshProfile(), countApprovals(), countUnread()]);
  const failed = outcomes.find((outcome) => outcome.status === "rejected");
  const { suspended, network_name, sample_data } = profile;
  const network = h("span", { class: "network" }, network_name);
  fill(data, network, sample_data && chip("Sample data", "warning"));
  const shown = fill(
    h("div"),
    failed && note("Service down", "alarm", reason(failed.reason), " Counts may be out of date."),
    suspended !== "nothing" && note("Suspended", "warning", SUSPENSIONS[suspended]),
  );
  // A screen reader would read an unchanged banner again.
  if (shown.textContent !== banners.textContent) fill(banners, [...shown.children]);
}

async function countApprovals() {
  const waiting = profile.roles.includes("operator") ? await decidable() : [];
  fill(counts.approvals, waiting.length > 0 && chip(String(waiting.length), "warning"));
  dispatchEvent(new CustomEvent("approvals", { detail: waiting }));
}

async function countUnread() {
  const { notifications, next } = await api("get", "/notifications/");
  const open = notifications.filter((notification) => !notification.acknowledged_at);
  const tone = open.some(({ severity }) => severity === "critical") ? "alarm" : "warning";
  fill(counts.notifications, open.length > 0 && chip(`${open.length}${next ? "+" : ""}`, tone));
}
