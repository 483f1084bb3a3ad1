import { type Page, expect } from "@playwright/test";

import {
  bank,
  button,
  download,
  gameLink,
  move,
  openFile,
  playTheLastChoices,
  rules,
  scores,
  tapIn,
  test,
} from "./support";

const PIG = gameLink({ rules: rules("pig"), names: ["Ann", "Ben"] });

async function savePig(page: Page, goal: string): Promise<void> {
  await page.goto("#/table/pig");
  await button(page, "Players, rules").click();
  await page.getByLabel("Player 1").fill("Ann");
  await page.getByLabel("Goal").fill(goal);
  await page.getByText("House rules").click();
  await expect(page.getByLabel("Goal")).toHaveValue(goal);
  await button(page, "Save as my game").click();
  await expect(page.getByText("These rules are saved as")).toBeVisible();
  await page.getByLabel("Player 2").press("Enter");
  await expect(page.locator(".standing")).toContainText(`Goal ${goal}`);
}

test("each link has a game of its own, and a new game takes the place of none", async ({ page }) => {
  await page.goto(PIG);
  await bank(page, 20);
  await page.goto(gameLink({ rules: rules("pig"), names: ["Cy", "Di"] }));
  await expect(page.locator(".scoreboard")).toContainText("Cy");
  await bank(page, 7);
  await button(page, "Players, rules").click();
  await button(page, "Start new game").click();
  await expect(scores(page)).toHaveText(["0", "0"]);
  await page.goto(PIG);
  await expect(scores(page)).toHaveText(["20", "0"]);
  await page.goto("#/");
  await page.getByRole("region", { name: "Games under way" }).getByRole("link", { name: /Cy 7/ }).click();
  await expect(scores(page)).toHaveText(["7", "0"]);
});

test("a link deals its own dice after a new game, and a finished game can be looked at again", async ({ page }) => {
  const link = gameLink({ rules: rules("elimination"), seed: "3" });
  await page.goto(link);
  await playTheLastChoices(page);
  await move(page, button(page, "Play again"));
  await expect(button(page, /^Throw/)).toBeFocused();
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "Final score: 57" })).toBeVisible();
  await page.goto("#/saved");
  await expect(page.getByRole("region", { name: "Finished games" })).toContainText("You 57");
});

test("a seed that is no number is refused in the dialog, which Back closes", async ({ page }) => {
  await page.goto("#/play/yahtzee");
  await move(page, button(page, /^Throw/));
  await button(page, "New game").click();
  await page.getByLabel("Seed").fill("lucky");
  await page.getByLabel("Seed").press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("lucky");
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.locator(".says")).toContainText("The dice show");
});

test("two tabs follow each other", async ({ page, context }) => {
  await page.goto(PIG);
  await bank(page, 20);
  const other = await context.newPage();
  await other.goto(page.url());
  await bank(other, 9);
  await expect(scores(page)).toHaveText(["20", "9"]);
  await bank(page, 5);
  await expect(scores(other)).toHaveText(["25", "9"]);
});

test("saving rules replaces no others, and keeps the names that were typed", async ({ page }) => {
  await savePig(page, "50");
  await expect(page.locator(".scoreboard")).toContainText("Ann");
  await savePig(page, "70");
  await page.goto("#/games");
  await page.getByRole("link", { name: "Play: My Pig", exact: true }).click();
  await expect(page.locator(".standing")).toContainText("Goal 50");
  await page.goto("#/games");
  await expect(page.getByRole("link", { name: "Play: My Pig 2" })).toBeVisible();
});

test("saved rules have one copy, keep their comments, and can be had back", async ({ page }) => {
  await page.goto("#/games");
  await openFile(page, "ours.toml", Buffer.from('# Gran taught us.\nbase = "pig"\ngoal = 20  # A short game.\n'));
  await page.getByRole("radio", { name: "Solve" }).click();
  await button(page, "Run").click();
  const before = await page.locator(".verdict").innerText();
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await button(page, "New game").click();
  await page.getByLabel("Goal").fill("30");
  await page.getByText("House rules").click();
  await button(page, "Save changes to ours").click();
  expect((await download(page, "Download")).toString()).toBe(
    '# Gran taught us.\nbase = "pig"\ngoal = 30  # A short game.\n',
  );
  await button(page, "Cancel").click();
  await page.getByRole("link", { name: "Lab", exact: true }).click();
  await button(page, "Run").click();
  await expect(page.locator(".verdict")).not.toHaveText(before, { useInnerText: true });
  await page.goto("#/saved");
  await button(page, "Restore ours").click();
  await expect(page.getByRole("region", { name: "Rules and scripts" })).toContainText("ours 2");
});

test("one file backs up everything, and restores it without replacing anything", async ({ page, browser }) => {
  await savePig(page, "50");
  await bank(page, 12);
  await expect(scores(page)).toHaveText(["12", "0"]);
  await page.goto("#/saved");
  const backup = await download(page, "Back up everything");
  await button(page, "Delete My Pig").first().click();
  await button(page, "Restore My Pig").click();

  const elsewhere = await browser.newPage();
  await elsewhere.goto(page.url());
  await openFile(elsewhere, "backup.json", backup.subarray(0, 99));
  await expect(elsewhere.getByRole("alert")).toContainText("not a whole backup");
  await openFile(elsewhere, "backup.json", backup);
  await elsewhere.getByRole("link", { name: /Ann 12/ }).click();
  await bank(elsewhere, 3);
  await expect(scores(elsewhere)).toHaveText(["12", "3"]);
  await elsewhere.goto(page.url());
  await openFile(elsewhere, "backup.json", backup);
  await expect(elsewhere.getByRole("status")).toHaveText("The backup added 1 thing.");
  await expect(elsewhere.getByRole("link", { name: /Ann 12/ })).toHaveText([/Player 2 3/, /Player 2 0/]);
  await elsewhere.close();
});

test("with full storage the page says so, goes on, and can still make a backup", async ({ page }) => {
  await page.goto("#/games");
  await page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size > 0; count++) {
      try {
        localStorage.setItem(`other/${count}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await button(page, "Start from an example").click();
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await page.getByRole("link", { name: "At the table" }).click();
  await tapIn(page, "fish fish wave");
  await page.getByRole("link", { name: "Make a backup" }).click();
  expect((await download(page, "Back up everything")).toString()).toContain("third shark");
});
