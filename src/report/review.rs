//! A review's positions, as all its forms name them, and its rows.

use super::table::cells;
use super::{Cell, Report, Rows, text};
use crate::Notice;
use crate::study::{Ground, Loss, Place, Reviewed, TurnPlace};

/// A position under the names of a policy table's columns.
pub fn position(reviewed: &Reviewed, place: Place) -> Vec<(&'static str, Cell)> {
    match (place, &reviewed.ground) {
        (Place::Tiles { open, throw }, Ground::Tiles(rules)) => {
            let throw = throw.map_or("before".into(), |throw| rules.name_throw(throw));
            vec![("open", open.to_string().into()), ("throw", throw.into())]
        }
        (Place::Turn(TurnPlace { score, opponent, total, dice, strikes, reply }), _) => {
            let cells = cells![score, opponent, total, dice, strikes, reply.map(u32::from)];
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

const LOSS_COLUMNS: [&str; 5] = ["choice", "best", "visits", "cost", "loss"];

impl Report for Reviewed {
    fn styled(&self) -> String {
        text::reviewed(self)
    }

    fn rows(&self) -> Rows {
        let place = match (self.losses.first(), &self.ground) {
            (Some(first), _) => position(self, first.place).into_iter().map(|(name, _)| name).collect(),
            (None, Ground::Tiles(_)) => vec!["open", "throw"],
            (None, Ground::Scores(_)) => vec!["score", "opponent", "total"],
        };
        let mut rows = Rows::new(place.into_iter().chain(LOSS_COLUMNS));
        self.losses.iter().for_each(|it| rows.push(loss(self, it).into_iter().map(|(_, cell)| cell)));
        rows
    }

    fn notices(&self) -> &[Notice] {
        &self.notices
    }
}
