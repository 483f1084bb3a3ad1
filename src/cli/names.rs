//! Strategies as they are named on the command line.

use std::fmt::{self, Display};
use std::path::Path;

use sim::tiles::Aim;

use super::failure::refuse;
use super::rules::{Family, Game};
use super::source::Source;
use super::{Failure, Result};
use crate::report::number::grouped;
use crate::report::{Dial, Entry, printable};

/// One family's built-in strategies.
pub trait BuiltIn: Copy + PartialEq + Display {
    const FAMILY: Family;
    /// Each with a line about it. `N` stands for a number.
    const CATALOGUE: &[(&str, &str)];

    /// `name` is in lower case. `None` if it is not of this family.
    fn parse(name: &str) -> Option<Result<Self>>;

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
}

impl TileName {
    /// In the order of the catalogue.
    pub const ALL: [Self; 6] = [
        Self::GreedySum,
        Self::PreferDouble,
        Self::HighestTile,
        Self::Random,
        Self::Optimal(Aim::Mean),
        Self::Optimal(Aim::Clear),
    ];
}

impl BuiltIn for TileName {
    const FAMILY: Family = Family::Tiles;
    const CATALOGUE: &[(&str, &str)] = &[
        ("greedy-sum", "Takes the fewest tiles, so the sum where it can (the default; also called greedy)"),
        ("prefer-double", "Takes two tiles where it can"),
        ("highest-tile", "Takes the highest tile that it can"),
        ("random", "Makes any legal move, each with the same chance"),
        ("optimal", "Plays for the least mean score"),
        ("optimal-clear", "Plays for the best chance of clearing the board"),
    ];

    fn parse(name: &str) -> Option<Result<Self>> {
        let name = if name == "greedy" { "greedy-sum" } else { name };
        Self::ALL.into_iter().find(|built_in| built_in.to_string() == name).map(Ok)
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
}

impl JeopardyName {
    /// What both players use unless they are told otherwise.
    pub fn usual(game: Game) -> Self {
        Self::Numbered(Dial::HoldAt, if game == Game::Pig { 20 } else { 21 })
    }
}

impl BuiltIn for JeopardyName {
    const FAMILY: Family = Family::Jeopardy;
    const CATALOGUE: &[(&str, &str)] = &[
        ("hold-at-N", "Holds at a turn total of N or more (the default: 21 in dirty-dice, 20 in pig)"),
        ("roll-N", "Holds after N rolls"),
        ("random", "Holds with chance 1/2 at each choice"),
        ("optimal", "Plays for the best chance against a perfect opponent"),
        ("best-response", "Plays for the best chance against this opponent"),
    ];

    fn parse(name: &str) -> Option<Result<Self>> {
        if let Some((dial, number)) = split_dial(name) {
            return Some(dial_number(dial, number).map(|number| Self::Numbered(dial, number)));
        }
        [Self::Random, Self::Optimal, Self::BestResponse].into_iter().find(|it| it.to_string() == name).map(Ok)
    }

    fn dial(self) -> Option<(Dial, u32)> {
        if let Self::Numbered(dial, number) = self { Some((dial, number)) } else { None }
    }
}

impl Display for JeopardyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbered(dial, number) => write!(f, "{}{number}", dial.prefix()),
            Self::Random => f.write_str("random"),
            Self::Optimal => f.write_str("optimal"),
            Self::BestResponse => f.write_str("best-response"),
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
        _ if text.contains("..") => refuse!("a range of strategies is for the list in `sim compare`"),
        _ => refuse!(
            "N in {}N must be a whole number from 1 to {}, not `{}`",
            dial.prefix(),
            grouped(most),
            printable(text)
        ),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Name<B> {
    BuiltIn(B),
    File { source: Source, typed: String },
}

impl<B: BuiltIn> Name<B> {
    /// The strategy that `flag` names, or else the default.
    pub fn of_flag(flag: &str, text: Option<&str>, default: B) -> Result<Self> {
        text.map_or(Ok(Self::BuiltIn(default)), Self::parse).map_err(|failure| failure.about(flag))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase();
        let built_in = B::parse(&name);
        if let Some(Ok(built_in)) = built_in {
            return Ok(Self::BuiltIn(built_in));
        }
        match (Source::find(text)?, built_in) {
            (Some(source), _) => Ok(Self::File { source, typed: text.to_owned() }),
            (None, Some(malformed)) => malformed.map(Self::BuiltIn),
            (None, None) => Err(unknown::<B>(&printable(&name))),
        }
    }

    pub fn entry(&self) -> Entry {
        match self {
            Self::BuiltIn(name) => Entry { label: name.to_string(), typed: name.to_string(), dial: name.dial() },
            Self::File { source, typed } => Entry { label: source.label(), typed: typed.clone(), dial: None },
        }
    }

    pub fn is(&self, built_in: B) -> bool {
        *self == Self::BuiltIn(built_in)
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::File { source, .. } = self { Some(&source.path) } else { None }
    }
}

fn unknown<B: BuiltIn>(name: &str) -> Failure {
    let built_in: Vec<&str> = B::CATALOGUE.iter().map(|(name, _)| *name).collect();
    let accepted = format!("{} take {}, a .rhai script or a .csv policy", B::FAMILY.games(), built_in.join(", "));
    if TileName::parse(name).is_some() || JeopardyName::parse(name).is_some() {
        return Failure::Usage(format!("`{name}` is a strategy for {}; {accepted}", B::FAMILY.other().games()));
    }
    // Whatever number was typed is kept, so that `hold21` finds `hold-at-21`.
    let number = name.find(|letter: char| letter.is_ascii_digit()).map_or("N", |start| &name[start..]);
    let files = Source::known().into_iter().filter(|source| source.family() != Some(B::FAMILY.other()));
    let candidates = built_in.iter().map(|known| known.replace('N', number)).chain(files.map(|source| source.name()));
    let likeness = |known: &str| if name.len() > 100 { 0.0 } else { strsim::jaro_winkler(name, known) };
    let nearest = candidates.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|known| likeness(known) > 0.7);
    let hint = nearest.map(|known| format!(" (did you mean `{known}`?)")).unwrap_or_default();
    Failure::Usage(format!("there is no strategy `{name}`{hint}; {accepted}"))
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
            _ if from > to => refuse!("a range must rise, as {}{to}..{from} does", dial.prefix()),
            Ok(step @ 1..) => Ok((from..to + 1).step_by(step).map(move |number| JeopardyName::Numbered(dial, number))),
            _ => refuse!("the step of a range must be a whole number, 1 or more"),
        }
    };
    Some(ends().map_err(|failure| failure.about(printable(&text))))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cli::seeded;

    fn expand(text: &str) -> Option<Vec<String>> {
        Some(range(text)?.ok()?.map(|name| name.to_string()).collect())
    }

    #[test]
    fn ranges_include_both_ends() {
        assert_eq!(expand("roll-3..5").unwrap(), ["roll-3", "roll-4", "roll-5"]);
        assert_eq!(expand("HOLD-AT-10..21:5").unwrap(), ["hold-at-10", "hold-at-15", "hold-at-20"]);
        for text in ["hold-at-5..4", "hold-at-0..4", "hold-at-1..", "hold-at-1..4:0", "roll-1..2..3", "roll-1..1001"] {
            assert!(matches!(range(text), Some(Err(Failure::Usage(_)))), "{text}");
        }
    }

    #[test]
    fn every_listed_name_is_understood() {
        for (name, _) in TileName::CATALOGUE {
            assert_eq!(Name::<TileName>::parse(name).unwrap().entry().label, *name);
        }
        for name in JeopardyName::CATALOGUE.iter().map(|(name, _)| name.replace('N', "7")) {
            assert_eq!(Name::<JeopardyName>::parse(&name.to_uppercase()).unwrap().entry().label, name);
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_range_has_every_step_between_its_ends(from in 1..500_u32, length in 0..500_u32, step in 1..50_u32) {
            let wanted = (from..=from + length).filter(|number| (number - from) % step == 0);
            let wanted: Vec<String> = wanted.map(|number| format!("hold-at-{number}")).collect();
            prop_assert_eq!(expand(&format!("hold-at-{from}..{}:{step}", from + length)), Some(wanted));
        }

        #[test]
        fn any_text_names_a_strategy_or_is_wrong_usage(text in "(hold-at-|roll-)?[-+0-9.:=]{0,12}|\\PC{0,20}") {
            match Name::<JeopardyName>::parse(&text) {
                Ok(name) => prop_assert_eq!(Name::parse(&name.entry().label), Ok(name)),
                Err(failure) => prop_assert!(matches!(failure, Failure::Usage(_))),
            }
            prop_assert!(!matches!(range(&text), Some(Ok(names)) if names.len() == 0));
        }
    }
}
