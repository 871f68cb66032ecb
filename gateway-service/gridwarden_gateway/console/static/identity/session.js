// The tokens of this tab. They survive a reload, and go when the tab is closed.

/** @import { Tokens } from "./oidc.js" */
import { completeSignIn, leaveToSignOut, refreshed } from "./oidc.js";

const KEY = "gridwarden.tokens";

/** @returns {Tokens | null} */
function stored() {
  return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
}

/** @param {Tokens} tokens */
export function keep(tokens) {
  sessionStorage.setItem(KEY, JSON.stringify(tokens));
}

export function forget() {
  sessionStorage.removeItem(KEY);
}

export function bearer() {
  return stored()?.bearer;
}

/** Takes a token from the link that `gridwarden up` prints, or from the identity provider. */
export async function acceptSignIn() {
  const linked = /^#token=([\w.-]+)$/.exec(location.hash)?.[1];
  if (linked) history.replaceState(null, "", location.pathname);
  const tokens = linked ? { bearer: linked } : await completeSignIn();
  if (tokens) keep(tokens);
}

/** @type {Promise<boolean> | undefined} */
let renewal;

/** One at a time: a provider may take each refresh token only once. */
export function renew() {
  renewal ??= renewOnce().finally(() => {
    renewal = undefined;
  });
  return renewal;
}

async function renewOnce() {
  const { provider, refresh } = stored() ?? {};
  const tokens = provider && refresh && (await refreshed(provider, refresh).catch(() => null));
  if (tokens) keep(tokens);
  else dispatchEvent(new Event("signedout"));
  return Boolean(tokens);
}

export async function signOut() {
  const { provider, id } = stored() ?? {};
  forget();
  const home = () => location.replace(location.pathname);
  if (provider) await leaveToSignOut(provider, id).catch(home);
  else home();
}
