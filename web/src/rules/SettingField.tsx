import type { Rules } from "../data/schemas";
import type { Setting } from "../engine/protocol";
import { SelectField, TextField } from "../ui/fields";
import { spoken } from "../ui/words";

const SWITCH: Partial<Record<string, string>> = { true: "Yes", false: "No" };

export function changed(rules: Rules, key: string, value: string): Rules {
  return { ...rules, changes: { ...rules.changes, [key]: value } };
}

/** One line of the library's table of settings. */
export function SettingField(props: { setting: Setting; rules: Rules; onChange: (rules: Rules) => void }) {
  const { setting, rules } = props;
  const field = {
    label: spoken(setting.key),
    name: setting.key,
    hint: `${setting.help}.`,
    value: rules.changes[setting.key] ?? setting.value,
    onChange: (value: string) => props.onChange(changed(rules, setting.key, value)),
  };
  // A head start may need a comma or a minus sign, which a phone's number pad lacks.
  if (!setting.words)
    return <TextField {...field} isNumber={setting.limits !== null && setting.key !== "head_start"} />;
  return (
    <SelectField {...field}>
      {setting.words.map((word) => (
        <option value={word}>{SWITCH[word] ?? spoken(word)}</option>
      ))}
    </SelectField>
  );
}
