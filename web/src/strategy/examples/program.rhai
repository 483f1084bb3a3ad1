// Write a function for each question, named after it. `turn` has the game's
// variables and constants. The fallback answers any other question.

// For `choose(me, "dice", …)`, return one of the options.
fn dice(turn, options) {
    options[div(options.len(), 2)]
}

// For `ask(me, "hold")`, return true or false:
// fn hold(turn) { turn.total >= 20 }
