import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import {
  SHARKS,
  SHORT_HOG,
  button,
  download,
  expectTheCommandGivesTheSame,
  folder,
  labLink,
  openFile,
  rules,
  run,
  test,
} from "./support";

const SCRIPT = {
  name: "mine.rhai",
  text: "fn hold(turn) { turn.total >= min(18 + turn.opponent / 20, turn.goal - turn.score) }",
};
const KINDS_OF_STOP = ["hold-at-60", "roll-4", "random", "optimal"].map((name) => ({ name }));
const SHORT_PIG = rules("pig", { goal: "40" });
const SHORT_FARKLE = rules("farkle", { goal: "1500" });

const EXPERIMENTS: Parameters<typeof labLink>[0][][] = [
  [
    { study: "simulate", rules: rules("elimination"), strategies: [{ name: "greedy" }], games: "50000", seed: "7" },
    { study: "compare", rules: rules("shut-the-box"), games: "5000" },
    { study: "review", rules: rules("elimination"), strategies: [{ name: "prefer-double" }] },
    { study: "sweep", rules: rules("elimination"), vary: ["tiles=6..9"] },
    { study: "balance", rules: rules("jackpot"), games: "2000" },
    { study: "card", rules: rules("elimination") },
  ],
  [
    { study: "simulate", rules: rules("dirty-dice"), games: "20000", seed: "18446744073709551615" },
    { study: "compare", rules: rules("dirty-dice"), strategies: [{ name: "hold-at-18..22" }], games: "3000" },
    { study: "compare", rules: rules("pig", { sides: "16" }), strategies: KINDS_OF_STOP, games: "3000" },
    { study: "solve", rules: rules("dirty-dice") },
    { study: "review", rules: SHORT_PIG, strategies: [SCRIPT] },
    { study: "card", rules: SHORT_PIG, size: "2" },
  ],
  [
    { study: "simulate", rules: SHORT_FARKLE, strategies: [{ name: "optimal" }], games: "5000" },
    { study: "simulate", rules: rules("two-dice-pig", { goal: "50" }), games: "5000" },
    { study: "sweep", rules: SHARKS, vary: ["strikes.limit=2..3"], games: "2000" },
    { study: "balance", rules: SHARKS, games: "2000" },
  ],
  [
    { study: "simulate", rules: rules("yacht"), strategies: [{ name: "optimal" }], games: "3000" },
    { study: "solve", rules: rules("yacht") },
    { study: "review", rules: rules("yacht"), games: "100" },
  ],
  [
    { study: "solve", rules: rules("threes") },
    { study: "simulate", rules: SHORT_HOG, games: "2000" },
    { study: "balance", rules: SHORT_HOG, games: "500" },
    { study: "card", rules: SHORT_HOG },
  ],
];

for (const experiments of EXPERIMENTS) {
  const games = new Set(experiments.map(({ rules }) => rules.name));
  test(`the page gives the program's figures in ${[...games].join(", ")}`, async ({ page }) => {
    for (const experiment of experiments) {
      await test.step(`${experiment.study} ${experiment.rules.name}`, async () => {
        await page.goto("#/");
        await expect(page.locator(".hero")).toBeVisible();
        await page.goto(labLink(experiment));
        await expect(page.locator(".verdict p").first()).toHaveText(/\d/);
        for (const draw of await button(page, /^Draw the scores/).all()) await draw.click();
        await expect(page.locator(".picture img")).toBeVisible();
        await expect(page.locator(".result")).not.toContainText(/`|\w=\w+ \w+=/, { useInnerText: true });
        await expect(page.locator(".result")).not.toContainText(/ --\w|sim [a-z]+ [a-z]/, { useInnerText: true });
        await expectTheCommandGivesTheSame(page);
      });
    }
  });
}

test("one click from the start shows a result, which can be saved as a picture", async ({ page }) => {
  await page.goto("");
  await page.getByRole("link", { name: "Lab: Elimination" }).click();
  await expect(page.getByRole("row", { name: /^1 optimal/ })).toContainText("44.5919");
  expect((await download(page, "SVG")).toString()).toContain("greedy-sum");
  expect((await download(page, "PNG")).subarray(1, 4).toString()).toBe("PNG");
});

test("the form sets the rules, and Back and Forward go through the experiments", async ({ page }) => {
  await page.goto(labLink({ study: "solve", rules: rules("elimination") }));
  const command = page.locator(".command");
  await expect(command).toHaveText("sim solve elimination");
  await page.getByText("Rules", { exact: true }).click();
  await page.getByLabel("Tiles", { exact: true }).fill("40");
  await expect(page.locator(".field.at-fault")).toContainText(/^Tiles.*1 to 16/);
  await page.getByLabel("Tiles", { exact: true }).fill("9");
  await button(page, "Run").click();
  await expect(command).toHaveText("sim solve elimination --tiles 9");
  await expectTheCommandGivesTheSame(page);
  await page.goBack();
  await expect(command).toHaveText("sim solve elimination");
  await page.goForward();
  await expect(command).toHaveText("sim solve elimination --tiles 9");
});

test("a script's fault is marked at its line, and the script survives a reload", async ({ page }) => {
  await page.goto(labLink({ study: "solve", rules: SHORT_PIG }));
  await page.getByLabel("Strategy", { exact: true }).selectOption("Write a script…");
  const editor = page.getByRole("textbox", { name: "Script in Rhai" });
  await editor.fill("fn hold(turn) {\nturn.totl >= 20\n}");
  await button(page, "Run").click();
  await expect(page.getByRole("form").getByRole("alert")).toContainText("line 2");
  await expect(page.locator(".cm-lintRange-error").first()).toContainText("turn");
  await expect(page.locator(".cm-line:has(.cm-lintRange-error)")).toHaveText("turn.totl >= 20");
  await page.reload();
  await expect(editor).toContainText("turn.totl >= 20");
});

test("a fault in a game file is marked at its line, and saved rules survive a reload", async ({ page }) => {
  await page.goto("#/games");
  await button(page, "Start from an example").click();
  await page.getByText("Rules", { exact: true }).click();
  await page.getByText("Game file", { exact: true }).click();
  const editor = page.getByRole("textbox", { name: "Game file" });
  await editor.fill('base = "pig"\ngaol = 50\n');
  await expect(page.locator(".cm-line:has(.cm-lintRange-error)")).toHaveText("gaol = 50");
  await editor.fill('base = "pig"\ngoal = 37\n');
  await button(page, "Save changes to My game").click();
  await page.goto("#/games");
  await page.reload();
  await page.getByRole("link", { name: "Play: My game" }).click();
  await expect(page.getByText("Goal 37")).toBeVisible();
});

test("a table that Excel saved as UTF-16 opens, and Python is refused", async ({ page }) => {
  run("sim solve pig --goal 40 --policy policy.csv");
  const table = readFileSync(`${folder()}/policy.csv`, "utf8").replaceAll("\n", "\r\n");
  await page.goto(labLink({ study: "solve", rules: SHORT_PIG }));
  await page.getByLabel("Strategy", { exact: true }).selectOption("Open a table or a script…");
  await openFile(page, "mine.py", Buffer.from("def hold(turn): return True"));
  await expect(page.getByRole("alert")).toContainText("cannot run Python");
  await openFile(page, "jo.csv", Buffer.from(`\ufeff${table}`, "utf16le"));
  await expect(page.getByLabel("Fallback")).toBeVisible();
  await button(page, "Run").click();
  await expect(page.locator(".verdict")).toContainText("jo wins 50%");
});

test("long work shows progress, Stop ends it, and the lab works afterwards", async ({ page }) => {
  await page.goto(labLink({ study: "simulate", rules: rules("dirty-dice"), games: "2000000000" }));
  await expect(page.getByRole("progressbar", { name: "Progress" })).toHaveAttribute("value");
  await button(page, "Stop").click();
  await expect(page.getByText("Stopped.")).toBeVisible();
  await page.getByLabel("Games").fill("1000");
  await button(page, "Run").click();
  await expect(page.getByRole("heading", { name: /1,000 games/ })).toBeVisible();
});

test("a script that loops or recurses for ever is stopped", async ({ page }) => {
  for (const [name, body] of Object.entries({ loops: "loop {}", recurses: "hold(turn)" })) {
    const script = { name: `${name}.rhai`, text: `fn hold(turn) { ${body} }` };
    await page.goto(labLink({ study: "solve", rules: SHORT_PIG, strategies: [script] }));
    await expect(page.locator(".output").getByRole("alert")).toContainText(script.name);
  }
});

test("what is shown is what runs, after Back too", async ({ page }) => {
  await page.goto(labLink({ study: "solve", rules: SHORT_PIG, strategies: [SCRIPT] }));
  const verdict = page.locator(".verdict");
  const first = await verdict.innerText();
  const editor = page.getByRole("textbox", { name: "Script in Rhai" });
  await editor.fill("fn hold(turn) { true }");
  await button(page, "Run").dispatchEvent("click");
  await expect(verdict).not.toHaveText(first, { useInnerText: true });
  await editor.focus();
  await page.goBack();
  await expect(editor).toHaveText(SCRIPT.text);
  await button(page, "Run").click();
  await expect(verdict).toHaveText(first, { useInnerText: true });
});

test("a changed scoring sheet is marked, follows Back, and can be put back", async ({ page }) => {
  await page.goto(labLink({ study: "simulate", rules: rules("farkle"), games: "100", opponent: { name: "random" } }));
  await page.getByText("Rules", { exact: true }).click();
  const ones = page.getByLabel("Each 1");
  await ones.fill("5,0");
  await expect(page.getByRole("alert").first()).not.toContainText(/toml|line/i);
  await ones.fill("500");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await button(page, "Run").click();
  await expect(page.locator(".result")).toContainText("By the rules of My Farkle");
  await page.goBack();
  await expect(ones).toHaveValue("100");
  await page.goto("#/lab/farkle");
  await expect(ones).toHaveValue("500");
  await button(page, "Go back to Farkle").click();
  await expect(ones).toHaveValue("100");
  await expect(page.locator(".changed")).toHaveCount(0);
});

test("one script has one text wherever it is picked, and can be renamed", async ({ page }) => {
  await page.goto(labLink({ study: "solve", rules: SHORT_PIG, strategies: [SCRIPT], opponent: SCRIPT }));
  const editors = page.getByRole("textbox", { name: "Script in Rhai" });
  await editors.first().fill("fn hold(turn) { true }");
  await expect(editors).toHaveText(["fn hold(turn) { true }", "fn hold(turn) { true }"]);
  await page.getByLabel("Script's name").first().fill("timid");
  await button(page, "Run").click();
  await expect(page.getByLabel("Script's name").last()).toHaveValue("timid.rhai");
});

test("a run that is too large for a link never shows another's result", async ({ page }) => {
  await page.goto(labLink({ study: "solve", rules: SHORT_PIG, strategies: [{ name: "hold-at-20" }] }));
  await page.getByLabel("Strategy", { exact: true }).selectOption("Open a table or a script…");
  await openFile(page, "long.rhai", Buffer.from(`${"// A long comment.\n".repeat(2000)}${SCRIPT.text}`));
  await expect(page.getByLabel("Script's name")).toHaveValue("long.rhai");
  await button(page, "Run").click();
  await expect(page.locator(".verdict")).toContainText("long wins");
  await page.reload();
  await expect(page.getByLabel("Script's name")).toHaveValue("long.rhai");
  await expect(page.locator(".verdict")).toHaveCount(0);
});

test("a balance's head starts are tried with one tap, and only the studies that work are offered", async ({ page }) => {
  await page.goto(labLink({ study: "balance", rules: SHORT_PIG, games: "2000" }));
  await button(page, "Try these head starts").click();
  await expect(page.locator(".command")).toContainText("--head-start");
  await page.goto("#/lab/yacht");
  await expect(page.getByRole("radio", { name: "Solve" })).toBeVisible();
  await expect(page.getByRole("radio", { name: "Card" })).toHaveCount(0);
});
