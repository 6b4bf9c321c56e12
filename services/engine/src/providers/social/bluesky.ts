import { isDomainName } from "@watchpost/contracts/target/host-name";
import * as z from "zod";
import { found, mapFound } from "../../judging/gathered.ts";
import { identifierSchema } from "../identifier.ts";
import type { Provider } from "../provider.ts";
import { PROFILES_KEPT_MS, type Directory } from "./directory.ts";

export const BLUESKY_SUFFIX = ".bsky.social";

const profilesSchema = z.object({
  profiles: z.array(
    z.object({
      did: identifierSchema,
      handle: z.string(),
      displayName: z.string().optional(),
      description: z.string().optional(),
      avatar: z.string().optional(),
      createdAt: z.string().optional(),
    }),
  ),
});

/** Takes up to 25 handles a request, and leaves out those that do not exist. */
export function bluesky(baseUrl: string, provider: Provider): Directory {
  return {
    place: "bluesky",
    label: "Bluesky",
    platform: "bluesky",
    handleFor(name) {
      if (/^[a-z\d][a-z\d-]*[a-z\d]$/.test(name) && name.length <= 63) return name + BLUESKY_SUFFIX;
      // A domain can be a handle.
      return isDomainName(name) && !name.includes("_") ? name : undefined;
    },
    knownHandle: () => Promise.resolve(found("bsky.app")),
    async lookUp(handles, { http }, keptMs = PROFILES_KEPT_MS) {
      if (handles.length === 0) return found([]);
      const url = new URL(`${baseUrl}/xrpc/app.bsky.actor.getProfiles`);
      for (const handle of handles) url.searchParams.append("actors", handle);
      return mapFound(await provider.ask(http.configured, { url, schema: profilesSchema, keptMs }), ({ data }) =>
        data.profiles.map(({ did, handle, displayName = "", description = "", avatar, createdAt }) => ({
          id: did,
          handle: handle.toLowerCase(),
          name: displayName,
          bio: description,
          picture: avatar,
          createdAt,
        })),
      );
    },
  };
}
