import type { Site } from "@watchpost/contracts/site";
import type { ReactElement } from "react";
import { WithSite } from "./with-site.tsx";

function describeContact({ company = "the operator of this service", supportEmail, supportPhone }: Site): ReactElement {
  if (!supportEmail && !supportPhone) return <>The operator of this service has not published contact details.</>;
  return (
    <>
      You can reach {company}{" "}
      {supportEmail && (
        <>
          at <a href={`mailto:${supportEmail}`}>{supportEmail}</a>
        </>
      )}
      {supportEmail && supportPhone && " or "}
      {supportPhone && `on ${supportPhone}`}.
    </>
  );
}

/** How to reach the operator, from its settings. With none set, it says so and invents nothing. */
export function Contact(): ReactElement {
  return <WithSite>{describeContact}</WithSite>;
}
