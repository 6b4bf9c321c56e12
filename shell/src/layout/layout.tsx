import { Suspense, type ReactElement, type ReactNode } from "react";
import { Footer } from "./footer.tsx";
import { Header } from "./header.tsx";
import styles from "./layout.module.css";

export const MAIN_ID = "main";

/** What a build cannot know. Its frame holds stand-ins for these, which the browser replaces and does not hydrate. */
export type LayoutSlots = Record<"notices" | "headerLinks" | "theme" | "footerLinks", ReactNode>;

interface LayoutProps {
  slots: LayoutSlots;
  standIns?: LayoutSlots;
  isLoading?: boolean;
  toasts: ReactNode;
  children: ReactNode;
}

export function Layout({ slots, standIns, isLoading = false, toasts, children }: LayoutProps): ReactElement {
  const fill = (name: keyof LayoutSlots): ReactElement => (
    <Suspense fallback={standIns?.[name]}>{slots[name]}</Suspense>
  );
  // Remotes are prerendered as the second of three siblings, and their ids would not match anywhere else.
  return (
    <div className={styles.layout}>
      <Header notices={fill("notices")} links={fill("headerLinks")} theme={fill("theme")} />
      <main id={MAIN_ID} tabIndex={-1} aria-busy={isLoading} className={styles.main}>
        {children}
      </main>
      <>
        <Footer links={fill("footerLinks")} />
        {toasts}
      </>
    </div>
  );
}
