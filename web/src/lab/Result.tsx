import { useState } from "preact/hooks";

import type { Experiment } from "../data/schemas";
import { engines } from "../engine/client";
import { useAnswer } from "../engine/hooks";
import type { Report } from "../engine/protocol";
import type { GameRoute } from "../route";
import { Copy, CopyLink } from "../ui/Copy";
import { Problem } from "../ui/Problem";
import { Work } from "../ui/Work";
import { download } from "../ui/files";
import { Blocks } from "./Blocks";
import { Picture, toPng } from "./Picture";

export function Result({ route, experiment, report }: { route: GameRoute; experiment: Experiment; report: Report }) {
  const pictures = useAnswer(engines.lab, { ask: "pictures", experiment });
  const [problem, setProblem] = useState<string>();
  const heading = report.blocks.find((block) => block.kind === "heading");
  const verdict = report.blocks.find((block) => block.kind === "verdict");
  const name = `${experiment.rules.name}-${experiment.study}`;
  const svg = pictures.answer?.wide;

  async function saveCsv(): Promise<void> {
    const outcome = await engines.lab.ask({ ask: "csv", experiment });
    if ("answer" in outcome) download(`${name}.csv`, outcome.answer, "text/csv");
    if ("failure" in outcome) setProblem(outcome.failure.message);
  }

  async function savePng(svg: string): Promise<void> {
    download(`${name}.png`, await toPng(svg), "image/png");
  }

  return (
    <article class="card result stack">
      <div>
        <h2>{heading?.title}</h2>
        <p class="note">{heading?.rules}</p>
      </div>
      <div class="verdict">
        {verdict?.paragraphs.map((text) => (
          <p>{text}</p>
        ))}
      </div>
      {report.notices.map(({ text, is_warning }) => (
        <p class={is_warning ? "warning" : "note lines"}>
          {is_warning ? "Warning" : "Note"}: {text}
        </p>
      ))}
      {pictures.answer ? (
        <Picture pictures={pictures.answer} title={heading?.title ?? ""} />
      ) : (
        <Work asked={pictures} />
      )}
      <Blocks blocks={report.blocks} />

      <h3>Keep it</h3>
      <div class="row">
        <CopyLink route={route} content={{ experiment }} />
        <button type="button" onClick={() => void saveCsv()}>
          CSV
        </button>
        <button type="button" onClick={() => download(`${name}.json`, report.json, "application/json")}>
          JSON
        </button>
        <button type="button" disabled={!svg} onClick={() => svg && download(`${name}.svg`, svg, "image/svg+xml")}>
          SVG
        </button>
        <button type="button" disabled={!svg} onClick={() => svg && void savePng(svg)}>
          PNG
        </button>
        {report.script && (
          <button type="button" onClick={() => download("card.rhai", report.script ?? "")}>
            Script
          </button>
        )}
      </div>
      {problem && <Problem message={problem} />}

      <h3>The same at a terminal</h3>
      <p class="command">
        <code>{report.command}</code>
      </p>
      <div class="row">
        <Copy label="Copy command" text={report.command} />
        {report.files.map((file) => (
          <button type="button" onClick={() => download(file.name, file.text)}>
            Save {file.name}
          </button>
        ))}
      </div>
    </article>
  );
}
