// A card for Jackpot. Its mean score is 14.043.
// tiles=9 sides=6 scoring=sum face-move=one

// Makes the move whose tiles are worth most, and the earliest in a tie.
fn choose(open, moves) {
    let worth = [0, 0, 3, 2, 1, 0, 3, 3, 3];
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

// sim may replace this file, until it is edited: c0465d320ffe774e
