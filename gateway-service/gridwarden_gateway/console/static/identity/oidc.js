// OpenID Connect's authorisation code flow with PKCE (RFC 7636), as a public client.

/** @import { Provider } from "gridwarden-api" */
/** @typedef {{bearer: string, refresh?: string, id?: string, provider?: Provider}} Tokens */

const ATTEMPT = "gridwarden.sign-in";
const TIMEOUT_MS = 15_000;
const HOME = `${location.origin}/console/`;

/** Leaves this page for the provider's. @param {Provider} provider */
export async function leaveToSignIn(provider) {
  if (!isSecureContext) throw new Error("Single sign-on needs the console to be served on HTTPS.");
  const { authorization_endpoint } = await discover(provider);
  const [state, nonce, verifier] = [random(), random(), random()];
  const attempt = { provider, state, nonce, verifier, place: location.hash };
  sessionStorage.setItem(ATTEMPT, JSON.stringify(attempt));
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(verifier));
  leave(authorization_endpoint, {
    response_type: "code",
    client_id: provider.client_id,
    redirect_uri: HOME,
    scope: provider.scope,
    audience: provider.audience,
    state,
    nonce,
    code_challenge: base64url(new Uint8Array(digest)),
    code_challenge_method: "S256",
  });
}

/** @returns {Promise<Tokens | null>} Null unless the provider has just sent the browser back. */
export async function completeSignIn() {
  const answer = new URLSearchParams(location.search);
  if (!answer.has("code") && !answer.has("error")) return null;
  const attempt = JSON.parse(sessionStorage.getItem(ATTEMPT) ?? "null");
  sessionStorage.removeItem(ATTEMPT);
  history.replaceState(null, "", HOME + (attempt?.place ?? ""));
  // Some providers leave the state out of a refusal. Its words are shown only with the state.
  const isOurs = attempt && answer.get("state") === attempt.state;
  if (attempt && answer.has("error")) throw refusal(isOurs ? Object.fromEntries(answer) : {});
  if (!isOurs) throw new Error("That sign-in was not started in this tab. Sign in again.");
  const tokens = await grant(attempt.provider, {
    grant_type: "authorization_code",
    code: answer.get("code") ?? "",
    redirect_uri: HOME,
    code_verifier: attempt.verifier,
  });
  if (claims(tokens.id).nonce !== attempt.nonce) {
    throw new Error("The provider's token belongs to another sign-in. Sign in again.");
  }
  return tokens;
}

/** @param {Provider} provider @param {string} refresh_token @returns {Promise<Tokens>} */
export async function refreshed(provider, refresh_token) {
  const tokens = await grant(provider, { grant_type: "refresh_token", refresh_token });
  return { ...tokens, refresh: tokens.refresh ?? refresh_token };
}

/**
 * Ends the provider's session too, or the next person at this desk would be let straight in.
 * @param {Provider} provider
 * @param {string} [idToken]
 */
export async function leaveToSignOut(provider, idToken) {
  const { end_session_endpoint } = await discover(provider);
  if (!end_session_endpoint) return location.replace(HOME);
  leave(end_session_endpoint, {
    client_id: provider.client_id,
    post_logout_redirect_uri: HOME,
    ...(idToken && { id_token_hint: idToken }),
  });
}

/** @param {Provider} provider @param {Record<string, string>} fields @returns {Promise<Tokens>} */
async function grant(provider, fields) {
  const { token_endpoint } = await discover(provider);
  const body = new URLSearchParams({ ...fields, client_id: provider.client_id });
  const granted = await ask(token_endpoint, { method: "POST", body });
  // Where the access token is opaque, or meant for another API, the ID token stands in.
  const bearer = [granted.access_token, granted.id_token].find((token) =>
    [claims(token).aud].flat().includes(provider.audience),
  );
  if (!bearer) throw new Error(`The provider gave no token for the audience ${provider.audience}.`);
  return { bearer, refresh: granted.refresh_token, id: granted.id_token, provider };
}

/** @param {Provider} provider */
async function discover({ issuer }) {
  const found = await ask(`${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`);
  if (found.issuer !== issuer) throw new Error(`The provider does not call itself ${issuer}.`);
  return found;
}

/** @param {string} url @param {RequestInit} [request] */
async function ask(url, request) {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { ...request, signal }).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (!response || !body) throw new TypeError("The identity provider cannot be reached.");
  if (!response.ok) throw refusal(body);
  return body;
}

/** @param {{error?: string, error_description?: string}} answer */
function refusal({ error, error_description = error }) {
  return new Error(`The identity provider refused the sign-in. ${error_description ?? ""}`);
}

/** @param {string} endpoint @param {Record<string, string>} query */
function leave(endpoint, query) {
  const url = new URL(endpoint);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  location.assign(url);
}

/** Unverified: governance checks the signature. @param {string} [token] */
function claims(token) {
  try {
    return JSON.parse(atob(token?.split(".")[1]?.replaceAll("-", "+").replaceAll("_", "/") ?? ""));
  } catch {
    return {};
  }
}

function random() {
  return base64url(crypto.getRandomValues(new Uint8Array(32)));
}

/** @param {Uint8Array} bytes */
function base64url(bytes) {
  const text = btoa(String.fromCharCode(...bytes));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
