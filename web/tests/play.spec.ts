import { type Page, expect } from "@playwright/test";

import { SHARKS, button, move, playTheLastChoices, rules, run, gameLink, test } from "./support";

/** Follows the hints until the game is over. */
async function playPerfectly(page: Page): Promise<void> {
  await button(page, "Hints").click();
  const next = page.locator(".best").or(page.locator(".actions.leading button"));
  const ending = page.locator(".ending");
  for (;;) {
    await expect(next.or(ending).first()).toBeVisible();
    if (await ending.isVisible()) return;
    await move(page, next.last());
  }
}

test("Elimination deals the program's dice, and is graded as the program grades it", async ({ page }) => {
  await page.goto(gameLink({ rules: rules("elimination"), seed: "3" }));
  await playTheLastChoices(page);
  const transcript = run("sim play elimination --seed 3", "D\nS\nD\n");
  await expect(page.getByRole("heading", { name: "Final score: 57" })).toBeVisible();
  await expect(page.locator(".ending")).toContainText(/No open tiles fit \d and \d/);
  expect(transcript).toContain("Score: 57");
  await expect(page.locator(".grade .lead")).toHaveText("2 mistakes in 2 choices cost 5.61 points.");
  for (const finding of ["5 was better than 2+3, by 4.72", "7 was better than 1+6, by 0.89"]) {
    await expect(page.locator(".findings")).toContainText(finding);
    expect(transcript).toContain(finding);
  }
  await expect(page.locator(".account")).toContainText(
    /44\.59.*Your choices5\.61 points worse.*Luck6\.8 points worse.*Result57/,
  );
});

const GAMES = {
  "Shut the Box": { rules: rules("shut-the-box") },
  "Dirty Dice against the computer": { rules: rules("dirty-dice", { goal: "125" }), computer: { name: "optimal" } },
  "Farkle against a threshold": { rules: rules("farkle", { goal: "1500" }), computer: { name: "hold-at-300" } },
  Yacht: { rules: rules("yacht") },
  "Threes, which is a program,": { rules: rules("threes"), computer: { name: "random" } },
};
for (const [name, sitting] of Object.entries(GAMES)) {
  test(`a whole game of ${name} that follows the hints has no mistake`, async ({ page }) => {
    await page.goto(gameLink({ ...sitting, seed: "11" }));
    await playPerfectly(page);
    await expect(page.locator(".grade .lead")).toHaveText(/^No mistakes in \d+ choices?\./);
    await expect(page.locator(".account")).toContainText("Luck");
  });
}

test("three friends play their own game, and each is graded", async ({ page }) => {
  await page.goto(gameLink({ rules: { ...SHARKS, changes: { goal: "12" } }, names: ["A", "B", "C"], seed: "5" }));
  await playPerfectly(page);
  await expect(page.locator(".ending")).toContainText(/[ABC] wins!/);
  await expect(page.locator(".grade h2")).toHaveText(["How A played", "How B played", "How C played"]);
});

test("a game survives a reload, and a choice can be undone", async ({ page }) => {
  await page.goto(gameLink({ rules: rules("elimination"), seed: "3" }));
  await move(page, button(page, /^Throw/));
  await move(page, button(page, "Take 2 + 3"));
  await page.reload();
  await expect(page.getByRole("group", { name: /^Open tiles: 1, 4, 5,/ })).toBeVisible();
  await move(page, button(page, "Undo"));
  await move(page, button(page, "Take 5"));
  await expect(page.getByRole("group", { name: /^Open tiles: 1, 2, 3, 4, 6,/ })).toBeVisible();
});

test("the player sets the goal and the opponent", async ({ page }) => {
  await page.goto("");
  await page.getByRole("link", { name: "Play: Dirty Dice" }).click();
  await button(page, "New game").click();
  await page.getByLabel("Goal").fill("150");
  await page.getByLabel("The computer plays").selectOption("hold-at-N");
  await button(page, "Start new game").click();
  await expect(page.getByText("Goal 150")).toBeVisible();
  await expect(page.getByText("The computer plays hold-at-20.")).toBeVisible();
});

test("a whole game needs only the keyboard", async ({ page }) => {
  await page.goto(gameLink({ rules: rules("elimination"), seed: "3" }));
  await button(page, /^Throw/).focus();
  while (!(await page.locator(".ending").isVisible())) {
    await page.keyboard.press("Enter");
    await expect(page.locator(".stage[aria-busy=false] button:focus")).toBeVisible();
  }
  await expect(button(page, "Play again")).toBeFocused();
});
