// For Shut the Box: leave the tiles that are most likely to fit the next throw.
//
// Its mean score of 11.27 is a third of the way from greedy-sum (11.32) to perfect play (11.16).
//
//     sim compare shut-the-box stay-alive greedy-sum optimal

fn choose(open, moves) {
    let best = moves[0];
    let most_ways = 0;
    for taken in moves {
        let ways = ways_to_go_on(open, taken);
        if ways > most_ways {
            best = taken;
            most_ways = ways;
        }
    }
    best
}

// How many of the 36 throws the remaining tiles can make.
fn ways_to_go_on(open, taken) {
    // Bit n is set if some of the tiles add up to n.
    let totals = 1;
    for tile in open {
        if tile !in taken {
            totals |= (totals << tile) & 0x1fff;
        }
    }

    let ways = 0;
    for total in 2..=12 {
        if totals.get_bit(total) {
            ways += 6 - abs(total - 7);
        }
    }
    ways
}
