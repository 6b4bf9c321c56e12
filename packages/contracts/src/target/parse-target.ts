import { cleanInput } from "./clean.ts";
import { detectKind } from "./detect-kind.ts";
import { parseEmail } from "./email.ts";
import { parsePhone } from "./phone.ts";
import { parseSocial } from "./social.ts";
import { DEFAULT_TARGET_LIMITS, refuse, type Parsed, type TargetKind, type TargetLimits } from "./target.ts";
import { parseWebsite } from "./website.ts";

const PARSERS: Record<TargetKind, (text: string, limits: TargetLimits) => Parsed> = {
  website: parseWebsite,
  email: parseEmail,
  phone: parsePhone,
  social: parseSocial,
};

/** Turns what a person typed into one canonical target, or says why it cannot. Makes no request. */
export function parseTarget(kind: TargetKind | "auto", input: string, limits = DEFAULT_TARGET_LIMITS): Parsed {
  if (input.length > limits.maxLength) {
    const most = limits.maxLength.toLocaleString("en-GB");
    return refuse(`That is longer than the limit of ${most} characters.`, "target-too-long");
  }
  const text = cleanInput(input);
  const chosen = kind === "auto" ? detectKind(input) : kind;
  if (!text || !chosen) return refuse("Enter something to scan.");
  return PARSERS[chosen](text, limits);
}
