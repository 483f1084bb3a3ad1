// For Dirty Dice: hold at 21, but within 30 of the goal roll until you win.
//
// It wins 49.87% of its games against perfect play. The best fixed threshold, 21, wins 49.66%.
//
//     sim compare dirty-dice sprint hold-at-15..25 --opponent optimal --exact

fn hold(turn) {
    let needed = turn.goal - turn.score;
    turn.total >= if needed <= 30 { needed } else { 21 }
}
