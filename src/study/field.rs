//! Who takes part in a comparison.

use std::collections::HashSet;
use std::path::PathBuf;

use super::Skipped;
use super::hold_map::natural_thresholds;
use crate::jeopardy::{self, MAX_ROUND_ROBIN};
use crate::load::{
    self, BuiltIn, Contender, Dial, Entry, JeopardyName, Loader, NEEDS_AN_OPPONENT, Name, Reader, TileName,
};
use crate::words::{counted, grouped};
use crate::{Error, Notice, Result, tiles};

/// The strategies of a comparison: found, and not yet loaded.
pub struct Entrants<B: BuiltIn> {
    names: Vec<Name<B>>,
    /// The files that came from a folder, and so may fail without failing the run.
    from_folders: HashSet<PathBuf>,
    skipped: Option<Vec<Skipped>>,
}

/// Those that loaded.
pub struct Lineup<P> {
    pub entries: Vec<Entry>,
    pub policies: Vec<P>,
    /// `None` where no folder was named.
    pub skipped: Option<Vec<Skipped>>,
}

/// The strategies named, or else the built-in ones that do not play to lose.
pub fn of_tiles(named: &[Contender], loader: &Loader) -> Result<Entrants<TileName>> {
    if named.is_empty() {
        return Ok(Entrants::built_in(TileName::ALL.into_iter().filter(|name| !matches!(name, TileName::Worst(_)))));
    }
    let check_size = |count: u64| match count > tiles::MAX_FIELD as u64 {
        true => {
            Err(Error::TooLarge(format!("a comparison takes at most {} strategies, not {count}", tiles::MAX_FIELD)))
        }
        false => Ok(()),
    };
    Entrants::find(named, |_| None::<Result<std::iter::Empty<_>>>, check_size, loader)
}

/// The strategies named, or else the thresholds around the one that gains most in a turn.
pub fn of_jeopardy(
    rules: &jeopardy::Rules,
    named: &[Contender],
    is_round_robin: bool,
    loader: &Loader,
) -> Result<Entrants<JeopardyName>> {
    if named.is_empty() {
        let thresholds = natural_thresholds(rules).into_iter().map(|total| JeopardyName::Numbered(Dial::HoldAt, total));
        let is_house = rules.game() == jeopardy::Game::House;
        return Ok(Entrants::built_in(thresholds.chain(is_house.then_some(JeopardyName::BestTurn))));
    }
    let entrants = Entrants::find(named, load::range, |count| check_size(count, is_round_robin), loader)?;
    if entrants.names.iter().any(|name| name.is(JeopardyName::BestResponse)) {
        return Err(Error::Setting(NEEDS_AN_OPPONENT.into()));
    }
    Ok(entrants)
}

fn check_size(strategies: u64, is_round_robin: bool) -> Result<()> {
    let (count, most) = (grouped(strategies), jeopardy::MAX_FIELD);
    let way_out = "Narrow the range, or give it a step as in hold-at-10..200:10";
    if is_round_robin && strategies > MAX_ROUND_ROBIN as u64 {
        let pairings = grouped(i128::from(strategies) * i128::from(strategies - 1) / 2);
        return Err(Error::TooLarge(format!(
            "{count} strategies make {pairings} pairings, and a round robin takes at most {MAX_ROUND_ROBIN} strategies. \
             {way_out}, or play up to {most} against one `opponent`"
        )));
    }
    if strategies > most as u64 {
        return Err(Error::TooLarge(format!("a comparison takes at most {most} strategies, not {count}. {way_out}")));
    }
    Ok(())
}

/// What one word of the request stands for.
enum Part<'a, R> {
    One(&'a Contender),
    Range(R),
    Folder(Vec<PathBuf>),
}

impl<B: Reader<Strategy: Send + Sync>> Entrants<B> {
    fn built_in(names: impl Iterator<Item = B>) -> Self {
        Self { names: names.map(Name::BuiltIn).collect(), from_folders: HashSet::new(), skipped: None }
    }

    /// The count is checked before any range is spelt out or any file is read.
    fn find<'a, R: ExactSizeIterator<Item = B>>(
        named: &'a [Contender],
        range: impl Fn(&str) -> Option<Result<R>>,
        check_size: impl Fn(u64) -> Result<()>,
        loader: &Loader,
    ) -> Result<Self> {
        let part = |contender: &'a Contender| {
            let Contender::Named(text) = contender else { return Ok(Part::One(contender)) };
            let folder = || contender.folder(B::FAMILY).map(|files| files.map(Part::Folder));
            range(text).map(|range| range.map(Part::Range)).or_else(folder).unwrap_or(Ok(Part::One(contender)))
        };
        let parts: Vec<Part<R>> = named.iter().map(part).collect::<Result<_>>()?;
        let size = |part: &Part<R>| match part {
            Part::One(_) => 1,
            Part::Range(range) => range.len() as u64,
            Part::Folder(files) => files.len() as u64,
        };
        check_size(parts.iter().map(size).sum())?;

        let (mut all, mut alone) = (Self::built_in(std::iter::empty()), Vec::new());
        for part in parts {
            match part {
                Part::One(contender) => {
                    all.names.push(Name::of(contender)?);
                    alone.extend(all.names.last().and_then(Name::path).map(PathBuf::from));
                }
                Part::Range(range) => all.names.extend(range.map(Name::BuiltIn)),
                Part::Folder(files) => {
                    let skipped = all.skipped.get_or_insert_default();
                    for path in files {
                        match Name::at(&path) {
                            Ok(name) => all.names.push(name),
                            Err(error) => skipped.push(Skipped::new(&path, &error)),
                        }
                        all.from_folders.insert(path);
                    }
                }
            }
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

    /// Loads them all. It is an error if fewer than `needed` are left.
    pub fn load(self, rules: &B::Rules, needed: usize, loader: &Loader) -> Result<Lineup<B::Policy>> {
        let mut lineup = Lineup { entries: Vec::new(), policies: Vec::new(), skipped: self.skipped };
        for (name, loaded) in self.names.iter().zip(loader.policies(rules, &self.names)) {
            match (loaded, name.path().filter(|path| self.from_folders.contains(*path))) {
                (Ok((entry, policy)), _) => {
                    lineup.entries.push(entry);
                    lineup.policies.push(policy);
                }
                (Err(error), Some(path)) if !matches!(error.root(), Error::Stopped) => {
                    lineup.skipped.get_or_insert_default().push(Skipped::new(path, &error));
                }
                (Err(error), _) => return Err(error),
            }
        }
        if lineup.skipped.is_some() {
            loader.hush();
        }
        match lineup.skipped.as_deref() {
            _ if lineup.entries.len() >= needed => Ok(lineup),
            Some(skipped @ [first, ..]) => {
                let (count, path) = (counted(skipped.len() as u64, "file"), first.path.display());
                let reason = format!(
                    "too few strategies are left to compare, since {count} failed to load. {path}: {}",
                    first.error
                );
                Err(Error::Text { line: None, reason })
            }
            _ => Err(Error::Setting(
                "a round robin needs two strategies or more: name another, or give an `opponent`".into(),
            )),
        }
    }
}
