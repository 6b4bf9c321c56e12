import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { nameViewerInRequests } from "@watchpost/contracts/api/page-viewer";
import type { Viewer } from "@watchpost/contracts/viewer";
import type { Toast } from "@watchpost/host";
import { forgetStoredValues } from "./stored-values.ts";

/** Without "always", a request made offline would wait in silence instead of failing with a message. */
const QUERY_DEFAULTS = {
  queries: { retry: false, networkMode: "always" },
  mutations: { networkMode: "always" },
} as const;

export interface SessionState {
  viewer: Viewer | undefined;
  /** Rises when this tab leaves a user or a workspace. Screens start afresh each time, so that they keep nothing of it. */
  resetCount: number;
}

interface OpenSession {
  queries: QueryClient;
  setViewer: (viewer: Viewer | undefined) => void;
  /** Follows the browser's other tabs, until the function that it gives is called. */
  listen: () => () => void;
}

/** A browser's tabs share one user. Each keeps to its own workspace, which its requests name. */
export function openSession(
  atBoot: Viewer | undefined,
  onChange: (state: SessionState) => void,
  toast: (toast: Toast) => void,
): OpenSession {
  let current = atBoot;
  let resetCount = 0;
  let otherTabs: BroadcastChannel | undefined;

  const switchViewer = (next: Viewer | undefined): void => {
    const previous = current;
    const isOtherUser = next?.id !== previous?.id;
    current = next;
    nameViewerInRequests(next);
    if (previous && (isOtherUser || next?.workspace.id !== previous.workspace.id)) {
      queries.clear();
      resetCount++;
      if (isOtherUser) forgetStoredValues();
    } else if (isOtherUser) {
      // A visitor who signs in keeps what they were typing, and their screen is read again as theirs.
      queries.removeQueries({ type: "inactive" });
      void queries.invalidateQueries();
    }
    onChange({ viewer: next, resetCount });
  };

  const recheckViewer = async (): Promise<void> => {
    const asked = current;
    const answer = await import("../api/calls.ts")
      .then((api) => api.fetchViewer())
      .catch((error: Error) => asked === current && onError(error));
    if (!answer || asked !== current) return;
    const { id, workspace } = answer.viewer;
    if (id === asked?.id && workspace.id !== asked.workspace.id) {
      const description = `This page now shows ${workspace.name}.`;
      toast({ tone: "error", title: `You are no longer in ${asked.workspace.name}`, description });
    }
    switchViewer(answer.viewer);
  };

  // Each remote bundles its own ApiError, so this goes by the code and not the class.
  const onError = (error: Error): void => {
    const code = "code" in error && error.code;
    if (code === "signed-out") switchViewer(undefined);
    if (code === "viewer-changed") void recheckViewer();
  };

  const queries = new QueryClient({
    defaultOptions: QUERY_DEFAULTS,
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
  });
  const onVisibilityChange = (): void => {
    if (current && !document.hidden) void recheckViewer();
  };
  nameViewerInRequests(atBoot);

  return {
    queries,
    setViewer(next) {
      switchViewer(next);
      // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel reaches only its own origin
      otherTabs?.postMessage(next?.id ?? null);
    },
    listen() {
      const channel = new BroadcastChannel("watchpost-session");
      otherTabs = channel;
      channel.addEventListener("message", ({ data: userId }) => {
        // What is private goes at once, even if the server cannot be reached.
        if (userId !== current?.id) switchViewer(undefined);
        if (userId) void recheckViewer();
      });
      document.addEventListener("visibilitychange", onVisibilityChange);
      return () => {
        channel.close();
        otherTabs = undefined;
        document.removeEventListener("visibilitychange", onVisibilityChange);
      };
    },
  };
}
