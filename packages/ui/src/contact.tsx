import { useHost } from "@watchpost/host";
import type { ReactElement } from "react";

/** How to reach the operator, from its settings. With none set, it says so and invents nothing. */
export function Contact(): ReactElement {
  const { company = "the operator of this service", supportEmail, supportPhone } = useHost().site;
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
