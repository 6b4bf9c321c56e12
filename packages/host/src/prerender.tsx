import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import type { ComponentType, ReactNode } from "react";
import { prerender } from "react-dom/static";
import { Route, Routes, StaticRouter } from "react-router-dom";
import { createBuildTimeHost } from "./build-time-host.ts";
import { HostContext } from "./host.ts";

export interface Drawing {
  html: string;
  /** The addresses that were taken to lead to a screen. */
  links: string[];
  /** The API's paths that it asked for, with the route's `:parameters` in them. */
  reads: string[];
}

/** A key of `apiQuery` begins with the method, the path and the input. A query string is not known in a build. */
function listReads(queries: QueryClient): string[] {
  return queries
    .getQueryCache()
    .findAll({ queryKey: ["GET"] })
    .filter(({ queryKey: [, , input], options }) => !Object(input).query && Object(options).enabled !== false)
    .map(({ queryKey: [, path] }) => decodeURIComponent(String(path)));
}

/** Draws part of a page in a build, with no data. */
export async function prerenderPart(part: ReactNode, path: string): Promise<Drawing> {
  const links = new Set<string>();
  const queries = new QueryClient();
  const errors: unknown[] = [];
  const { prelude } = await prerender(
    <HostContext value={createBuildTimeHost(links)}>
      <QueryClientProvider client={queries}>
        <StaticRouter location={path}>{part}</StaticRouter>
      </QueryClientProvider>
    </HostContext>,
    // React would put a large part in place with an inline script, which the page's policy forbids.
    { progressiveChunkSize: Infinity, onError: (error) => void errors.push(error) },
  );
  if (errors.length > 0) throw errors[0];
  const html = await new Response(prelude).text();
  if (/<form(?![^>]* method="(?:post|dialog)")/.test(html))
    throw new Error('A form needs method="post" or "dialog". Sent early, any other puts its fields in the address.');
  // The policy forbids a style in markup too, so the shell sets it from script.
  return { html: html.replaceAll(' style="', ' data-style="'), links: [...links], reads: listReads(queries) };
}

export function prerenderScreen(Screen: ComponentType, path: string): Promise<Drawing> {
  const screen = (
    <Routes>
      <Route path={path} element={<Screen />} />
    </Routes>
  );
  // `useId` counts siblings from the root, and the shell's layout has the screen as the second of three.
  return prerenderPart([null, screen, null], path);
}
