//! Which positions a game has, and their places in a table.

use super::{Position, Rules};
use crate::{Error, Result};

impl Rules {
    /// Every pair of scores at which a turn could start, by the score and then the opponent's.
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = Position> + ExactSizeIterator + use<> {
        let rules = *self;
        let count = if self.steals() { self.most_need() } else { self.span() * self.span() };
        (0..count as usize).map(move |index| rules.position_at(index))
    }

    /// Checks that some game can be at `position` with this turn total, and says why if none can.
    pub fn check_position(&self, position: Position, total: u32) -> Result<()> {
        self.check_scores(position).map_err(Error::Position)?;
        let gains: Vec<u32> = self.safe_faces().chain([self.bust_points()]).collect();
        let step = gains.iter().fold(0, |step, &gain| num_integer::gcd(step, gain));
        for score in [position.score, position.opponent] {
            let distance = score.abs_diff(self.start());
            if !distance.is_multiple_of(step) || !self.steals() && !is_sum_of(&gains, distance) {
                return Err(Error::Position(format!("no turns lead from {} to a score of {score}", self.start())));
            }
        }
        if !self.is_total(total) {
            let reason = format!("no rolls add up to a turn total of {total}, since a {} busts", self.bust_face());
            return Err(Error::Position(reason));
        }
        Ok(())
    }

    /// Whether some rolls add up to this turn total.
    pub fn is_total(&self, total: u32) -> bool {
        is_sum_of(&self.safe_faces().collect::<Vec<_>>(), total)
    }

    /// Checks that the scores are among [`Rules::positions`].
    pub(super) fn check_scores(&self, Position { score, opponent }: Position) -> Result<(), String> {
        let (start, goal) = (self.start(), self.goal());
        if score.max(opponent) >= goal {
            Err(format!("a score of {} has already reached the goal of {goal}", score.max(opponent)))
        } else if self.steals() && i64::from(score) + i64::from(opponent) != i64::from(2 * start) {
            Err(format!("the two scores always add up to {}, and {score} and {opponent} do not", 2 * start))
        } else if !self.steals() && score.min(opponent) < start {
            Err(format!("a score of {} is below the start of {start}", score.min(opponent)))
        } else {
            Ok(())
        }
    }

    /// How far the goal is above the start.
    pub(super) fn span(&self) -> u32 {
        self.goal().abs_diff(self.start())
    }

    /// The need of the first position, which is the greatest.
    pub(super) fn most_need(&self) -> u32 {
        if self.steals() { 2 * self.span() - 1 } else { self.span() }
    }

    /// The most by which a final score can pass the goal.
    pub(super) fn overshoot(&self) -> u32 {
        self.bust_points().max(self.die().sides().into()) - 1
    }

    /// No game between policies ends with a lower score.
    pub(super) fn lowest_final_score(&self) -> i32 {
        self.after(self.opening(), self.span() + self.overshoot()).opponent
    }

    /// A position's place among [`Rules::positions`].
    #[inline]
    pub(super) fn index(&self, position: Position) -> usize {
        let row = (self.most_need() - self.need(position)) as usize;
        if self.steals() { row } else { row * self.span() as usize + (position.opponent - self.start()) as usize }
    }

    pub(super) fn position_at(&self, index: usize) -> Position {
        let (index, span, start) = (index as i32, self.span() as i32, self.start());
        if self.steals() {
            let lead = index + 1 - span;
            Position { score: start + lead, opponent: start - lead }
        } else {
            Position { score: start + index / span, opponent: start + index % span }
        }
    }

    /// Refuses rules with too many positions for `work`, which visits each of them.
    pub(super) fn check_size(&self, work: &str, most_pig_span: u32) -> Result<()> {
        let most = if self.steals() { MAX_STEALING_SPAN } else { most_pig_span };
        if self.span() > most {
            let (game, start, goal) = (self.game(), self.start(), self.goal());
            let reason =
                format!("{work} in {game} needs --goal at most {most} above --start {start}, and it is {goal}");
            return Err(Error::TooLarge(reason));
        }
        Ok(())
    }
}

const MAX_STEALING_SPAN: u32 = 2000;

/// Pig's positions grow with the square of the span.
pub(super) const MAX_PIG_SPAN: u32 = 1000;

/// Scripts and policy tables cost far more for each position.
pub(super) const MAX_PIG_SPAN_FOR_FILES: u32 = 250;

/// Whether `parts`, each at most 100 and used any number of times, can add up to `sum`.
fn is_sum_of(parts: &[u32], sum: u32) -> bool {
    // Past the square of the largest part, only the remainder by their common divisor matters.
    let step = parts.iter().fold(0, |step, &part| num_integer::gcd(step, part));
    if sum > 10_000 {
        return sum.is_multiple_of(step);
    }
    sums_of(parts, sum)[sum as usize]
}

/// For each number up to `most`, whether `parts`, used any number of times, can add up to it.
pub(super) fn sums_of(parts: &[u32], most: u32) -> Vec<bool> {
    let mut made = vec![true];
    for total in 1..=most {
        made.push(parts.iter().any(|&part| (1..=total).contains(&part) && made[(total - part) as usize]));
    }
    made
}
