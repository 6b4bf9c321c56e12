// The layout as the build draws it: a Mustache template that the server fills in. No browser loads this file.
import { use, type ReactElement, type ReactNode } from "react";
import { browser } from "react-dom";
import { ThemeSwitch } from "../theme/theme-switch.tsx";
import { ToastView } from "../toasts/toast-view.tsx";
import { Layout, type LayoutSlots } from "./layout.tsx";
import { DemoNotice, InboxLink } from "./notices.tsx";

function LeftToBrowser(): null {
  use(browser());
  return null;
}

/** The server draws this once for each item of a list, or once if a fact is set. */
function Section({ name, children }: { name: string; children: ReactNode }): ReactElement {
  return (
    <>
      {`{{#${name}}}`}
      {children}
      {`{{/${name}}}`}
    </>
  );
}

const link = <a href="{{path}}">{"{{label}}"}</a>;

const STAND_INS: LayoutSlots = {
  notices: (
    <Section name="site.demoTargets.length">
      <DemoNotice>
        <Section name="site.demoInboxUrl">
          <InboxLink url="{{site.demoInboxUrl}}" />
        </Section>
      </DemoNotice>
    </Section>
  ),
  headerLinks: <Section name="headerLinks">{link}</Section>,
  theme: <ThemeSwitch />,
  footerLinks: <Section name="footerLinks">{link}</Section>,
};

const unknown = <LeftToBrowser />;

export default (
  <Layout
    slots={{ notices: unknown, headerLinks: unknown, theme: unknown, footerLinks: unknown }}
    standIns={STAND_INS}
    toasts={<ToastView onDismiss={() => undefined} />}
  >
    {"{{{screen}}}"}
  </Layout>
);
