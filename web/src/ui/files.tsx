import { useRef, useState } from "preact/hooks";

import { engines } from "../engine/client";
import { Problem } from "./Problem";

const MOST_MEGABYTES = 50;

/** iOS would add `.txt` to the name of plain text, and Firefox changes one with a per cent sign. */
export function download(name: string, content: string | Blob, type = "application/octet-stream"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name.replaceAll("%", "_");
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

interface Props {
  label: string;
  onOpen: (name: string, text: string) => void;
}

/** It takes any file, since a phone greys out those whose endings it does not know. */
export function OpenFile({ label, onOpen }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<string>();

  async function open(file: File): Promise<void> {
    if (file.size > MOST_MEGABYTES * 1e6) {
      return setProblem(`${file.name} is over ${MOST_MEGABYTES} MB, which is the most that the page reads.`);
    }
    const outcome = await engines.quick.ask({ ask: "decode", bytes: new Uint8Array(await file.arrayBuffer()) });
    setProblem("failure" in outcome ? outcome.failure.message : undefined);
    if ("answer" in outcome) onOpen(file.name, outcome.answer);
  }

  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        hidden
        type="file"
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          currentTarget.value = "";
          if (file) open(file).catch(() => setProblem(`${file.name} cannot be read.`));
        }}
      />
      {problem && <Problem message={problem} />}
    </>
  );
}
