import { useRef, useState } from "preact/hooks";

import { engines } from "../engine/client";
import { Problem } from "./Problem";

const MOST_MEGABYTES = 50;

export function download(name: string, content: string | Blob, type = "text/plain"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

interface Props {
  label: string;
  accept: string;
  onOpen: (name: string, text: string) => void;
}

export function OpenFile({ label, accept, onOpen }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<string>();

  async function open(file: File): Promise<void> {
    if (file.size > MOST_MEGABYTES * 1e6) {
      return setProblem(`${file.name} is over ${MOST_MEGABYTES} MB. The sim program reads larger files.`);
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
        accept={accept}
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
