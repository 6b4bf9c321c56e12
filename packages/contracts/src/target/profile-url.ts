import { isDomainName, readUrl } from "./host-name.ts";
import type { Platform } from "./target.ts";

export interface Profile {
  handle: string;
  platform: Platform;
  server?: string;
}

const MASTODON_PATH = /^\/(?:@|users\/)([^/@]+)$/;

/** Each path pattern matches a profile's own page and nothing deeper, so a post or a repository stays a website. */
const PLATFORMS: [platform: Platform, host: RegExp, path: RegExp][] = [
  ["github", /^github\.com$/, /^\/(?:orgs\/)?([^/]+)$/],
  ["bluesky", /^bsky\.app$/, /^\/profile\/([^/]+)$/],
  ["youtube", /^youtube\.com$/, /^\/(?:@|c\/|user\/)([^/]+)(?:\/(?:about|featured|shorts|videos))?$/],
  ["instagram", /^(?:instagram\.com|instagr\.am)$/, /^\/@?([^/]+)(?:\/(?:reels|tagged))?$/],
  ["x", /^(?:x|twitter)\.com$/, /^\/@?([^/]+)$/],
  ["telegram", /^(?:t|telegram)\.me$/, /^\/(?:s\/)?([^/+]+)$/],
  ["discord", /^discord(?:app)?\.com$/, /^\/(?:users|invite)\/([^/]+)$/],
  ["discord", /^discord\.gg$/, /^\/([^/]+)$/],
  ["tiktok", /^tiktok\.com$/, /^\/@([^/]+)$/],
  ["linkedin", /^(?:[a-z]{2}\.)?linkedin\.com$/, /^\/(?:in|company)\/([^/]+)(?:\/(?:about|posts))?$/],
  ["mastodon", /^(?:(?:mastodon|mstdn)\..+|mas\.to|fosstodon\.org|hachyderm\.io|infosec\.exchange)$/, MASTODON_PATH],
];

const PLATFORM_PAGES = /^(?:about|accounts|explore|features|home|login|pricing|privacy|search|settings|signup|tos)$/i;

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/**
 * Anyone can run a Mastodon server, and other sites have `/@name` pages too. An unknown host is therefore read as
 * Mastodon only when the caller already knows that the address is a profile.
 */
export function readProfileUrl(text: string, { anyServer = false } = {}): Profile | undefined {
  const url = readUrl(text);
  if (!url || url.username || !/^https?:$/.test(url.protocol)) return undefined;
  const host = url.hostname.replace(/^(?:www|m|mobile)\./, "");
  const path = url.pathname.replace(/\/$/, "");

  const known = PLATFORMS.find(([, hosts]) => hosts.test(host));
  if (!known && !anyServer) return undefined;
  const platform = known?.[0] ?? "mastodon";
  const handle = (known?.[2] ?? MASTODON_PATH).exec(path)?.[1];
  if (!handle || PLATFORM_PAGES.test(path.slice(1))) return undefined;
  if (platform !== "mastodon") return { handle: decoded(handle), platform };
  // Here "m." is no mobile site: it starts the names of many servers.
  const server = url.hostname.replace(/^(?:www\.)+/, "");
  return isDomainName(server) ? { handle: decoded(handle), platform, server } : undefined;
}

const PROFILE_PAGES: Record<Exclude<Platform, "mastodon">, string> = {
  bluesky: "bsky.app/profile/",
  discord: "discord.gg/",
  github: "github.com/",
  instagram: "www.instagram.com/",
  linkedin: "www.linkedin.com/in/",
  telegram: "t.me/",
  tiktok: "www.tiktok.com/@",
  x: "x.com/",
  youtube: "www.youtube.com/@",
};

/** An address that `readProfileUrl` reads as this profile. */
export function profileUrl({ handle, platform, server }: Profile): string {
  return `https://${platform === "mastodon" ? `${server}/@` : PROFILE_PAGES[platform]}${encodeURIComponent(handle)}`;
}
