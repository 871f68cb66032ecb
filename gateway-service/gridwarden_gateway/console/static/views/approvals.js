/** @import { Approval } from "gridwarden-api" */
import { decidable, profile } from "../api/lookups.js";
import { approvalCard } from "../conversation/approval.js";
import { replyCard } from "../conversation/reply.js";
import { loaded } from "../page/controls.js";
import { h } from "../page/dom.js";
import { sheet } from "./sheet.js";

let watching = new AbortController();

export function approvalsView() {
  const list = h("div", { class: "stack" });
  const none = h("p", { class: "empty" }, "Nothing is waiting for your approval.");
  const shown = new Set();
  /** New ones go last, so that no button moves under the pointer. @param {Approval[]} waiting */
  function add(waiting) {
    for (const approval of waiting.filter(({ proposal_id }) => !shown.has(proposal_id))) {
      shown.add(approval.proposal_id);
      const traceable = approval.proposed_by === profile.user;
      const card = approvalCard(approval, (reply) => {
        if (reply) card.after(replyCard(reply, { traceable }));
      });
      list.append(card);
      none.remove();
    }
  }
  watching.abort();
  watching = new AbortController();
  addEventListener("approvals", (event) => add(/** @type {CustomEvent} */ (event).detail), {
    signal: watching.signal,
  });
  return sheet(
    "Approvals",
    "The proposals that you may decide, from every session.",
    loaded(async () => {
      add(await decidable());
      return [!shown.size && none, list];
    }),
  );
}
