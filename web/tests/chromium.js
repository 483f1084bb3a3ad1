import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/**
 * The browser that CHROMIUM names, or else one on the path, or else Playwright's own.
 * @returns {string | undefined}
 */
export function chromiumPath() {
  return process.env.CHROMIUM ?? onThePath(NAMES);
}

/**
 * The first of these programs that is installed.
 * @param {string[]} names
 * @returns {string | undefined}
 */
export function onThePath(names) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
