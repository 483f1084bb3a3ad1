import { type Page, expect } from "@playwright/test";

import { button, move, rules, run, scores, gameLink, tapIn, test } from "./support";

/** The best move's value must be the program's, to the digits shown. */
async function expectAdviceOf(page: Page, command: string, best: string): Promise<void> {
  await expect(page.locator(".best strong")).toHaveText(best);
  const [, shown, decimals = "", percent] = /: (\d+(?:\.(\d+))?)(%?)$/.exec(await page.locator(".best").innerText())!;
  const { choices } = JSON.parse(run(`${command} --json`));
  const { exact } = choices[0].win_rate ?? choices[0].mean_score;
  expect(Number(shown)).toBeCloseTo(percent ? 100 * exact : exact, decimals.length);
}

test("Elimination: the advice is the program's, and a slip can be taken back", async ({ page }) => {
  await page.goto("#/table/elimination");
  await tapIn(page, "6 6");
  await move(page, button(page, "Undo"));
  await tapIn(page, "3 4");
  await expectAdviceOf(page, "sim advise elimination --dice 3,4", "Take 7");
  await expect(page.getByRole("button", { name: /^Take 3 \+ 4 costs \d/ })).toBeVisible();
});

test("Dirty Dice: scores are kept from turn to turn, and a position can be set", async ({ page }) => {
  await page.goto("#/table/dirty-dice");
  await tapIn(page, "6");
  await move(page, page.getByRole("button", { name: /^Best move Roll/ }));
  await tapIn(page, "5");
  await move(page, button(page, /^Hold 11/));
  await expect(scores(page)).toHaveText(["111", "89"]);
  await tapIn(page, "4 3");
  await expect(scores(page)).toHaveText(["108", "92"]);

  await button(page, "Set position").click();
  await page.getByLabel("Player 1's score").fill("60");
  await page.getByLabel("Player 2's score").fill("60");
  await page.getByLabel("Turn total").fill("25");
  const confirm = button(page.getByRole("dialog"), "Set position");
  await confirm.click();
  await expect(page.getByRole("alert")).toContainText("200");
  await page.getByLabel("Player 2's score").fill("140");
  await confirm.click();
  await expectAdviceOf(page, "sim advise dirty-dice --score 60 --total 25", "Hold 25");
});

test("Farkle: six named players use their own sheet, and learn that the advice is not exact", async ({ page }) => {
  await page.goto("#/table/farkle");
  await button(page, "Players, rules").click();
  await page.getByLabel("Players", { exact: true }).selectOption("6");
  await page.getByLabel("Goal").fill("2000");
  await page.getByLabel("Player 6").fill("Gran");
  await page.getByText("Scoring sheet and house rules").click();
  await page.getByLabel("Three pairs").fill("1,500");
  await expect(page.getByLabel("Name for these rules")).toHaveValue("My Farkle");
  await button(page, "Start new game").click();
  await expect(page.locator(".scoreboard .name").last()).toHaveText("Gran");
  await tapIn(page, "2 2 3 3 4 4");
  await expect(page.locator(".says")).toHaveText("Player 1 kept 2 2 3 3 4 4, for 1500.");
  await expect(page.locator(".advice .note")).toContainText("not exact");
});

test("Yahtzee: the advice is the program's, and each player has a card", async ({ page }) => {
  await page.goto(gameLink({ rules: rules("yahtzee"), people: 2, names: ["A", "B"] }));
  await tapIn(page, "6 6 6 2 3");
  await expectAdviceOf(page, "sim advise yahtzee --throw 6 6 6 2 3", "Keep 6 6 6");
  await move(page, page.locator(".best"));
  await tapIn(page, "6 6");
  await move(page, button(page.locator(".score-card"), "Yahtzee for 50"));
  await expect(scores(page)).toHaveText(["50", "0"]);
  await expect(page.getByRole("heading", { name: "B's card" })).toBeVisible();
});
