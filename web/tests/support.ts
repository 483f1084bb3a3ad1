import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";

import { type Locator, type Page, test as base, expect } from "@playwright/test";

import type { Experiment, Rules, SavedGame } from "../src/data/schemas";

/** Every test fails if the page throws, logs an error, or asks anything of another site. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(baseURL!) && faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** The folder in which the test saves its downloads and runs the program. */
export function folder(): string {
  mkdirSync(test.info().outputDir, { recursive: true });
  return test.info().outputDir;
}

/** Runs a command line whose first word is `sim`. */
export function run(line: string, input = ""): string {
  const script = line.replace(/^sim /, '"$SIM" ');
  return execFileSync("sh", ["-c", script], { cwd: folder(), input, encoding: "utf8", stdio: "pipe" });
}

export function rules(name: string, changes: Record<string, string> = {}): Rules {
  return { name, changes };
}

export function payload(content: object): string {
  return Buffer.from(JSON.stringify({ version: 2, ...content })).toString("base64url");
}

function game({ name, text }: Rules): string {
  return encodeURIComponent(text === undefined ? name : `~${name}`);
}

export function labLink(experiment: Omit<Experiment, "strategies"> & Partial<Experiment>): string {
  return `#/lab/${game(experiment.rules)}/${payload({ experiment: { strategies: [], ...experiment } })}`;
}

/** A sitting with a seed is played, and one without is at the table. */
export function gameLink(sitting: Pick<SavedGame, "rules"> & Partial<SavedGame>): string {
  const whole = { people: 1, names: [], moves: [], ...sitting };
  return `#/${sitting.seed ? "play" : "table"}/${game(sitting.rules)}/${payload({ sitting: whole })}`;
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function scores(page: Page): Locator {
  return page.getByRole("list", { name: "Scores" }).locator("b");
}

/** Presses something that makes a move, and waits until the move is shown. Unlike a tap, a key counts at once. */
export async function move(page: Page, target: Locator): Promise<void> {
  await expect(target).toBeEnabled();
  await target.press("Enter");
  await expect(page.locator(".stage[aria-busy=false]")).toBeVisible();
}

/** Presses the last button on offer until the game is over. */
export async function playTheLastChoices(page: Page): Promise<void> {
  const last = page.locator(".actions button").last();
  await expect(last).toBeVisible();
  while (await last.isVisible()) await move(page, last);
}

/** Taps as a player does, who has looked first. */
export async function tap(page: Page, target: Locator): Promise<void> {
  await expect(page.locator(".stage[data-seen=true]")).toBeVisible();
  await expect(target).toBeInViewport({ ratio: 1 });
  await target.click();
}

export function pad(page: Page): Locator {
  return page.getByRole("region", { name: "Enter the throw" });
}

export async function tapIn(page: Page, faces: string): Promise<void> {
  for (const face of faces.split(" ")) await move(page, button(pad(page), face));
}

/** Types into the dialog that asks for points. */
export async function writeDown(page: Page, points: string): Promise<void> {
  await page.getByRole("dialog").getByRole("textbox").fill(points);
  await page.getByRole("dialog").getByRole("textbox").press("Enter");
}

export async function bank(page: Page, ...turns: number[]): Promise<void> {
  for (const points of turns) {
    await move(page, button(page, "Bank…"));
    await writeDown(page, String(points));
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
}

export function mover(page: Page): Locator {
  return page.locator(".scoreboard [aria-current] .name");
}

export const PHONE = { viewport: { width: 360, height: 640 } };

export async function download(page: Page, name: string | RegExp): Promise<Buffer> {
  const started = page.waitForEvent("download");
  await button(page, name).click();
  const file = await started;
  const path = `${folder()}/${file.suggestedFilename()}`;
  await file.saveAs(path);
  return readFileSync(path);
}

export async function openFile(page: Page, name: string, buffer: Buffer): Promise<void> {
  await page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });
}

export const SHARKS: Rules = {
  name: "Sharks",
  text: readFileSync(new URL("../src/home/own-game.toml", import.meta.url), "utf8"),
  changes: {},
};

/** Solvers add in an order that depends on the width of their vectors, so exact values may differ in the last digits. */
export function expectSameFigures(page: string, program: string): void {
  const [ours, theirs] = [page, program].map((csv) => csv.split(/[,\n]/));
  const isClose = (a: string, b = "") => /[.e]/.test(a + b) && Math.abs(+a - +b) < 1e-9 * Math.max(1, Math.abs(+a));
  expect(ours.length).toBeGreaterThan(10);
  expect(ours.map((cell, place) => (isClose(cell, theirs[place]) ? theirs[place] : cell))).toEqual(theirs);
}

export async function expectTheCommandGivesTheSame(page: Page): Promise<void> {
  await page.locator("details.terminal").evaluate((details: HTMLDetailsElement) => (details.open = true));
  const command = await page.locator(".command").innerText();
  for (const file of await button(page.locator(".terminal"), /^Save /).all())
    await download(page, await file.innerText());
  const csv = await download(page, "CSV");
  run(`${command} --output program.csv`);
  expectSameFigures(csv.toString(), readFileSync(`${folder()}/program.csv`, "utf8"));
}

export const SHORT_HOG: Rules = {
  name: "Short Hog",
  text: readFileSync(new URL("../src/home/own-program.rhai", import.meta.url), "utf8"),
  is_program: true,
  changes: {},
};
