// A card for Farkle. It wins 30.598% of its games against optimal.
// start=0 goal=10000 sides=6 bust-points=0 first=random dice-count=6 throws=9689aae5

fn hold(turn) {
    if turn.score < 8800 {
        if turn.dice == 1 && turn.strikes == 0 { return turn.total >= 250; }
        if turn.dice == 2 && turn.strikes == 0 { return turn.total >= 250; }
        if turn.dice == 3 && turn.strikes == 0 { return turn.total >= 400; }
        if turn.dice == 4 && turn.strikes == 0 { return turn.total >= 1050; }
        if turn.dice == 5 && turn.strikes == 0 { return turn.total >= 2500; }
        return turn.total >= 4250;
    }
    if turn.score < 9200 {
        if turn.dice == 1 && turn.strikes == 0 { return turn.total >= 250; }
        if turn.dice == 2 && turn.strikes == 0 { return turn.total >= 250; }
        if turn.dice == 3 && turn.strikes == 0 { return turn.total >= 450; }
        if turn.dice == 4 && turn.strikes == 0 { return turn.total >= 1100; }
        if turn.dice == 5 && turn.strikes == 0 { return false; }
        return false;
    }
    if turn.score < 9400 {
        if turn.dice == 1 && turn.strikes == 0 { return turn.total >= 250; }
        if turn.dice == 2 && turn.strikes == 0 { return turn.total >= 250; }
        if turn.dice == 3 && turn.strikes == 0 { return turn.total >= 400; }
        if turn.dice == 4 && turn.strikes == 0 { return false; }
        if turn.dice == 5 && turn.strikes == 0 { return false; }
        return false;
    }
    if turn.dice == 1 && turn.strikes == 0 { return turn.total >= 250; }
    if turn.dice == 2 && turn.strikes == 0 { return turn.total >= 250; }
    if turn.dice == 3 && turn.strikes == 0 { return turn.total >= 450; }
    if turn.dice == 4 && turn.strikes == 0 { return false; }
    if turn.dice == 5 && turn.strikes == 0 { return false; }
    return false;
}
