//! Which positions a game has, and how many can be worked through.

use super::Rules;
use super::grid::{Detail, Layout};
use super::terms::Position;
use crate::Key::Rule;
use crate::{Error, Result, message};

const MAX_STEALING_SPAN: u32 = 2000;

/// Where points are not stolen, the positions grow with the square of the span.
pub(crate) const MAX_PIG_SPAN: u32 = 1000;

/// With wipes, a solver's work grows with the cube.
const MAX_WIPING_SPAN: u32 = 400;

/// The most options that are weighed in one pass over a game: half a minute's worth.
const MOST_WORK: f64 = 3e10;

/// The most pairs of scores at which a reply is solved.
const MOST_REPLIES: f64 = 4e6;

impl Rules {
    /// Every pair of scores at which a turn short of the goal could start, by the score and then the opponent's.
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = Position> + ExactSizeIterator + use<> {
        let (rules, layout) = (self.clone(), self.layout());
        let count = (layout.sizes[0] * layout.sizes[1]) as usize;
        (0..count).map(move |index| rules.position(layout.spot(&rules.grid, index)))
    }

    /// Checks that some game can be at `position` with this turn total, and says why if none can.
    pub fn check_position(&self, position: Position, total: u32) -> Result<()> {
        self.check_turn_start(position).map_err(Error::Position)?;
        let spot = self.spot(position, false);
        let gains = self.gains(self.grid.span.unsigned_abs() + self.stages.widest + self.grid.opening);
        let step = gains.iter().fold(0, |step, &gain| num_integer::gcd(step, gain)).max(1);
        let scores = sums_of(&gains, self.grid.span.unsigned_abs());
        let is_gained =
            |units: u32| units.is_multiple_of(step) && (self.steals() || scores.get(units as usize) != Some(&false));
        for (score, units) in [(position.score, spot.mine), (position.opponent, spot.theirs)] {
            // A score began at the start, or at some seat's head start.
            let origins = [0].into_iter().chain(self.grid.first_scores).map(i32::from);
            let mut origins = origins.filter(|&origin| self.steals() || origin <= units);
            if !origins.any(|origin| is_gained(units.abs_diff(origin))) {
                return Err(Error::Position(format!("no turns lead from {} to a score of {score}", self.start())));
            }
        }
        if !self.is_total(total) {
            let why = if self.is_simple() { format!(", since a {} busts", self.bust_face()) } else { String::new() };
            return Err(Error::Position(format!("no rolls add up to a turn total of {total}{why}")));
        }
        Ok(())
    }

    /// Whether some rolls add up to this turn total.
    pub fn is_total(&self, total: u32) -> bool {
        let (units, stages) = (total / self.unit(), self.stages().len());
        // Far out, only the remainder by the common divisor of the throws' points matters.
        if units > 10_000 {
            let options = self.stages().iter().flat_map(|stage| stage.options());
            return total.is_multiple_of(options.fold(0, |step, option| num_integer::gcd(step, option.points)));
        }
        total.is_multiple_of(self.unit()) && self.states(units)[units as usize * stages..][..stages].contains(&true)
    }

    /// For each total up to `most` units, and each stage at it, whether some throws lead there.
    pub(crate) fn states(&self, most: u32) -> Vec<bool> {
        let (stages, count) = (self.compiled(), self.stages().len());
        let mut reached = vec![false; (most + stages.widest + 1) as usize * count];
        reached[0] = true;
        for row in (0..=most as usize).map(|total| total * count) {
            for (place, stage) in
                (0..if stages.circles { count } else { 1 }).flat_map(|_| stages.all.iter().enumerate())
            {
                if reached[row + place] {
                    stage.steps.iter().for_each(|step| reached[row + step] = true);
                }
            }
        }
        reached
    }

    /// The dice and the strikes with which a turn can come to this total.
    pub fn stages_at(&self, total: u32) -> Vec<(u8, u8)> {
        let units = total / self.unit();
        let reached = self.states(units);
        let here = self.stages().iter().zip(&reached[units as usize * self.stages().len()..]);
        here.filter(|(_, is_reached)| **is_reached).map(|(stage, _)| (stage.dice, stage.strikes)).collect()
    }

    /// Every gain up to `most` units that some way of playing can make in a turn, rising. The first
    /// is 0, since a person may pass.
    pub(crate) fn gains(&self, most: u32) -> Vec<u32> {
        let (reached, stages) = (self.states(most), self.stages());
        let is_held = |total: u32| {
            let mut here = stages.iter().zip(&reached[total as usize * stages.len()..]);
            total >= self.grid.least && here.any(|(stage, &reached)| reached && !stage.must_throw)
        };
        (0..=most.max(self.grid.bust))
            .filter(|&it| it == 0 || it == self.grid.bust || it <= most && is_held(it))
            .collect()
    }

    /// Checks that the scores are among [`Rules::positions`].
    #[inline]
    pub(crate) fn check_scores(&self, position: Position) -> Result<(), String> {
        let (goal, highest) = (self.goal(), position.score.max(position.opponent));
        if highest >= goal {
            return Err(format!("a score of {highest} has already reached the goal of {goal}"));
        }
        self.check_steps(position)
    }

    /// The same, but a reply to a score that has reached the goal is a turn too.
    #[inline]
    pub(crate) fn check_turn_start(&self, position: Position) -> Result<(), String> {
        match self.grid.has_replies() && position.score < self.goal() {
            true => self.check_steps(position),
            false => self.check_scores(position),
        }
    }

    #[inline]
    pub(crate) fn check_steps(&self, Position { score, opponent }: Position) -> Result<(), String> {
        let (start, unit) = (self.start(), self.unit());
        let is_off_step = |score: &i32| unit > 1 && !score.abs_diff(start).is_multiple_of(unit);
        if self.steals() && i64::from(score) + i64::from(opponent) != i64::from(2 * start) {
            Err(format!("the two scores always add up to {}, and {score} and {opponent} do not", 2 * start))
        } else if !self.steals() && score.min(opponent) < start {
            Err(format!("a score of {} is below the start of {start}", score.min(opponent)))
        } else if self.grid.is_solo() && opponent != start {
            Err(format!("with one player, the opponent's score stays at the start of {start}"))
        } else if let Some(score) = [score, opponent].into_iter().find(is_off_step) {
            Err(format!("scores go in steps of {unit} from {start}, so none is {score}"))
        } else {
            Ok(())
        }
    }

    /// The table with a cell for every turn short of the goal.
    pub(crate) fn layout(&self) -> Layout {
        self.grid.layout(Detail::Both)
    }

    /// Refuses rules under which a match has no exact answer.
    pub fn check_exact(&self) -> Result<()> {
        match self.players() {
            ..=2 => self.check_solvable("an exact answer"),
            players => Err(Error::too_large(message!(
                "an exact answer needs ",
                Rule("players"),
                " at most 2, not {players}: simulate it instead"
            ))),
        }
    }

    /// Refuses rules under which perfect play is out of reach.
    pub fn check_perfect(&self) -> Result<()> {
        self.check_optimisable("perfect play").map(drop)
    }

    /// Refuses rules under which a best response is out of reach.
    pub fn check_response(&self) -> Result<()> {
        match self.players() {
            2 => self.check_perfect(),
            players => Err(Error::setting(message!("a best response needs ", Rule("players"), " 2, not {players}"))),
        }
    }

    /// Refuses rules with too many positions for a policy table.
    pub fn check_table(&self) -> Result<()> {
        self.check_size("a policy table", MAX_PIG_SPAN)
    }

    /// Refuses rules with too many positions for `work`, which visits each of them.
    pub(crate) fn check_size(&self, work: &str, most_pig_span: u32) -> Result<()> {
        match self.players() {
            1 => Ok(()),
            _ => self.check_span(work, if self.steals() { MAX_STEALING_SPAN } else { most_pig_span }),
        }
    }

    /// Refuses rules that are too large for `work`, which solves every turn of a match.
    pub(crate) fn check_solvable(&self, work: &str) -> Result<()> {
        self.check_size(work, MAX_PIG_SPAN)?;
        if self.has_wipes() && self.players() > 1 {
            self.check_span(work, MAX_WIPING_SPAN)?;
        }
        Ok(())
    }

    /// Refuses rules in which there is too much to weigh for `work`, which finds the best play in every turn.
    /// Otherwise it returns about how many options one pass weighs.
    pub(crate) fn check_optimisable(&self, work: &str) -> Result<f64> {
        self.check_solvable(work)?;
        let beyond = f64::from(self.beyond_goal()?);
        let options = self.stages().iter().flat_map(|stage| stage.options()).count() as f64;
        let (turns, span) = (self.layout().len() as f64, f64::from(self.grid.span));
        let totals = span / 2.0 + f64::from(self.stages.forced_run + self.grid.least) + beyond / 4.0;
        let weighed = (turns * totals + (span + beyond) * beyond / 2.0) * options;
        if weighed > MOST_WORK || span * beyond > MOST_REPLIES {
            let size = format!("{turns} positions, with {options} ways to score in each");
            let game = self.name();
            return Err(Error::too_large(message!(
                "{work} in {game} is out of reach, at {size}: lower ",
                Rule("goal")
            )));
        }
        Ok(weighed)
    }

    /// The units past the goal at which a score is as good as safe from any reply.
    pub(crate) fn beyond_goal(&self) -> Result<u32> {
        if !self.grid.has_replies() {
            return Ok(0);
        }
        self.stages.longest_turn().map(|longest| longest + self.grid.bust).ok_or_else(|| {
            let why = "its throws so seldom bust that no lead is safe from a reply";
            Error::too_large(message!(
                self.name(),
                " cannot be solved, since {why}: set ",
                Rule("ending"),
                " first-to-goal"
            ))
        })
    }

    fn check_span(&self, work: &str, most: u32) -> Result<()> {
        if self.grid.span as u32 > most {
            let (game, most, start, goal) = (self.name(), most * self.unit(), self.start(), self.goal());
            let reason = message!(
                "{work} in {game} needs ",
                Rule("goal"),
                " at most {most} above ",
                Rule("start"),
                " {start}, and it is {goal}"
            );
            return Err(Error::too_large(reason));
        }
        Ok(())
    }
}

/// For each number up to `most`, whether the rising `parts`, used any number of times, can add up to it.
pub(crate) fn sums_of(parts: &[u32], most: u32) -> Vec<bool> {
    let mut made = vec![true];
    for total in 1..=most {
        let mut fitting = parts.iter().take_while(|&&part| part <= total);
        made.push(fitting.any(|&part| part > 0 && made[(total - part) as usize]));
    }
    made
}
