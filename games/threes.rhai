// Threes: Keep at least one die from each throw; a 3 counts nothing, and the low total wins.
const PLAYERS = 2;
const LOW_WINS = true;
const DICE = 5;

fn worth(dice) {
    sum(dice) - 3 * count(dice, 3)
}

fn turn(me) {
    let total = 0;
    let left = DICE;
    while left > 0 {
        let dice = roll(left, 6);
        let kept = choose(me, "keep", without(subsets(dice), [[]]));
        total += worth(kept);
        left -= kept.len();
        if left > 0 {
            say(`Keeping ${kept} makes ${total}, with ${left} still to throw.`);
        } else {
            say(`Keeping ${kept} ends the turn at ${total}.`);
        }
    }
    total
}

let scores = [];
for me in 0..PLAYERS {
    scores.push(turn(me));
}
finish(scores);
