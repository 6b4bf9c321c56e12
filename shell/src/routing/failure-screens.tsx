import { SHELL_FAILED_EVENT } from "@watchpost/contracts/page-names";
import { Button, ButtonLink } from "@watchpost/ui/button";
import { StatePanel } from "@watchpost/ui/state-panel";
import { useEffect, type ReactElement } from "react";

export function NotFound(): ReactElement {
  const home = (
    <ButtonLink to="/" variant="primary">
      Return to Home
    </ButtonLink>
  );
  return (
    <StatePanel tone="neutral" icon="unknown" title="404 Page not found" actions={home}>
      There is nothing at this address. It may have been mistyped, or cut short when it was copied.
    </StatePanel>
  );
}

/** A screen that did not load, or that broke while drawing. The layout around it carries on. */
export function ScreenFailed({ isLoading, onRetry }: { isLoading: boolean; onRetry: () => void }): ReactElement {
  const button = (
    <Button variant="primary" icon="again" busy={isLoading} onClick={onRetry}>
      Try again
    </Button>
  );
  return (
    <StatePanel tone="caution" icon="warn" title="This part of the site did not load" actions={button}>
      It may be your connection, or a fault on our side.
    </StatePanel>
  );
}

/** The last resort, when the layout itself has broken. It relies on as little as it can. */
export function ApplicationError(): ReactElement {
  useEffect(() => void dispatchEvent(new Event(SHELL_FAILED_EVENT)), []);
  const button = (
    <Button variant="primary" icon="again" onClick={() => location.reload()}>
      Reload the page
    </Button>
  );
  return (
    <main>
      <StatePanel tone="bad" icon="fail" title="Unexpected Application Error!" actions={button}>
        Something went wrong on our side. Reloading usually puts it right.
      </StatePanel>
    </main>
  );
}
