//! Strategies written in Rhai.

use super::positions::MAX_PIG_SPAN_FOR_FILES;
use super::{Choice, Position, Rules, Strategy, Turn};
use crate::script::Sandbox;
use crate::{Answer, Result};

/// A Rhai script with `fn hold(turn)`, where `turn` has `score`, `opponent`, `total` and `goal`.
///
/// ```
/// use sim::jeopardy::{HoldAt, Policy, Rules, Script};
///
/// let rules = Rules::dirty_dice();
/// let script = Script::new(&rules, "fn hold(turn) { turn.total >= 21 }")?;
/// assert_eq!(Policy::new(&rules, &script)?, Policy::new(&rules, &HoldAt(21))?);
/// # Ok::<(), sim::Error>(())
/// ```
pub struct Script(Sandbox);

#[derive(Clone, Copy)]
struct ScriptTurn {
    position: Position,
    total: u32,
    goal: i32,
}

impl Script {
    /// Compiles the text of a script.
    pub fn new(rules: &Rules, source: impl AsRef<[u8]>) -> Result<Self> {
        rules.check_size("a script", MAX_PIG_SPAN_FOR_FILES)?;
        let sandbox = Sandbox::new(source.as_ref(), |engine| {
            engine
                .register_type_with_name::<ScriptTurn>("turn")
                .register_get("score", |turn: &mut ScriptTurn| i64::from(turn.position.score))
                .register_get("opponent", |turn: &mut ScriptTurn| i64::from(turn.position.opponent))
                .register_get("total", |turn: &mut ScriptTurn| i64::from(turn.total))
                .register_get("goal", |turn: &mut ScriptTurn| i64::from(turn.goal));
        })?;
        sandbox.require("hold", &["turn"])?;
        Ok(Self(sandbox))
    }
}

impl Strategy for Script {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        let turn = ScriptTurn { position: turn.position(), total: turn.total(), goal: turn.rules().goal() };
        Ok(Choice::hold_if(self.0.call_for_bool("hold", (turn,))?))
    }
}
