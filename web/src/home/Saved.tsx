// All that this browser has stored, with the bin and the backup.

import { useState } from "preact/hooks";

import { backup, restoreBackup } from "../data/backup";
import { all, discard, eraseForGood, everything, restore } from "../data/items";
import { gameOf } from "../data/rules";
import { address } from "../route";
import { Problem } from "../ui/Problem";
import { OpenFile, download } from "../ui/files";
import { useTitle } from "../ui/useTitle";
import { counted } from "../ui/words";
import { DeleteButton, GameList, playedGames, titleOf, when } from "./GameList";

export function Saved() {
  useTitle("Saved");
  const [restored, setRestored] = useState<ReturnType<typeof restoreBackup>>();
  const texts = [...all("rules"), ...all("script")];
  const today = new Date().toISOString().slice(0, 10);
  return (
    <div class="stack narrow">
      <h1>Saved</h1>
      <p>
        All of this is only in this browser, which may clear it, as Safari does after a week without a visit. A backup
        is one file that has everything.
      </p>
      <div class="row">
        <button type="button" class="primary" onClick={() => download(`sim-backup-${today}.json`, backup())}>
          Back up everything
        </button>
        <OpenFile label="Restore a backup" onOpen={(_, text) => setRestored(restoreBackup(text))} />
      </div>
      {restored && "error" in restored && <Problem message={restored.error} />}
      {restored && "added" in restored && <p role="status">The backup added {counted(restored.added, "thing")}.</p>}
      <GameList title="Games under way" games={playedGames(false)} canDelete />
      <GameList title="Finished games" games={playedGames(true)} canDelete />
      {texts.length > 0 && (
        <section class="listing" aria-label="Rules and scripts">
          <h2>Rules and scripts</h2>
          <ul>
            {texts.map((item) => (
              <li key={item.id}>
                {item.kind === "rules" ? (
                  <a href={address("lab", gameOf(item))}>
                    <strong>{item.name}</strong>
                  </a>
                ) : (
                  <>
                    <strong>{item.name}</strong>
                    <button type="button" class="quiet" onClick={() => download(item.name, item.text)}>
                      Download
                    </button>
                  </>
                )}
                <DeleteButton name={item.name} onClick={() => discard(item)} />
              </li>
            ))}
          </ul>
        </section>
      )}
      <Bin />
    </div>
  );
}

function Bin() {
  const deleted = everything().flatMap((item) => (item.deleted && item.kind !== "lab" ? [item] : []));
  if (deleted.length === 0) return null;
  const empty = () => confirm(`Erase ${counted(deleted.length, "thing")} for good?`) && deleted.forEach(eraseForGood);
  return (
    <section class="listing" aria-label="The bin">
      <h2>The bin</h2>
      <ul>
        {deleted.map((item) => {
          const name = item.kind === "game" ? titleOf(item) : item.name;
          return (
            <li key={item.id}>
              <div>
                <strong>{name}</strong>
                <small>Deleted or replaced {when(item.deleted ?? 0)}</small>
              </div>
              <button type="button" class="quiet" aria-label={`Restore ${name}`} onClick={() => restore(item)}>
                Restore
              </button>
            </li>
          );
        })}
      </ul>
      <button type="button" onClick={empty}>
        Empty the bin
      </button>
    </section>
  );
}
