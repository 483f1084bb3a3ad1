//! What a choice is worth before it is made, and what a game's choices have cost.

use super::GameTable;
use crate::family::{GameState, OPTIMAL};
use crate::model::Rated;
use crate::{Aim, Measure, Result, Watcher};

/// How well one person has played.
pub struct Grade {
    /// How many of their choices were not forced.
    pub choices: usize,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
    /// What those cost together.
    pub cost: f64,
}

/// A choice that fell short of the best.
pub struct Mistake {
    /// The position, in words.
    pub situation: String,
    /// What was chosen, with its cost.
    pub made: Rated,
    /// What was best.
    pub best: Rated,
    /// How often it was made there.
    pub times: u64,
}

/// The way from what perfect play expects to what came about.
pub struct Account {
    /// What perfect play expects.
    pub par: f64,
    /// Each cause, with the change that it made. Luck is whatever the choices do not explain.
    pub steps: Vec<(&'static str, f64)>,
    /// What came about.
    pub result: f64,
}

impl GameTable {
    /// The exact value of each choice that is due, the best first. The game is solved when this is first needed.
    pub fn advice(&self, watcher: &dyn Watcher) -> Result<Vec<Rated>> {
        self.rate(self.game(), watcher)
    }

    fn rate(&self, game: &dyn GameState, watcher: &dyn Watcher) -> Result<Vec<Rated>> {
        let best = || self.seating.solutions.perfect(&self.seating.rules, Aim::Mean, watcher);
        Ok(game.situation().rate(&best, watcher)?.choices)
    }

    /// The grade of the person in this seat.
    pub fn grade(&self, seat: usize, watcher: &dyn Watcher) -> Result<Grade> {
        let mut grade = Grade { choices: 0, mistakes: Vec::new(), cost: 0.0 };
        for made in self.moves.iter().filter(|made| made.seat == seat && !made.was_forced()) {
            grade.choices += 1;
            // Estimates would call some good choices mistakes.
            self.seating.solutions.perfect(&self.seating.rules, Aim::Mean, watcher)?;
            let game = made.before.game();
            let rated = self.rate(game, watcher)?;
            let choice = game.choice(made.action);
            if let Some(made) = rated.iter().find(|it| it.choice == choice && it.cost > 0.0) {
                grade.cost += made.cost;
                let situation = game.situation().to_string();
                match grade.mistakes.iter_mut().find(|it| it.situation == situation && it.made == *made) {
                    Some(earlier) => earlier.times += 1,
                    None => {
                        grade.mistakes.push(Mistake { situation, made: made.clone(), best: rated[0].clone(), times: 1 })
                    }
                }
            }
        }
        grade.mistakes.sort_by(|a, b| b.made.cost.total_cmp(&a.made.cost));
        Ok(grade)
    }

    /// Explains a seat's result, given every seat's grade. Nothing is expected of a game for three or more.
    pub fn account(&self, seat: usize, grades: &[Grade], watcher: &dyn Watcher) -> Result<Option<Account>> {
        let (seating, measure) = (&self.seating, self.seating.measure());
        if seating.rules.players() > 2 {
            return Ok(None);
        }
        let perfect = seating.solutions.perfect(&seating.rules, Aim::Mean, watcher)?.opening_figures()?;
        let (par, result, gifts) = match measure {
            Measure::WinRate => {
                let has_won = self.winners().is_some_and(|winners| winners.contains(&seat));
                let par = perfect[&[Measure::WinRateFirst, Measure::WinRateSecond][seat]];
                (par, f64::from(has_won), grades[1 - seat].cost)
            }
            Measure::MeanTurns => (perfect[&measure], f64::from(self.game().scene().turn), 0.0),
            _ => (perfect[&measure], self.scores()[seat] as f64, 0.0),
        };
        let own = -seating.direction(measure) * grades[seat].cost;
        let mut steps = vec![("Your choices", own)];
        if gifts > 0.0 {
            steps.push(("The other player's mistakes", gifts));
        }
        let is_flawed = seating.computer.as_ref().is_some_and(|it| !it.entry.is(OPTIMAL) && !self.has_several_boards());
        let luck = if is_flawed { "Luck, and the computer's mistakes" } else { "Luck" };
        steps.push((luck, result - par - own - gifts));
        Ok(Some(Account { par, steps, result }))
    }
}
