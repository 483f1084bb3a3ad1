import { PARTS, type Part, address } from "../route";

export function PartLinks({ game, title, isLeading }: { game: string; title: string; isLeading?: boolean }) {
  return (
    <div class="part-links">
      {Object.entries(PARTS).map(([part, name]) => (
        <a
          class={isLeading && part === "play" ? "button primary" : "button"}
          href={address(part as Part, game)}
          aria-label={`${name}: ${title}`}
        >
          {name}
        </a>
      ))}
    </div>
  );
}

export function PartTabs({ game, current }: { game: string; current: Part }) {
  return (
    <nav class="segments" aria-label="Parts">
      {Object.entries(PARTS).map(([part, name]) => (
        <a href={address(part as Part, game)} aria-current={part === current ? "page" : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}
