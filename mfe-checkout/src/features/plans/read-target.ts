import { parseWith, type Parser } from "@watchpost/contracts/target/parse-with";
import { DEFAULT_TARGET_LIMITS, type TargetKind } from "@watchpost/contracts/target/target";
import { parseWebsite } from "@watchpost/contracts/target/website";
import { writtenTarget } from "@watchpost/contracts/target/written";
import type { Site } from "@watchpost/contracts/site";

/** The phone's parser is large, and only a website's is needed by most who come here. */
const PARSERS: Record<TargetKind, () => Parser | Promise<Parser>> = {
  website: () => parseWebsite,
  email: async () => (await import("@watchpost/contracts/target/email")).parseEmail,
  phone: async () => (await import("@watchpost/contracts/target/phone")).parsePhone,
  social: async () => (await import("@watchpost/contracts/target/social")).parseSocial,
};

/** A target in its one written form, or an error with the cause. */
export async function readTarget(kind: TargetKind, typed: string, { scanner, lists }: Site): Promise<string> {
  const parse = await PARSERS[kind]();
  const parsed = parseWith(() => parse, typed, {
    ...DEFAULT_TARGET_LIMITS,
    ports: scanner.ports,
    region: lists?.region,
  });
  if (!parsed.ok) throw new Error(parsed.error.message);
  return writtenTarget(parsed.value);
}
