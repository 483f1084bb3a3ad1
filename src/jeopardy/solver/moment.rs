//! A position within a turn, as results name it.

use crate::jeopardy::grid::Spot;
use crate::jeopardy::plan::State;
use crate::jeopardy::rules::Rules;
use crate::jeopardy::terms::Position;
use crate::jeopardy::throws::Stage;

/// A position within a turn. What is the same all through its game is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moment {
    /// The mover's score.
    pub score: i32,
    /// The other player's.
    pub opponent: i32,
    /// The turn total.
    pub total: u32,
    /// The dice of the next throw.
    pub dice: Option<u8>,
    /// The strikes so far.
    pub strikes: Option<u8>,
    /// Whether reaching the goal would give the opponent a reply.
    pub reply: Option<bool>,
}

impl Moment {
    pub(super) fn new(rules: &Rules, spot: Spot, at: State) -> Self {
        let (Position { score, opponent }, stages) = (rules.position(spot), rules.stages());
        let if_varied = |part: fn(&Stage) -> u8| {
            Some(part(&stages[at.stage])).filter(|&own| stages.iter().any(|it| part(it) != own))
        };
        let (dice, strikes) = (if_varied(|stage| stage.dice), if_varied(|stage| stage.strikes));
        Self {
            score,
            opponent,
            total: at.total * rules.unit(),
            dice,
            strikes,
            reply: rules.grid.has_replies().then_some(spot.reply),
        }
    }

    /// The start of a game, which shows what parts its moments have.
    pub(crate) fn opening(rules: &Rules) -> Self {
        Self::new(rules, rules.grid.first_spot(), State { stage: 0, total: 0, rolls: 0 })
    }
}
