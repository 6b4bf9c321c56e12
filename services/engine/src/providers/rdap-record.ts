import * as z from "zod";
import { webUrl } from "../web/web-url.ts";

/** A jCard property: its name, parameters, type and value. */
const propertySchema = z.tuple([z.string(), z.unknown(), z.unknown(), z.unknown()], z.unknown());

const entitySchema = z.object({
  roles: z.array(z.string()).default([]),
  vcardArray: z.tuple([z.string(), z.array(propertySchema)]).optional(),
});
type Entity = z.infer<typeof entitySchema>;

export const rdapRecordSchema = z.object({
  objectClassName: z.literal("domain"),
  events: z.array(z.object({ eventAction: z.string(), eventDate: z.string() })).default([]),
  entities: z.array(entitySchema).default([]),
  links: z.array(z.object({ rel: z.string().optional(), type: z.string().optional(), href: z.string() })).default([]),
});
export type RdapRecord = z.infer<typeof rdapRecordSchema>;

const CONTACT_ROLES = ["registrant", "administrative", "technical", "billing"];
const WITHHELD =
  /redact|privacy|private|proxy|withheld|protected|not disclosed|non-public|masked|masking|gdpr|whoisguard|anonymi[sz]|^n\/?a$|rdds|^https?:/i;

function textsIn(value: unknown): string[] {
  return [value].flat(2).filter((part): part is string => typeof part === "string" && part.trim() !== "");
}

function valuesOf(entity: Entity, property: string): unknown[] {
  return (entity.vcardArray?.[1] ?? []).filter(([name]) => name === property).map(([, , , value]) => value);
}

function publicFieldsOf(entity: Entity): string[] {
  const texts = (property: string): string[] => valuesOf(entity, property).flatMap(textsIn);
  const [name = "", organisation = ""] = [texts("fn")[0], texts("org")[0]];
  // A privacy service fills in its own details, and a company's details are not a person's.
  const isStandIn = [name, organisation].some((text) =>
    /proxy|privacy (?:service|protect|inc)|withheld for|whois/i.test(text),
  );
  if (isStandIn || texts("kind").includes("org")) return [];

  const streets = valuesOf(entity, "adr").flatMap((address) =>
    textsIn(Array.isArray(address) ? address[2] : undefined),
  );
  const fields = {
    name: name === organisation ? [] : [name],
    "street address": streets,
    "phone number": texts("tel").filter((number) => /[1-9]\d{3}/.test(number)),
    // Registrars put a forwarding address on a contact whose name they withhold.
    "e-mail address": WITHHELD.test(name) ? [] : texts("email").filter((address) => address.includes("@")),
  };
  return Object.entries(fields)
    .filter(([, values]) => values.some((value) => value && !WITHHELD.test(value)))
    .map(([field]) => field);
}

/** The names of the personal details that a record shows, such as "registrant phone number". Never their values. */
export function publicFieldsIn(record: RdapRecord): string[] {
  return record.entities.flatMap((entity) => {
    const role = CONTACT_ROLES.find((one) => entity.roles.includes(one));
    return role && !entity.roles.includes("registrar") ? publicFieldsOf(entity).map((field) => `${role} ${field}`) : [];
  });
}

export function dateIn(record: RdapRecord, action: "registration" | "expiration"): Date | undefined {
  const date = new Date(record.events.find((event) => event.eventAction === action)?.eventDate ?? "");
  return Number.isNaN(date.getTime()) ? undefined : date;
}

export function registrarIn(record: RdapRecord): string | undefined {
  const registrar = record.entities.find((entity) => entity.roles.includes("registrar"));
  return registrar && valuesOf(registrar, "fn").flatMap(textsIn)[0];
}

/** A thin registry holds no contacts, and links to the registrar's record instead. */
export function referralIn(record: RdapRecord): URL | undefined {
  if (record.entities.some((entity) => entity.roles.includes("registrant"))) return undefined;
  const link = record.links.find(({ rel, type }) => rel === "related" && type === "application/rdap+json");
  return webUrl(link?.href);
}
