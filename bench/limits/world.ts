import type { Lab } from "@watchpost/lab/lab";
import type { Site } from "@watchpost/lab/site";
import type { Db } from "mongodb";
import type { Attempt } from "./attempt.ts";
import type { Visitor } from "./visitor.ts";

export interface World {
  lab: Lab;
  db: Db;
  /** Where the server takes mailed reports. */
  reportPort: number;
  attempt: Attempt;
  visitor: () => Visitor;
  member: () => Promise<Visitor>;
  /** Adds a site to the lab, and gives its name. */
  site: (site?: Omit<Site, "domain">) => string;
}
