// Times the page's engine in Chromium beside the program on one thread, in alternating runs.
// Run `web/build` and `cargo build --release` first, and then `node web/tests/bench.js` with any back end to force.

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { chromium } from "@playwright/test";
import { preview } from "vite";

import { chromiumPath } from "./chromium.js";

const ROUNDS = 2;
const root = fileURLToPath(new URL("..", import.meta.url));
const program = process.env.SIM ?? `${root}../target/release/sim`;
const backend = process.argv[2] ? ["--backend", process.argv[2]] : [];
const asset = (start) => `assets/${readdirSync(`${root}dist/assets`).find((name) => name.startsWith(start))}`;

const experiment = (study, name, games, ...strategies) => ({
  study,
  rules: { name, changes: {} },
  strategies: strategies.map((name) => ({ name })),
  games,
});
const EXPERIMENTS = [
  experiment("simulate", "elimination", "50M"),
  experiment("simulate", "dirty-dice", "3M"),
  experiment("simulate", "pig", "10M"),
  experiment("simulate", "farkle", "1M"),
  experiment("simulate", "yahtzee", "300k", "optimal"),
  experiment("compare", "dirty-dice", "100k"),
  experiment("solve", "two-dice-pig"),
  experiment("solve", "farkle"),
  experiment("solve", "yahtzee"),
];
const ADVICE = {
  farkle: [{ throw: ["1", "1", "5", "2", "3", "4"] }],
  yahtzee: [{ throw: ["1", "1", "5", "2", "3"] }],
};

const server = await preview({ root, preview: { port: 0 } });
const browser = await chromium.launch({ executablePath: chromiumPath() });
const page = await browser.newPage({ serviceWorkers: "block" });
await page.goto(server.resolvedUrls.local[0]);

/** Puts the requests to a new worker, and gives each one's seconds and answer. */
function timed(requests) {
  const inThePage = async ([script, wasm, requests]) => {
    globalThis.module ??= await WebAssembly.compile(await (await fetch(wasm)).arrayBuffer());
    const worker = new Worker(script, { type: "module" });
    worker.postMessage({ module: globalThis.module });
    const results = [];
    for (const request of requests) {
      const start = performance.now();
      worker.postMessage(request);
      const reply = await new Promise((done) => (worker.onmessage = ({ data }) => data.progress ?? done(data)));
      if (reply.failure) throw new Error(reply.failure.message);
      results.push({ seconds: (performance.now() - start) / 1000, answer: reply.answer });
    }
    worker.terminate();
    return results;
  };
  return page.evaluate(inThePage, [asset("worker"), asset("sim_web"), requests]);
}

for (const experiment of EXPERIMENTS) {
  const times = { page: [], program: [] };
  let command;
  for (let round = 0; round < ROUNDS; round++) {
    const [{ seconds, answer }] = await timed([{ ask: "report", experiment }]);
    command = answer.command;
    const more = experiment.study === "solve" ? [] : ["-o", "-", ...backend];
    const start = performance.now();
    execFileSync(program, [...command.split(" ").slice(1), "--threads", "1", ...more], { stdio: "ignore" });
    times.program.push((performance.now() - start) / 1000);
    times.page.push(seconds);
  }
  const [inPage, native] = [times.page, times.program].map((all) => Math.min(...all));
  const first = times.page[0].toFixed(2);
  console.log(
    `${command}: ${inPage.toFixed(2)} s (${first} at first), ${(inPage / native).toFixed(1)} times the program`,
  );
}

for (const [name, moves] of Object.entries(ADVICE)) {
  const request = { ask: "advice", seats: { rules: { name, changes: {} }, people: 1 }, names: [], moves, old_moves: 0 };
  const [solving, ...later] = await timed(Array(21).fill(request));
  const slowest = 1000 * Math.max(...later.map(({ seconds }) => seconds));
  console.log(`advice in ${name}: ${solving.seconds.toFixed(1)} s to solve, then at most ${slowest.toFixed(1)} ms`);
}

await browser.close();
await server.close();
