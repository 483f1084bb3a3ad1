import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/**
 * The browser that CHROMIUM names, or else one on the path, or else Playwright's own.
 * @returns {string | undefined}
 */
export function chromiumPath() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find(existsSync);
}
