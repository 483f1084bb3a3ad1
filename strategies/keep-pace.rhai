// For Pig: take more risk when behind, and race once either player has 71.
//
// This is Neller and Presser's "keep pace and end race". It wins 49.54% of its games against
// perfect play, where hold-at-20 wins 46.01%.
//
//     sim solve pig --strategy keep-pace --opponent optimal

fn hold(turn) {
    if turn.score + turn.total >= turn.goal {
        return true;
    }
    let race = turn.goal - 29;
    if turn.score >= race || turn.opponent >= race {
        return false;
    }

    // An eighth of the deficit, rounded half away from zero. `div` alone rounds towards it.
    let behind = turn.opponent - turn.score;
    turn.total >= 21 + div(behind + 4 * sign(behind), 8)
}
