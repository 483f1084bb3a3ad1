import { useId } from "preact/hooks";

import type { Description } from "../engine/protocol";
import { TextField } from "../ui/fields";

/** What a sweep varies, each as `name=values`. */
export function Variables({
  game,
  value,
  onChange,
}: {
  game: Description;
  value: string[];
  onChange: (vary: string[]) => void;
}) {
  const list = useId();
  const groups = game.lists.keep?.map((_, place) => `keep.${place + 1}.points`) ?? [];
  const faces = game.lists.faces ? game.faces.flatMap((face) => [`faces.${face}.weight`, `faces.${face}.points`]) : [];
  const names = [
    ...game.settings.map(({ key }) => key),
    ...(game.lists.strikes ? ["strikes.limit"] : []),
    ...faces,
    ...groups,
  ];
  return (
    <>
      {value.map((variable, place) => {
        const [name = "", values = ""] = variable.split("=");
        const set = (name: string, values: string) => onChange(value.with(place, `${name}=${values}`));
        return (
          <div class="fields">
            <TextField
              label={place === 0 ? "Vary" : "And vary"}
              hint="A rule, or a script's constant."
              list={list}
              value={name}
              onChange={(name) => set(name, values)}
            />
            <TextField
              label={place === 0 ? "Values" : "Its values"}
              hint="0..8, 50..200:50 or 1,2,5"
              value={values}
              onChange={(values) => set(name, values)}
            />
          </div>
        );
      })}
      <datalist id={list}>
        {names.map((name) => (
          <option value={name} />
        ))}
      </datalist>
      <button
        type="button"
        class="quiet"
        onClick={() => onChange(value.length > 1 ? value.slice(0, 1) : [...value, "="])}
      >
        {value.length > 1 ? "Vary only the first" : "Vary a second rule"}
      </button>
    </>
  );
}
