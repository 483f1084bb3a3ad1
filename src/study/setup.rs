//! The game that a result is about, and the files on either side of a study.

use std::path::PathBuf;

use sim_engine::fingerprint;

use super::Sampling;
use crate::family::Family;
use crate::load::{Contender, Entry, Game, Kind};
use crate::report::Binning;
use crate::{Measure, Setting, Value};

/// A game and its rules, as results name them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// The game's name.
    pub game: String,
    /// Its name for people.
    pub title: String,
    /// Its settings, as `flag=value`.
    pub rules: String,
    /// How many play it.
    pub players: usize,
    /// What names it on the command line.
    pub(crate) typed: String,
    /// The changes to it, for commands that a report suggests.
    pub(crate) changes: Vec<(&'static Setting, Value)>,
    pub(crate) binning: Binning,
    pub(crate) kind: &'static Kind,
}

impl Setup {
    pub(crate) fn new(game: &Game, rules: &impl Family) -> Self {
        Self {
            game: game.name().into(),
            title: game.title().into(),
            rules: rules.to_string(),
            players: rules.players(),
            typed: game.path().map_or(game.name().into(), |path| path.to_string_lossy().into()),
            changes: game.changes().to_vec(),
            binning: rules.binning(),
            kind: game.kind(),
        }
    }

    /// 1 where more of this measure is better, and -1 where less is.
    pub fn direction(&self, measure: Measure) -> f64 {
        self.kind.direction(measure)
    }

    /// Its settings for people, without the hash that stands for its lists.
    pub(crate) fn shown_rules(&self) -> String {
        let is_hash = |pair: &str| self.kind.lists.iter().any(|(list, _)| pair.split('=').next() == Some(list));
        self.rules.split(' ').filter(|pair| !is_hash(pair)).collect::<Vec<_>>().join(" ")
    }

    /// The same with one more change, for a command that a report suggests.
    pub(crate) fn with_change(&self, key: &str, value: Value) -> Option<Self> {
        let setting = Setting::find(self.kind.settings, key).ok()?;
        let others = self.changes.iter().copied().filter(|&(changed, _)| changed != setting);
        Some(Self { changes: others.chain([(setting, value)]).collect(), ..self.clone() })
    }

    /// The same, for a result that is of the opening turn alone.
    pub(super) fn of_turn(self) -> Self {
        Self { rules: self.rules + " turn=opening", ..self }
    }

    /// A name that shows the main facts of a run, and ends in a hash of all of them.
    pub(super) fn file_name(&self, subject: &str, entries: &[&Entry], sampling: Option<Sampling>) -> String {
        let labels: Vec<&str> = entries.iter().map(|entry| entry.label.as_str()).collect();
        let max_turns = sampling.and_then(|sampling| sampling.max_turns).unwrap_or(0);
        let facts = format!("{}\n{subject}\n{}\n{max_turns}", self.rules, labels.join("\n"));
        let plain = |text: &str, most| -> String {
            text.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '-' }).take(most).collect()
        };
        let run = sampling.map_or("exact".into(), |Sampling { games, seed, .. }| format!("n{games}-seed{seed}"));
        format!("{}-{}-{run}-{}.csv", plain(&self.game, 60), plain(subject, 100), &fingerprint(facts.as_bytes())[..10])
    }
}

/// The files that a request reads.
pub(super) fn inputs<'a>(game: &Game, contenders: impl IntoIterator<Item = &'a Contender>) -> Vec<PathBuf> {
    let strategies = contenders.into_iter().flat_map(|contender| contender.files(game.kind()));
    game.path().map(PathBuf::from).into_iter().chain(strategies).collect()
}
