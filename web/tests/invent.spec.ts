import { expect } from "@playwright/test";

import {
  SHORT_HOG,
  button,
  gameLink,
  labLink,
  move,
  pad,
  playTheLastChoices,
  rules,
  run,
  scores,
  tap,
  tapIn,
  test,
} from "./support";

test("a program is written, mended, played, and handed to a friend", async ({ page, context, browser }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  // With some seeds the computer wins before the player has a turn.
  await page.addInitScript(() => {
    const random = crypto.getRandomValues.bind(crypto);
    Object.assign(crypto, {
      getRandomValues: (parts: Uint32Array<ArrayBuffer>) => (parts.length === 1 ? parts.fill(1) : random(parts)),
    });
  });
  await page.goto("#/games");
  await button(page, "Write a program").click();
  const editor = page.getByRole("textbox", { name: "The game in Rhai" });
  await editor.fill(SHORT_HOG.text!.replace("sum(dice);", "sum(dice;"));
  await expect(page.locator(".cm-line:has(.cm-lintRange-error)")).toContainText("sum(dice;");
  await editor.fill(SHORT_HOG.text!);
  await page.getByLabel("GOAL", { exact: true }).fill("12");
  await expect(editor).toContainText("const GOAL = 12;");
  await button(page, "Copy a link to play").click();
  await expect(button(page, "Copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  await button(page, "Play it").click();
  await playTheLastChoices(page);
  await expect(page.locator(".ending")).toContainText(/wins?!/);
  await expect(page.locator(".history")).toContainText("That scores");

  const friend = await browser.newPage();
  await friend.goto(link);
  await expect(friend.locator(".stage")).toContainText(/Dice\?|wins/);
  await friend.close();
});

test("a fault that shows only as a program runs is marked at its line", async ({ page }) => {
  const text = 'let total = roll(6);\nif ask("more") {\n  total += nothing(3);\n}\nfinish(total);';
  await page.goto(labLink({ study: "solve", rules: { ...SHORT_HOG, text } }));
  await expect(page.locator(".cm-line:has(.cm-lintRange-error)")).toContainText("nothing(3)");
});

test("a sample opens, and a game that is too large says so", async ({ page }) => {
  await page.goto("#/games");
  await page.getByLabel("Or start from a sample program").selectOption("Cant stop");
  await button(page, "Run").click();
  await expect(page.locator(".output").getByRole("alert")).toContainText(/positions|too large/);
});

test("at the table a program takes real dice, shows its variables, and has the program's advice", async ({ page }) => {
  await page.goto(gameLink({ rules: rules("hog") }));
  const [best] = JSON.parse(run("sim advise hog --json")).choices;
  await expect(page.locator(".best strong")).toHaveText(best.choice);
  await expect(page.locator(".why b")).toHaveText(`${(100 * best.win_rate.exact).toFixed(1)}%`);
  await move(page, button(page.locator(".actions"), "2"));
  await tapIn(page, "4 5");
  await expect(scores(page)).toHaveText(["9", "0"]);
  await expect(page.locator(".variables dt")).toHaveText(["me"]);
  await expect(page.locator(".asked")).toHaveText("Player 2: Dice?");
});

test("the dice of Zombie Dice are tapped in by name, as fast as one likes", async ({ page }) => {
  await page.goto(gameLink({ rules: rules("zombie-dice") }));
  await tap(page, button(pad(page), "red"));
  for (const face of ["green", "green", "green-brain", "green-brain", "red-shot"]) {
    await expect(page.locator(".stage[aria-busy=false]")).toBeVisible();
    await button(pad(page), face).click();
  }
  await expect(page.locator(".says")).toContainText("Brains: 2 green. Shots: 1 red.");
});
