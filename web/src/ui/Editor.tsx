import { useEffect, useRef, useState } from "preact/hooks";

import type { Failure } from "../engine/protocol";
import { Problem } from "./Problem";
import type { CodeEditor, Language } from "./codemirror";

interface Props {
  label: string;
  language: Language;
  text: string;
  /** It is marked at its line, and told below. */
  failure?: Failure;
  onChange: (text: string) => void;
}

/** CodeMirror is most of the page's script, so it is loaded only when an editor is shown. */
export function Editor({ label, language, text, failure, onChange }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const latestOnChange = useRef(onChange);
  latestOnChange.current = onChange;
  const [editor, setEditor] = useState<CodeEditor>();

  useEffect(() => {
    const made = import("./codemirror").then(({ CodeEditor }) => {
      const editor = new CodeEditor(label, language, (text) => latestOnChange.current(text));
      parent.current?.append(editor.view.dom);
      setEditor(editor);
      return editor;
    });
    return () => void made.then((editor) => editor.view.destroy());
  }, [label, language]);
  useEffect(() => editor?.show(text), [editor, text]);
  useEffect(() => editor?.mark(failure), [editor, failure]);

  return (
    <>
      <div class="editor" ref={parent} />
      {failure && <Problem message={failure.message} />}
    </>
  );
}
