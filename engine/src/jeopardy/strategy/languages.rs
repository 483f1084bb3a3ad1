//! A [`GuestStrategy`] under the name of its language, for programs that use the library.

use std::path::Path;

use super::{GuestStrategy, Strategy};
use crate::jeopardy::play::{Choice, PastGoal, Pick, Turn};
use crate::jeopardy::rules::{Keep, Rules};
use crate::{Answer, Code, Fault, Remark, Result, ScriptOptions};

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
#[cfg(feature = "script")]
pub struct Script(GuestStrategy);

#[cfg(feature = "script")]
impl Script {
    /// Compiles the text of a script.
    pub fn new(rules: &Rules, source: impl AsRef<[u8]>) -> Result<Self> {
        Self::with_options(rules, source, &ScriptOptions::default())
    }

    /// The same, with other values for its constants, or to be played as written.
    pub fn with_options(rules: &Rules, source: impl AsRef<[u8]>, options: &ScriptOptions) -> Result<Self> {
        Ok(Self(GuestStrategy::start(rules, Code::Rhai(source.as_ref()), options)?))
    }

    /// Whether any call so far was left to Rhai's interpreter.
    #[doc(hidden)]
    pub fn has_left_shortcut(&self) -> bool {
        self.0.guest().has_left_shortcut()
    }
}

/// A Python file with `def hold(turn)`, and perhaps `def keep(turn, options)`.
///
/// It runs in a process of its own, which ends when this is dropped. It is not sandboxed.
pub struct Python(GuestStrategy);

// Its process is behind a lock, which a panic cannot leave half changed.
impl std::panic::UnwindSafe for Python {}
impl std::panic::RefUnwindSafe for Python {}

impl Python {
    /// Starts Python and runs the file's top level.
    pub fn load(rules: &Rules, path: impl AsRef<Path>, options: &ScriptOptions) -> Result<Self> {
        let bytes = std::fs::read(&path)?;
        GuestStrategy::start(rules, Code::Python(&bytes, path.as_ref()), options).map(Self).map_err(Fault::with_flags)
    }
}

macro_rules! forward {
    ($language:ident) => {
        impl $language {
            /// The names of its top-level constants.
            pub fn constants(&self) -> &[String] {
                self.0.guest().constants()
            }

            /// What it has printed so far, and any warnings.
            pub fn remarks(&self) -> Vec<Remark> {
                self.0.guest().remarks()
            }
        }

        impl Strategy for $language {
            fn choose(&self, turn: &Turn) -> Answer<Choice> {
                self.0.choose(turn)
            }

            fn keep(&self, turn: &Turn, options: &[Keep]) -> Answer<Pick> {
                self.0.keep(turn, options)
            }

            fn past_goal(&self) -> PastGoal {
                self.0.past_goal()
            }

            fn most_questions(&self) -> u64 {
                self.0.most_questions()
            }
        }
    };
}

#[cfg(feature = "script")]
forward!(Script);
forward!(Python);
