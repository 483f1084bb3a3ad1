//! The names of the built-in strategies.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::{Contender, Dial, Family};
use crate::tiles::{self, Aim};
use crate::words::{grouped, printable};
use crate::{Error, Result, jeopardy};

/// One family's built-in strategies.
pub trait BuiltIn: Copy + PartialEq + Display {
    type Strategy: ?Sized;
    type Policy;

    const FAMILY: Family;
    /// Each with a line about it. `N` stands for a number.
    const CATALOGUE: &[(&str, &str)];

    /// `name` is in lower case. `None` if it is not of this family.
    fn parse(name: &str) -> Option<Result<Self>>;

    /// The caller's own strategy, if it is of this family.
    fn own(contender: &Contender) -> Option<Arc<Self::Strategy>>;

    fn dial(self) -> Option<(Dial, u32)> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileName {
    GreedySum,
    PreferDouble,
    HighestTile,
    Random,
    Optimal(Aim),
    Worst(Aim),
}

impl TileName {
    /// In the order of the catalogue.
    pub const ALL: [Self; 8] = [
        Self::GreedySum,
        Self::PreferDouble,
        Self::HighestTile,
        Self::Random,
        Self::Optimal(Aim::Mean),
        Self::Optimal(Aim::Clear),
        Self::Worst(Aim::Mean),
        Self::Worst(Aim::Clear),
    ];
}

impl BuiltIn for TileName {
    type Strategy = dyn tiles::Strategy + Send;
    type Policy = tiles::Policy;

    const FAMILY: Family = Family::Tiles;
    const CATALOGUE: &[(&str, &str)] = &[
        ("greedy-sum", "Takes the fewest tiles, so the sum where it can (the default; also called greedy)"),
        ("prefer-double", "Takes two tiles where it can"),
        ("highest-tile", "Takes the highest tile that it can"),
        ("random", "Makes any legal move, each with the same chance"),
        ("optimal", "Plays for the least mean score"),
        ("optimal-clear", "Plays for the best chance of clearing the board"),
        ("worst", "Plays for the highest mean score, to show how much skill matters"),
        ("worst-clear", "Plays for the least chance of clearing the board"),
    ];

    fn parse(name: &str) -> Option<Result<Self>> {
        let name = if name == "greedy" { "greedy-sum" } else { name };
        Self::ALL.into_iter().find(|built_in| built_in.to_string() == name).map(Ok)
    }

    fn own(contender: &Contender) -> Option<Arc<Self::Strategy>> {
        if let Contender::Tiles(_, strategy) = contender { Some(strategy.clone()) } else { None }
    }
}

impl Display for TileName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = Self::ALL.iter().position(|name| name == self).ok_or(fmt::Error)?;
        f.write_str(Self::CATALOGUE[place].0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JeopardyName {
    Numbered(Dial, u32),
    Random,
    Optimal,
    BestResponse,
    BestTurn,
}

impl JeopardyName {
    /// What both players use unless they are told otherwise.
    pub fn usual(rules: &jeopardy::Rules) -> Self {
        match rules.game() {
            jeopardy::Game::DirtyDice => Self::Numbered(Dial::HoldAt, 21),
            jeopardy::Game::Pig => Self::Numbered(Dial::HoldAt, 20),
            jeopardy::Game::House => Self::BestTurn,
        }
    }
}

impl BuiltIn for JeopardyName {
    type Strategy = dyn jeopardy::Strategy + Send;
    type Policy = jeopardy::Policy;

    const FAMILY: Family = Family::Jeopardy;
    const CATALOGUE: &[(&str, &str)] = &[
        ("hold-at-N", "Holds at a turn total of N or more (the default: 21 in dirty-dice, 20 in pig)"),
        ("roll-N", "Holds after N rolls"),
        ("random", "Holds with chance 1/2 at each choice"),
        ("best-turn", "Plays for the greatest mean gain in each turn (the default in all other games)"),
        ("optimal", "Plays for the best chance against a perfect opponent"),
        ("best-response", "Plays for the best chance against this opponent"),
    ];

    fn parse(name: &str) -> Option<Result<Self>> {
        if let Some((dial, number)) = split_dial(name) {
            return Some(dial_number(dial, number).map(|number| Self::Numbered(dial, number)));
        }
        [Self::Random, Self::Optimal, Self::BestResponse, Self::BestTurn]
            .into_iter()
            .find(|it| it.to_string() == name)
            .map(Ok)
    }

    fn dial(self) -> Option<(Dial, u32)> {
        if let Self::Numbered(dial, number) = self { Some((dial, number)) } else { None }
    }

    fn own(contender: &Contender) -> Option<Arc<Self::Strategy>> {
        if let Contender::Jeopardy(_, strategy) = contender { Some(strategy.clone()) } else { None }
    }
}

impl Display for JeopardyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbered(dial, number) => write!(f, "{}{number}", dial.prefix()),
            Self::Random => f.write_str("random"),
            Self::Optimal => f.write_str("optimal"),
            Self::BestResponse => f.write_str("best-response"),
            Self::BestTurn => f.write_str("best-turn"),
        }
    }
}

fn split_dial(name: &str) -> Option<(Dial, &str)> {
    [Dial::HoldAt, Dial::Roll].into_iter().find_map(|dial| Some((dial, name.strip_prefix(dial.prefix())?)))
}

fn dial_number(dial: Dial, text: &str) -> Result<u32> {
    // Solving roll-N follows every pair of a total and a count of rolls.
    let most = if dial == Dial::Roll { 1000 } else { 1_000_000 };
    match text.parse() {
        Ok(number) if (1..=most).contains(&number) => Ok(number),
        _ if text.contains("..") => Err(Error::Name("a range of strategies is for the list in `sim compare`".into())),
        _ => {
            let (prefix, most, text) = (dial.prefix(), grouped(most), printable(text));
            Err(Error::Name(format!("N in {prefix}N must be a whole number from 1 to {most}, not `{text}`")))
        }
    }
}

/// The strategies that `hold-at-10..40:5` stands for, or `None` if `text` is no range.
pub fn range(text: &str) -> Option<Result<impl ExactSizeIterator<Item = JeopardyName> + use<>>> {
    let text = text.trim().to_lowercase();
    let (dial, numbers) = split_dial(&text)?;
    let (from, rest) = numbers.split_once("..")?;
    let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let ends = || {
        let (from, to) = (dial_number(dial, from)?, dial_number(dial, to.trim_start_matches('='))?);
        match step.parse() {
            _ if from > to => Err(Error::Name(format!("a range must rise, as {}{to}..{from} does", dial.prefix()))),
            Ok(step @ 1..) => Ok((from..to + 1).step_by(step).map(move |number| JeopardyName::Numbered(dial, number))),
            _ => Err(Error::Name("the step of a range must be a whole number, 1 or more".into())),
        }
    };
    Some(ends().map_err(|error| error.about(printable(&text))))
}
