//! Strategies written in Rhai.

use super::{Choice, Rules, Strategy, Turn};
use crate::guest::Field;
use crate::script::{Entry, Sandbox, Value};
use crate::{Answer, Chance, Remark, Result, ScriptOptions};

const HOLD: Entry =
    Entry { name: "hold", parameters: &["turn"], returns: "true or false, or a chance from 0.0 to 1.0" };

/// A Rhai script with `fn hold(turn)`, which says whether to hold, or with what chance.
///
/// ```
/// use sim::jeopardy::{HoldAt, Policy, Rules, Script};
///
/// let rules = Rules::dirty_dice();
/// let script = Script::new(&rules, "fn hold(turn) { turn.total >= 21 }")?;
/// assert_eq!(Policy::new(&rules, &script)?, Policy::new(&rules, &HoldAt(21))?);
/// # Ok::<(), sim::Error>(())
/// ```
pub struct Script {
    sandbox: Sandbox,
}

impl Script {
    /// Compiles the text of a script.
    pub fn new(rules: &Rules, source: impl AsRef<[u8]>) -> Result<Self> {
        Self::with_options(rules, source, &ScriptOptions::default())
    }

    /// The same, with other values for its constants, or to be played as written.
    pub fn with_options(_rules: &Rules, source: impl AsRef<[u8]>, options: &ScriptOptions) -> Result<Self> {
        let sandbox = Sandbox::new(source.as_ref(), options)?;
        sandbox.require(&HOLD)?;
        Ok(Self { sandbox })
    }

    /// The names of its top-level constants.
    pub fn constants(&self) -> &[String] {
        self.sandbox.constants()
    }

    /// What it has printed so far, and any warnings.
    pub fn remarks(&self) -> Vec<Remark> {
        self.sandbox.remarks()
    }
}

impl Strategy for Script {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        let (choice, read) = self.sandbox.call(
            &HOLD,
            (turn.view(), 0),
            |_| [Value::Turn],
            |answer, _| match answer {
                Value::Truth(holds) => Some(Choice::hold_if(holds)),
                Value::Real(chance) => Chance::new(chance).ok().map(Choice::HoldWith),
                _ => None,
            },
        );
        // As if it had read the score, so that the failure is met again where play first leads to it.
        turn.note_read(if choice.is_ok() { read } else { read.with(Field::Score) });
        Ok(choice?)
    }
}
