// The first screen. It needs nothing of the engine, which loads behind it.

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

import { loadModule } from "../engine/client";
import { Die } from "../play/Die";
import { TileBox } from "../play/TileBox";
import { useTitle } from "../ui/useTitle";
import { GameList, playedGames } from "./GameList";
import { PartLinks } from "./PartLinks";

const MOST_LISTED = 3;

export function Home() {
  useTitle(undefined);
  const underWay = playedGames(false);
  useEffect(() => void loadModule(), []);
  return (
    <>
      <section class="hero">
        <h1>Every throw has a best move.</h1>
        <p>
          Play a dice game and see what your choices cost, get advice at a real table, or test a strategy on a million
          games.
        </p>
      </section>
      <GameList title="Games under way" games={underWay.slice(0, MOST_LISTED)} />
      {underWay.length > MOST_LISTED && (
        <a class="see-all" href="#/saved">
          All {underWay.length} games under way
        </a>
      )}
      <div class="features">
        <Feature
          game="elimination"
          title="Elimination"
          about="Twelve tiles and two dice. Take the tile of the sum, or the tiles of both dice, and leave as little as you can."
        >
          <TileBox
            open={[true, false, true, true, true, false, true, true, false, true, true, true]}
            lit={["3", "4"]}
          />
          <div class="dice">
            <Die face="3" />
            <Die face="4" />
          </div>
        </Feature>
        <Feature
          game="dirty-dice"
          title="Dirty Dice"
          about="Roll on, or hold and steal your total from the other player. A 3 spoils the turn, and the first to 200 wins."
        >
          <div class="dice scattered">
            {["6", "5", "2", "6", "3"].map((face) => (
              <Die face={face} isSpoilt={face === "3"} />
            ))}
          </div>
        </Feature>
      </div>
      <a class="more-games" href="#/games">
        <strong>More games</strong>
        <span>Yahtzee, Farkle, Pig, Shut the Box and others, or a game that you invent</span>
      </a>
      <dl class="parts">
        <div>
          <dt>Play</dt>
          <dd>
            Alone, against a strategy, or with friends. At the end you learn how much was skill and how much was luck.
          </dd>
        </div>
        <div>
          <dt>At the table</dt>
          <dd>Throw real dice and tap in what fell. The page keeps the score and shows the best move.</dd>
        </div>
        <div>
          <dt>Lab</dt>
          <dd>Compare strategies, solve a game exactly, or find out whether your own rules are fair.</dd>
        </div>
      </dl>
      <p class="small-print">
        Everything runs on this device, and nothing is sent anywhere. After this visit it works offline.{" "}
        <a href="licences.txt">Licences</a>
      </p>
    </>
  );
}

function Feature(props: { game: string; title: string; about: string; children: ComponentChildren }) {
  return (
    <section class="feature card">
      <div class="tabletop" aria-hidden="true">
        {props.children}
      </div>
      <h2>{props.title}</h2>
      <p>{props.about}</p>
      <PartLinks game={props.game} title={props.title} isLeading />
    </section>
  );
}
