//! The game that a result is about.

use std::sync::Arc;

use sim_engine::fingerprint;

use super::Game;
use crate::family::Family;
use crate::model::{Block, Entry, Facts, Sampling};
use crate::{Result, Setting, Value};

/// A game and its rules, as results name them.
#[derive(Clone, Debug, PartialEq)]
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
    pub(crate) changes: Vec<(Setting, Value)>,
    pub(crate) facts: Arc<Facts>,
    pub(crate) family: &'static Family,
}

impl Setup {
    pub(crate) fn new(game: &Game) -> Result<Self> {
        let facts = game.rules()?.facts.clone();
        Ok(Self {
            game: game.name().into(),
            title: game.title().into(),
            rules: facts.rules.clone(),
            players: facts.players,
            typed: game.typed(),
            changes: game.changes().to_vec(),
            facts,
            family: game.family(),
        })
    }

    /// The game and what a report is about, with the rules.
    pub(crate) fn heading(&self, subject: &str) -> Block {
        Block::Heading { title: format!("{}: {subject}", self.title), rules: self.shown_rules() }
    }

    /// Its settings for people, without the hash that stands for its lists.
    pub(crate) fn shown_rules(&self) -> String {
        let is_hash = |pair: &str| self.family.lists.iter().any(|(list, _)| pair.split('=').next() == Some(list));
        self.rules.split(' ').filter(|pair| !is_hash(pair)).collect::<Vec<_>>().join(" ")
    }

    /// The same with one more change, for a command that a report suggests.
    pub(crate) fn with_change(&self, key: &str, value: Value) -> Option<Self> {
        let setting = *Setting::find(self.family.settings, key).ok()?;
        let others = self.changes.iter().copied().filter(|&(changed, _)| changed != setting);
        Some(Self { changes: others.chain([(setting, value)]).collect(), ..self.clone() })
    }

    /// The same, for a result that is of the opening turn alone.
    pub(crate) fn of_turn(self) -> Self {
        Self { rules: self.rules + " turn=opening", ..self }
    }

    /// A name that shows the main facts of a run, and ends in a hash of all of them.
    pub(crate) fn file_name(&self, subject: &str, entries: &[&Entry], sampling: Option<Sampling>) -> String {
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
