// Return one of the moves. Each is a list of tiles,
// and `open` lists the tiles that are still open.
fn choose(open, moves) {
    let best = moves[0];
    for tiles in moves {
        if tiles.len() > best.len() {
            best = tiles;
        }
    }
    best
}
