//! Results in words and tables. Each is a list of [`Block`]s, which `terminal` lays out as text.

mod advice;
mod balance;
mod card;
mod ranking;
mod review;
mod story;
mod summary;
mod sweep;
mod terminal;
mod verdict;
mod why;

pub(super) use advice::advice;
#[cfg(feature = "cli")]
pub use advice::choices;
pub(super) use balance::balanced;
pub(super) use card::card;
pub(super) use ranking::ranking;
#[cfg(feature = "plot")]
pub(super) use ranking::subject;
#[cfg(feature = "plot")]
pub(super) use review::yardstick_name;
pub(super) use review::{review_verdict, reviewed};
pub(super) use story::write_story;
pub(super) use summary::{solved, summary, summary_verdict};
#[cfg(feature = "plot")]
pub(super) use sweep::sweep_subject;
pub(super) use sweep::{sweep_verdict, swept};
pub use terminal::laid_out;
pub(super) use verdict::verdict;
pub use why::reasons;

use super::shell::ShellLine;
use crate::Measure;
use crate::model::{Block, Entry, NoExact};

/// ` against optimal`, or nothing for one who plays alone.
pub(super) fn against(opponent: Option<&Entry>) -> String {
    opponent.map(|it| format!(" against {}", it.name)).unwrap_or_default()
}

/// Says whose play the seats' win rates are from.
fn whose_seats(strategy: &Entry, opponent: &Entry) -> String {
    match strategy == opponent {
        true => format!("The seats' win rates are for {} in every seat.", strategy.name),
        false => {
            format!("The seats' win rates are for {} in one seat and {} in the rest.", strategy.name, opponent.name)
        }
    }
}

/// What a difference in this measure is counted in.
fn unit(measure: Measure) -> &'static str {
    match measure {
        Measure::MeanTurns => "turns",
        _ if measure.is_rate() => "percentage points",
        _ => "points",
    }
}

/// `remedy` is the command that waits for the exact values.
fn no_exact(reason: &NoExact, remedy: ShellLine) -> Option<Block> {
    Some(Block::paragraph(match reason {
        NoExact::Slow => {
            return Some(Block::command("The exact values would take a while at this size. For them, run:", remedy));
        }
        NoExact::FiguresOnly => return None,
        NoExact::TooLarge => "There are no exact values: this game is too large to solve.".into(),
        NoExact::ManyPlayers => "There are no exact values: a game for three or more is only simulated.".into(),
        NoExact::Asked => "There are no exact values for a strategy that is asked as the games go.".into(),
        NoExact::Unsolvable(why) => format!("There are no exact values, since {why}."),
    }))
}
