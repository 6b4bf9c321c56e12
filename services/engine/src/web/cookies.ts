import { Cookie } from "tough-cookie";

/** All that is kept of a cookie. Its value never leaves the redirect that needs it. */
export interface CookieFlags {
  name: string;
  secure: boolean;
  httpOnly: boolean;
}

const SIGN_IN_WORD = /^(?:sid|sess|session|auth|jwt|login|remember|rememberme|identity)$/;
const SIGN_IN_NAME =
  /sess(?:ion)?id|aspxauth|^s?sess[0-9a-f]{32}$|^\.aspnetcore\.cookies|^wordpress_(?:sec|logged_in)_|^cf(?:id|token)$/;
/** Most cookies that are called a token are not a sign-in. */
const SIGN_IN_TOKEN = /(?:^|(?:^|[^a-z])(?:access|refresh|auth|id|user|bearer)[_.-]?)token$/;
const OTHER_WORD =
  /^(?:xsrf|antiforgery|nonce|state|callback|redirect|return|url|consent|prefs?|preferences?|lang|language|locale|theme|currency|time|timezone|expiry|expires|timeout|count|hint|banner|popup|cart|basket|analytics|tracking|ab)$/;
/** Analytics and bot defences call their visits "sessions", and their scripts must read them. */
const OTHER_NAME = /csrf|xsrf|verificationtoken|^(?:_hj|_uet|_ga|_pk_|_clsk|sbjs_|ai_|__stripe_|incap_|_shopify_s)/;

/** Nothing for a line that a browser would ignore, or that only deletes a cookie. */
export function readCookie(line: string, now: Date): CookieFlags | undefined {
  const cookie = Cookie.parse(line);
  if (!cookie?.value || (cookie.expiryTime(now) ?? Infinity) <= now.getTime()) return undefined;
  return { name: cookie.key, secure: cookie.secure, httpOnly: cookie.httpOnly };
}

/** Whether a cookie's name marks a sign-in, as against a preference, a tracker or a CSRF token. */
export function isSessionCookie(name: string): boolean {
  const bare = name.replace(/^__(?:host|secure)-/i, "");
  const words = bare
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);
  if (OTHER_NAME.test(bare.toLowerCase()) || words.some((word) => OTHER_WORD.test(word))) return false;
  const isNamed = [SIGN_IN_NAME, SIGN_IN_TOKEN].some((pattern) => pattern.test(bare.toLowerCase()));
  return isNamed || words.some((word) => SIGN_IN_WORD.test(word));
}
