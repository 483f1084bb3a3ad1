// For Dirty Dice: x
fn hold(turn) { turn.total >= 21 }
