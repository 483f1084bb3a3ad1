// A card for Shut the Box. Its mean score is 11.3.
// tiles=9 sides=6 scoring=sum one-die=never

// Makes the move whose tiles are worth most, and the earliest in a tie.
fn choose(open, moves) {
    let worth = [0, 0, 2, 4, 5, 6, 9, 11, 13];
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

// sim may replace this file, until it is edited: a74fc2f8b967ffaa
