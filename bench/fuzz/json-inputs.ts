import * as fc from "fast-check";

export const JSON_WORDS = ["[", "]", "{", "}", ",", "null", "true", '"":0,', '"§",', "[],", "\\u0000", "\\ud800"];

const ODD_TEXTS = ["", " ", "constructor", "__proto__", "\u001b[2J\u202e", "(", "(a)|b", "x*", "javascript:1"];
const ODD_DATES = ["0000-00-00", "+275760-09-13T00:00:00Z", "9999-12-31T23:59:59Z"];

/** A value of the wrong type, or of the right type and an unlikely content. */
export const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 1 }),
  fc.constantFrom<fc.JsonValue>(null, [], {}, 0, -1, 1e21, true, ...ODD_TEXTS, ...ODD_DATES, "a".repeat(20_000)),
);

/** Replaces one value in a JSON text, counting from the innermost, so that the rest still passes its schema. */
export function withValue(json: string, at: number, value: unknown): string {
  let count = 0;
  JSON.parse(json, (_key, old: unknown) => (count++, old));
  let left = at % count;
  return JSON.stringify(JSON.parse(json, (_key, old: unknown) => (left-- === 0 ? value : old)));
}

export function reshaped(sample: unknown): fc.Arbitrary<string> {
  return fc
    .array(fc.tuple(fc.nat(9999), oddValue), { minLength: 1, maxLength: 2 })
    .map((changes) => changes.reduce((json, [at, value]) => withValue(json, at, value), JSON.stringify(sample)));
}
