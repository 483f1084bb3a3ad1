//! The rules of a jeopardy game.

mod builder;
mod grid;
mod positions;
mod settings;
mod terms;
mod throws;
mod twists;

use std::fmt;

use std::sync::Arc;

pub use self::builder::RulesBuilder;
pub(crate) use self::grid::{Detail, Grid, HIGHEST_TOTAL, Layout, Limits, MOST_PLAYERS, Spot};
pub(crate) use self::positions::{MAX_PIG_SPAN, sums_of};
pub use self::settings::SETTINGS;
pub use self::terms::{Ending, First, Game, HotDice, Position, Seat};
pub use self::throws::{Case, Effect, Face, Group, Keep, Stage, Strikes, Then, Throw};
pub(crate) use self::throws::{MOST_CIRCLES, Stages, Verdict};
pub(crate) use self::twists::Twist;
use crate::{Die, Error, Field, Result};

/// A jeopardy game with all its settings.
///
/// It is cheap to clone, since clones share the compiled dice.
#[derive(Clone, PartialEq, Eq)]
pub struct Rules {
    pub(crate) game: Game,
    pub(crate) name: Arc<str>,
    pub(crate) start: i32,
    pub(crate) goal: i32,
    pub(crate) least_hold: u32,
    pub(crate) least_opening: u32,
    pub(crate) first: First,
    /// The settings that stand for the faces and for the cases, where they do.
    pub(crate) sides: Option<u32>,
    pub(crate) bust_face: Option<u32>,
    pub(crate) grid: Grid,
    pub(crate) stages: Arc<Stages>,
}

impl Rules {
    /// The game that these rules start from.
    pub fn game(&self) -> Game {
        self.game
    }

    /// What results and tables call the game.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Each player's score at the start.
    #[inline]
    pub fn start(&self) -> i32 {
        self.start
    }

    /// The score that ends the game.
    #[inline]
    pub fn goal(&self) -> i32 {
        self.goal
    }

    /// The number of players, 1 to 6.
    #[inline]
    pub fn players(&self) -> usize {
        self.grid.players
    }

    /// What happens when a player reaches the goal.
    #[inline]
    pub fn ending(&self) -> Ending {
        self.grid.ending
    }

    /// The die, or the nearest to it where the game has faces of its own.
    pub fn die(&self) -> Die {
        Die::new(self.stages.names().len().clamp(2, 20) as u32).unwrap_or(Die::D6)
    }

    /// The face that forfeits the turn total, or 0 unless the game [is simple](Rules::is_simple).
    pub fn bust_face(&self) -> u8 {
        self.stages.simple.map_or(0, |(_, face)| face)
    }

    /// Whether a turn is that of Pig or Dirty Dice: one numbered die, of which one face busts.
    #[inline]
    pub fn is_simple(&self) -> bool {
        self.stages.simple.is_some()
    }

    /// What a bust gains in place of the turn total.
    #[inline]
    pub fn bust_points(&self) -> u32 {
        self.grid.bust * self.unit()
    }

    /// Who moves first.
    #[inline]
    pub fn first(&self) -> First {
        self.first
    }

    /// Whether a gain is taken from the opponent.
    #[inline]
    pub fn steals(&self) -> bool {
        self.grid.steals
    }

    /// Whether a throw can send a score back to the start.
    pub fn has_wipes(&self) -> bool {
        self.stages.has_wipes()
    }

    /// Whether a throw can offer a choice of dice to keep.
    pub fn has_options(&self) -> bool {
        self.stages.has_forks()
    }

    /// The most options of any throw that offers a choice.
    pub fn most_options(&self) -> usize {
        self.stages().iter().flat_map(|stage| stage.forks()).map(|fork| fork.options.len()).max().unwrap_or(0)
    }

    /// The most that one throw can score.
    pub fn most_points(&self) -> u32 {
        self.stages.widest * self.unit()
    }

    /// A gain that no way of playing is at all likely to pass in one turn.
    pub fn greatest_likely_gain(&self) -> u32 {
        (self.stages.longest_turn().unwrap_or(HIGHEST_TOTAL) + self.grid.bust).saturating_mul(self.unit())
    }

    /// The common divisor of all gains. Every total, and every score above the start, is a multiple of it.
    #[inline]
    pub fn unit(&self) -> u32 {
        self.stages.unit
    }

    /// Where a turn can stand between two throws. It starts in the first.
    #[inline]
    pub fn stages(&self) -> &[Stage] {
        &self.compiled().all
    }

    /// Where a turn stands once it has taken this option.
    pub fn stage_after(&self, option: &Keep) -> &Stage {
        &self.stages()[option.next]
    }

    /// The fields that tell this game's positions apart in tables and results: the scores, the total, and whichever
    /// of the others can vary.
    pub fn fields(&self) -> impl Iterator<Item = Field> {
        let varied = [Field::Dice, Field::Strikes, Field::Reply].into_iter().filter(|&field| self.varies(field));
        [Field::Score, Field::Opponent, Field::Total].into_iter().chain(varied)
    }

    /// Whether this field of a turn can differ within a game.
    pub fn varies(&self, field: Field) -> bool {
        let first = &self.stages()[0];
        match field {
            Field::Goal => false,
            Field::Opponent => self.players() > 1,
            Field::Dice => self.stages().iter().any(|stage| stage.dice != first.dice),
            Field::Strikes => self.stages().iter().any(|stage| stage.strikes != first.strikes),
            Field::Reply => self.grid.has_replies(),
            Field::Score | Field::Total | Field::Rolls => true,
        }
    }

    /// The position that a game starts in, for whoever moves first.
    pub fn opening(&self) -> Position {
        self.position(self.grid.first_spot())
    }

    /// Each player's score at the start of a game, in the order of play.
    pub fn first_scores(&self) -> Vec<i32> {
        self.grid.first_scores[..self.players()].iter().map(|&units| self.score(units.into())).collect()
    }

    /// The same rules with these head starts, in units. `None` if one would reach the goal.
    pub(crate) fn with_head_starts(&self, units: &[i32]) -> Option<Self> {
        Some(Self { grid: self.grid.with_head_starts(units)?, ..self.clone() })
    }

    /// The least gain that reaches the goal from here, or in a reply beats the leader.
    #[inline]
    pub fn need(&self, position: Position) -> u32 {
        let is_replying = self.grid.has_replies() && position.opponent >= self.goal;
        let target = if is_replying { position.opponent.saturating_add(1) } else { self.goal };
        target.saturating_sub(position.score).max(0) as u32
    }

    /// The least total that may be held from here.
    #[inline]
    pub fn least_hold(&self, position: Position) -> u32 {
        self.least_hold.max(if position.score == self.start { self.least_opening } else { 1 }).max(1)
    }

    /// The position after the player to move gains `gain`, still from that player's side.
    #[inline]
    pub fn after(&self, position: Position, gain: u32) -> Position {
        let scores = self.grid.end_turn([position.score, position.opponent].map(i64::from), gain.into());
        let [score, opponent] = scores.map(|score| score.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        Position { score, opponent }
    }

    /// The turn total from which another roll no longer adds to the turn's mean gain.
    /// Where a turn has several stages, this is for all of them taken together.
    pub fn break_even(&self) -> u32 {
        let (mut gain, mut risk, ways) = (0.0, 0.0, self.stages()[0].ways);
        for stage in self.stages() {
            let points: f64 = stage.outcomes.iter().map(|it| it.weight * f64::from(it.options[0].units)).sum();
            gain += points * (ways / stage.ways);
            risk += (stage.bust + stage.wipe) * (ways / stage.ways);
        }
        let units = if risk > 0.0 { (gain / risk).ceil().min(20_000.0) as u32 } else { self.grid.span as u32 };
        (units + self.grid.bust).max(1).saturating_mul(self.unit())
    }

    /// What a face is called. Faces are numbered from 1, and any other number has no name.
    pub fn face_name(&self, face: u8) -> &str {
        self.compiled().names().get(usize::from(face).wrapping_sub(1)).map_or("", String::as_str)
    }

    /// The face that has this name, in any case.
    pub fn face(&self, name: &str) -> Result<u8> {
        self.stages.face(name)
    }

    /// The throw that shows these faces.
    pub fn throw(&self, faces: &[u8]) -> Result<Throw> {
        let most = self.stages()[0].dice;
        if !(1..=most.into()).contains(&faces.len()) {
            return Err(Error::setting(format!("a throw has at most {most} of the dice, not {}", faces.len())));
        }
        faces.iter().try_for_each(|&face| self.stages.check_face(face).map(drop))?;
        Ok(Throw::of(faces.iter().copied()))
    }

    /// Some dice of `throw` that make up one of its options, in a game with `keep`.
    pub fn dice_of(&self, throw: Throw, option: &Keep) -> Option<Throw> {
        self.stages.dice_of(throw, option)
    }

    /// Each way to keep some dice of `throw`, with the place among its `options` of what that scores.
    pub fn ways_to_keep(&self, throw: Throw, options: &[Keep]) -> Vec<(Throw, usize)> {
        let way = |[kept, _]: [Throw; 2]| Some((kept, self.option_of(throw, options, kept).ok()?));
        let mut ways: Vec<(Throw, usize)> = throw.sorted().parts().filter_map(way).collect();
        ways.sort_by_key(|&(kept, place)| (place, kept.faces().to_vec()));
        ways.dedup();
        ways
    }

    /// The place among the `options` of `throw` of setting aside the dice `kept`, or why they cannot be.
    pub fn option_of(&self, throw: Throw, options: &[Keep], kept: Throw) -> Result<usize> {
        let count = |throw: Throw, face: u8| throw.faces().iter().filter(|&&other| other == face).count();
        if let Some(&face) = kept.faces().iter().find(|&&face| count(kept, face) > count(throw, face)) {
            let (name, shown) = (self.face_name(face), count(throw, face));
            return Err(Error::setting(format!("{shown} of the dice thrown show {name}, not {}", count(kept, face))));
        }
        let score = self.stages.score(kept);
        let found =
            options.iter().position(|it| Some(it.points) == score && kept.faces().len() == usize::from(it.kept));
        found.ok_or_else(|| Error::setting("every die that is kept must score"))
    }

    /// What these rules say that their author is unlikely to mean.
    pub fn doubts(&self) -> Vec<String> {
        self.stages.doubts()
    }

    #[inline]
    pub(crate) fn compiled(&self) -> &Arc<Stages> {
        &self.stages
    }

    /// Whole units in a number of points. Most games count in ones, and are spared the division.
    #[inline]
    pub(crate) fn units(&self, points: i32) -> i32 {
        if self.unit() == 1 { points } else { points.div_euclid(self.unit() as i32) }
    }

    #[inline]
    pub(crate) fn score(&self, units: i32) -> i32 {
        self.start.saturating_add(units.saturating_mul(self.unit() as i32))
    }

    #[inline]
    pub(crate) fn spot(&self, position: Position, reply: bool) -> Spot {
        let units = |score: i32| self.units(score.saturating_sub(self.start));
        let (mine, theirs) = (units(position.score), units(position.opponent));
        let theirs = if self.grid.has_replies() { theirs } else { theirs.min(self.grid.span - 1) };
        Spot { mine, theirs, reply }
    }

    #[inline]
    pub(crate) fn position(&self, spot: Spot) -> Position {
        Position { score: self.score(spot.mine), opponent: self.score(spot.theirs) }
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {self}", self.name())?;
        if self.is_simple() { Ok(()) } else { write!(f, " {:?}", self.stages.spec()) }
    }
}
