// Say whether to hold. You can read turn.total, turn.score,
// turn.opponent, turn.goal and turn.dice.
const TARGET = 20;

fn hold(turn) {
    if turn.score + turn.total >= turn.goal {
        return true;
    }
    if turn.opponent > turn.score {
        return turn.total >= TARGET + 5;
    }
    turn.total >= TARGET
}
