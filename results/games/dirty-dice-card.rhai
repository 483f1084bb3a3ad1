// A card for Dirty Dice. It wins 49.925% of its games against optimal.
// start=100 goal=200 sides=6 bust-face=3 bust-points=3 first=random

fn hold(turn) {
    if turn.score + turn.total >= turn.goal { return true; }
    if turn.score < 150 { return turn.total >= 21; }
    if turn.score < 160 { return turn.total >= 23; }
    if turn.score < 171 { return turn.total >= 19; }
    return false;
}

// sim may replace this file, until it is edited: 8d0b1e3756bf1a22
