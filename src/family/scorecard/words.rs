//! Dice, cards and choices in words, and dice as people type them.

use sim_engine::scorecard::{Choice, Faces, Rules, Scorecard};

use crate::model::Wording;
use crate::words::{counted, dice_count, listed, printable};
use crate::{Error, Result, typed};

/// `1 1 6`, or `nothing`.
pub fn dice(rules: &Rules, set: Faces) -> String {
    let faces: Vec<String> = rules.faces(set).iter().map(u8::to_string).collect();
    if faces.is_empty() { "nothing".into() } else { faces.join(" ") }
}

/// `keep 6 6 6`, or a box's name.
pub fn choice(rules: &Rules, choice: Choice) -> String {
    match choice {
        Choice::Keep(kept) => format!("keep {}", dice(rules, kept)),
        Choice::Fill(place) => rules.name(place).into(),
    }
}

/// Names the open boxes or the filled ones, whichever are fewer.
pub fn card(rules: &Rules, card: Scorecard) -> String {
    let open = rules.open_names(card);
    let filled: Vec<&str> = (0..rules.boxes()).filter(|&it| card.is_filled(it)).map(|it| rules.name(it)).collect();
    let boxes = match (&open[..], &filled[..]) {
        (_, []) => return "an empty card".into(),
        ([], _) => return "a full card".into(),
        _ if open.len() <= filled.len() => format!("only {} open", open.join(", ")),
        _ => format!("{} filled", filled.join(", ")),
    };
    let upper_matters =
        rules.bonus().is_some() && (0..rules.boxes()).any(|it| rules.is_upper(it) && !card.is_filled(it));
    let upper = upper_matters.then(|| format!("an upper total of {}", card.upper()));
    let score = rules.target().map(|_| format!("a score of {}", card.score()));
    listed([boxes].into_iter().chain(upper).chain(score))
}

/// Those of the boxes at these `places` whose names begin so. Case and punctuation do not matter, and a whole name is never a beginning.
pub fn boxes_like(rules: &Rules, typed: &str, places: &[usize]) -> Vec<usize> {
    let plain = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
    let name = |place: &usize| plain(rules.name(*place));
    match rules.find(typed).ok().or((0..rules.boxes()).find(|place| name(place) == plain(typed))) {
        Some(place) => vec![place],
        None => places.iter().copied().filter(|place| name(place).starts_with(&plain(typed))).collect(),
    }
}

/// The box with this name, which may be shortened.
pub fn find_box(rules: &Rules, typed: &str) -> Result<usize> {
    match boxes_like(rules, typed, &(0..rules.boxes()).collect::<Vec<_>>())[..] {
        [place] => Ok(place),
        [] => rules.find(typed),
        ref several => {
            let names = several.iter().map(|&place| rules.name(place)).collect::<Vec<_>>().join(" or ");
            Err(Error::Name(format!("`{}` may be {names}", printable(typed))))
        }
    }
}

pub fn throws_left(count: u8) -> String {
    if count == 0 { "no throw left".into() } else { format!("{} left", counted(count.into(), "throw")) }
}

/// Reads `1 1 6`, `1,1,6` or `116`. No die has a face of two digits.
pub fn faces(rules: &Rules, text: &str) -> Result<Vec<u8>> {
    typed::faces(rules.die(), &text.chars().flat_map(|letter| [letter, ' ']).collect::<String>())
}

pub fn wording(rules: &Rules) -> Wording {
    let keeping = "After a throw, type the dice to keep, such as 2 2 1, or 0 to throw them all again.\n";
    let keeping = if rules.rolls() > 1 { keeping } else { "" };
    Wording {
        rules: sentences(rules),
        aim: match rules.get("target") {
            Some(target) => format!("fill every box, and score {target} or more"),
            None => "fill every box, and score high".into(),
        },
        instructions: format!("{keeping}To score, type a box's name, or the start of it.\n"),
    }
}

fn sentences(rules: &Rules) -> Vec<String> {
    let dice = dice_count(rules.dice());
    let turn = match rules.rolls() {
        1 => format!("In each turn, throw {dice} once."),
        rolls => format!("In each turn, throw {dice} up to {rolls} times, and keep any of them between throws."),
    };
    let fill = format!("Then fill one of the {} boxes, with 0 if the dice do not fit it.", rules.boxes());
    let bonus = rules.bonus().map(|(total, points)| format!("An upper total of {total} gains a bonus of {points}."));
    let joker = rules
        .get("joker_box")
        .filter(|_| rules.joker_points() > 0)
        .map(|name| format!("Once {name} has scored, dice that are all alike gain {} more.", rules.joker_points()));
    let end = "The game ends when every box is filled, and the highest score wins.".into();
    [Some(turn), Some(fill), bonus, joker, Some(end)].into_iter().flatten().collect()
}
