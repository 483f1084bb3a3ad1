//! Strategies written in Rhai.

use super::Strategy;
use crate::guest::rhai::{Arrays, Entry, Sandbox, Value};
use crate::jeopardy::play::{Choice, PastGoal, Pick, Turn};
use crate::jeopardy::rules::{Keep, Rules};
use crate::{Answer, Chance, Remark, Result, ScriptOptions};

const HOLD: Entry =
    Entry { name: "hold", parameters: &["turn"], returns: "true or false, or a chance from 0.0 to 1.0" };
const KEEP: Entry = Entry { name: "keep", parameters: &["turn", "options"], returns: "one of `options`" };

/// A Rhai script with `fn hold(turn)`, and perhaps `fn keep(turn, options)`.
///
/// ```
/// # use sim_engine as sim;
/// use sim::jeopardy::{HoldAt, Policy, Rules, Script};
///
/// let rules = Rules::dirty_dice();
/// let script = Script::new(&rules, "fn hold(turn) { turn.total >= 21 }")?;
/// assert_eq!(Policy::new(&rules, &script)?, Policy::new(&rules, &HoldAt(21))?);
/// # Ok::<(), sim::Error>(())
/// ```
pub struct Script {
    sandbox: Sandbox,
    chooses_dice: bool,
    past_goal: PastGoal,
}

impl Script {
    /// Compiles the text of a script.
    pub fn new(rules: &Rules, source: impl AsRef<[u8]>) -> Result<Self> {
        Self::with_options(rules, source, &ScriptOptions::default())
    }

    /// The same, with other values for its constants, or to be played as written.
    pub fn with_options(rules: &Rules, source: impl AsRef<[u8]>, options: &ScriptOptions) -> Result<Self> {
        let sandbox = Sandbox::new(source.as_ref(), options)?;
        sandbox.require(&HOLD)?;
        Ok(Self {
            chooses_dice: rules.has_options() && sandbox.offers(&KEEP)?,
            past_goal: options.past_goal(),
            sandbox,
        })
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

impl crate::Guest for Script {
    fn constants(&self) -> &[String] {
        self.constants()
    }

    fn remarks(&self) -> Vec<Remark> {
        self.remarks()
    }
}

impl Strategy for Script {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        let choice = |answer, _: &Arrays| match answer {
            Value::Truth(holds) => Some(Choice::hold_if(holds)),
            Value::Real(chance) => Chance::new(chance).ok().map(Choice::HoldWith),
            _ => None,
        };
        turn.answered(self.sandbox.call(&HOLD, (turn.view(), 0), |_| [Value::Turn], choice))
    }

    fn keep(&self, turn: &Turn, options: &[Keep]) -> Answer<Pick> {
        if !self.chooses_dice {
            return Ok(Pick::FIRST);
        }
        let values =
            || options.iter().map(|option| Value::Keep([option.points, option.kept.into(), option.dice.into()]));
        let arguments = |arrays: &mut Arrays| [Value::Turn, arrays.add(values())];
        let pick = |answer, _: &Arrays| values().position(|option| option == answer).map(Pick::Option);
        turn.answered(self.sandbox.call(&KEEP, (turn.view(), options.len()), arguments, pick))
    }

    fn past_goal(&self) -> PastGoal {
        self.past_goal
    }

    fn most_questions(&self) -> u64 {
        100_000_000
    }
}
