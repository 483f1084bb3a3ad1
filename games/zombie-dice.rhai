// Zombie Dice: Draw three dice from the cup and eat brains, but stop before the third shot.
const PLAYERS = 2;
const GOAL = 13;
// Green, yellow and red dice. Each row counts the faces with a brain, with footprints and with a shot.
const CUP = [6, 4, 3];
const FACES = [[3, 2, 1], [2, 2, 2], [1, 2, 3]];

// Draws up to three dice and throws them. It gives the cup, and the dice that show each face, by colour.
fn draw_and_throw(cup, hand) {
    while sum(hand) < 3 {
        let colour = draw(cup, ["green", "yellow", "red"]);
        cup[colour] -= 1;
        hand[colour] += 1;
    }
    let shown = [[0, 0, 0], [0, 0, 0], [0, 0, 0]];
    for colour in 0..3 {
        for die in 0..hand[colour] {
            let face = draw(FACES[colour], face_names(colour));
            shown[face][colour] += 1;
        }
    }
    [cup, shown]
}

fn face_names(colour) {
    switch colour {
        0 => ["green-brain", "green-feet", "green-shot"],
        1 => ["yellow-brain", "yellow-feet", "yellow-shot"],
        _ => ["red-brain", "red-feet", "red-shot"],
    }
}

fn added(some, more) {
    [some[0] + more[0], some[1] + more[1], some[2] + more[2]]
}

// Such as `2 green and 1 red`.
fn by_colour(counts) {
    let words = "";
    for (name, colour) in ["green", "yellow", "red"] {
        if counts[colour] > 0 {
            words += `${if words == "" { "" } else { " and " }}${counts[colour]} ${name}`;
        }
    }
    if words == "" { "none" } else { words }
}

fn turn(me, enough) {
    let cup = CUP;
    let hand = [0, 0, 0];
    let eaten = [0, 0, 0];
    let brains = 0;
    let shots = 0;
    loop {
        if sum(cup) + sum(hand) < 3 {
            say("The cup has run low, so the brains go back into it.");
            cup = added(cup, eaten);
            eaten = [0, 0, 0];
        }
        let thrown = draw_and_throw(cup, hand);
        cup = thrown[0];
        hand = thrown[1][1];
        eaten = added(eaten, thrown[1][0]);
        brains += sum(thrown[1][0]);
        shots += sum(thrown[1][2]);
        say(`Brains: ${by_colour(thrown[1][0])}. Shots: ${by_colour(thrown[1][2])}. Footprints: ${by_colour(hand)}.`);
        if shots >= 3 {
            say("That is the third shot, and the brains of this turn are lost.");
            return 0;
        }
        if brains >= enough || ask(me, "stop") {
            say(`The turn ends, and scores ${brains}.`);
            return brains;
        }
    }
}

let scores = [];
scores.pad(PLAYERS, 0);
let me = 0;
loop {
    scores[me] += turn(me, GOAL - scores[me]);
    if scores[me] >= GOAL {
        finish(scores);
    }
    me = (me + 1) % PLAYERS;
}
