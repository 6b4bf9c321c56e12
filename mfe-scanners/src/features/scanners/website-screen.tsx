import { readUrl } from "@watchpost/contracts/target/host-name";
import { cleanInput } from "@watchpost/contracts/target/clean";
import { Card, Page, PageHeading } from "@watchpost/ui/layout";
import { useEffect, useRef, type ReactElement } from "react";
import { useLocation, useNavigate, useSearchParams } from "react-router-dom";
import { WEBSITE_SCANNER } from "../../scanning/scanners.ts";
import { TargetForm } from "../../scanning/target-form.tsx";
import { useStartScan } from "../../scanning/use-start-scan.ts";
import { WhyItMatters } from "../../scanning/why-it-matters.tsx";
import { START_AT_ONCE } from "./start-at-once.ts";

const { title, description, field, parameter } = WEBSITE_SCANNER;

function isAddress(text: string): boolean {
  return readUrl(cleanInput(text)) !== undefined;
}

/** A disabled button must not be left to explain itself. */
function hintFor(text: string): string {
  return !text.trim() || isAddress(text) ? field.hint : "That is not a web address. Enter one such as shop.example.";
}

export default function WebsiteScreen(): ReactElement {
  const given = useSearchParams()[0].get(parameter) ?? "";
  const location = useLocation();
  const navigate = useNavigate();
  const start = useStartScan();
  const { mutate } = start;
  const hasStarted = useRef(false);

  useEffect(() => {
    if (location.state !== START_AT_ONCE || hasStarted.current) return;
    hasStarted.current = true;
    // Without its state, this history entry starts no second scan on Back or a refresh.
    void Promise.resolve(navigate({ search: location.search }, { replace: true })).then(() =>
      mutate({ kind: "website", target: given }),
    );
  }, [location, navigate, mutate, given]);

  return (
    <Page>
      <PageHeading title={title}>{description}</PageHeading>
      <Card>
        <TargetForm
          key={given}
          field={{ ...field, hint: hintFor }}
          initial={given}
          canStart={isAddress}
          request={start}
          onStart={(target) => mutate({ kind: "website", target })}
        />
      </Card>
      <WhyItMatters />
    </Page>
  );
}
