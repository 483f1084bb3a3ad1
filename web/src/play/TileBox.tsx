interface Props {
  open: boolean[];
  /** The tiles of the move that is being looked at. */
  lit?: string[];
  /** The places that have been tapped, and the tiles that can be. */
  picking?: { picked: number[]; takeable: string[]; onPick: (place: number) => void };
}

export function TileBox({ open, lit = [], picking }: Props) {
  const standing = open.flatMap((isOpen, place) => (isOpen ? [place + 1] : []));
  const style = { "--tiles": open.length, "--half": Math.ceil(open.length / 2) };
  const tile = (isOpen: boolean, place: number) => {
    const number = String(place + 1);
    const look = `tile ${isOpen ? "" : "shut"} ${lit.includes(number) ? "lit" : ""}`;
    if (!picking?.takeable.includes(number)) return <span class={look}>{isOpen && number}</span>;
    return (
      <button
        type="button"
        class={look}
        aria-label={`Tile ${number}`}
        aria-pressed={picking.picked.includes(place)}
        onClick={() => picking.onPick(place)}
      >
        {number}
      </button>
    );
  };
  return (
    <div class="tile-box" role="group" aria-label={`Open tiles: ${standing.join(", ") || "none"}`} style={style}>
      {open.map(tile)}
    </div>
  );
}
