// A card for Two-Dice Pig. It wins 49.704% of its games against optimal.
// start=0 goal=100 sides=6 bust-points=0 first=random dice-count=2 throws=50695767

fn hold(turn) {
    if turn.score + turn.total >= turn.goal { return true; }
    if turn.score < 17 {
        if turn.opponent < 40 { return turn.total >= 22; }
        if turn.opponent < 71 { return turn.total >= 24; }
        if turn.opponent < 83 { return turn.total >= 26; }
        return false;
    }
    if turn.score < 39 {
        if turn.opponent < 40 { return turn.total >= 19; }
        if turn.opponent < 71 { return turn.total >= 23; }
        if turn.opponent < 83 { return turn.total >= 28; }
        return false;
    }
    if turn.score < 66 {
        if turn.opponent < 40 { return turn.total >= 15; }
        if turn.opponent < 71 { return turn.total >= 19; }
        if turn.opponent < 83 { return false; }
        return false;
    }
    if turn.opponent < 40 { return turn.total >= 13; }
    if turn.opponent < 71 { return false; }
    if turn.opponent < 83 { return false; }
    return false;
}

// sim may replace this file, until it is edited: 60efbb1763834d15
