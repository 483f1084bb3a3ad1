import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  // Relative addresses let the site run from any folder.
  base: "./",
  worker: { format: "es" },
  build: { target: "es2022" },
  plugins: [
    VitePWA({
      injectRegister: "script-defer",
      workbox: {
        globPatterns: ["**/*.{html,js,css,wasm,svg,png}"],
        maximumFileSizeToCacheInBytes: 16_000_000,
        clientsClaim: true,
        navigateFallback: null,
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
