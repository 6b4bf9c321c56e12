import {
  isSupportedCountry,
  parsePhoneNumberFromString,
  validatePhoneNumberLength,
  type CountryCode,
  type PhoneNumber,
} from "libphonenumber-js/max";
import { accept, refuse, suggesting, type Parsed, type TargetLimits } from "./target.ts";
import { hasEnoughDigits, splitWrittenNumber, withAsciiDigits } from "./written-number.ts";

const FEWEST_DIGITS = 10;

/** How nearly every number in a UK list is written. The library takes twenty times as long to give the same answer. */
const FULL_UK_NUMBER = /^(?:0|\+44 ?)([1-9](?: ?\d){9})$/;

const LENGTH_FAULTS: Record<string, string> = {
  TOO_SHORT: "It has too few digits.",
  TOO_LONG: "It has too many digits.",
  INVALID_COUNTRY: "No country has that code.",
};

/** Such a number loses one more digit each time that it is read. Reading is slow, so only those that might are tried. */
function hasSpareTrunkDigit({ number, nationalNumber }: PhoneNumber): boolean {
  return /^[08]/.test(nationalNumber) && parsePhoneNumberFromString(number)?.number !== number;
}

/** Some countries have a few very short numbers, which would make any fragment "possible". */
function isPlausible(number: PhoneNumber): boolean {
  return number.isPossible() && number.number.length > FEWEST_DIGITS && !hasSpareTrunkDigit(number);
}

function numberIn(written: string, defaultCountry: CountryCode): PhoneNumber | undefined {
  const read = (text: string): PhoneNumber | undefined =>
    parsePhoneNumberFromString(text, { defaultCountry, extract: false });
  const asWritten = read(written);
  // Numbers reserved for drama have the right length but are not "valid". The scan says so; the parser lets them in.
  const plausible = asWritten && isPlausible(asWritten) ? asWritten : undefined;
  // Spreadsheets drop the plus from an international number.
  const mayLackPlus = /^[1-9]/.test(written);
  // Judging validity is slow, so it is left out where it could change nothing.
  if ((plausible && !mayLackPlus) || asWritten?.isValid()) return asWritten;
  const withPlus = mayLackPlus ? read(`+${written}`) : undefined;
  return withPlus?.isValid() ? withPlus : plausible;
}

function explainRefusal(written: string, country: CountryCode): string {
  if (/\p{L}/u.test(written)) return "It has letters in it.";
  const fault = LENGTH_FAULTS[validatePhoneNumberLength(written, country) ?? ""] ?? "No number has that form.";
  const abroad = country === "GB" ? "outside the UK" : "another country";
  return written.startsWith("+") ? fault : `${fault} One from ${abroad} needs its country code, such as +1.`;
}

/** Letters typed for digits, a doubled plus or first zero, and a plus in front of a national number. */
function likelyNumber(written: string, country: CountryCode): string | undefined {
  const digits = written.replace(/o/gi, "0").replace(/[il]/gi, "1").replace(/^\++/, "+");
  return [digits, digits.replace(/^\+00/, "+"), digits.replace(/^[+0]0/, "0")]
    .map((text) => numberIn(text, country))
    .find(Boolean)
    ?.formatInternational();
}

export function parsePhone(text: string, { region = "GB" }: Partial<TargetLimits> = {}): Parsed {
  const national = region === "GB" && FULL_UK_NUMBER.exec(text)?.[1];
  if (national) return accept({ kind: "phone", target: `+44${national.replaceAll(" ", "")}` });
  if (/^\d(?:[.,]\d+)?e\+?\d+$/i.test(text)) {
    return refuse("A spreadsheet has rounded this number and lost digits. Format the cell as text and enter it again.");
  }
  const country = isSupportedCountry(region) ? region : "GB";
  const whole = withAsciiDigits(text)
    .replace(/^(?:tel|sms|callto):\/*/i, "")
    .replace(/^%2B/i, "+")
    .replace(/^(\+?\d+)\.0+$/, "$1")
    // Beside right-to-left writing, the plus is typed last so that it shows on the left.
    .replace(/^(\d[\d ]*)\+$/, "+$1")
    .trim();
  const { dialled, remark } = splitWrittenNumber(whole) ?? { dialled: whole, remark: "" };
  if (remark.match(/\d[\d ()-]*/g)?.some(hasEnoughDigits)) return refuse("That has more than one number. Enter one.");
  const written = dialled.replace(/^\(\+/, "+(");

  const number = numberIn(written, country);
  if (number) return accept({ kind: "phone", target: number.number });
  const message = `Please enter a valid phone number. ${explainRefusal(written, country)}`;
  return { ok: false, error: suggesting({ code: "invalid-target", message }, likelyNumber(written, country)) };
}
