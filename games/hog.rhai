// Hog: Throw as many dice as you dare, once in each turn; any 1 and you score nothing.
const PLAYERS = 2;
const GOAL = 100;
const MOST_DICE = 10;

fn points(dice) {
    let total = 0;
    let has_one = false;
    for die in 0..dice {
        let face = roll(6);
        has_one = has_one || face == 1;
        total += face;
    }
    if has_one { 0 } else { total }
}

let scores = [];
scores.pad(PLAYERS, 0);
let me = 0;
loop {
    let dice = choose(me, "dice", 1..=MOST_DICE);
    let points = points(dice);
    scores[me] += points;
    if points == 0 {
        say(`A 1, so nothing is scored, and the score stays at ${scores[me]}.`);
    } else {
        say(`That is ${points} points, for a score of ${scores[me]}.`);
    }
    if scores[me] >= GOAL {
        finish(scores);
    }
    me = (me + 1) % PLAYERS;
}
