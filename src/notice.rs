//! What a caller should know about a result, though nothing failed.

use std::fmt;

use crate::Measure;
use crate::words::{Scale, counted, grouped, roughly};

/// A warning, or a note on how an input was read. Like an error, it names a setting by its key in backticks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// A strategy was named twice in one comparison.
    #[non_exhaustive]
    NamedAgain {
        /// Its label.
        label: String,
    },
    /// A file may not mean what its author meant.
    #[non_exhaustive]
    Doubt {
        /// The file or strategy.
        subject: String,
        /// The doubt, and its remedy.
        text: String,
    },
    /// How an input was understood. This is no warning.
    #[non_exhaustive]
    Note {
        /// The file or strategy.
        subject: String,
        /// What was understood.
        text: String,
    },
    /// What a script or a Python file printed. This is no warning.
    #[non_exhaustive]
    Printed {
        /// The file.
        subject: String,
        /// Its first lines.
        lines: Vec<String>,
    },
    /// Some scripts would roll on a total that wins, and are made to hold.
    #[non_exhaustive]
    Overruled {
        /// Their files.
        files: Vec<String>,
        /// Where the first of them would.
        position: String,
    },
    /// An option for strategy files had nothing to apply to.
    #[non_exhaustive]
    Unused {
        /// Its key.
        key: &'static str,
    },
    /// In a game for three or more, `optimal` is only the best play for two. This is no warning.
    OptimalForTwo,
    /// The watcher stopped the run early.
    #[non_exhaustive]
    Interrupted {
        /// The games played.
        games: u64,
        /// The games asked for.
        asked: u64,
    },
    /// Some games ran out of turns.
    #[non_exhaustive]
    Unfinished {
        /// How many.
        games: u64,
        /// The turns that each had.
        max_turns: u32,
    },
    /// The run is too short for the intervals of its means.
    FewGames,
    /// Rare scores carry the mean, and the run is too short to have met enough of them.
    #[non_exhaustive]
    Skewed {
        /// About how many games the interval needs.
        needed: f64,
    },
    /// An exact mean lies far outside its interval.
    #[non_exhaustive]
    Missed {
        /// Which mean.
        measure: Measure,
        /// Its exact value.
        exact: f64,
    },
}

impl Notice {
    /// Whether it casts doubt on the result or the request, and does not just inform.
    pub fn is_warning(&self) -> bool {
        !matches!(self, Self::Note { .. } | Self::Printed { .. } | Self::OptimalForTwo)
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const REMEDY: &str = "go by the exact values, or raise `games`";
        match self {
            Self::NamedAgain { label } => write!(f, "{label} is named again, and plays once"),
            Self::Doubt { subject, text } | Self::Note { subject, text } => write!(f, "{subject}: {text}"),
            Self::Printed { subject, lines } => {
                f.write_str(&lines.iter().map(|line| format!("{subject}: {line}")).collect::<Vec<_>>().join("\n"))
            }
            Self::Overruled { files, position } => {
                let others = if files.len() > 1 {
                    format!(", like {} here", counted(files.len() as u64 - 1, "other file"))
                } else {
                    String::new()
                };
                write!(
                    f,
                    "{} would roll on a winning total ({position}){others}. It is made to hold there; `as_written` lets it roll",
                    files[0]
                )
            }
            Self::Unused { key } => write!(f, "`{key}` changes nothing, since no file here has a use for it"),
            Self::Interrupted { games, asked } => {
                let (games, asked) = (grouped(*games), grouped(*asked));
                write!(f, "interrupted after {games} of {asked} games; the results are those of `games` {games}")
            }
            Self::Unfinished { games, max_turns } => write!(
                f,
                "{} of the games were unfinished after {} turns. The estimates leave them out, while exact values \
                 know no cap; raise `max_turns` to finish more",
                grouped(*games),
                grouped(*max_turns)
            ),
            Self::OptimalForTwo => f.write_str(
                "with three players or more, optimal is the two-player optimum, played against the highest other score",
            ),
            Self::FewGames => {
                write!(f, "with so few games, a mean's interval misses more often than 1 time in 20; {REMEDY}")
            }
            Self::Skewed { needed } => write!(
                f,
                "the scores are so skewed that the mean's interval cannot be trusted below about {} games; {REMEDY}",
                roughly(*needed)
            ),
            Self::Missed { measure, exact } => write!(
                f,
                "the exact {} of {} is far outside its interval. An interval knows only the games that were played, \
                 and these held too few of the rare ones that move the mean; {REMEDY}",
                measure.key().replace('_', " "),
                Scale::of_digits(*measure, *exact, 6).trimmed(*exact)
            ),
        }
    }
}
