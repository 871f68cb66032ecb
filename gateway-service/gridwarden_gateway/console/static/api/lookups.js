// What several parts of the page ask for.

/** @import { Approval, NetworkMap, Profile, RecordedEvent } from "gridwarden-api" */
/** @import { Options } from "./routes" */
import { setClock } from "../page/clock.js";
import { api } from "./client.js";

/** @type {Profile} */
export let profile;

export async function refreshProfile() {
  profile = await api("get", "/me/");
  setClock(profile);
}

/** Tells the lists and counters that a request of this page has changed something. */
export function announceChange() {
  dispatchEvent(new Event("changed"));
}

/** @type {NetworkMap | undefined} */
let known;

/** @param {string} [hash] A network with this hash that was fetched before is used again. */
export async function network(hash) {
  if (!known || known.network_hash !== hash) known = await api("get", "/network/");
  return known;
}

/**
 * @template T
 * @template {{next: number | null}} Page
 * @param {(after?: number) => Promise<Page>} page
 * @param {(page: Page) => T[]} items
 * @returns {Promise<T[]>}
 */
export async function everyPage(page, items) {
  let last = await page();
  const all = items(last);
  while (last.next !== null) {
    last = await page(last.next);
    all.push(...items(last));
  }
  return all;
}

/** @returns {Promise<Approval[]>} */
export function decidable() {
  return everyPage(
    (after) => api("get", "/approvals/", { query: { after } }),
    (page) => page.approvals,
  );
}

/** @param {Options<"get", "/audit/">["query"]} query @returns {Promise<RecordedEvent[]>} */
export function trail(query) {
  return everyPage(
    (after) => api("get", "/audit/", { query: { ...query, after } }),
    (page) => page.events,
  );
}

/** @param {string} call_id */
export function resultOf(call_id) {
  return api("get", "/results/{call_id}/", { path: { call_id } });
}
