// For Shut the Box: x
fn choose(open, moves) { moves[0] }
