import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface FieldProps {
  label: string;
  hint?: string;
  value: string;
  onChange: (value: string) => void;
}

function Labelled(props: { id: string; label: string; hint?: string; children: ComponentChildren }) {
  return (
    <div class="field">
      <label for={props.id}>{props.label}</label>
      {props.children}
      {props.hint && <small id={`${props.id}-hint`}>{props.hint}</small>}
    </div>
  );
}

export function TextField(
  props: FieldProps & { placeholder?: string; isNumber?: boolean; maxLength?: number; list?: string },
) {
  const id = useId();
  return (
    <Labelled id={id} label={props.label} hint={props.hint}>
      <input
        id={id}
        type="text"
        inputMode={props.isNumber ? "numeric" : "text"}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        aria-describedby={props.hint && `${id}-hint`}
        placeholder={props.placeholder}
        maxLength={props.maxLength}
        list={props.list}
        value={props.value}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </Labelled>
  );
}

export function SelectField(props: FieldProps & { children: ComponentChildren }) {
  const id = useId();
  return (
    <Labelled id={id} label={props.label} hint={props.hint}>
      <select
        id={id}
        aria-describedby={props.hint && `${id}-hint`}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value)}
      >
        {props.children}
      </select>
    </Labelled>
  );
}

export function CheckField(props: { label: string; value: boolean; onChange: (value: boolean) => void }) {
  return (
    <label class="check">
      <input type="checkbox" checked={props.value} onChange={(event) => props.onChange(event.currentTarget.checked)} />
      {props.label}
    </label>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  options: [T, string][];
  value: T;
  onChange: (value: T) => void;
}

/** Radio buttons that look like one bar. */
export function Choice<T extends string>({ label, options, value, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {options.map(([option, words]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {words}
        </label>
      ))}
    </div>
  );
}
