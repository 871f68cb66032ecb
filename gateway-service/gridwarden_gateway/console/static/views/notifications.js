/** @import { Notification } from "gridwarden-api" */

import { api } from "../api/client.js";
import { announceChange, profile } from "../api/lookups.js";
import { toolTitle } from "../api/tools.js";
import { showTime } from "../page/clock.js";
import { button, chip, failure, paged, row, table } from "../page/controls.js";
import { fill, h } from "../page/dom.js";
import { sentence } from "../page/words.js";
import { sheet } from "./sheet.js";

const COLUMNS = ["No.", "Severity", "Simulated time", "Finding", "Acknowledgement"];

export function notificationsView() {
  const body = h("tbody");
  /** @param {number} [after] */
  async function page(after) {
    const { notifications, next = null } = await api("get", "/notifications/", {
      query: { after },
    });
    return { items: notifications.map(entry), next };
  }
  return sheet(
    "Notifications",
    "What studies and forecasts found on the model, newest first. None is an alarm from the grid.",
    h("div", { class: "card flush" }, table(COLUMNS, body), paged(body, page, "None so far.")),
  );
}

/** @param {Notification} notification @returns {HTMLElement} */
function entry(notification) {
  const { id, severity, acknowledged_at, acknowledged_by, study_tool, study_id } = notification;
  const trouble = h("div");
  async function acknowledge() {
    try {
      const path = { number: id };
      const done = entry(await api("post", "/notifications/{number}/acknowledge/", { path }));
      element.replaceWith(done);
      done.tabIndex = -1;
      done.focus();
      announceChange();
    } catch (error) {
      fill(trouble, failure(error));
    }
  }
  const open = profile.roles.includes("operator")
    ? button("Acknowledge", acknowledge, { "aria-label": `Acknowledge notification ${id}` })
    : "Not yet";
  const tone = severity === "critical" ? "alarm" : "warning";
  const origin = `${toolTitle(study_tool)} ${study_id}, ${showTime(notification.raised_at)}`;
  const element = row(
    String(id),
    chip(sentence(severity), acknowledged_at ? "plain" : tone),
    h("time", {}, showTime(notification.time)),
    [h("p", {}, notification.message), h("small", {}, origin), trouble],
    acknowledged_at
      ? [h("p", {}, acknowledged_by), h("small", {}, h("time", {}, showTime(acknowledged_at)))]
      : open,
  );
  return element;
}
