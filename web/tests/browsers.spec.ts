// A short run in the two other engines, through their own drivers.

import { spawn } from "node:child_process";

import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";

import { onThePath } from "./chromium.js";
import { SHORT_HOG, expectSameFigures, gameLink, labLink, rules, run } from "./support";

const WEBKIT_PORT = 4192;

interface Browser {
  goto(url: string): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
  close(): Promise<unknown>;
}

async function firefox(path: string): Promise<Browser> {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: path });
  const page = await browser.newPage();
  return { goto: (url) => page.goto(url), evaluate: (code) => page.evaluate(code), close: () => browser.close() };
}

async function webkit(path: string): Promise<Browser> {
  const env = {
    ...process.env,
    ...(process.getuid?.() === 0 && { WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" }),
    // WebKitGTK 2.50 on x86 can corrupt any WebAssembly's stack when a signal pauses it, as compiling in the background does.
    JSC_useConcurrentJIT: "0",
  };
  const driver = spawn("xvfb-run", ["--auto-servernum", path, `--port=${WEBKIT_PORT}`], {
    env,
    detached: true,
    stdio: "ignore",
  });
  const send = async (method: string, route: string, body?: object) => {
    const response = await fetch(`http://127.0.0.1:${WEBKIT_PORT}${route}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  };
  await expect(() => send("GET", "/status")).toPass({ timeout: 30_000 });
  const session = `/session/${(await send("POST", "/session", { capabilities: {} })).sessionId}`;
  return {
    goto: (url) => send("POST", `${session}/url`, { url }),
    evaluate: (code) => send("POST", `${session}/execute/sync`, { script: `return ${code}`, args: [] }),
    close: () => send("DELETE", session).finally(() => process.kill(-driver.pid!)),
  };
}

const EXPERIMENTS: [Parameters<typeof labLink>[0], string][] = [
  [{ study: "simulate", rules: rules("elimination"), games: "100k" }, "elimination -n 100k"],
  [
    { study: "compare", rules: rules("dirty-dice"), strategies: [{ name: "hold-at-19..22" }], games: "5k" },
    "compare dirty-dice hold-at-19..22 -n 5k",
  ],
  [
    { study: "simulate", rules: rules("farkle", { goal: "1500" }), strategies: [{ name: "optimal" }], games: "5k" },
    "farkle --goal 1500 -s optimal -n 5k",
  ],
  [{ study: "simulate", rules: rules("yacht"), games: "2k" }, "yacht -n 2k"],
  [{ study: "simulate", rules: rules("threes"), games: "2k" }, "threes -n 2k"],
];

/** Has the CSV that is saved next end up in a variable, and not in a file. */
const SAVE_CSV = `(() => {
  HTMLAnchorElement.prototype.click = () => {};
  URL.createObjectURL = (blob) => (blob.type === "text/csv" && blob.text().then((text) => (window.csv = text)), "");
  [...document.querySelectorAll("button")].find((button) => button.textContent === "CSV").click();
})()`;

for (const [name, start, programs] of [
  ["Firefox", firefox, ["firefox-esr", "firefox"]],
  ["WebKit", webkit, ["WebKitWebDriver"]],
] as const) {
  test(`${name} gives the program's figures, and plays a program`, async ({ baseURL }) => {
    const path = onThePath([...programs]);
    test.skip(!path && !process.env.EVERY_BROWSER, `${programs[0]} is not installed`);
    const browser = await start(path!);
    // These drivers leave no trace, so a failure shows what the page says.
    const check = (code: string) => browser.evaluate(`(${code}) ? true : location.search + document.body.innerText`);
    const waitFor = (code: string) => expect.poll(() => check(code), { timeout: 60_000 }).toBe(true);
    try {
      for (const [number, [experiment, command]] of EXPERIMENTS.entries()) {
        await browser.goto(`${baseURL}?${number}${labLink(experiment)}`);
        await waitFor('document.querySelector(".picture img") !== null');
        await browser.evaluate(SAVE_CSV);
        await waitFor("window.csv");
        expectSameFigures((await browser.evaluate("window.csv")) as string, run(`sim ${command} -o -`));
      }
      await browser.goto(`${baseURL}?game${gameLink({ rules: SHORT_HOG })}`);
      await waitFor('document.querySelector(".why b")?.textContent.endsWith("%")');
    } finally {
      await browser.close();
    }
  });
}
