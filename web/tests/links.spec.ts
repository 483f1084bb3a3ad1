import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { button, download, folder, labLink, payload, rules, run, scores, gameLink, test } from "./support";

const VERSION_1 = JSON.parse(readFileSync(new URL("version-1.json", import.meta.url), "utf8"));

test("a link that cannot be opened says why", async ({ page }) => {
  const whole = labLink({ study: "solve", rules: rules("pig") });
  const cases = [
    [whole.slice(0, -9), "cut short"],
    [`#/lab/pig/${"A".repeat(40_000)}`, "too long"],
    [`#/lab/pig/${payload({ experiment: { study: 5 } })}`, "damaged"],
    [`#/lab/pig/${payload({ version: 999 })}`, "newer version"],
    ["#/lab/pgi", "pig"],
    ["#/play/~Lost", "no saved game"],
    ["#/play/%E0", "broken"],
    [gameLink({ rules: rules("pig"), moves: [{ throw: ["9"] }] }), "not the dice of this throw"],
    [gameLink({ rules: rules("elimination"), people: 4_000_000_000 }), "6"],
  ];
  for (const [link, cause] of cases) {
    await page.goto(link);
    await expect(page.getByRole("alert").first()).toContainText(cause);
  }
});

test("a copied link shows the same result to somebody else", async ({ page, context, browser }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const script = { name: "zoë.rhai", text: "// 🎲\nfn hold(turn) { turn.total >= 17 }" };
  await page.goto(labLink({ study: "simulate", rules: rules("pig"), strategies: [script], games: "500", seed: "9" }));
  await button(page, "Copy link").click();
  await expect(button(page, "Copied")).toBeVisible();
  const pupil = await browser.newPage();
  await pupil.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(pupil.locator(".verdict")).toHaveText(await page.locator(".verdict").innerText());
  await expect(pupil.locator(".verdict")).toContainText("zoë");
  await pupil.close();
});

test("names stay text, on the page and in pictures", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const game = { name: markup, text: `base = "pig"\ngoal = 20\nabout = "${markup}"`, changes: {} };
  await page.goto(gameLink({ rules: game, names: [markup, "B"] }));
  await expect(page.locator(".scoreboard .name").first()).toHaveText(markup);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await expect(page.locator("img")).toHaveCount(0);

  await page.goto(labLink({ study: "solve", rules: game }));
  const svg = (await download(page, "SVG")).toString();
  expect(svg).toContain("&lt;");
  expect(svg).not.toMatch(/<img/i);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("links of version 1 open", async ({ page }) => {
  for (const { link, shows } of VERSION_1.links) {
    await page.goto(link);
    await expect(page.locator("main")).toContainText(shows);
  }
});

test("stored data of version 1 opens", async ({ page }) => {
  await page.goto("");
  await page.evaluate((items: [string, object][]) => {
    for (const [key, item] of items) localStorage.setItem(key, JSON.stringify(item));
  }, Object.entries<object>(VERSION_1.storage));
  await page.reload();
  await expect(page.getByRole("region", { name: "Games under way" }).getByRole("link")).toHaveCount(2);
  await page.goto("#/play/elimination");
  await expect(scores(page)).toHaveText(["73"]);
  await page.goto("#/table/~Short%20Pig");
  await expect(page.locator(".scoreboard li")).toHaveText(["A12", "B20"]);
  await page.goto("#/lab/~Short%20Pig");
  await expect(page.getByRole("textbox", { name: "Script in Rhai" })).toContainText("turn.total >= 12");
  await expect(page.getByLabel("Opponent").getByRole("option", { name: "twelve.rhai" })).toBeAttached();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("stored data that cannot be read is kept, and the page says so", async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem("sim/play/elimination", '{"version":999}'));
  await page.goto("");
  await expect(page.getByRole("alert")).toContainText("It has been kept");
  await page.goto("#/play/elimination");
  await expect(scores(page)).toHaveText(["78"]);
  expect(await page.evaluate(() => localStorage.getItem("sim/play/elimination"))).toBe('{"version":999}');
});

test("a script of version 1 still holds at the goal, and the computer's old moves stay", async ({ page }) => {
  await page.goto(VERSION_1.links[0].link);
  run("sim pig --goal 30 --strategy hold-at-12 --opponent hold-at-20 -n 1000 --seed 7 -o old.csv");
  const counts = (csv: string) => csv.split("\n").map((row) => row.split(",", 2).join());
  expect(counts((await download(page, "CSV")).toString())).toEqual(counts(readFileSync(`${folder()}/old.csv`, "utf8")));

  const sitting = { rules: rules("pig", { players: "6" }), people: 1, names: [], seed: "4", moves: [{ throw: [] }] };
  const played = async (version: number, name: string) => {
    await page.goto("#/");
    await page.goto(`#/play/pig/${payload({ version, sitting: { ...sitting, computer: { name } } })}`);
    await expect(scores(page)).toHaveCount(6);
    return scores(page).allInnerTexts();
  };
  const old = await played(1, "optimal");
  expect(old).toEqual(await played(2, "optimal-for-two"));
  expect(old).not.toEqual(await played(2, "optimal"));
});
