const ALLOWED = [
  // Each has one row for each part, staff member or migration, however many customers there are.
  /^(?:composition|staff|migrations) /,
  // A worker's hourly upkeep of releases.
  /^release(?:s|Files) .*"(?:usedAt|collectedAt|touchedAt)"/,
  /"\$changeStream"|"getMore"/,
];

/** Has MongoDB note each query of the product's that reads a collection with no index. */
export async function noteCollectionScans(db) {
  await db.command({ profile: 1, filter: { planSummary: /COLLSCAN/, appName: "watchpost" } });
}

/** Those that have been noted since the last call, and are not allowed. */
export async function takeCollectionScans(db) {
  const noted = await db.collection("system.profile").find().toArray();
  if (noted.length === 0) return [];
  await db.command({ profile: 0, filter: "unset" });
  await db.dropCollection("system.profile");
  await noteCollectionScans(db);
  const queries = noted.map(({ ns, command }) => `${ns.split(".")[1]} ${JSON.stringify(command).slice(0, 200)}`);
  return [...new Set(queries)].filter((query) => !ALLOWED.some((pattern) => pattern.test(query)));
}
