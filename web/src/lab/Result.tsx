import { useEffect, useMemo, useState } from "preact/hooks";

import type { Experiment } from "../data/schemas";
import { useAnswer } from "../engine/hooks";
import type { Report } from "../engine/protocol";
import { lab } from "../engine/team";
import type { GameRoute } from "../route";
import { Copy, CopyLink } from "../ui/Copy";
import { Prose } from "../ui/Prose";
import { Work } from "../ui/Work";
import { download } from "../ui/files";
import { spoken } from "../ui/words";
import { Blocks } from "./Blocks";
import { Picture, toPng } from "./Picture";

interface Props {
  route: GameRoute;
  experiment: Experiment;
  report: Report;
  /** Sets a rule in the form, and runs it. */
  onTry: (key: string, value: string) => void;
}

function headStartsOf({ json }: Report): number[] | undefined {
  return (JSON.parse(json) as { head_starts?: { points: number[] } }).head_starts?.points;
}

export function Result({ route, experiment, report, onTry }: Props) {
  const [wantsPicture, setWantsPicture] = useState(report.is_complete);
  const [wantsCsv, setWantsCsv] = useState(false);
  const pictures = useAnswer(lab, wantsPicture ? { ask: "pictures", experiment } : undefined);
  const csv = useAnswer(lab, wantsCsv ? { ask: "csv", experiment } : undefined);
  const heading = report.blocks.find((block) => block.kind === "heading");
  const verdict = report.blocks.find((block) => block.kind === "verdict");
  const name = `${experiment.rules.name}-${experiment.study}`;
  const svg = pictures.answer?.wide;
  const own = experiment.rules.text === undefined ? [] : [`By the rules of ${experiment.rules.name}`];
  const changes = Object.entries(experiment.rules.changes).map(([key, value]) => `${spoken(key)} ${value}`);
  const headStarts = useMemo(() => headStartsOf(report), [report]);

  useEffect(() => {
    if (csv.answer === undefined) return;
    download(`${name}.csv`, csv.answer, "text/csv");
    setWantsCsv(false);
  }, [csv.answer, name]);

  async function savePng(svg: string): Promise<void> {
    download(`${name}.png`, await toPng(svg), "image/png");
  }

  return (
    <article class="card result stack">
      <div>
        <h2>{heading?.title}</h2>
        <p class="note">{[...own, ...changes].join(" · ")}</p>
      </div>
      <div class="verdict">
        {verdict?.paragraphs.map((text) => (
          <p>
            <Prose text={text} />
          </p>
        ))}
      </div>
      {headStarts && (
        <button type="button" onClick={() => onTry("head_start", headStarts.join())}>
          Try these head starts
        </button>
      )}
      {report.notices.map(({ text, is_warning }) => (
        <p class={is_warning ? "warning" : "note lines"}>
          {is_warning ? "Warning" : "Note"}: <Prose text={text} />
        </p>
      ))}
      {pictures.answer ? (
        <Picture pictures={pictures.answer} title={heading?.title ?? ""} />
      ) : (
        <Work asked={pictures} />
      )}
      {!wantsPicture && (
        <button type="button" onClick={() => setWantsPicture(true)}>
          Draw the scores, which takes longer
        </button>
      )}
      <Blocks blocks={report.blocks} />

      <h3>Keep it</h3>
      <div class="row">
        <CopyLink route={route} content={{ experiment }} />
        <button type="button" onClick={() => (wantsCsv ? csv.retry() : setWantsCsv(true))}>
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
      <Work asked={csv} />

      <details class="terminal">
        <summary>The same at a terminal</summary>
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
      </details>
    </article>
  );
}
