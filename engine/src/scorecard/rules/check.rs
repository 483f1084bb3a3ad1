//! Checking a game's rules together.

use super::boxes::Column;
use super::lattice::Lattice;
use super::settings::{NO_BOX, Terms};
use super::{Joker, Rules, ScoreBox};
use crate::{Error, Key, Result, message, settings};

const BOXES: &str = "boxes";
const JOKER_BOX: &str = "joker_box";
const MOST_BOXES: usize = 20;

pub(super) fn columns(boxes: &[ScoreBox], lattice: &Lattice) -> Result<Vec<Column>> {
    if !(1..=MOST_BOXES).contains(&boxes.len()) {
        let count = boxes.len();
        return Err(Error::of_rule(BOXES, message!(Key::Rule(BOXES), " must list 1 to {MOST_BOXES}, not {count}")));
    }
    let column = |(place, it): (usize, &ScoreBox)| {
        let name = it.name();
        let column = match boxes[..place].iter().any(|earlier| is_same(earlier.name(), name)) {
            true => Err(format!("two boxes are called `{name}`")),
            false if is_same(name, NO_BOX) => Err(format!("no box may be called `{NO_BOX}`, which stands for no box")),
            false => it.compile(lattice),
        };
        column.map_err(|why| Error::in_item(BOXES, place, why))
    };
    boxes.iter().enumerate().map(column).collect()
}

/// The place of the joker box, if there is one.
pub(super) fn joker_box(terms: &Terms, columns: &[Column]) -> Result<Option<usize>> {
    let name = terms.joker_box;
    if is_same(name, NO_BOX) {
        let needy = [("joker", terms.joker != Joker::None, NO_BOX), ("joker_points", terms.joker_points > 0, "0")];
        let Some((key, _, off)) = needy.into_iter().find(|&(_, is_set, _)| is_set) else { return Ok(None) };
        let remedy = message!(": name a box that wants all dice alike, or set ", Key::Rule(key), " to {off}");
        return Err(Error::of_rule(key, message!(Key::Rule(key), " needs a ", Key::Rule(JOKER_BOX), remedy)));
    }
    let refuse = |why: String| Error::of_rule(JOKER_BOX, message!(Key::Rule(JOKER_BOX), ": {why}"));
    match find(columns, name).map_err(refuse)? {
        place if columns[place].wants_all_alike => Ok(Some(place)),
        _ => Err(refuse(format!("`{name}` must be a box that wants all {} dice alike", terms.dice))),
    }
}

pub(super) fn find(columns: &[Column], name: &str) -> Result<usize, String> {
    columns.iter().position(|column| is_same(column.name, name)).ok_or_else(|| {
        let names: Vec<&str> = columns.iter().map(|column| column.name).collect();
        let hint = settings::hint(name, names.iter().copied());
        format!("there is no box {name:?}{hint}; the boxes are {}", names.join(", "))
    })
}

fn is_same(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

impl Rules {
    /// What the rules say that their author is unlikely to mean.
    pub fn doubts(&self) -> Vec<String> {
        let Terms { bonus_at, bonus_points, .. } = self.0.terms;
        let barren = self.0.columns.iter().filter(|column| column.points.iter().all(|&points| points == 0));
        let mut doubts: Vec<String> = barren.map(|it| format!("no throw scores in the box `{}`", it.name)).collect();
        let most = self.most_upper(self.all_boxes());
        if bonus_at > most {
            doubts.push(format!("`bonus_at` is {bonus_at}, but the upper boxes can total at most {most}"));
        } else if bonus_at == 0 && bonus_points > 0 {
            doubts.push("`bonus_at` is 0, so every game starts with the bonus".into());
        }
        doubts
    }
}
