import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import AxeBuilder from "@axe-core/playwright";
import { type Page, expect } from "@playwright/test";

import { button, labLink, playTheLastChoices, rules, gameLink, tapIn, test } from "./support";

test("the whole site is under 3 MB gzipped, with its licences", () => {
  const dist = fileURLToPath(new URL("../dist", import.meta.url));
  const files = readdirSync(dist, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map((file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length);
  expect(files.some((file) => file.name.endsWith(".wasm"))).toBe(true);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(3_000_000);
  const licences = readFileSync(join(dist, "licences.txt"), "utf8");
  for (const name of ["preact", "smartstring", "wasm-bindgen"]) expect(licences).toContain(name);
});

test("the first screen shows before the engine has loaded", async ({ page }) => {
  await page.route("**/*.wasm", () => undefined);
  await page.goto("");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(["Elimination", "Dirty Dice"]);
  await page.getByRole("link", { name: "Play: Elimination" }).click();
  await expect(page.getByText("Loading the engine…")).toBeVisible();
});

test.describe("after one visit", () => {
  test.use({ serviceWorkers: "allow" });

  test("it works offline, editor and all, and can be installed", async ({ page, context }) => {
    await page.goto("");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const manifest = await (await page.request.get("manifest.webmanifest")).json();
    expect(manifest).toMatchObject({ display: "standalone", start_url: "./" });
    await context.setOffline(true);
    await page.goto("?from=a-friend");
    const script = { name: "mine.rhai", text: "fn hold(turn) { turn.total >= 10 }" };
    await page.goto(labLink({ study: "solve", rules: rules("pig", { goal: "20" }), strategies: [script] }));
    await expect(page.locator(".verdict")).toContainText("mine wins");
    await expect(page.getByRole("textbox", { name: "Script in Rhai" })).toBeVisible();
  });
});

async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

const DEVICES = {
  "a phone in the dark": { viewport: { width: 360, height: 640 }, colorScheme: "dark" },
  "a desktop in the light": { viewport: { width: 1280, height: 800 }, colorScheme: "light" },
} as const;

for (const [device, options] of Object.entries(DEVICES)) {
  test.describe(`on ${device}`, () => {
    test.use(options);

    test("axe finds nothing, and nothing is wider than the screen", async ({ page }) => {
      const check = async (selector: string) => {
        await expect(page.locator(selector).first()).toBeVisible();
        await expectAccessible(page);
      };
      await page.goto("");
      await check(".hero");
      await page.goto("#/games");
      await check("text=Yahtzee");

      await page.goto(gameLink({ rules: rules("elimination"), seed: "3" }));
      await playTheLastChoices(page);
      await check(".grade");

      await page.goto("#/table/yacht");
      await tapIn(page, "1 2 3 3 6");
      await check(".best");
      await button(page, "Sheet").click();
      await check("dialog");
      await page.goto("#/saved");
      await check(".listing");
      await page.goto("#/play/threes");
      await check(".asked");

      await page.goto("#/table/farkle");
      await button(page, "Players, rules").click();
      await page.getByText("Scoring sheet and house rules").click();
      await check(".sheet");

      const script = { name: "mine.rhai", text: "// Mine.\nfn hold(turn) { turn.total >= 10 }" };
      await page.goto(
        labLink({ study: "balance", rules: rules("pig", { goal: "30" }), strategies: [script], games: "500" }),
      );
      await check(".picture img");
    });
  });
}
