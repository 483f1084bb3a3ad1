import type { CSSProperties } from "preact";

/** The cells of a three by three grid that hold a pip. */
const PIPS = new Map([
  ["1", [4]],
  ["2", [2, 6]],
  ["3", [2, 4, 6]],
  ["4", [0, 2, 6, 8]],
  ["5", [0, 2, 4, 6, 8]],
  ["6", [0, 2, 3, 5, 6, 8]],
]);

export function Die({ face, isSpoilt }: { face: string; isSpoilt?: boolean }) {
  const pips = PIPS.get(face);
  const longestWord = Math.max(...face.split("-").map((word) => word.length));
  const style: CSSProperties = { "--letters": Math.max(2, longestWord) };
  return (
    <span class={isSpoilt ? "die spoilt" : "die"} role="img" aria-label={face} style={style}>
      {pips ? (
        <svg viewBox="0 0 100 100" aria-hidden="true">
          {pips.map((cell) => (
            <circle cx={26 + 24 * (cell % 3)} cy={26 + 24 * Math.floor(cell / 3)} r={face === "1" ? 12 : 9} />
          ))}
        </svg>
      ) : (
        <span aria-hidden="true">{face}</span>
      )}
    </span>
  );
}
