import { appendFileSync, readFileSync } from "node:fs";

import { type Plugin, defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const LICENCES = "licences.txt";

/** Vite lists the packages in the page's script. This adds our own licence, the engine's crates, and the workers' packages. */
function licences(): Plugin {
  const files = [
    "../LICENSE-MIT",
    "../LICENSES-THIRD-PARTY",
    "node_modules/idb-keyval/LICENCE",
    "node_modules/workbox-core/LICENSE",
  ];
  const texts = files.map(
    (file) =>
      `# ${file.replace(/^(\.\.|node_modules)\//, "")}\n\n${readFileSync(new URL(file, import.meta.url), "utf8")}`,
  );
  return {
    name: "licences",
    writeBundle: ({ dir }) => appendFileSync(`${dir}/${LICENCES}`, `\n${texts.join("\n")}`),
  };
}

export default defineConfig({
  // Relative addresses let the site run from any folder.
  base: "./",
  worker: { format: "es" },
  build: { target: ["chrome111", "firefox121", "safari16.4"], license: { fileName: LICENCES } },
  plugins: [
    licences(),
    VitePWA({
      injectRegister: "script-defer",
      workbox: {
        globPatterns: ["**/*.{html,js,css,wasm,svg,png}"],
        maximumFileSizeToCacheInBytes: 16_000_000,
        clientsClaim: true,
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
        // It would take the cache of a copy in a subfolder for an old one of its own.
        cleanupOutdatedCaches: false,
      },
      manifest: {
        name: "sim: dice games, solved",
        short_name: "sim",
        description: "Play dice games, get the best move at a real table, and test strategies and rules.",
        theme_color: "#17543f",
        background_color: "#f7f2e8",
        icons: [192, 512].map((size) => ({
          src: `icon-${String(size)}.png`,
          sizes: `${String(size)}x${String(size)}`,
          type: "image/png",
          purpose: "any maskable",
        })),
      },
    }),
  ],
});
