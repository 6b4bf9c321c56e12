import { randomUUID } from "node:crypto";

export function freshDatabase() {
  return process.env.TEST_MONGODB_URI.replace("/watchpost?", `/test-${randomUUID()}?`);
}
