// A card for Pass the Pigs. It wins 49.785% of its games against optimal.
// start=0 goal=100 bust-points=0 first=random throws=6f5201ed

fn hold(turn) {
    if turn.score + turn.total >= turn.goal { return true; }
    if turn.score < 40 {
        if turn.opponent < 44 { return turn.total >= 23; }
        if turn.opponent < 60 { return turn.total >= 28; }
        if turn.opponent < 75 { return turn.total >= 31; }
        return false;
    }
    if turn.score < 57 {
        if turn.opponent < 44 { return turn.total >= 19; }
        if turn.opponent < 60 { return turn.total >= 19; }
        if turn.opponent < 75 { return false; }
        return false;
    }
    if turn.score < 69 {
        if turn.opponent < 44 { return turn.total >= 15; }
        if turn.opponent < 60 { return false; }
        if turn.opponent < 75 { return false; }
        return false;
    }
    if turn.opponent < 44 { return false; }
    if turn.opponent < 60 { return false; }
    if turn.opponent < 75 { return false; }
    return false;
}

// sim may replace this file, until it is edited: e807a54eb751a311
