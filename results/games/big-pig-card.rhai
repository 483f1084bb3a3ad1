// A card for Big Pig. It wins 49.907% of its games against optimal.
// start=0 goal=100 sides=6 bust-points=0 first=random dice-count=2 throws=8ffa421b

fn hold(turn) {
    if turn.score + turn.total >= turn.goal { return true; }
    if turn.score < 25 {
        if turn.opponent < 25 { return turn.total >= 28; }
        if turn.opponent < 55 { return turn.total >= 34; }
        if turn.opponent < 75 { return turn.total >= 44; }
        return false;
    }
    if turn.score < 52 {
        if turn.opponent < 25 { return turn.total >= 24; }
        if turn.opponent < 55 { return turn.total >= 25; }
        if turn.opponent < 75 { return false; }
        return false;
    }
    if turn.score < 66 {
        if turn.opponent < 25 { return turn.total >= 15; }
        if turn.opponent < 55 { return false; }
        if turn.opponent < 75 { return false; }
        return false;
    }
    if turn.opponent < 25 { return false; }
    if turn.opponent < 55 { return false; }
    if turn.opponent < 75 { return false; }
    return false;
}

// sim may replace this file, until it is edited: 4d4eb8a5ff4e9671
