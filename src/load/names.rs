//! From what a request calls a strategy to a built-in one, a file or the caller's own.

use std::path::{Path, PathBuf};

use super::{Contender, Source};
use crate::family::{BEST_RESPONSE, BuiltIn, FAMILIES, Family, Rules};
use crate::model::Entry;
use crate::words::{printable, suggestion};
use crate::{Error, Key, Message, Result, message};

/// A strategy that has been found, and is not yet loaded.
#[derive(Clone)]
pub enum Name {
    /// It `hides` a file, if the user named it and the folder has one of that name.
    BuiltIn {
        built_in: BuiltIn,
        number: u32,
        hides: Option<PathBuf>,
    },
    File {
        source: Source,
        typed: String,
    },
    Own {
        label: String,
        contender: Contender,
    },
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Own { contender: a, .. }, Self::Own { contender: b, .. }) if !a.shares_with(b) => false,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other) && self.entry() == other.entry(),
        }
    }
}

pub fn needs_an_opponent() -> Message {
    message!(
        "{BEST_RESPONSE} is made for one known opponent, so it can only be the ",
        Key::Option("strategy"),
        " of a single match"
    )
}

/// Refuses an `opponent` in a game for one.
pub fn check_opponent(rules: &Rules, is_given: bool) -> Result<()> {
    if is_given && rules.players() == 1 {
        let cause = if rules.family.program.is_some() { "PLAYERS".into() } else { Message::from(Key::Rule("players")) };
        let reason = message!("with ", cause, " 1 there is no ", Key::Option("opponent"), ": leave that out");
        return Err(Error::setting(reason));
    }
    Ok(())
}

impl Name {
    /// The strategy that a request has under `key`, or else the built-in one called `default`.
    pub fn of_key(family: &Family, key: &'static str, contender: Option<&Contender>, default: &str) -> Result<Self> {
        let name = contender.map_or_else(|| Self::parse(family, default), |contender| Self::of(family, contender));
        name.map_err(|error| error.about(Key::Option(key)))
    }

    /// The same for the `opponent`.
    pub fn opponent(family: &Family, contender: Option<&Contender>, default: &str) -> Result<Self> {
        let name = Self::of_key(family, "opponent", contender, default)?;
        if name.is(BEST_RESPONSE) {
            return Err(Error::setting(message!(Key::Option("opponent"), ": ", needs_an_opponent())));
        }
        Ok(name)
    }

    pub fn of(family: &Family, contender: &Contender) -> Result<Self> {
        match contender {
            Contender::Named(text) => Ok(match Self::parse(family, text)? {
                Self::BuiltIn { built_in, number, .. } => {
                    Self::BuiltIn { built_in, number, hides: Source::locate(text) }
                }
                file => file,
            }),
            Contender::Text(name, text) => {
                Ok(Self::File { source: Source::new(name.as_ref(), text.to_vec()), typed: name.clone() })
            }
            own => Ok(Self::Own { label: printable(own.label()), contender: own.clone() }),
        }
    }

    pub fn parse(family: &Family, text: &str) -> Result<Self> {
        match built_in(family, text) {
            Some(Ok(name)) => Ok(name),
            malformed => match Source::find(text)? {
                Some(source) => Ok(Self::File { source, typed: text.to_owned() }),
                None => malformed.unwrap_or_else(|| Err(unknown(family, &printable(text.trim())))),
            },
        }
    }

    /// The strategies that `hold-at-10..40:5` stands for, or `None` if `text` is no range.
    pub fn range(family: &Family, text: &str) -> Option<Result<impl ExactSizeIterator<Item = Self> + use<>>> {
        let text = text.trim().to_lowercase();
        let (built_in, numbers) = family.strategies.iter().find_map(|&it| Some((it, it.range(&text)?)))?;
        Some(numbers.map(|numbers| numbers.map(move |number| Self::BuiltIn { built_in, number, hides: None })))
    }

    /// The file at this very path.
    pub fn at(path: &Path) -> Result<Self> {
        Source::check_ending(path)?;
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
        let (label, typed) = match self {
            Self::BuiltIn { built_in, number, .. } => (built_in.called(number), built_in.called(number)),
            Self::File { source, typed } => (source.label(&[], None), typed.clone()),
            Self::Own { label, .. } => (label.clone(), label.clone()),
        };
        let built_in = if let Self::BuiltIn { built_in, number, .. } = *self { Some((built_in, number)) } else { None };
        Entry {
            name: if let Self::File { source, .. } = self { source.name() } else { label.clone() },
            label,
            file: self.path().map(PathBuf::from),
            built_in: built_in.map(|(built_in, _)| built_in.name),
            parameter: built_in.and_then(|(built_in, number)| Some((built_in.parameter?, number))),
            typed,
            can_be_typed: !matches!(self, Self::Own { .. }),
            applied: Vec::new(),
            hashed: Vec::new(),
        }
    }

    /// Whether it is the built-in strategy with this name.
    pub fn is(&self, name: &str) -> bool {
        matches!(self, Self::BuiltIn { built_in, .. } if built_in.name == name)
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::File { source, .. } = self { Some(&source.path) } else { None }
    }
}

/// `None` if the family has no strategy of the family that `text` names.
fn built_in(family: &Family, text: &str) -> Option<Result<Name>> {
    let name = text.trim().to_lowercase();
    let read =
        |&built_in: &BuiltIn| Some(built_in.read(&name)?.map(|number| Name::BuiltIn { built_in, number, hides: None }));
    family.strategies.iter().find_map(read)
}

impl Contender {
    /// Whether it is a user's, and not built in.
    pub(crate) fn is_own(&self, family: &Family) -> bool {
        !matches!(self, Self::Named(_)) || self.unless_built_in(family).is_some()
    }

    /// The files that loading it would read.
    pub(crate) fn files(&self, family: &Family) -> Vec<PathBuf> {
        let file = || self.unless_built_in(family).and_then(Source::locate).into_iter().collect();
        let mut files: Vec<PathBuf> = self.folder(family).map_or_else(file, Result::unwrap_or_default);
        files.retain(|path| Source::check_ending(path).is_ok());
        files
    }

    /// The files in it, if it names a folder and nothing else.
    pub(crate) fn folder(&self, family: &Family) -> Option<Result<Vec<PathBuf>>> {
        let text = self.unless_built_in(family).filter(|text| Path::new(text).is_dir())?;
        Source::locate(text).is_none_or(|found| found.is_dir()).then(|| Source::all_in(Path::new(text)))
    }

    fn unless_built_in(&self, family: &Family) -> Option<&str> {
        let Self::Named(text) = self else { return None };
        (!matches!(built_in(family, text), Some(Ok(_)))).then_some(text)
    }
}

fn accepted(family: &Family) -> String {
    let built_in: Vec<String> = family.strategies.iter().map(|built_in| built_in.called('N')).collect();
    format!("{} take {}, {}", family.games, built_in.join(", "), family.strategy_files)
}

/// Refuses a strategy that is for the games of `owner`.
pub(super) fn foreign(family: &Family, name: &str, owner: &str) -> Error {
    Error::Name(format!("`{name}` is a strategy for {owner}; {}", accepted(family)))
}

fn unknown(family: &Family, typed: &str) -> Error {
    let name = &typed.to_lowercase();
    if let Some(owner) = FAMILIES.iter().find(|other| built_in(other, name).is_some()) {
        return foreign(family, name, owner.games);
    }
    // Whatever number was typed is kept, so that `hold21` finds `hold-at-21`.
    let number = name.find(|letter: char| letter.is_ascii_digit()).map_or("N", |start| &name[start..]);
    let files = Source::known().into_iter().filter(|source| source.family().is_none_or(|its| its == family));
    let built_in = family.strategies.iter().map(|built_in| built_in.called(number));
    let hint = suggestion(name, built_in.chain(files.map(|source| source.name())));
    Error::Name(format!("there is no strategy `{typed}`{hint}; {}", accepted(family)))
}

/// A strategy that can be named without a path.
#[derive(Clone, Debug)]
pub struct Listing {
    /// Its name, in which `N` stands for a number.
    pub name: String,
    /// A line on how it plays.
    pub about: String,
    /// The games that it plays, where that is plain to see.
    pub family: Option<&'static Family>,

    /// Its text, if it is a script or a Python file.
    pub text: Option<String>,
}

/// The built-in strategies, and then the files in `./strategies`.
pub fn strategies() -> Vec<Listing> {
    let built_in = FAMILIES.iter().flat_map(|&family| {
        let listing = move |it: &BuiltIn| Listing {
            name: it.called('N'),
            about: it.about.into(),
            family: Some(family),
            text: None,
        };
        family.strategies.iter().map(listing)
    });
    let file = |source: Source| Listing {
        text: source.code().map(|_| sim_engine::decode(&source.bytes).into()),
        name: source.name(),
        about: source.description(),
        family: source.family(),
    };
    built_in.chain(Source::known().into_iter().map(file)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::load::Game;
    use crate::seeded;

    fn pig() -> &'static Family {
        Game::find("pig").unwrap().family()
    }

    fn expand(text: &str) -> Option<Vec<String>> {
        Some(Name::range(pig(), text)?.ok()?.map(|name| name.entry().label).collect())
    }

    #[test]
    fn ranges_include_both_ends() {
        assert_eq!(expand("roll-3..5").unwrap(), ["roll-3", "roll-4", "roll-5"]);
        assert_eq!(expand("HOLD-AT-10..21:5").unwrap(), ["hold-at-10", "hold-at-15", "hold-at-20"]);
        for text in ["hold-at-5..4", "hold-at-0..4", "hold-at-1..", "hold-at-1..4:0", "roll-1..2..3", "roll-1..1001"] {
            assert!(
                matches!(Name::range(pig(), text), Some(Err(error)) if matches!(error.root(), Error::Name(_))),
                "{text}"
            );
        }
    }

    #[test]
    fn every_listed_name_is_understood() {
        for family in FAMILIES.iter().copied() {
            for name in family.strategies.iter().map(|built_in| built_in.called(7)) {
                assert_eq!(Name::parse(family, &name.to_uppercase()).unwrap().entry().label, name);
            }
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
            match Name::parse(pig(), &text) {
                Ok(name) => prop_assert!(Name::parse(pig(), &name.entry().label).is_ok_and(|again| again == name)),
                Err(error) => prop_assert!(matches!(error, Error::Name(_))),
            }
            prop_assert!(!matches!(Name::range(pig(), &text), Some(Ok(names)) if names.len() == 0));
        }
    }
}
