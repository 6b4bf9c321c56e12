import { Signer } from "@fastify/cookie";
import { PREVIEW_PATH } from "@watchpost/contracts/page-names";
import type { Release } from "@watchpost/contracts/release";
import type { FastifyRequest } from "fastify";
import * as z from "zod";
import { ProblemError } from "../http/problems.ts";
import type { App } from "../http/route.ts";
import { fromNow, MINUTE_MS } from "../platform/time.ts";
import { findConflicts, refuseAny } from "./gate/gate.ts";
import type { ReleaseContext } from "./release-context.ts";

const COOKIE = "wp_preview";
const USUAL_MINUTES = 60;

const passSchema = z.object({ name: z.string(), version: z.string(), tokenId: z.string(), until: z.number() });

function createSigner({ keyring }: ReleaseContext): Signer {
  return new Signer(keyring.signingKeys("release preview"));
}

/** A preview runs on the live site with its holder's session, so it passes the gate like any release. */
export async function createPreviewLink(
  context: ReleaseContext,
  release: Release,
  tokenId: string,
  minutes?: number,
): Promise<{ url: string; expiresAt: string }> {
  const { releases, staffOrigin } = context.settings;
  if (minutes && minutes > releases.previewMinutes)
    throw new ProblemError(422, "preview-too-long", `A preview lasts for at most ${releases.previewMinutes} minutes.`);
  refuseAny(await findConflicts(context, release));
  await context.releases.keep(release);
  const until = fromNow((minutes ?? Math.min(USUAL_MINUTES, releases.previewMinutes)) * MINUTE_MS);
  const claims = JSON.stringify({ name: release.name, version: release.version, tokenId, until: until.getTime() });
  const url = new URL(PREVIEW_PATH, (release.name === "mfe-staff" && staffOrigin) || (await context.site.read()));
  url.searchParams.set("pass", createSigner(context).sign(Buffer.from(claims).toString("base64url")));
  return { url: url.href, expiresAt: until.toISOString() };
}

/** A pass ends at its time, or when the token that made it expires, is revoked or may no longer promote. */
async function openPass(
  context: ReleaseContext,
  pass: string,
): Promise<{ release: Release; until: number } | undefined> {
  const { value } = createSigner(context).unsign(pass);
  if (!value) return undefined;
  const { name, version, tokenId, until } = passSchema.parse(JSON.parse(Buffer.from(value, "base64url").toString()));
  if (until <= Date.now() || !(await context.tokens.canPromote(tokenId))) return undefined;
  return { release: await context.releases.require(name, version), until };
}

export async function findPreview(context: ReleaseContext, { cookies }: FastifyRequest): Promise<Release | undefined> {
  const pass = cookies[COOKIE];
  return pass ? (await openPass(context, pass))?.release : undefined;
}

/** With a pass, starts a preview in this browser. With none, ends it. */
export function addPreviewRoute(app: App, context: ReleaseContext): void {
  const schema = { hide: true, querystring: z.object({ pass: z.string().optional() }) };
  app.get(PREVIEW_PATH, { schema }, async ({ query: { pass } }, reply) => {
    if (pass === undefined) return reply.clearCookie(COOKIE).redirect("/");
    const preview = await openPass(context, pass);
    if (!preview)
      throw new ProblemError(
        410,
        "expired-link",
        "This preview link has expired, was revoked or is incomplete. Ask for a new one.",
      );
    const { role, screens } = preview.release;
    const first = role === "remote" ? screens.find(({ path }) => !/[:*]/.test(path))?.path : undefined;
    return reply
      .setCookie(COOKIE, pass, { maxAge: Math.ceil((preview.until - Date.now()) / 1000) })
      .redirect(first ?? "/");
  });
}
