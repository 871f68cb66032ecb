import { ApiError } from "./api/client.js";
import { refreshProfile } from "./api/lookups.js";
import { loadTools } from "./api/tools.js";
import { acceptSignIn, bearer } from "./identity/session.js";
import { entrance, signInPage } from "./identity/sign-in.js";
import { failure } from "./page/controls.js";
import { fill } from "./page/dom.js";
import { frame } from "./views/frame.js";

async function page() {
  try {
    await acceptSignIn();
    if (!bearer()) return signInPage();
    await Promise.all([refreshProfile(), loadTools()]);
  } catch (error) {
    const isOutage = error instanceof ApiError && ![401, 403].includes(error.status);
    return isOutage ? entrance(failure(error, () => location.reload())) : signInPage(error);
  }
  const ended = () => fill(document.body, signInPage("Your sign-in has expired."));
  addEventListener("signedout", ended, { once: true });
  return frame();
}

// A sign-in link that is opened in a tab of the console changes only the fragment.
addEventListener("hashchange", () => location.hash.startsWith("#token=") && location.reload());

fill(document.body, await page());
