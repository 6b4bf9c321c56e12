import { detectKind } from "./detect-kind.ts";
import { parseEmail } from "./email.ts";
import { parseWith, type Parser } from "./parse-with.ts";
import { parsePhone } from "./phone.ts";
import { parseSocial } from "./social.ts";
import { DEFAULT_TARGET_LIMITS, type Parsed, type TargetKind } from "./target.ts";
import { parseWebsite } from "./website.ts";

const PARSERS: Record<TargetKind, Parser> = {
  website: parseWebsite,
  email: parseEmail,
  phone: parsePhone,
  social: parseSocial,
};

/** Turns what a person typed into one canonical target, or says why it cannot. Makes no request. */
export function parseTarget(kind: TargetKind | "auto", input: string, limits = DEFAULT_TARGET_LIMITS): Parsed {
  const choose = (): Parser | undefined => {
    const chosen = kind === "auto" ? detectKind(input) : kind;
    return chosen && PARSERS[chosen];
  };
  return parseWith(choose, input, limits);
}
