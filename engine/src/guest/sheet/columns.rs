//! Which column is which: by the header's words, or because the user says so.

use std::fmt;
use std::str::FromStr;

use super::{excerpt, heading};
use crate::macros::named;
use crate::{Error, Result};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Score,
    Opponent,
    Total,
    TotalFrom,
    TotalTo,
    HoldAt,
    Roll,
    Hold,
    Choice,
    Dice,
    Strikes,
    Reply,
    Open,
    Shut,
    /// Tiles that may be the open or the shut ones.
    Board,
    Throw,
    Throws,
    /// No column: how the board's column writes a set of tiles.
    Notation,
}

named! {
    Role {
        Score = "score", Opponent = "opponent", Total = "total", TotalFrom = "total_from", TotalTo = "total_to",
        HoldAt = "hold_at", Roll = "roll", Hold = "hold", Choice = "choice", Dice = "dice", Strikes = "strikes",
        Reply = "reply", Open = "open", Shut = "shut", Board = "board", Throw = "throw", Throws = "throws",
        Notation = "notation"
    }
}

impl Role {
    /// Other headings for this role. In a pattern each word is one of those between bars, and one
    /// that ends in `?` may be missing.
    fn patterns(self) -> &'static [&'static str] {
        match self {
            Self::Score => &[
                "i|me|mine|banked|myscore",
                "your|my|own|our|self|player|players|current|banked|p1|player1|total? s? score|points",
            ],
            Self::Opponent => &[
                "j|them|theirs|oppscore",
                "opponent|opponents|opp|opps|oppo|op|enemy|rival s? score|points|total?",
                "their|other|others|p2|player2 player? s? score|points",
                "score opponent|opp",
            ],
            Self::Total => {
                &["k|turn|round|pot|turntotal|unbanked", "current? turn|round|running s? total|score|points|sum"]
            }
            Self::HoldAt => &[
                "turn? total|score|points to hold|bank|stop at?",
                "optimal|best? hold|stop|bank at|total",
                "optimal|best? hold|holding|turn? threshold|target|limit|cutoff",
                "holdat",
            ],
            Self::Roll => &["should|do|will|is|p|q|v|value|win|prob? if? roll|rolling again|value|prob|probability?"],
            Self::Hold => {
                &["should|do|will|is|p|q|v|value|win|prob? if? hold|holding|bank|stop value|prob|probability?"]
            }
            Self::Choice => &[
                "best|optimal? action|decision|move|policy|choice|play",
                "roll or? hold",
                "hold or? roll",
                "take|remove",
            ],
            Self::Dice => &["dice left|remaining"],
            Self::Open => &["tiles? open|up|remaining|left|available|standing tiles|numbers?"],
            Self::Shut => &["tiles? shut|closed|down|removed|gone tiles|numbers?"],
            Self::Board => &["game|board? position|state|board|tiles|box|mask|bitmask"],
            Self::Throw => &["dice? roll|dice|sum|total|thrown"],
            Self::TotalFrom | Self::TotalTo | Self::Strikes | Self::Reply | Self::Throws | Self::Notation => &[],
        }
    }

    /// How well a heading names this role, the best being least. `None` if it does not.
    pub(crate) fn fit(self, heading: &str) -> Option<u8> {
        if heading == self.name() || (self, heading) == (Self::Opponent, "opponent_score") {
            return Some(0);
        }
        let words: Vec<&str> = heading.split('_').collect();
        let fits = |pattern: &&str| fits(&pattern.split(' ').collect::<Vec<_>>(), &words);
        // A single letter may be a row's number, so a word comes before it.
        self.patterns().iter().any(fits).then_some(if heading.len() == 1 { 2 } else { 1 })
    }
}

fn fits(pattern: &[&str], words: &[&str]) -> bool {
    let Some((first, rest)) = pattern.split_first() else { return words.is_empty() };
    let is_next = |word: &&str| first.trim_end_matches('?').split('|').any(|known| known == *word);
    words.first().is_some_and(is_next) && fits(rest, &words[1..]) || first.ends_with('?') && fits(rest, words)
}

/// Which columns of a policy table are which, where its header does not say.
///
/// A column goes by its heading, or by its number from 1.
///
/// ```
/// let columns: sim::Columns = "score=a,opponent=b,hold_at=3".parse()?;
/// # Ok::<(), sim::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns(Vec<(Role, String)>);

impl Columns {
    pub(crate) fn get(&self, role: Role) -> Option<&str> {
        self.iter().find(|&(other, _)| other == role).map(|(_, name)| name)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Role, &str)> {
        self.0.iter().map(|(role, name)| (*role, name.as_str()))
    }

    /// The highest column that is named by its number, or 0.
    pub(super) fn width(&self) -> usize {
        self.iter().filter_map(|(_, name)| name.rsplit("..").next()?.parse().ok()).max().unwrap_or(0)
    }
}

impl FromStr for Columns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut columns = Self::default();
        for pair in text.split(',').filter(|pair| !pair.trim().is_empty()) {
            let refuse = |why: &str| Error::Setting(why.into()).about("`columns`");
            let (role, name) = (pair.split_once('=').filter(|(_, name)| !name.trim().is_empty()))
                .ok_or_else(|| refuse(&format!("{} should be ROLE=NAME, such as score=a", excerpt(pair))))?;
            let role = heading(role).parse().map_err(|why: Error| refuse(&why.to_string()))?;
            if columns.get(role).is_some() {
                return Err(refuse(&format!("{role} is given twice")));
            }
            columns.0.push((role, name.trim().to_owned()));
        }
        Ok(columns)
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(|(role, name)| format!("{role}={name}")).collect::<Vec<_>>().join(","))
    }
}
