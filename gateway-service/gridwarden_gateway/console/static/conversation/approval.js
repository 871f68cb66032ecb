// A proposal, from its offer to its end. A token is never stored: /approvals/ gives a new one.

import { ApiError, api, newKey } from "../api/client.js";
import { announceChange, decidable, profile, trail } from "../api/lookups.js";
/** @import { Approval, Reply } from "gridwarden-api" */
/** @import { Content } from "../page/dom.js" */
import { toolTitle } from "../api/tools.js";
import { now } from "../page/clock.js";
import { button, chip, failure } from "../page/controls.js";
import { fill, h, ticking } from "../page/dom.js";
import { proposalDetails } from "./proposal.js";

const LOOK_EVERY_TICKS = 5;
const RUNNING = ["approval_consumed", "call_dispatched"];
const REFUSED = ["token_invalid", "suspended"];
const ENDED = ["token_used", "token_expired", "proposal_stale"];

/** @type {Record<string, (user: string) => string>} */
const ENDINGS = {
  approval_consumed: (user) => `Approved by ${user}.`,
  proposal_rejected: (user) => `Rejected by ${user}. Nothing ran.`,
  proposal_expired: () => "Expired. Nothing ran.",
  proposal_stale: () => "Stale: the network, the data or the policy changed. Nothing ran.",
};

/**
 * @param {Approval} approval
 * @param {(outcome: Reply | null) => void} decided Gets null if it was decided somewhere else.
 * @param {string} [callId] Given in the proposer's session, whose trail says how it ended.
 */
export function approvalCard(approval, decided, callId) {
  const { session_id, proposal_id, tool } = approval;
  const keys = { approve: newKey(), reject: newKey() };
  const [state, countdown, trouble] = [h("span"), h("span", { role: "timer" }), h("div")];
  const actions = h("div", { class: "line", role: "status" }, "Looking up its state…");
  const title = h("h3", {}, toolTitle(tool));
  countdown.className = "countdown end";
  const card = h(
    "div",
    { class: "approval stack", role: "group", "aria-label": `Proposal: ${toolTitle(tool)}` },
    h("header", { class: "line" }, title, state, countdown),
    proposalDetails(approval),
    actions,
    trouble,
  );
  card.tabIndex = -1;
  let token = approval.token;
  /** @type {"unknown" | "open" | "sent" | "ended"} */
  let phase = "unknown";
  let ticks = 0;
  const secondsLeft = () => Math.ceil((Date.parse(approval.expires_at) - now()) / 1000);

  function offer() {
    phase = "open";
    card.classList.add("open");
    fill(state, chip("Waiting for approval", "warning"));
    const approve = button("Approve", () => decide("approve"), { class: "primary" });
    const choices = [approve, button("Reject", () => decide("reject"))];
    fill(actions, token ? choices : "Another operator must decide this.");
    count();
  }

  /** @param {Content} words */
  function end(words) {
    phase = "ended";
    card.classList.remove("open");
    fill(state);
    fill(countdown);
    fill(actions, h("strong", {}, words));
  }

  /** @param {"approve" | "reject"} choice */
  async function decide(choice) {
    phase = "sent";
    card.focus({ preventScroll: true });
    fill(actions, choice === "approve" ? "Approving and running…" : "Rejecting…");
    fill(countdown);
    fill(trouble);
    try {
      const body = { session_id, token: token ?? "" };
      const reply = await api("post", `/${choice}/`, { body, key: keys[choice] });
      end(
        ENDINGS[choice === "approve" ? "approval_consumed" : "proposal_rejected"]?.(profile.user),
      );
      decided(reply);
      announceChange();
    } catch (error) {
      if (error instanceof ApiError && ENDED.includes(error.code)) {
        end(error.message);
        return decided(null);
      }
      if (error instanceof ApiError && REFUSED.includes(error.code)) {
        fill(trouble, failure(error));
        phase = "unknown";
        return look();
      }
      // It may have run. Only the same request again can tell, and that cannot run it twice.
      fill(actions, "It is not known whether the decision arrived.");
      fill(
        trouble,
        failure(error, () => decide(choice)),
      );
    }
  }

  /** Finds out whether it is still open, and to whom. */
  async function look() {
    try {
      const events = callId ? await trail({ session_id, call_id: callId }) : [];
      const ending = events.findLast(({ kind }) => kind in ENDINGS);
      if (phase === "unknown" && !ending && secondsLeft() > 0) {
        const mine = (await decidable()).find((one) => one.proposal_id === proposal_id);
        if (phase !== "unknown") return;
        token = mine?.token ?? null;
        return offer();
      }
      if (phase === "sent" || phase === "ended" || (!ending && secondsLeft() > 0)) return;
      const wasOpen = phase === "open";
      // Approved somewhere else: its turn is stored only once its call has ended.
      if (wasOpen && RUNNING.includes(events.at(-1)?.kind ?? "")) {
        fill(actions, "Approved, and running…");
        return;
      }
      const lapsed = callId ? "Expired. Nothing ran." : "The time to decide has passed.";
      end(ending ? ENDINGS[ending.kind]?.(ending.user ?? "") : lapsed);
      if (wasOpen && ending) decided(null);
      if (wasOpen) announceChange();
    } catch {
      if (phase === "unknown" || (phase === "open" && secondsLeft() <= 0)) {
        fill(actions, "Its state cannot be read just now.");
      }
    }
  }

  function count() {
    const left = Math.max(0, secondsLeft());
    fill(countdown, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`);
  }

  if (token) offer();
  else look();
  return ticking(card, () => {
    if (phase === "open") count();
    const isDue = ++ticks % LOOK_EVERY_TICKS === 0 || (phase === "open" && secondsLeft() <= 0);
    if (isDue && (phase === "open" || phase === "unknown")) look();
  });
}
