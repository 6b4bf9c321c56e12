import { parsePhoneNumberFromString, type PhoneNumber } from "libphonenumber-js/max";
import { accept, refuse, type Parsed } from "./target.ts";

const FEWEST_DIGITS = 10;

function read(text: string): PhoneNumber | undefined {
  return parsePhoneNumberFromString(text, { defaultCountry: "GB", extract: false });
}

/** Some countries have a few very short numbers, which would make any fragment "possible". */
function isPlausible(number: PhoneNumber): boolean {
  return number.isPossible() && number.number.length > FEWEST_DIGITS;
}

export function parsePhone(text: string): Parsed {
  if (/^\d(?:[.,]\d+)?e\+?\d+$/i.test(text)) {
    return refuse("A spreadsheet has rounded this number and lost digits. Format the cell as text and enter it again.");
  }
  const written = text
    .normalize("NFKC")
    .replace(/^(?:tel|sms|callto):\/*/i, "")
    .replace(/^%2B/i, "+")
    .replace(/^(\+?\d+)\.0+$/, "$1")
    .replace(/^\(\+/, "+(")
    .trim();

  const asWritten = read(written);
  // Spreadsheets drop the plus from an international number.
  const withPlus = /^[1-9]/.test(written) ? read(`+${written}`) : undefined;
  // Numbers reserved for drama have the right length but are not "valid". The scan says so; the parser lets them in.
  const number =
    [asWritten, withPlus].find((one) => one?.isValid()) ?? (asWritten && isPlausible(asWritten) && asWritten);
  if (!number) {
    return refuse("Please enter a valid phone number. One from outside the UK needs its country code, such as +1.");
  }
  return accept({ kind: "phone", target: number.number });
}
