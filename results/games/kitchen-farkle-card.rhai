// A card for Kitchen Farkle. It wins 47.731% of its games against optimal.
// start=0 goal=10000 sides=6 bust-points=0 first=random dice-count=6 opening=500 ending=last-turn throws=8d561bee

fn hold(turn) {
    if turn.score + turn.total >= turn.goal { return true; }
    if turn.dice == 1 && turn.strikes == 0 { return turn.total >= 50; }
    if turn.dice == 2 && turn.strikes == 0 { return turn.total >= 250; }
    if turn.dice == 3 && turn.strikes == 0 { return turn.total >= 350; }
    if turn.dice == 4 && turn.strikes == 0 { return turn.total >= 750; }
    if turn.dice == 5 && turn.strikes == 0 { return turn.total >= 1650; }
    return turn.total >= 6200;
}

// Takes the option whose points and bonus add up highest, and the earliest in a tie.
fn keep(turn, options) {
    let dice_left = [1, 2, 3, 4, 5, 6];
    let hold_at = [50, 250, 350, 750, 1650, 6200]; // 0 never holds
    let bonus = [0, 0, 0, 150, 300, 0];
    let best = options[0];
    let most = -1;
    for option in options {
        let row = dice_left.index_of(option.dice);
        let holds = hold_at[row] > 0 && turn.total + option.points >= hold_at[row];
        let worth = option.points + if holds { 0 } else { bonus[row] };
        if worth > most {
            best = option;
            most = worth;
        }
    }
    best
}

// sim may replace this file, until it is edited: 3ef3a3a13de32e2d
