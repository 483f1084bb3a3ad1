// Throw as many dice as you dare, once. Any 1 and you score nothing.
const PLAYERS = 2;
const GOAL = 30;

let scores = [];
scores.pad(PLAYERS, 0);
let me = 0;
loop {
    let dice = roll(choose(me, "dice", 1..=6), 6);
    if 1 in dice {
        say("A 1, so that scores nothing.");
    } else {
        scores[me] += sum(dice);
        say(`That scores ${sum(dice)}.`);
    }
    if scores[me] >= GOAL {
        finish(scores);
    }
    me = (me + 1) % PLAYERS;
}
