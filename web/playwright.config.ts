import { defineConfig } from "@playwright/test";

import { chromiumPath } from "./tests/chromium.js";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    // A folder, since the site must run from any.
    baseURL: "http://localhost:4191/some/folder/",
    launchOptions: { executablePath: chromiumPath() },
    contextOptions: { reducedMotion: "reduce" },
    serviceWorkers: "block",
  },
  webServer: { command: "npx vite preview --port 4191 --strictPort --base /some/folder/", port: 4191 },
});
