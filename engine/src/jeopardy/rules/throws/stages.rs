//! The compiled turn.

use std::sync::OnceLock;

use super::judge::Judge;
use super::spec::Spec;
use super::throw::Throw;
use crate::{Dice, Die, Error, Result};

/// One way to score a throw. Only a game with `keep` ever offers more than one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Keep {
    /// What it adds to the turn total.
    pub points: u32,
    /// How many dice it sets aside for those points, in a game with `keep`.
    pub kept: u8,
    /// How many dice the next throw has.
    pub dice: u8,
    pub(crate) units: u32,
    pub(crate) next: usize,
    /// The place among its stage's outcomes of the one that offers it.
    pub(crate) outcome: usize,
}

/// What a throw does to the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect<Options> {
    /// It ends, and gains only the bust points.
    Bust,
    /// It ends, and the player's score goes back to the start.
    Wipe,
    /// It scores one of these options: the most points first, and then the fewest dice kept.
    Scores(Options),
}

impl Effect<&[Keep]> {
    /// The same with its only option, or with `None` where there is a choice.
    pub(crate) fn brief(self) -> Effect<Option<Keep>> {
        match self {
            Self::Bust => Effect::Bust,
            Self::Wipe => Effect::Wipe,
            Self::Scores(&[only]) => Effect::Scores(Some(only)),
            Self::Scores(_) => Effect::Scores(None),
        }
    }
}

/// An [`Effect`] with the place of its options among a stage's outcomes.
pub(crate) type Verdict = Effect<u32>;

/// All the throws of a stage that offer the same options.
#[derive(Debug)]
pub(crate) struct Outcome {
    pub weight: f64,
    pub options: Vec<Keep>,
}

impl Outcome {
    /// The options that a pick takes, each as often as the others. A pick past the last takes any.
    pub fn taken(&self, pick: u8) -> &[Keep] {
        self.options.get(usize::from(pick)).map_or(&self.options, std::slice::from_ref)
    }
}

/// Where a turn stands between two throws, apart from its total. Pig has one stage, and Farkle six.
#[derive(Debug)]
pub struct Stage {
    /// How many dice the next throw has.
    pub dice: u8,
    /// The strikes so far.
    pub strikes: u8,
    /// Whether the last throw forbids holding.
    pub must_throw: bool,
    /// The weight of all throws. Weights are whole numbers, which are exact up to 2⁵³.
    pub(crate) ways: f64,
    pub(crate) bust: f64,
    pub(crate) wipe: f64,
    /// The weight of the throws that change nothing at all.
    pub(crate) idle: f64,
    /// The first `forks` offer a choice. The rest come by rising points.
    pub(crate) outcomes: Vec<Outcome>,
    pub(crate) forks: usize,
    /// The outcomes that are neither forks nor idle: their weights, and their [`Stages::step`]s.
    pub(crate) sure: Vec<(f64, usize)>,
    /// Each step that any of its options takes.
    pub(crate) steps: Vec<usize>,
    pub(super) by_rank: Vec<Verdict>,
}

impl Stage {
    #[inline]
    pub(crate) fn verdict(&self, throw: Throw) -> Verdict {
        self.by_rank[throw.sorted().rank()]
    }

    pub(crate) fn effect(&self, throw: Throw) -> Effect<&[Keep]> {
        match self.verdict(throw) {
            Verdict::Bust => Effect::Bust,
            Verdict::Wipe => Effect::Wipe,
            Verdict::Scores(outcome) => Effect::Scores(&self.outcomes[outcome as usize].options),
        }
    }

    pub(crate) fn forks(&self) -> &[Outcome] {
        &self.outcomes[..self.forks]
    }

    pub(crate) fn options(&self) -> impl Iterator<Item = &Keep> + Clone {
        self.outcomes.iter().flat_map(|outcome| &outcome.options)
    }
}

/// Every stage that a turn can reach. It starts in the first.
#[derive(Debug)]
pub(crate) struct Stages {
    pub all: Vec<Stage>,
    /// Every gain is a multiple of this. Solvers and kernels count in such units.
    pub unit: u32,
    /// The most units that one throw adds.
    pub widest: u32,
    /// Whether throws of no points can lead round in a circle of stages.
    pub circles: bool,
    /// The units past which a run of forced throws is too unlikely to count.
    pub forced_run: u32,
    /// The die and its bust face, if the turn is that of Pig: one numbered die, of which one face busts.
    pub simple: Option<(Die, u8)>,
    pub(super) longest_turn: OnceLock<Option<u32>>,
    pub(super) judge: Judge,
}

/// A word gives as many dice as have at most this many outcomes, so that few words are passed over.
const OUTCOMES_PER_WORD: u64 = 1 << 26;

impl Stages {
    pub fn spec(&self) -> &Spec {
        &self.judge.spec
    }

    pub fn names(&self) -> &[String] {
        &self.judge.names
    }

    pub fn face(&self, name: &str) -> Result<u8> {
        crate::dice::pattern::face(name, self.names()).map_err(Error::setting)
    }

    pub fn check_face(&self, face: u8) -> Result<u8> {
        if !(1..=self.names().len()).contains(&face.into()) {
            return Err(Error::setting(format!("a die has faces 1 to {}, not {face}", self.names().len())));
        }
        Ok(face)
    }

    /// What the rules say that their author is unlikely to mean.
    pub fn doubts(&self) -> Vec<String> {
        let hidden = self.judge.hidden_cases().into_iter().map(|(case, earlier)| {
            let (case, earlier) = (case + 1, earlier + 1);
            format!(
                "case {case} of `throws` never applies, since the first that fits decides: put it before case {earlier}"
            )
        });
        let repeated = self.judge.repeated_groups().into_iter().map(|(group, earlier)| {
            let [group, earlier] = [group + 1, earlier + 1];
            format!(
                "groups {earlier} and {group} of `keep` have the same dice, so only the higher score counts: remove one"
            )
        });
        let is_safe = self.all.iter().all(|stage| stage.bust + stage.wipe == 0.0);
        let safe =
            "no throw busts, so a turn risks nothing. `throws` replaces any `bust_face`, so it must list the busts too";
        hidden.chain(repeated).chain(is_safe.then(|| safe.into())).collect()
    }

    /// Whether any throw offers a choice of dice to keep.
    pub fn has_forks(&self) -> bool {
        self.all.iter().any(|stage| stage.forks > 0)
    }

    pub fn has_wipes(&self) -> bool {
        self.all.iter().any(|stage| stage.wipe > 0.0)
    }

    /// How far an option moves in a table that has a cell for each stage at each total.
    #[inline]
    pub fn step(&self, option: &Keep) -> usize {
        option.units as usize * self.all.len() + option.next
    }

    /// What the dice `kept` score, if they split wholly into groups.
    pub fn score(&self, kept: Throw) -> Option<u32> {
        self.judge.score(kept.sorted())
    }

    /// Some dice of `throw` that make up `option`.
    pub fn dice_of(&self, throw: Throw, option: &Keep) -> Option<Throw> {
        let is_it =
            |kept: &Throw| kept.faces().len() == usize::from(option.kept) && self.score(*kept) == Some(option.points);
        throw.sorted().parts().map(|[kept, _]| kept).find(is_it)
    }

    /// The number of equally likely outcomes of so many dice, if one word can give them all.
    pub fn outcomes(&self, dice: u8) -> Option<u32> {
        u64::from(self.weight()).checked_pow(dice.into()).filter(|&all| all <= OUTCOMES_PER_WORD).map(|all| all as u32)
    }

    /// Adds the faces of one of those outcomes: its digits in base of the die's weight, the highest first.
    #[inline]
    pub fn read(&self, outcome: u32, dice: u8, throw: &mut Throw) {
        let (listed, weight) = (&self.judge.listed, self.weight());
        let (mut digits, mut rest) = ([0; super::MOST_DICE], outcome);
        for digit in digits[..dice.into()].iter_mut().rev() {
            (*digit, rest) = (rest % weight, rest / weight);
        }
        for &digit in &digits[..dice.into()] {
            let is_even = listed.len() == weight as usize;
            throw.push(listed[if is_even { digit as usize } else { listed.partition_point(|it| it.0 <= digit) }].1);
        }
    }

    /// Throws `count` dice. What a seed gives here is frozen.
    #[inline]
    pub fn throw(&self, count: u8, dice: &mut Dice) -> Result<Throw> {
        if let Some((die, _)) = self.simple {
            return Ok(Throw::of([dice.roll(die)?]));
        }
        let mut throw = Throw::default();
        while let left @ 1.. = count - throw.faces().len() as u8 {
            if let Some(face) = dice.supplied_face() {
                throw.push(self.check_face(face?)?);
            } else if let Some((some, outcomes)) = (1..=left).rev().find_map(|some| Some((some, self.outcomes(some)?)))
            {
                self.read(dice.draw(outcomes), some, &mut throw);
            }
        }
        Ok(throw)
    }

    fn weight(&self) -> u32 {
        self.judge.listed.last().map_or(1, |&(all, _)| all)
    }
}

/// All else follows from the rules as they were stated.
impl PartialEq for Stages {
    fn eq(&self, other: &Self) -> bool {
        self.spec() == other.spec()
    }
}

impl Eq for Stages {}
