export default function stopDatabase() {
  return globalThis.stopTestDatabase();
}
