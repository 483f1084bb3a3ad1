/** `lit` are the tiles of the move that is being looked at. */
export function TileBox({ open, lit = [] }: { open: boolean[]; lit?: string[] }) {
  const standing = open.flatMap((isOpen, place) => (isOpen ? [place + 1] : []));
  const style = { "--tiles": open.length, "--half": Math.ceil(open.length / 2) };
  return (
    <div class="tile-box" role="img" aria-label={`Open tiles: ${standing.join(", ") || "none"}`} style={style}>
      {open.map((isOpen, place) => (
        <span class={`tile ${isOpen ? "" : "shut"} ${lit.includes(String(place + 1)) ? "lit" : ""}`}>
          {isOpen && place + 1}
        </span>
      ))}
    </div>
  );
}
