import type { Site } from "@watchpost/contracts/site";
import { CopyBlock } from "@watchpost/ui/copy";
import type { ReactElement } from "react";

export function UserAgent({ scanner: { userAgent, deep } }: Pick<Site, "scanner">): ReactElement {
  const [token] = userAgent.split("/");
  return (
    <>
      <h2>Recognising it in your logs</h2>
      <CopyBlock label="User agent" value={userAgent} />
      {deep && <p>In a deeper scan, this follows the name of the browser or search robot that the site is seen as.</p>}
      <h2>Opting out</h2>
      <p>
        The scanner always gives its name, so your server can refuse it by that. It then reads none of your page and
        gives no grade. Your certificate and DNS records are public, and are still reported.
      </p>
      <CopyBlock
        label="nginx, in the site's server block"
        value={`if ($http_user_agent ~ "${token}/") { return 403; }`}
      />
      <CopyBlock
        label="Apache, in the site's VirtualHost"
        value={`<If "%{HTTP_USER_AGENT} =~ m#${token}/#">\n  Require all denied\n</If>`}
      />
    </>
  );
}
