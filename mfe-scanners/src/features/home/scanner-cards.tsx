import { Section } from "@watchpost/ui/layout";
import { IconTile } from "@watchpost/ui/tone";
import type { ReactElement } from "react";
import { SCANNERS } from "../../scanning/scanners.ts";
import { LinkRow, LinkRows } from "./link-rows.tsx";

export function ScannerCards(): ReactElement {
  return (
    <Section title="Security Scanners">
      <LinkRows>
        {SCANNERS.map(({ path, icon, title, description }) => (
          <LinkRow key={path} to={path} mark={<IconTile tone="accent" icon={icon} />} title={title}>
            {description}
          </LinkRow>
        ))}
      </LinkRows>
    </Section>
  );
}
