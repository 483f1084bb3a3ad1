//! From what a request calls a strategy to a built-in one, a file or the caller's own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::source::Source;
use super::{BuiltIn, Contender, Entry, Family, JeopardyName, TileName};
use crate::words::{printable, suggestion};
use crate::{Error, Result, jeopardy};

pub const NEEDS_AN_OPPONENT: &str =
    "best-response is made for one known opponent, so it can only be the `strategy` of a single match";

/// A strategy that has been found, and is not yet loaded.
pub enum Name<B: BuiltIn> {
    BuiltIn(B),
    File { source: Source, typed: String },
    Own { label: String, strategy: Arc<B::Strategy> },
}

impl<B: BuiltIn> Clone for Name<B> {
    fn clone(&self) -> Self {
        match self {
            Self::BuiltIn(name) => Self::BuiltIn(*name),
            Self::File { source, typed } => Self::File { source: source.clone(), typed: typed.clone() },
            Self::Own { label, strategy } => Self::Own { label: label.clone(), strategy: strategy.clone() },
        }
    }
}

impl<B: BuiltIn> PartialEq for Name<B> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Own { strategy: a, .. }, Self::Own { strategy: b, .. }) if !Arc::ptr_eq(a, b) => false,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other) && self.entry() == other.entry(),
        }
    }
}

impl Name<JeopardyName> {
    /// The `opponent` of a request, or else the default.
    pub fn opponent(contender: Option<&Contender>, default: JeopardyName) -> Result<Self> {
        let name = Self::of_key("opponent", contender, default)?;
        if name.is(JeopardyName::BestResponse) {
            return Err(Error::Setting(format!("`opponent`: {NEEDS_AN_OPPONENT}")));
        }
        Ok(name)
    }

    /// The `strategy` and the `opponent` of a request, each or else the default. One who plays alone has both seats.
    pub fn of_match(
        rules: &jeopardy::Rules,
        [strategy, opponent]: [Option<&Contender>; 2],
        default: JeopardyName,
    ) -> Result<[Self; 2]> {
        check_opponent(rules, opponent.is_some())?;
        let strategy = Self::of_key("strategy", strategy, default)?;
        let opponent = if rules.players() == 1 { strategy.clone() } else { Self::opponent(opponent, default)? };
        Ok([strategy, opponent])
    }
}

/// Refuses an `opponent` in a game for one.
pub fn check_opponent(rules: &jeopardy::Rules, is_given: bool) -> Result<()> {
    if is_given && rules.players() == 1 {
        return Err(Error::Setting("with `players` 1 there is no `opponent`: leave that out".into()));
    }
    Ok(())
}

impl<B: BuiltIn> Name<B> {
    /// The strategy that a request has under `key`, or else the default.
    pub fn of_key(key: &str, contender: Option<&Contender>, default: B) -> Result<Self> {
        contender.map_or(Ok(Self::BuiltIn(default)), Self::of).map_err(|error| error.about(format!("`{key}`")))
    }

    pub fn of(contender: &Contender) -> Result<Self> {
        match (contender, B::own(contender)) {
            (Contender::Named(text), _) => Self::parse(text),
            (_, Some(strategy)) => Ok(Self::Own { label: printable(contender.text()), strategy }),
            (_, None) => Err(for_the_other_family::<B>(&printable(contender.text()))),
        }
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
            (None, None) => Err(unknown::<B>(&printable(text.trim()))),
        }
    }

    /// The file at this very path.
    pub fn at(path: &Path) -> Result<Self> {
        Ok(Self::File { source: Source::read(path)?, typed: path.to_string_lossy().into() })
    }

    /// Lengthens the names of files that share one.
    pub fn tell_apart(names: &mut [Self]) {
        let mut sources: Vec<&mut Source> = names
            .iter_mut()
            .filter_map(|name| if let Self::File { source, .. } = name { Some(source) } else { None })
            .collect();
        Source::tell_apart(&mut sources);
    }

    pub fn entry(&self) -> Entry {
        let (label, typed, dial) = match self {
            Self::BuiltIn(name) => (name.to_string(), name.to_string(), name.dial()),
            Self::File { source, typed } => (source.label(&[], None), typed.clone(), None),
            Self::Own { label, .. } => (label.clone(), label.clone(), None),
        };
        Entry { label, typed, dial, applied: Vec::new() }
    }

    pub fn is(&self, built_in: B) -> bool {
        matches!(self, Self::BuiltIn(name) if *name == built_in)
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::File { source, .. } = self { Some(&source.path) } else { None }
    }
}

impl Contender {
    /// The files that loading it would read.
    pub(crate) fn files(&self, family: Family) -> Vec<PathBuf> {
        let file = || self.unless_built_in(family).and_then(Source::locate).into_iter().collect();
        self.folder(family).map_or_else(file, Result::unwrap_or_default)
    }

    /// The strategy files in it, if it names a folder and nothing else.
    pub(crate) fn folder(&self, family: Family) -> Option<Result<Vec<PathBuf>>> {
        let text = self.unless_built_in(family).filter(|text| Path::new(text).is_dir())?;
        Source::locate(text).is_none_or(|found| found.is_dir()).then(|| Source::all_in(Path::new(text)))
    }

    fn unless_built_in(&self, family: Family) -> Option<&str> {
        let Self::Named(text) = self else { return None };
        let name = text.trim().to_lowercase();
        let is_built_in = match family {
            Family::Tiles => matches!(TileName::parse(&name), Some(Ok(_))),
            Family::Jeopardy => matches!(JeopardyName::parse(&name), Some(Ok(_))),
        };
        (!is_built_in).then_some(text)
    }
}

fn accepted<B: BuiltIn>() -> String {
    let built_in: Vec<&str> = B::CATALOGUE.iter().map(|(name, _)| *name).collect();
    format!("{} take {}, a .py or .rhai script, or a .csv policy", B::FAMILY.games(), built_in.join(", "))
}

fn for_the_other_family<B: BuiltIn>(name: &str) -> Error {
    Error::Name(format!("`{name}` is a strategy for {}; {}", B::FAMILY.other().games(), accepted::<B>()))
}

fn unknown<B: BuiltIn>(typed: &str) -> Error {
    let name = &typed.to_lowercase();
    if TileName::parse(name).is_some() || JeopardyName::parse(name).is_some() {
        return for_the_other_family::<B>(name);
    }
    // Whatever number was typed is kept, so that `hold21` finds `hold-at-21`.
    let number = name.find(|letter: char| letter.is_ascii_digit()).map_or("N", |start| &name[start..]);
    let files = Source::known().into_iter().filter(|source| source.family() != Some(B::FAMILY.other()));
    let built_in = B::CATALOGUE.iter().map(|(known, _)| known.replace('N', number));
    let hint = suggestion(name, built_in.chain(files.map(|source| source.name())));
    Error::Name(format!("there is no strategy `{typed}`{hint}; {}", accepted::<B>()))
}

/// A strategy that can be named without a path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// Its name, in which `N` stands for a number.
    pub name: String,
    /// A line on how it plays.
    pub about: String,
    /// The games that it plays, where that is plain to see.
    pub family: Option<Family>,
}

/// The built-in strategies, and then the files in `./strategies`.
pub fn strategies() -> Vec<Listing> {
    fn built_in<B: BuiltIn>() -> impl Iterator<Item = Listing> {
        let family = Some(B::FAMILY);
        B::CATALOGUE.iter().map(move |&(name, about)| Listing { name: name.into(), about: about.into(), family })
    }
    let file = |source: Source| Listing { name: source.name(), about: source.description(), family: source.family() };
    built_in::<TileName>().chain(built_in::<JeopardyName>()).chain(Source::known().into_iter().map(file)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::load::range;
    use crate::seeded;

    fn expand(text: &str) -> Option<Vec<String>> {
        Some(range(text)?.ok()?.map(|name| name.to_string()).collect())
    }

    #[test]
    fn ranges_include_both_ends() {
        assert_eq!(expand("roll-3..5").unwrap(), ["roll-3", "roll-4", "roll-5"]);
        assert_eq!(expand("HOLD-AT-10..21:5").unwrap(), ["hold-at-10", "hold-at-15", "hold-at-20"]);
        for text in ["hold-at-5..4", "hold-at-0..4", "hold-at-1..", "hold-at-1..4:0", "roll-1..2..3", "roll-1..1001"] {
            assert!(matches!(range(text), Some(Err(error)) if matches!(error.root(), Error::Name(_))), "{text}");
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
                Ok(name) => prop_assert!(Name::parse(&name.entry().label).is_ok_and(|again| again == name)),
                Err(error) => prop_assert!(matches!(error, Error::Name(_))),
            }
            prop_assert!(!matches!(range(&text), Some(Ok(names)) if names.len() == 0));
        }
    }
}
