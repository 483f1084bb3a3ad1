//! A game at the page's table. The page keeps only the moves, and each request plays those again.

use std::sync::Arc;

use serde::Deserialize;
use sim::internal::{self, Deal, GameTable, Opponents, Play, Seating, Solutions};
use tsify::Tsify;

use crate::failure::Failure;
use crate::film::{Film, Move};
use crate::rules::Rules;
use crate::strategy::Strategy;
use crate::watcher::Worker;

#[derive(Deserialize, Tsify)]
pub struct Moment {
    seats: Seats,
    /// What people have typed as their names, in order.
    names: Vec<String>,
    /// There is none where people throw real dice.
    #[tsify(optional)]
    seed: Option<String>,
    moves: Vec<Move>,
    /// How many of them were made under version 1 of the page, in which nobody had a choice in a reply.
    old_moves: usize,
}

#[derive(PartialEq, Deserialize, Tsify)]
struct Seats {
    rules: Rules,
    /// In a game for one, how many people each have a board. In other games the rules say how many play.
    people: usize,
    #[tsify(optional)]
    computer: Option<Strategy>,
}

/// The last seats, with their strategies loaded.
#[derive(Default)]
pub struct Room(Option<(Seats, Arc<Seating>)>);

impl Room {
    pub fn replay(
        &mut self,
        Moment { seats, names, seed, moves, old_moves }: Moment,
        solutions: &Solutions,
    ) -> Result<Film, Failure> {
        let seats = if old_moves > 0 { seats.of_version_1()? } else { seats };
        let seating = match self.0.take() {
            Some((last, seating)) if last == seats => seating,
            _ => seats.load(solutions)?,
        };
        self.0 = Some((seats, seating.clone()));
        let seed =
            seed.map(|text| internal::seed(&text).map_err(|why| internal::refusal("seed", &text, why))).transpose()?;
        let table = GameTable::new(seating, Deal::Separate(seed.unwrap_or(0)), &names);
        let mut film = Film::begin(table, seed.is_some(), old_moves)?;
        moves.iter().try_for_each(|next| film.make(next))?;
        Ok(film)
    }
}

impl Seats {
    /// The moves that the computer has made must stay. In version 1, `optimal` knew only of the leader, or of no rival.
    fn of_version_1(mut self) -> Result<Self, Failure> {
        let game = self.rules.game()?;
        let earlier = match game.rules()?.players() {
            3.. => "optimal-for-two",
            1 if !game.family().takes("opponent") => "optimal-mean",
            _ => return Ok(self),
        };
        self.computer = self.computer.map(|computer| computer.in_place_of("optimal", earlier));
        Ok(self)
    }

    fn load(&self, solutions: &Solutions) -> Result<Arc<Seating>, Failure> {
        let mut request = Play::new(self.rules.game()?.sharing(solutions.clone()));
        let is_alone = request.game.family().takes("opponent") && request.game.rules()?.players() == 1;
        request.people = self.people;
        request.opponents = match &self.computer {
            _ if is_alone => Opponents::Usual,
            Some(computer) => Opponents::Computer(computer.contender()?),
            None => Opponents::People,
        };
        Ok(request.run(&Worker)?)
    }
}
