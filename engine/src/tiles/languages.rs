//! A [`GuestStrategy`] under the name of its language, for programs that use the library.

use std::path::Path;

use super::{DiceCount, GuestStrategy, Pick, Rules, Strategy, Tiles};
use crate::{Answer, Code, Fault, Remark, Result, ScriptOptions};

/// A Rhai script with `fn choose(open, moves)`, and perhaps `fn one_die(open)`.
///
/// ```
/// # use sim_engine as sim;
/// use sim::tiles::{Greedy, Policy, Rules, Script};
///
/// let rules = Rules::shut_the_box();
/// let script = Script::new("fn choose(open, moves) { moves[0] }")?;
/// assert_eq!(Policy::new(&rules, &script)?, Policy::new(&rules, &Greedy)?);
/// # Ok::<(), sim::Error>(())
/// ```
#[cfg(feature = "script")]
pub struct Script(GuestStrategy);

#[cfg(feature = "script")]
impl Script {
    /// Compiles the text of a script.
    pub fn new(source: impl AsRef<[u8]>) -> Result<Self> {
        Self::with_options(source, &ScriptOptions::default())
    }

    /// The same, with other values for its constants.
    pub fn with_options(source: impl AsRef<[u8]>, options: &ScriptOptions) -> Result<Self> {
        Ok(Self(GuestStrategy::start(None, Code::Rhai(source.as_ref()), options)?))
    }
}

/// A Python file with `def choose(open, moves)`, and perhaps `def one_die(open)`.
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
        GuestStrategy::start(Some(rules), Code::Python(&bytes, path.as_ref()), options)
            .map(Self)
            .map_err(Fault::with_flags)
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
            fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
                self.0.choose(open, moves)
            }

            fn dice(&self, open: Tiles) -> Answer<Option<DiceCount>> {
                self.0.dice(open)
            }
        }
    };
}

#[cfg(feature = "script")]
forward!(Script);
forward!(Python);
