import { type ComponentChildren, createContext } from "preact";
import { useContext, useId } from "preact/hooks";

import type { Failure } from "../engine/protocol";
import { Problem } from "./Problem";

/** A form's failure. It is shown under the field whose `name` is its key. */
export const FormFailure = createContext<Failure | undefined>(undefined);

interface FieldProps {
  label: string;
  name?: string;
  hint?: string;
  value: string;
  onChange: (value: string) => void;
}

function Labelled(props: Omit<FieldProps, "value" | "onChange"> & { id: string; children: ComponentChildren }) {
  const failure = useContext(FormFailure);
  const isAtFault = props.name !== undefined && failure?.key === props.name;
  return (
    <div class={isAtFault ? "field at-fault" : "field"}>
      <label for={props.id}>{props.label}</label>
      {props.children}
      {props.hint && <small id={`${props.id}-hint`}>{props.hint}</small>}
      {isAtFault && <Problem message={failure.message} />}
    </div>
  );
}

function takeFocus(input: HTMLInputElement | null): void {
  setTimeout(() => input?.select());
  setTimeout(() => input?.focus());
}

export function TextField(
  props: FieldProps & {
    placeholder?: string;
    isNumber?: boolean;
    maxLength?: number;
    list?: string;
    takesFocus?: boolean;
  },
) {
  const id = useId();
  return (
    <Labelled id={id} label={props.label} name={props.name} hint={props.hint}>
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
        ref={props.takesFocus ? takeFocus : undefined}
        value={props.value}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </Labelled>
  );
}

export function SelectField(props: FieldProps & { children: ComponentChildren }) {
  const id = useId();
  return (
    <Labelled id={id} label={props.label} name={props.name} hint={props.hint}>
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
