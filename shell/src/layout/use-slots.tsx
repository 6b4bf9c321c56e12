import type { Composition, NavigationLink } from "@watchpost/contracts/composition";
import { useHost } from "@watchpost/host";
import { useMemo, type ReactElement } from "react";
import { Link, NavLink } from "react-router-dom";
import { ThemeSwitch } from "../theme/theme-switch.tsx";
import type { LayoutSlots } from "./layout.tsx";
import { DemoNotice, InboxLink, PreviewNotice } from "./notices.tsx";

export function useSlots({ remotes, preview }: Composition): LayoutSlots {
  const { site, theme, hasRoute } = useHost();
  return useMemo(() => {
    const renderLinks = (place: NavigationLink["place"], Anchor: typeof NavLink | typeof Link): ReactElement[] =>
      remotes
        .flatMap(({ navigation }) => navigation)
        .filter((link) => link.place === place && hasRoute(link.path))
        .map(({ path, label }) => (
          <Anchor key={path} to={path}>
            {label}
          </Anchor>
        ));
    return {
      notices: (
        <>
          {site.demoTargets && <DemoNotice>{site.demoInboxUrl && <InboxLink url={site.demoInboxUrl} />}</DemoNotice>}
          {preview && <PreviewNotice {...preview} />}
        </>
      ),
      headerLinks: renderLinks("header", NavLink),
      theme: <ThemeSwitch theme={theme} />,
      footerLinks: renderLinks("footer", Link),
    };
  }, [remotes, preview, site, theme, hasRoute]);
}
