import type { ComponentChildren } from "preact";

/** Each term, with what it stands for. */
export function Terms(props: { class: string; pairs: [ComponentChildren, string][] }) {
  return (
    <dl class={props.class}>
      {props.pairs.map(([term, meaning]) => (
        <div>
          <dt>{term}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
