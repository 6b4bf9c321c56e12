/** A report without its times, so that two scans of one site can be compared. */
export function timeless(report) {
  return JSON.parse(JSON.stringify(report).replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "TIME"));
}
