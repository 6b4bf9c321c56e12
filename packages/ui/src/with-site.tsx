import type { Site } from "@watchpost/contracts/site";
import { useHost } from "@watchpost/host";
import { Suspense, type ReactElement, type ReactNode } from "react";

interface WithSiteProps {
  children: (site: Site) => ReactNode;
  /** What a prerendered page shows here until its script runs. It must be true of every deployment. */
  fallback?: ReactNode;
}

function SiteReader({ children }: WithSiteProps): ReactNode {
  return children(useHost().site);
}

/** Draws what depends on how this deployment is set up. A build cannot know that, so it leaves this to the browser. */
export function WithSite({ children, fallback }: WithSiteProps): ReactElement {
  return (
    <Suspense fallback={fallback}>
      <SiteReader>{children}</SiteReader>
    </Suspense>
  );
}
