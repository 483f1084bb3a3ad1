import { type Page, expect } from "@playwright/test";

import {
  PHONE,
  SHORT_HOG,
  bank,
  button,
  move,
  mover,
  pad,
  tap,
  writeDown,
  rules,
  run,
  scores,
  gameLink,
  tapIn,
  test,
} from "./support";

/** The best move's value must be the program's, to the digits shown. */
async function expectAdviceOf(page: Page, command: string, best: string): Promise<void> {
  await expect(page.locator(".best strong")).toHaveText(best);
  const [, shown, decimals = "", percent] = /^(\d+(?:\.(\d+))?)(%?)$/.exec(await page.locator(".why b").innerText())!;
  const { choices } = JSON.parse(run(`${command} --json`));
  const { exact } = choices[0].win_rate ?? choices[0].mean_score;
  expect(Number(shown)).toBeCloseTo(percent ? 100 * exact : exact, decimals.length);
}

test("Elimination: the advice is the program's, and a slip can be taken back", async ({ page }) => {
  await page.goto("#/table/elimination");
  await tapIn(page, "6 6");
  await move(page, button(page, "Undo"));
  for (const face of ["6", "6"]) await move(page, button(page, `Change the ${face}`).first());
  await tapIn(page, "3 4");
  await expectAdviceOf(page, "sim advise elimination --dice 3,4", "Take 7");
  await move(page, page.locator(".why"));
  await page.getByRole("dialog").getByText("Take 3 + 4").click();
  await expect(page.locator(".reasons[open]")).toContainText(/costs \d.*What follows/);
});

test("Dirty Dice: scores are kept from turn to turn, and a position can be set", async ({ page }) => {
  await page.goto("#/table/dirty-dice");
  await tapIn(page, "6");
  await move(page, page.getByRole("button", { name: /^Best move Roll/ }));
  await tapIn(page, "5");
  await move(page, button(page, "Hold 11"));
  await expect(scores(page)).toHaveText(["111", "89"]);
  await tapIn(page, "4 3");
  await expect(scores(page)).toHaveText(["108", "92"]);

  await button(page, "Sheet").click();
  await button(page, "Set position").click();
  await page.getByLabel("Player 1's score").fill("");
  await page.getByLabel("Player 1's score").press("Enter");
  await expect(page.getByRole("alert")).toContainText("needs a whole number");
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

test("Farkle: six named players use their own sheet, and learn that the chances are estimates", async ({ page }) => {
  await page.goto("#/table/farkle");
  await button(page, "Players, rules").click();
  await page.getByLabel("Players", { exact: true }).selectOption("6");
  await page.getByLabel("Goal").fill("2000");
  await page.getByLabel("Player 6").fill("Gran");
  await page.getByText("Scoring sheet and house rules").click();
  await page.getByLabel("Three pairs").fill("1,500");
  await expect(page.getByLabel("Name for a new game")).toHaveValue("My Farkle");
  await expect(button(page, "Save as my game")).toBeEnabled();
  await button(page, "Start new game").click();
  await expect(page.locator(".scoreboard .name").last()).toHaveText("Gran");
  await tapIn(page, "2 2 3 3 4 4");
  await expect(page.locator(".says")).toHaveText("Player 1 kept 2 2 3 3 4 4, for 1500.");
  await expect(page.locator(".why b")).toContainText("≈");
});

test("Yahtzee: the advice is the program's, and each player has a card", async ({ page }) => {
  await page.goto(gameLink({ rules: rules("yahtzee"), people: 2, names: ["A", "B"] }));
  await tapIn(page, "6 6 6 2 3");
  await expectAdviceOf(page, "sim advise yahtzee --throw 6 6 6 2 3", "Keep 6 6 6");
  await move(page, page.locator(".best"));
  await tapIn(page, "6 6");
  await move(page, button(page.locator(".score-card"), "Yahtzee for 50"));
  await expect(scores(page)).toHaveText(["50", "0"]);
  await expect(page.getByRole("list", { name: "B's card" })).toBeVisible();
});

const FOUR = ["Grandmother Elisabeth", "Grandmother Elisabetta", "Cy", "Di"];

async function mend(page: Page, entry: string | RegExp, points: string): Promise<void> {
  await button(page, "Sheet").click();
  await button(page, entry).click();
  await writeDown(page, points);
  await button(page, "Close").click();
}

test("an entry is mended while the throw and the turn stay, and so is the winner", async ({ page }) => {
  await page.goto(gameLink({ rules: rules("farkle", { goal: "1000", ending: "last-turn" }), names: ["Ann", "Ben"] }));
  await bank(page, 350);
  await tapIn(page, "1 5 2 3 4 4");
  await button(page, "Sheet").click();
  await button(page, "Ann, Round 1: 350").click();
  await writeDown(page, "");
  await expect(page.getByRole("alert")).toContainText("whole number");
  await writeDown(page, "420");
  await expect(page.getByRole("alert")).toContainText("steps of 50");
  await writeDown(page, "450");
  await button(page, "Close").click();
  await expect(scores(page)).toHaveText(["450", "0"]);
  await expect(mover(page)).toHaveText("Ben");
  await expect(page.locator(".dice button")).toHaveCount(6);

  await bank(page, 500, 600, 400);
  await expect(page.locator(".ending")).toContainText("Ann wins!");
  await mend(page, "Ben, Round 2: 400", "900");
  await expect(page.locator(".ending")).toContainText("Ben wins!");
});

test("a card is mended in another's turn, and a box is written without its dice", async ({ page }) => {
  await page.goto(gameLink({ rules: rules("yacht"), people: 2, names: ["Ann", "Ben"] }));
  await move(page, button(page, "Write in Fours"));
  await writeDown(page, "12");
  await expect(mover(page)).toHaveText("Ben");
  await tapIn(page, "1 2 3 3 6");
  await mend(page, "Ann, Fours: 12", "16");
  await expect(scores(page)).toHaveText(["16", "0"]);
  await expect(mover(page)).toHaveText("Ben");
  await expect(button(page, "Threes for 6")).toBeVisible();
});

test("a late player joins, and the scores are carried on", async ({ page }) => {
  await page.goto(gameLink({ rules: rules("pig"), names: ["Ann", "Ben"] }));
  await bank(page, 20, 8, 4);
  await button(page, "Players, rules").click();
  await page.getByLabel("Players", { exact: true }).selectOption("3");
  await button(page, "Carry on from these scores").click();
  await expect(scores(page)).toHaveText(["24", "8", "0"]);
  await expect(mover(page)).toHaveText("Ben");
});

test("a player leaves between turns, each score follows its name, and one game is under way", async ({ page }) => {
  await page.goto(gameLink({ rules: rules("pig", { players: "3" }), names: ["Ann", "Ben", "Cat"] }));
  await bank(page, 5, 6, 7, 10);
  const leave = async () => {
    await button(page, "Players, rules").click();
    await page.getByLabel("Players", { exact: true }).selectOption("2");
    await page.getByLabel("Player 2").fill("Cat");
  };
  await tapIn(page, "4");
  await leave();
  await expect(button(page, "Carry on from these scores")).toBeDisabled();
  await page.keyboard.press("Escape");
  await move(page, button(page, "Bust"));
  await leave();
  await button(page, "Carry on from these scores").click();
  await expect(scores(page)).toHaveText(["15", "7"]);
  await expect(mover(page)).toHaveText("Cat");
  await page.goto("#/");
  await expect(page.getByRole("region", { name: "Games under way" }).getByRole("listitem")).toHaveCount(1);
});

test("one who is out of a tile game stays out when another joins", async ({ page }) => {
  await page.goto(gameLink({ rules: rules("elimination"), people: 2 }));
  await tapIn(page, "6 6");
  await move(page, button(page.locator(".actions"), "Take 12"));
  await tapIn(page, "6 6");
  await button(page, "Players, rules").click();
  await page.getByLabel("Players", { exact: true }).selectOption("3");
  await button(page, "Carry on from these scores").click();
  await expect(scores(page)).toHaveText(["66", "78", "78"]);
  for (const name of ["Player 2", "Player 3"]) {
    await expect(mover(page)).toHaveText(name);
    await tapIn(page, "6 6");
    await move(page, button(page.locator(".actions"), "Take 12"));
    await tapIn(page, "6 6");
  }
  await expect(page.locator(".ending")).toContainText("tie");
});

test("in a last round, one who takes the lead has a choice and a true chance", async ({ page }) => {
  const game = rules("farkle", { goal: "1000", players: "4", ending: "last-turn" });
  await page.goto(gameLink({ rules: game }));
  await bank(page, 1000);
  await tapIn(page, "1 1 1 5 2 3");
  await expect(page.locator(".best")).toContainText("then");
  await expect(page.locator(".why b")).toHaveText(/^\d\d(\.\d)?%$/);
  await expect(mover(page)).toHaveText("Player 2");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  const TURNS = [
    { rules: rules("farkle", { players: "4", goal: "1000" }), dice: "1 1 5 2 3 4" },
    { rules: rules("pig", { players: "4", goal: "30" }), dice: "4" },
    { rules: rules("yahtzee"), people: 4, dice: "6 6 6 2 3" },
    { rules: rules("yatzy"), people: 4, dice: "6 6 6 2 3" },
    { rules: rules("shut-the-box"), people: 4, dice: "4 5" },
    {
      rules: { ...SHORT_HOG, text: SHORT_HOG.text!.replace("PLAYERS = 2", "PLAYERS = 4").replace("30", "6") },
      dice: "",
    },
  ];
  for (const { dice, ...sitting } of TURNS) {
    test(`a turn of ${sitting.rules.name} for four is all in view`, async ({ page }) => {
      await page.goto(gameLink({ ...sitting, names: FOUR }));
      if (dice) await tapIn(page, dice);
      await expect(page.locator(".best")).toBeVisible();
      await expect(page.locator(".scoreboard .name")).toHaveText(FOUR);
      for (const part of await page.locator(".stage :is(button, .die, .name, .says)").all()) {
        await expect(part).toBeInViewport({ ratio: 0.95 });
      }
      expect(await page.evaluate(() => scrollY)).toBe(0);
    });
  }

  test("a bust is one tap, and so is the advice, and one die is changed in three", async ({ page }) => {
    await page.goto(gameLink({ rules: rules("farkle", { goal: "2000" }), names: ["Ann", "Ben"] }));
    await tap(page, button(page, "Bust"));
    await expect(mover(page)).toHaveText("Ben");
    await tapIn(page, "1 1 2 5 2 3");
    await button(page, "Undo").click();
    await tap(page, button(page, "Change the 2").first());
    await tap(page, button(pad(page), "1"));
    await expect(page.locator(".best strong")).toHaveText("Keep 1 1 1 5 for 1,050, then hold");
    await tap(page, page.locator(".best"));
    await expect(scores(page)).toHaveText(["0", "1,050"]);
  });

  test("tiles are tapped where they lie", async ({ page }) => {
    await page.goto("#/table/shut-the-box");
    await tapIn(page, "4 5");
    for (const tile of ["1", "3", "5"]) await tap(page, button(page, `Tile ${tile}`));
    await expect(scores(page)).toHaveText(["36"]);
  });

  test("a double tap makes one move", async ({ page }) => {
    await page.clock.install();
    await page.goto(gameLink({ rules: rules("elimination"), seed: "3" }));
    await expect(page.locator(".stage[data-seen=true]")).toBeVisible();
    await page.clock.pauseAt(Date.now() + 60_000);
    const { x, y, height } = (await button(page, /^Throw/).boundingBox())!;
    await page.mouse.click(x + 30, y + height / 2);
    // The page's effects wait for a frame, so its clock must creep on.
    await expect(async () => {
      await page.clock.runFor(10);
      await expect(button(page, "Take 5")).toBeVisible({ timeout: 200 });
    }).toPass();
    await page.mouse.click(x + 30, y + height / 2);
    await page.clock.resume();
    await expect(page.locator(".stage[data-seen=true]")).toBeVisible();
    await expect(scores(page)).toHaveText(["78"]);
    await page.mouse.click(x + 30, y + height / 2);
    await expect(scores(page)).toHaveText(["73"]);
  });

  test("a seventh die hits nothing", async ({ page }) => {
    await page.goto("#/table/farkle");
    const before = await button(pad(page), "4").boundingBox();
    await tapIn(page, "1 1 5 2 3 4");
    await expect(button(pad(page), "4")).toBeDisabled();
    expect(await button(pad(page), "4").boundingBox()).toEqual(before);
  });
});
