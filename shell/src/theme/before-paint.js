// Runs inline before anything is drawn, so that a chosen theme never flashes the other. See use-theme.ts.
try {
  document.documentElement.dataset.theme = localStorage.getItem("watchpost-theme") ?? "system";
} catch {
  // Storage is blocked, so the system's theme applies.
}
