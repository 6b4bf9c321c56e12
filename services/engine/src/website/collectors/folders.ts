import { randomUUID } from "node:crypto";
import { found, type Gathered } from "../../judging/gathered.ts";
import { NetworkFailure } from "../../network/failure.ts";
import type { Document } from "../../web/html/document.ts";
import type { SiteClient } from "../site-client.ts";
import { isInconclusive, isSuccess } from "./chain.ts";

const MOST_FOLDERS = 10;
const MOST_DEPTH = 8;
const INDEX_BYTES = 16 * 1024;

/** The index pages of Apache, nginx and their kin; Python and Tomcat; Express; IIS; and Caddy. */
const SERVER_INDEX =
  /<(?:title|h1)>\s?(?:Index of|Directory listing(?: for|:)|listing directory) \[?\/|>\[To Parent Directory\]<|Served with <a [^>]{0,80}caddyserver/i;

export interface FolderReply {
  url: URL;
  shows: "index" | "something else" | "unknown";
  detail: string;
}

export interface Folders {
  replies: FolderReply[];
  /** A folder that cannot exist. A server that "lists" this one lists nothing real. */
  control: FolderReply | undefined;
  referredTo: number;
}

/** Folders that hold the page's files come first, then those above them, then those that it only links to. */
function foldersIn({ references, url: page }: Document): URL[] {
  const paths = (linked: boolean): string[] => {
    const own = references.filter(({ url, kind }) => url.origin === page.origin && (kind === "link") === linked);
    const parts = own.map(({ url }) => url.pathname.split("/").slice(1, -1).slice(0, MOST_DEPTH));
    const above = parts.flatMap((names) => names.map((_, depth) => names.slice(0, depth)));
    return [...parts, ...above].filter((names) => names.length > 0).map((names) => `/${names.join("/")}/`);
  };
  return [...new Set([...paths(false), ...paths(true)])].map((path) => new URL(page.origin + path));
}

async function look(url: URL, site: SiteClient): Promise<FolderReply> {
  const reply = await site.get(url);
  if (reply instanceof NetworkFailure) return { url, shows: "unknown", detail: reply.message };
  const detail = `Status ${reply.status}`;
  const { bytes, state } = reply.body;
  if (isSuccess(reply.status) && SERVER_INDEX.test(bytes.toString("latin1", 0, INDEX_BYTES))) {
    return { url, shows: "index", detail: "Shows the server's list of files" };
  }
  // A folder that is closed to listing answers 401 or 403.
  const unknown = isSuccess(reply.status)
    ? state !== "whole" && bytes.length < INDEX_BYTES
    : reply.status > 403 && isInconclusive(reply.status);
  return {
    url,
    shows: unknown ? "unknown" : "something else",
    detail: unknown ? detail : `${detail}, no list of files`,
  };
}

export async function collectFolders(document: Gathered<Document>, site: SiteClient): Promise<Gathered<Folders>> {
  if (document.state !== "found") return document;
  const { url, title } = document.value;
  const folders = [...(title.startsWith("Index of /") ? [url] : []), ...foldersIn(document.value)];
  if (folders.length === 0) return found({ replies: [], control: undefined, referredTo: 0 });

  const asked = [new URL(`/${randomUUID()}/`, url), ...folders.slice(0, MOST_FOLDERS)];
  const [control, ...replies] = await Promise.all(asked.map((folder) => look(folder, site)));
  return found({ replies, control, referredTo: folders.length });
}
