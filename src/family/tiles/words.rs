//! The rules of a tile game, in a few sentences.

use sim_engine::tiles::{FaceMove, OneDie, Rules, Scoring};

use crate::model::Wording;

pub fn wording(rules: &Rules) -> Wording {
    let how = match rules.face_move() {
        Some(FaceMove::One) => "Type the one tile to take: that of either die, or of their sum.",
        Some(_) => "Type S to take the sum's tile, or D to take the tiles of both dice.",
        None => "Type tiles that add up to the throw, such as 2 3.",
    };
    Wording {
        rules: sentences(rules),
        aim: match rules.get("target") {
            Some(target) => format!("take tiles until no move is left, and score {target} or less"),
            None => "take tiles until no move is left, and score low".into(),
        },
        instructions: format!("{how} E is open and X is gone.\n"),
    }
}

fn sentences(rules: &Rules) -> Vec<String> {
    let sides = rules.die().sides();
    let moves = match rules.face_move() {
        Some(FaceMove::One) => "take one tile: that of either die, or of their sum".into(),
        Some(_) => "take the tile of their sum, or the tiles of both dice".into(),
        None => rules.max_tiles().map_or("take any tiles that add up to the throw".into(), |most| {
            format!("take up to {most} of the tiles, which must add up to the throw")
        }),
    };
    let faces = match rules.face_move() {
        Some(FaceMove::Both) => {
            Some("To take the dice's tiles, they must be two different tiles that are both open.".into())
        }
        Some(FaceMove::Doubles) => Some("A double may take its one tile.".into()),
        Some(FaceMove::Open) => Some("If only one of the dice's tiles is open, you may take that one.".into()),
        _ => None,
    };
    let one_die = match rules.one_die() {
        Some(OneDie::LowTotal) => Some(format!("Throw only one die once the open tiles add up to {sides} or less.")),
        Some(OneDie::HighShut) => Some(format!("You may throw only one die once every tile above {sides} is gone.")),
        Some(OneDie::HighForced) => Some(format!("Throw only one die once every tile above {sides} is gone.")),
        _ => None,
    };
    let dice = if rules.one_die() == Some(OneDie::Always) { "one die" } else { "two dice" };
    let score = match rules.scoring() {
        Scoring::Digits => "the open tiles, read as one number",
        Scoring::Count => "the number of open tiles",
        _ => "the sum of the open tiles",
    };
    let end = format!("The game ends when a throw leaves no move. Your score is {score}, and the lowest score wins.");
    [Some(format!("Throw {dice}, and {moves}.")), faces, one_die, Some(end)].into_iter().flatten().collect()
}
