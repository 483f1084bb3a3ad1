import { expect } from "@playwright/test";

import { button, expectTheCommandGivesTheSame, gameLink, labLink, move, rules, tap, tapIn, test } from "./support";

const SLOW_RUNS: Parameters<typeof labLink>[0][] = [
  { study: "simulate", rules: rules("elimination"), games: "300M" },
  { study: "compare", rules: rules("dirty-dice"), strategies: [{ name: "hold-at-20..22" }], games: "2M" },
  { study: "simulate", rules: rules("yacht"), strategies: [{ name: "random" }], games: "2M" },
  { study: "compare", rules: rules("threes"), strategies: [{ name: "random" }, { name: "optimal" }], games: "400k" },
];

for (const experiment of SLOW_RUNS) {
  test(`a slow run of ${experiment.rules.name} is shared among the cores, with the program's figures`, async ({
    page,
  }) => {
    await page.addInitScript(() => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (request: { ask?: string; parts?: [] }) {
        if (request.ask === "merge") document.body.dataset.parts = String(request.parts?.length);
        postMessage.call(this, request);
      };
    });
    await page.goto(labLink(experiment));
    await expect(page.locator(".verdict")).toBeVisible({ timeout: 90_000 });
    expect(Number(await page.locator("body").getAttribute("data-parts"))).toBeGreaterThan(10);
    await expectTheCommandGivesTheSame(page);
  });
}

test("a solve for the hints holds up no move", async ({ page }) => {
  const long = rules("farkle", { goal: "20000", first: "player" });
  await page.goto(gameLink({ rules: long, computer: { name: "hold-at-500" }, seed: "11" }));
  await button(page, "Hints").click();
  await move(page, button(page, /^Throw/));
  await expect(page.getByText("Working out the best play")).toBeVisible();
  await move(page, button(page, "Undo"));
  await move(page, button(page, /^Throw/));
  await expect(page.getByText("Working out the best play")).toBeVisible();
  await tap(page, button(page, "Stop"));
  await expect(button(page, "Start again")).toBeVisible();
});

test("a solved game is kept across a reload, and gives the same advice", async ({ page }) => {
  await page.addInitScript(() => {
    const Plain = Worker;
    globalThis.Worker = class extends Plain {
      constructor(...parts: ConstructorParameters<typeof Worker>) {
        super(...parts);
        this.addEventListener("message", ({ data }) => data.progress?.share && (document.body.dataset.solved = "yes"));
      }
    };
  });
  await page.goto("#/table/yahtzee");
  await tapIn(page, "6 6 6 2 3");
  const advice = await page.locator(".why").innerText();
  await expect(page.locator("body")).toHaveAttribute("data-solved");
  // The worker answers again only once it has stored what it has solved.
  await move(page, page.locator(".why"));
  await page.locator(".reasons summary").first().click();
  await expect(page.locator(".reasons table")).toBeVisible();
  await page.reload();
  await expect(page.locator(".why")).toHaveText(advice, { useInnerText: true });
  await expect(page.locator("body")).not.toHaveAttribute("data-solved");
});

test("nothing waits for a cache that stays locked", async ({ page }) => {
  await page.goto("#/");
  await page.evaluate(async () => {
    const opening = indexedDB.open("sim-solved");
    opening.onupgradeneeded = () => opening.result.createObjectStore("snapshots");
    await new Promise((opened) => (opening.onsuccess = opened));
    const store = opening.result.transaction("snapshots", "readwrite").objectStore("snapshots");
    const stayBusy = () => void (store.count().onsuccess = stayBusy);
    stayBusy();
  });
  await page.goto(labLink({ study: "solve", rules: rules("farkle", { goal: "6000" }) }));
  await expect(page.locator(".picture img")).toBeVisible();
});

test("a picture that needs long work waits to be asked for, and so can be stopped", async ({ page }) => {
  await page.goto(labLink({ study: "solve", rules: rules("yahtzee") }));
  await expect(button(page, /^Draw the scores/)).toBeVisible();
  await button(page, "CSV").click();
  await button(page, "Stop").click();
  await expect(page.getByText("Stopped.")).toBeVisible();
});
