//! A review's positions, as all its forms name them.

use super::Cell;
use super::table::cells;
use crate::jeopardy::Moment;
use crate::load::Rules;
use crate::study::{Loss, Place, Reviewed};

/// A position under the names of a policy table's columns.
pub fn position(reviewed: &Reviewed, place: Place) -> Vec<(&'static str, Cell)> {
    match (place, &reviewed.rules) {
        (Place::Tiles { open, throw }, Rules::Tiles(rules)) => {
            let throw = throw.map_or("before".into(), |throw| rules.name_throw(throw));
            vec![("open", open.to_string().into()), ("throw", throw.into())]
        }
        (Place::Turn(Moment { score, opponent, total, dice, strikes, reply }), _) => {
            let cells = cells![score, opponent, total, dice, strikes, reply];
            let named = ["score", "opponent", "total", "dice", "strikes", "reply"].into_iter().zip(cells);
            named.filter(|(_, cell)| *cell != Cell::Empty).collect()
        }
        _ => Vec::new(),
    }
}

/// The position, and then what is lost there.
pub fn loss(reviewed: &Reviewed, loss: &Loss) -> Vec<(&'static str, Cell)> {
    let cells = cells![loss.choice.to_string(), loss.best.to_string(), loss.visits, loss.cost, loss.loss()];
    position(reviewed, loss.place).into_iter().chain(LOSS_COLUMNS.into_iter().zip(cells)).collect()
}

pub const LOSS_COLUMNS: [&str; 5] = ["choice", "best", "visits", "cost", "loss"];
