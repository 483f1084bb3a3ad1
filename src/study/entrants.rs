//! Who takes part in a comparison.

use std::collections::HashSet;
use std::path::PathBuf;

use super::Skipped;
use crate::family::{AnyPolicy, BEST_RESPONSE, Family, Rules};
use crate::load::{Contender, Loader, Name, Source, needs_an_opponent};
use crate::model::Entry;
use crate::words::{counted, grouped};
use crate::{Error, Key, Notice, Result, message};

/// The most strategies in one comparison.
const MOST: u64 = 250;

/// The strategies of a comparison: found, and not yet loaded.
#[derive(Default)]
pub struct Entrants {
    names: Vec<Name>,
    /// The files that came from a folder, and so may fail without failing the run.
    from_folders: HashSet<PathBuf>,
    skipped: Option<Vec<Skipped>>,
}

/// Those that loaded.
pub struct Lineup {
    pub entries: Vec<Entry>,
    pub policies: Vec<AnyPolicy>,
    /// Each one's file, if it came from a folder.
    pub files: Vec<Option<PathBuf>>,
    /// `None` where no folder was named.
    pub skipped: Option<Vec<Skipped>>,
}

fn check_size(family: &Family, strategies: u64, is_round_robin: bool) -> Result<()> {
    let count = grouped(strategies);
    let way_out = "Narrow the range, or give it a step as in hold-at-10..200:10";
    let reason = match strategies {
        ..=MOST => return Ok(()),
        _ if is_round_robin => {
            let pairings = grouped(i128::from(strategies) * i128::from(strategies - 1) / 2);
            let limit = format!("{count} strategies make {pairings} pairings, and a round robin takes at most {MOST}");
            message!("{limit} strategies. {way_out}, or play up to {MOST} against one ", Key::Option("opponent"))
        }
        _ if family.strategies.iter().any(|it| it.parameter.is_some()) => {
            message!("a comparison takes at most {MOST} strategies, not {count}. {way_out}")
        }
        _ => message!("a comparison takes at most {MOST} strategies, not {count}"),
    };
    Err(Error::too_large(reason))
}

/// What one word of the request stands for.
enum Entrant<'a, R> {
    One(&'a Contender),
    Range(R),
    Folder(Vec<PathBuf>),
}

impl Entrants {
    /// The count is checked before any range is spelt out or any file is read.
    pub fn find<'a>(family: &Family, named: &'a [Contender], is_round_robin: bool, loader: &Loader) -> Result<Self> {
        let entrant = |contender: &'a Contender| {
            let Contender::Named(text) = contender else { return Ok(Entrant::One(contender)) };
            let range = Name::range(family, text).map(|range| range.map(Entrant::Range));
            let folder = || contender.folder(family).map(|files| files.map(Entrant::Folder));
            range.or_else(folder).unwrap_or(Ok(Entrant::One(contender)))
        };
        let entrants: Vec<_> = named.iter().map(entrant).collect::<Result<_>>()?;
        let sizes = entrants.iter().map(|entrant| match entrant {
            Entrant::One(_) => 1,
            Entrant::Range(range) => range.len() as u64,
            Entrant::Folder(files) => files.iter().filter(|path| Source::check_ending(path).is_ok()).count() as u64,
        });
        check_size(family, sizes.sum(), is_round_robin)?;

        let mut all = Self::default();
        let mut alone = Vec::new();
        for entrant in entrants {
            match entrant {
                Entrant::One(contender) => {
                    all.names.push(Name::of(family, contender)?);
                    alone.extend(all.names.last().and_then(Name::path).map(PathBuf::from));
                }
                Entrant::Range(range) => all.names.extend(range),
                Entrant::Folder(files) => {
                    let skipped = all.skipped.get_or_insert_default();
                    for path in files {
                        match Name::at(&path) {
                            Ok(name) => all.names.push(name),
                            Err(error) => skipped.push(Skipped::new(&path, error)),
                        }
                        all.from_folders.insert(path);
                    }
                }
            }
        }
        if all.names.iter().any(|name| name.is(BEST_RESPONSE)) {
            return Err(Error::setting(needs_an_opponent()));
        }
        all.from_folders.retain(|path| !alone.contains(path));
        all.drop_repeats(loader);
        Name::tell_apart(&mut all.names);
        Ok(all)
    }

    /// A name or file that comes again plays once. The caller's own strategies all play, and are numbered
    /// where labels clash.
    fn drop_repeats(&mut self, loader: &Loader) {
        let mut seen = HashSet::new();
        self.names.retain_mut(|name| {
            if let Name::Own { label, .. } = name {
                let numbered = (2..).map(|number| format!("{label} ({number})"));
                let is_free = |label: &String| !seen.contains(&(label.clone(), None));
                *label = [label.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
            }
            let (label, file) =
                (name.entry().label, name.path().map(|path| path.canonicalize().unwrap_or(path.into())));
            let is_new = seen.insert((label.clone(), file));
            if !is_new {
                loader.notify(Notice::NamedAgain { label });
            }
            is_new
        });
    }

    pub fn names(&self) -> &[Name] {
        &self.names
    }

    /// Loads them all, to play so many `games`. It is an error if fewer than `needed` are left.
    pub fn load(self, rules: &Rules, needed: usize, games: u64, loader: &Loader) -> Result<Lineup> {
        let mut lineup = Lineup { entries: Vec::new(), policies: Vec::new(), files: Vec::new(), skipped: self.skipped };
        let is_of_a_folder = |name: &Name| name.path().is_some_and(|path| self.from_folders.contains(path));
        for (name, loaded) in self.names.iter().zip(loader.policies(rules, &self.names, games, &is_of_a_folder)) {
            match (loaded, name.path().filter(|_| is_of_a_folder(name))) {
                (Ok((entry, policy)), file) => {
                    lineup.files.push(file.map(PathBuf::from));
                    lineup.entries.push(entry);
                    lineup.policies.push(policy);
                }
                (Err(error), Some(path)) if !error.is_stop() => {
                    lineup.skipped.get_or_insert_default().push(Skipped::new(path, error));
                }
                (Err(error), _) => return Err(error),
            }
        }
        Entry::tell_apart(&mut lineup.entries);
        if lineup.skipped.is_some() {
            loader.hush();
        }
        match lineup.skipped.as_deref() {
            _ if lineup.entries.len() >= needed => Ok(lineup),
            Some(skipped @ [first, ..]) => {
                let count = counted(skipped.len() as u64, "file");
                let fact = format!("too few strategies are left to compare, since {count} failed to load");
                Err(Error::in_text(
                    None,
                    message!("{fact}. ", first.path.display().to_string(), ": ", first.error.clone()),
                ))
            }
            _ => Err(Error::setting(message!(
                "a round robin needs two strategies or more: name another, or give an ",
                Key::Option("opponent")
            ))),
        }
    }
}
