//! What a game's choices have cost.

use super::{GameTable, TableAdvice};
use crate::family::OPTIMAL;
use crate::model::{Depth, Rated};
use crate::{Measure, Result, Watcher};

/// A choice whose cost is estimated is no mistake unless it is above this.
const NOISE: f64 = 0.002;

/// How well one person has played.
pub struct Grade {
    /// How many of their choices were not forced.
    pub choices: usize,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
    /// What those cost together that were rated in the game's own measure.
    pub cost: f64,
    /// What the others cost, in the chance of beating the other boards.
    pub cost_in_wins: f64,
    /// What the choices that were rated for the win gave up in the game's own measure.
    pub given_up: f64,
}

/// A choice that fell short of the best.
pub struct Mistake {
    /// The position, in words.
    pub situation: String,
    /// What it was rated by.
    pub measure: Measure,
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
    /// The grade of the person in this seat.
    pub fn grade(&self, seat: usize, watcher: &dyn Watcher) -> Result<Grade> {
        let mut grade = Grade { choices: 0, mistakes: Vec::new(), cost: 0.0, cost_in_wins: 0.0, given_up: 0.0 };
        for made in self.moves.iter().filter(|made| made.seat == seat && !made.was_forced()) {
            grade.choices += 1;
            // Estimates would call some good choices mistakes.
            self.seating.best(watcher)?;
            let game = made.before.game();
            let TableAdvice { measure, choices: rated, .. } = self.advice_at(&made.before, Depth::Costs, watcher)?;
            let choice = game.choice(made.action);
            let is_for_the_win = measure != self.seating.measure();
            if is_for_the_win {
                let usual = self.usual_ratings(&*game.situation(), Depth::Costs, watcher)?;
                grade.given_up += usual.iter().find(|it| it.choice == choice).map_or(0.0, |it| it.cost);
            }
            let least = if rated.iter().any(Rated::is_estimated) { NOISE } else { 0.0 };
            if let Some(made) = rated.iter().find(|it| it.choice == choice && it.cost > least) {
                *if is_for_the_win { &mut grade.cost_in_wins } else { &mut grade.cost } += made.cost;
                let situation = game.situation().to_string();
                match grade.mistakes.iter_mut().find(|it| it.situation == situation && it.made == *made) {
                    Some(earlier) => earlier.times += 1,
                    None => grade.mistakes.push(Mistake {
                        situation,
                        measure,
                        made: made.clone(),
                        best: rated[0].clone(),
                        times: 1,
                    }),
                }
            }
        }
        // A chance that is thrown away matters more than any points.
        grade.mistakes.sort_by(|a, b| a.measure.cmp(&b.measure).then(b.made.cost.total_cmp(&a.made.cost)));
        Ok(grade)
    }

    /// Explains a seat's result, given every seat's grade. Nothing is expected of a game for three or more.
    pub fn account(&self, seat: usize, grades: &[Grade], watcher: &dyn Watcher) -> Result<Option<Account>> {
        let (seating, measure) = (&self.seating, self.seating.measure());
        if seating.rules.players() > 2 {
            return Ok(None);
        }
        let perfect = seating.best(watcher)?.opening_figures()?;
        let (par, result, gifts) = match measure {
            Measure::WinRate => {
                let winners = self.winners().unwrap_or_default();
                let share = if winners.contains(&seat) { 1.0 / winners.len() as f64 } else { 0.0 };
                let par = perfect[&[Measure::WinRateFirst, Measure::WinRateSecond][seat]];
                (par, share, grades[1 - seat].cost)
            }
            Measure::MeanTurns => (perfect[&measure], f64::from(self.game().scene().turn), 0.0),
            _ => {
                let score = self.scores()[seat];
                (perfect[&measure], seating.rules.facts.target().map_or(score as f64, |target| target.at(score)), 0.0)
            }
        };
        let own = -seating.direction(measure) * grades[seat].cost;
        let mut steps = vec![("Your choices", own)];
        let given_up = -seating.direction(measure) * grades[seat].given_up;
        if given_up != 0.0 {
            steps.push(("Your choices once the win was in sight", given_up));
        }
        if gifts > 0.0 {
            steps.push(("The other player's mistakes", gifts));
        }
        let is_flawed = seating.computer.as_ref().is_some_and(|it| !it.entry.is(OPTIMAL) && !self.has_several_boards());
        let luck = if is_flawed { "Luck, and the computer's mistakes" } else { "Luck" };
        steps.push((luck, result - par - own - given_up - gifts));
        Ok(Some(Account { par, steps, result }))
    }
}
