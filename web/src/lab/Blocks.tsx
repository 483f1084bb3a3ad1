// The program's own report, laid out as a page.

import type { Block } from "../engine/protocol";
import { Prose } from "../ui/Prose";
import { capitalised } from "../ui/words";

const MOST_LETTERS = 40;

export function Blocks({ blocks }: { blocks: Block[] }) {
  return (
    <>
      {blocks.map((block, place) => (
        <OneBlock block={block} number={blocks.slice(0, place + 1).filter(({ kind }) => kind === "table").length} />
      ))}
    </>
  );
}

function OneBlock({ block, number }: { block: Block; number: number }) {
  switch (block.kind) {
    case "table":
      return <Table table={block} number={number} />;
    case "paragraph":
      return (
        <p>
          <Prose text={block.text} />
        </p>
      );
    case "note":
      return (
        <p class="note">
          <Prose text={block.text} />
        </p>
      );
    case "section":
      return (
        <div>
          <h3>{block.title}</h3>
          {block.paragraphs.map((text) => (
            <p>
              <Prose text={text} />
            </p>
          ))}
        </div>
      );
    case "list":
      return (
        <div>
          <h3>{block.title}</h3>
          <ul class="findings">
            {block.items.map(({ text, detail }) => (
              <li>
                <Prose text={text} />
                {detail && (
                  <small>
                    <Prose text={detail} />
                  </small>
                )}
              </li>
            ))}
          </ul>
        </div>
      );
    default:
      // The heading and the verdict stand at the top.
      return null;
  }
}

function Table({
  table: { caption, columns, rows },
  number,
}: {
  table: Extract<Block, { kind: "table" }>;
  number: number;
}) {
  const side = (place: number) => (columns[place]?.is_text ? "words" : "number");
  // A phone gives each row of a wide table a few lines.
  const isWide = rows.some((row) => row.join("  ").length > MOST_LETTERS);
  return (
    <div class={isWide ? "wide" : ""}>
      {caption && <p class="caption">{caption}</p>}
      <div class="scroller" role="region" aria-label={caption ?? `Table ${number}`} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map(({ name }, place) =>
                name.trim() ? (
                  <th scope="col" class={side(place)}>
                    {capitalised(name)}
                  </th>
                ) : (
                  <td />
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr>
                {row.map((cell, place) => (
                  <td class={side(place)} data-heading={capitalised(columns[place]?.name.trim() ?? "")}>
                    {cell === "<" ? "◀ best" : cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
