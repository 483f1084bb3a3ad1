// A card for Elimination. Its mean score is 44.604.
// tiles=12 sides=6 scoring=sum

// Makes the move whose tiles are worth most, and the earliest in a tie.
fn choose(open, moves) {
    let worth = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let best = moves[0];
    let most = -1;
    for tiles in moves {
        let sum = 0;
        for tile in tiles {
            sum += worth[tile - 1];
        }
        if sum > most {
            best = tiles;
            most = sum;
        }
    }
    best
}

// sim may replace this file, until it is edited: 7f799e87a1b6aaa2
