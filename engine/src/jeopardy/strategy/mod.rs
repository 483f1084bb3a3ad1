//! The strategy trait, and the simple strategies.

mod guest;
mod table;

pub use self::guest::GuestStrategy;
pub use self::table::{Patched, Table};
use crate::jeopardy::play::{Choice, PastGoal, Pick, Turn};
use crate::jeopardy::policy::Policy;
use crate::jeopardy::rules::Keep;
use crate::{Answer, Chance, Error, Result};

/// A way to play a jeopardy game. It must answer from the turn alone, and always alike.
///
/// It is asked wherever the rules leave a choice, even on a total that wins. A total of 0 always rolls.
/// A closure that says whether to hold is a strategy too.
pub trait Strategy: Sync {
    /// Chooses whether to roll again.
    fn choose(&self, turn: &Turn) -> Answer<Choice>;

    /// Chooses among two or more `options` of the throw just made, whose points are not yet in the total.
    fn keep(&self, _turn: &Turn, _options: &[Keep]) -> Answer<Pick> {
        Ok(Pick::FIRST)
    }

    /// Whether it wants a say on totals that reach the goal.
    fn past_goal(&self) -> PastGoal {
        PastGoal::Asked
    }

    /// How often it can be asked in reasonable time. One that would be asked more is refused at once.
    fn most_questions(&self) -> u64 {
        20_000_000_000
    }

    /// All its answers, where it has them ready and asking for each would be slow.
    fn ready_policy(&self) -> Option<Policy> {
        None
    }
}

impl Turn<'_> {
    /// Puts this turn to `strategy`, and names it in any error.
    pub(crate) fn ask(&self, strategy: &dyn Strategy) -> Result<Choice> {
        Ok(match strategy.choose(self).map_err(|cause| Error::Strategy { position: self.to_string(), cause })? {
            sure if sure.hold_chance() == 0.0 => Choice::Roll,
            sure if sure.hold_chance() == 1.0 => Choice::Hold,
            gamble => gamble,
        })
    }

    /// The same, for the options of a throw.
    pub(crate) fn ask_keep(&self, strategy: &dyn Strategy, options: &[Keep]) -> Result<Pick> {
        let checked = strategy.keep(self, options).and_then(|pick| match pick {
            Pick::Option(place) if place >= options.len() => Err(format!("there is no option {place}").into()),
            _ => Ok(pick),
        });
        checked.map_err(|cause| {
            let options: Vec<String> = options.iter().map(|it| format!("{} for {}", it.kept, it.points)).collect();
            Error::Strategy { position: format!("{self}, keeping {}", options.join(" or ")), cause }
        })
    }
}

impl<F: Fn(&Turn) -> bool + Sync> Strategy for F {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        Ok(Choice::hold_if(self(turn)))
    }
}

/// Holds at this turn total or more, or at the goal.
#[derive(Clone, Copy, Debug)]
pub struct HoldAt(pub u32);

impl Strategy for HoldAt {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        Ok(Choice::hold_if(turn.total() >= self.0))
    }

    fn past_goal(&self) -> PastGoal {
        PastGoal::Holds
    }
}

/// Holds after this many rolls, or at the goal.
#[derive(Clone, Copy, Debug)]
pub struct RollCount(pub u32);

impl Strategy for RollCount {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        Ok(Choice::hold_if(turn.rolls() >= self.0))
    }

    fn past_goal(&self) -> PastGoal {
        PastGoal::Holds
    }
}

/// Holds with chance ½ at each choice, and takes any option of a throw.
#[derive(Clone, Copy, Debug)]
pub struct Random;

impl Strategy for Random {
    fn choose(&self, _turn: &Turn) -> Answer<Choice> {
        Ok(Choice::HoldWith(Chance::HALF))
    }

    fn keep(&self, _turn: &Turn, _options: &[Keep]) -> Answer<Pick> {
        Ok(Pick::Any)
    }

    fn past_goal(&self) -> PastGoal {
        PastGoal::Holds
    }
}
