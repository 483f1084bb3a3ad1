// A card for The Great Rolled Ones. It wins 48.167% of its games against optimal.
// start=0 goal=50 bust-points=0 first=random dice-count=5 ending=equal-turns throws=17985cfc

fn hold(turn) {
    if turn.score + turn.total >= turn.goal { return true; }
    if turn.score < 18 {
        if turn.dice == 5 && turn.strikes == 0 { return turn.total >= 48; }
        if turn.dice == 4 && turn.strikes == 1 { return turn.total >= 26; }
        return turn.total >= 5;
    }
    if turn.score < 39 {
        if turn.dice == 5 && turn.strikes == 0 { return false; }
        if turn.dice == 4 && turn.strikes == 1 { return false; }
        return turn.total >= 5;
    }
    if turn.dice == 5 && turn.strikes == 0 { return false; }
    if turn.dice == 4 && turn.strikes == 1 { return false; }
    return false;
}

// sim may replace this file, until it is edited: affbec5fb5082f3e
