// Bolder when behind.
const USUAL = 8;

fn hold(turn) {
    let behind = turn.opponent - turn.score;
    turn.total >= USUAL + behind / 4 || turn.score + turn.total >= turn.goal
}
