import type { Composition } from "@watchpost/contracts/composition";
import { matchPath } from "react-router-dom";
import { LEGAL_SCREENS } from "../legal/legal-screens.ts";

export function routeTester({ remotes }: Composition): (address: string) => boolean {
  const patterns = [...LEGAL_SCREENS.map(({ path }) => path), ...remotes.flatMap(({ routes }) => routes)];
  return (address) => patterns.some((pattern) => matchPath(pattern, address.replace(/[?#].*/, "")));
}
