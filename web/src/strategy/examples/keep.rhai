// Return the dice to keep. You can read turn.dice,
// turn.rolls_left and turn.open.
fn keep(turn) {
    let best = [];
    for face in turn.dice {
        let alike = turn.dice.filter(|other| other == face);
        if alike.len() >= best.len() {
            best = alike;
        }
    }
    best
}
