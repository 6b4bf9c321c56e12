import type { Host, ThemeChoice } from "@watchpost/host";
import { Choice } from "@watchpost/ui/choice";
import type { IconName } from "@watchpost/ui/icon";
import type { ReactElement } from "react";

const THEMES: { value: ThemeChoice; label: string; icon: IconName }[] = [
  { value: "light", label: "Light", icon: "sun" },
  { value: "dark", label: "Dark", icon: "moon" },
  { value: "system", label: "System", icon: "screen" },
];

/** Without a theme, as in a build, none is shown as chosen. */
export function ThemeSwitch({ theme }: { theme?: Host["theme"] }): ReactElement {
  return <Choice legend="Theme" options={THEMES} value={theme?.choice} onChange={(choice) => theme?.choose(choice)} />;
}
