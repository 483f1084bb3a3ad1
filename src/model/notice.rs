//! What a caller should know about a result, though nothing failed.

use std::fmt;

use crate::words::{Scale, counted, grouped, roughly};
use crate::{Key, Measure, Message, message};

/// A warning, or a note on how an input was read. [`Notice::message`] has its words as data.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// A strategy was named twice in one comparison.
    NamedAgain {
        /// Its label.
        label: String,
    },
    /// A file may not mean what its author meant.
    Doubt {
        /// The file or strategy.
        subject: String,
        /// The doubt, and its remedy.
        text: String,
    },
    /// A warning whose words name a setting.
    Caution(Message),
    /// Advice was given for one of several positions, which all have the same best choice. This is no warning.
    Assumed {
        /// What would tell them apart.
        missing: Message,
        /// What was taken for it.
        assumed: String,
    },
    /// How an input was understood. This is no warning.
    Note {
        /// The file or strategy.
        subject: String,
        /// What was understood.
        text: String,
    },
    /// What a script or a Python file printed. This is no warning.
    Printed {
        /// The file.
        subject: String,
        /// Its first lines.
        lines: Vec<String>,
    },
    /// Some strategies roll on a total that reaches the goal.
    RollsOn {
        /// Their files or labels.
        files: Vec<String>,
        /// Where the first of them does.
        roll: RollPastGoal,
    },
    /// An option for strategy files had nothing to apply to.
    Unused {
        /// Its key.
        key: &'static str,
    },
    /// In a game for three or more, `optimal` is only the best play known. This is no warning.
    BestKnown,
    /// Advice was given for one of several positions. This is no warning.
    Supposed {
        /// What would tell them apart.
        missing: Message,
        /// What was taken for it.
        assumed: String,
    },
    /// The watcher stopped the run early.
    Interrupted {
        /// The games played.
        games: u64,
        /// The games asked for.
        asked: u64,
    },
    /// The watcher stopped a sweep early.
    SweepInterrupted {
        /// The points still to do.
        left: u64,
        /// All the points.
        points: u64,
    },
    /// Some games ran out of turns.
    Unfinished {
        /// How many.
        games: u64,
        /// The turns that each had.
        max_turns: u32,
        /// Whether each counts as a tie, and is not left out.
        are_ties: bool,
    },
    /// Another strategy plays in place of perfect play. This is no warning.
    StandIn {
        /// Its name.
        name: String,
        /// Why the game is not solved.
        reason: Message,
    },
    /// The run is too short for the intervals of its means.
    FewGames,
    /// Rare scores carry the mean, and the run is too short to have met enough of them.
    Skewed {
        /// About how many games the interval needs.
        needed: f64,
    },
    /// An exact mean lies far outside its interval.
    Missed {
        /// Which mean.
        measure: Measure,
        /// Its exact value.
        exact: f64,
    },
}

/// A choice to roll, where holding would reach the goal.
#[derive(Clone, Debug, PartialEq)]
pub struct RollPastGoal {
    /// In words.
    pub position: String,
    /// Whether holding would have won, with no reply to come.
    pub has_won: bool,
}

impl Notice {
    /// Whether it casts doubt on the result or the request, and does not just inform.
    pub fn is_warning(&self) -> bool {
        !matches!(
            self,
            Self::Assumed { .. }
                | Self::Note { .. }
                | Self::Printed { .. }
                | Self::StandIn { .. }
                | Self::Supposed { .. }
                | Self::BestKnown
        )
    }

    /// Whether the result was cut short.
    pub fn is_interruption(&self) -> bool {
        matches!(self, Self::Interrupted { .. } | Self::SweepInterrupted { .. })
    }

    /// Its words, for a front end to spell the settings that they name.
    pub fn message(&self) -> Message {
        let remedy = message!("go by the exact values, or raise ", Key::Option("games"));
        match self {
            Self::NamedAgain { label } => message!("{label} is named again, and plays once"),
            Self::Doubt { subject, text } | Self::Note { subject, text } => message!("{subject}: {text}"),
            Self::Assumed { missing, assumed } => message!(
                "the figures assume {assumed}. The best choice does not depend on that; for other figures, set ",
                missing.clone()
            ),
            Self::Caution(message) => message.clone(),
            Self::Printed { subject, lines } => {
                lines.iter().map(|line| format!("{subject}: {line}")).collect::<Vec<_>>().join("\n").into()
            }
            Self::RollsOn { files, roll: RollPastGoal { position, has_won } } => {
                let others = match files.len() as u64 - 1 {
                    0 => String::new(),
                    others => format!(", like {} here", counted(others, "other file")),
                };
                let what = if *has_won { "rolls on a won game" } else { "rolls on past the goal" };
                let fact = format!("{} {what} ({position}){others}, and is played as written", files[0]);
                let remedy = "To mend it, hold once turn.score + turn.total >= turn.goal";
                let key = Key::Option("as_written");
                message!(
                    "{fact}. {remedy}. With ",
                    key,
                    "=false, sim holds there for it; with ",
                    key,
                    "=true, this warning goes"
                )
            }
            Self::Unused { key } => message!(Key::Option(key), " changes nothing, since no file here has a use for it"),
            Self::Interrupted { games, asked } => {
                let [games, asked] = [*games, *asked].map(grouped);
                message!(
                    "interrupted after {games} of {asked} games; the results are those of ",
                    Key::Option("games"),
                    " {games}"
                )
            }
            Self::SweepInterrupted { left, points } => {
                let [left, points] = [*left, *points].map(grouped);
                message!("the sweep: interrupted with {left} of {points} points still to do")
            }
            Self::StandIn { name, reason } => message!("{name} stands in for optimal: ", reason.clone()),
            Self::Unfinished { games, max_turns, are_ties } => {
                let fact =
                    format!("{} of the games were unfinished after {} turns", grouped(*games), grouped(*max_turns));
                let effect = if *are_ties { "count them as ties" } else { "leave them out" };
                let effect = format!("The estimates {effect}, while exact values know no cap");
                message!("{fact}. {effect}; raise ", Key::Option("max_turns"), " to finish more")
            }
            Self::BestKnown => "with three players or more, optimal is the best play known, and is not perfect".into(),
            Self::Supposed { missing, assumed } => {
                message!("this advice assumes {assumed}. For another position, set ", missing.clone())
            }
            Self::FewGames => {
                message!("with so few games, a mean's interval misses more often than 1 time in 20; ", remedy)
            }
            Self::Skewed { needed } => {
                let needed = roughly(*needed);
                message!(
                    "the scores are so skewed that the mean's interval cannot be trusted below about {needed} games; ",
                    remedy
                )
            }
            Self::Missed { measure, exact } => {
                let name = measure.key().replace('_', " ");
                let exact = Scale::of_digits(*measure, *exact, 6).trimmed(*exact);
                message!(
                    "the exact {name} of {exact} is far outside its interval. An interval knows only the games that \
                     were played, and these held too few of the rare ones that move the mean; ",
                    remedy
                )
            }
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}
