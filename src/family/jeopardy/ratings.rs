//! The rated choices of a roll-or-hold turn, in words.

use sim_engine::jeopardy::{self as engine, Choice, Effect, Keep, KeepOutlook, Outlook, Position, Rater};

use super::advice::TurnPosition;
use crate::model::{Depth, Figure, Follows, Rated, Rating};
use crate::words::{counted, dice_count};
use crate::{Estimate, Measure, Result};

pub struct Ratings<'a> {
    pub position: &'a TurnPosition,
    pub rater: Rater<'a>,
    /// Those from which the chances short of the goal were estimated, unless all are exact.
    pub games: Option<u64>,
    pub depth: Depth,
}

impl Ratings<'_> {
    /// Those of keeping each of the `options`, or with none, of rolling and holding.
    pub fn all(&self, options: &[Keep]) -> Result<Rating> {
        if options.is_empty() {
            let rate = |Outlook { choice, value, cost, .. }| self.rated(choice.to_string(), None, choice, value, cost);
            return Ok(self.rater.choices().into_iter().map(rate).collect());
        }
        let rate = |KeepOutlook { option, then, value, cost }| {
            let name = self.position.name(&option);
            Rated {
                label: format!("keep {name} for {}, then {then}", option.points),
                points: Some(option.points),
                then: Some(then.to_string()),
                ..self.rated(name, Some(&option), then, value, cost)
            }
        };
        Ok(self.rater.keeps(options)?.into_iter().map(rate).collect())
    }

    fn rated(&self, name: String, kept: Option<&Keep>, choice: Choice, value: f64, cost: f64) -> Rated {
        let TurnPosition { rules, moment, .. } = self.position;
        let measure = if rules.players() == 1 { Measure::MeanTurns } else { Measure::WinRate };
        let total = moment.total + kept.map_or(0, |option| option.points);
        let mut rated = Rated::new(name, [(measure, value)].into(), cost);

        let reaches_the_goal = choice == Choice::Hold && total >= rules.need(self.scores());
        if let Some(games) = self.games.filter(|_| !reaches_the_goal) {
            rated.figures.insert(measure, Figure::estimated(Estimate::of_rate(value, games)));
        }
        if self.depth == Depth::Why {
            rated.follows = match choice {
                Choice::Hold => Follows::certain(self.after_holding(total), value),
                _ => self.rater.follows(kept).into_iter().map(|it| self.in_words(it)).collect(),
            };
        }
        rated
    }

    fn scores(&self) -> Position {
        Position { score: self.position.moment.score, opponent: self.position.moment.opponent }
    }

    fn after_holding(&self, total: u32) -> String {
        let rules = &self.position.rules;
        let Position { score, opponent } = rules.after(self.scores(), total);
        let is_over = total >= rules.need(self.scores()) && self.position.moment.reply != Some(true);
        match rules.players() {
            1 => format!("a score of {score}"),
            _ if is_over => format!("{score} against {opponent}, which wins"),
            2 => format!("{score} against {opponent}, with the opponent to move"),
            _ => format!("{score} against a best of {opponent}"),
        }
    }

    fn in_words(&self, engine::Follows { effect, chance, value }: engine::Follows) -> Follows {
        let rules = &self.position.rules;
        let outcome = match effect {
            Effect::Bust if rules.is_simple() => rules.bust_face().to_string(),
            Effect::Scores(option) if rules.is_simple() => option.points.to_string(),
            Effect::Bust => "a bust".into(),
            Effect::Wipe => "a wipe".into(),
            Effect::Scores(option) => {
                let stage = rules.stage_after(&option);
                let dice = self.position.moment.dice.map(|_| format!(" with {} left", dice_count(stage.dice)));
                let strikes =
                    self.position.moment.strikes.map(|_| format!(" at {}", counted(stage.strikes.into(), "strike")));
                let again = stage.must_throw.then(|| " and another throw".into());
                [Some(format!("+{}", option.points)), dice, strikes, again].into_iter().flatten().collect()
            }
        };
        Follows { outcome, chance, value }
    }
}
