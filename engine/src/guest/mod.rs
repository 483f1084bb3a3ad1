//! Running what users write: Rhai scripts, Python files and policy tables. Nothing here knows a game's rules.
//!
//! A family states its [`Function`]s and puts its [`Question`]s once, to a [`Guest`] in any language.

mod options;
mod python;
mod question;
mod record;
mod remarks;
#[cfg(feature = "script")]
pub(crate) mod rhai;
pub(crate) mod sheet;
mod view;
mod vocabulary;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub use options::ScriptOptions;
pub use python::can_confine;
pub use question::{Argument, Calls, Function, Guesses, Question, Returned, Returns};
pub use record::{Class, Datum};
pub use remarks::Remark;
use remarks::Remarks;
pub use view::{Field, FieldSet, OPTION_FIELDS, TurnView};

use crate::{Answer, Result, Watcher};

/// A user's program, ready to be asked.
pub trait Guest: Send + Sync {
    /// Whether it has its family's optional function.
    fn has_optional(&self) -> bool;

    /// Calls `function`. It also gives the fields of `turn` that were read, even by a call that failed.
    ///
    /// A guest that is slow to reach may call `guess` with the fields that it reads, and answer those questions too.
    fn ask(
        &self,
        function: &Function,
        question: Question,
        guess: &dyn Fn(FieldSet) -> Guesses,
    ) -> (Answer<Returned>, FieldSet);

    /// Calls `function` once for each question, and keeps no answer. It may leave off after a failure.
    ///
    /// This is for a game with too many positions to ask them all, whose questions come as its games are played.
    fn ask_each(&self, function: &Function, questions: &[Question]) -> Vec<Answer<Returned>>;

    /// The fields of its first argument that `function` can read, if it is sure to make no other use of that.
    fn fields_read(&self, _function: &Function) -> Option<Vec<String>> {
        None
    }

    /// Whether it has a function of this name.
    fn has(&self, name: &str) -> bool;

    /// Calls such a function for each turn of a scripted game. It may leave off after a failure.
    fn call_each(&self, calls: &Calls) -> Vec<Answer<serde_json::Value>>;

    /// How often it can be asked in reasonable time.
    fn most_questions(&self) -> u64 {
        100_000_000
    }

    /// About how long an answer of [`Guest::ask_each`] has taken so far, where that is measured.
    fn time_per_answer(&self) -> Duration {
        Duration::ZERO
    }

    /// Tells the watcher how far its answers have come, and gives no more if that says to stop.
    fn report_to(&self, _watcher: &dyn Watcher) {}

    /// The names of its top-level constants.
    fn constants(&self) -> &[String] {
        &[]
    }

    /// What it has printed so far, and any warnings.
    fn remarks(&self) -> Vec<Remark> {
        Vec::new()
    }

    /// A hash of the user's other files that it has read so far, if there are any.
    fn imports(&self) -> Option<String> {
        None
    }

    /// Whether a script has had a call that its compiled form left wholly to Rhai.
    fn has_been_interpreted(&self) -> bool {
        false
    }
}

/// The text of a user's program.
#[derive(Clone, Copy, Debug)]
pub enum Code<'a> {
    /// A Rhai script.
    Rhai(&'a [u8]),
    /// A Python file. It imports its neighbours from beside this path, where there need be no file.
    Python(&'a [u8], &'a Path),
}

/// What a game asks of a program.
pub(crate) struct Interface {
    pub main: &'static Function,
    pub optional: Option<&'static Function>,
    /// Those of any records among their arguments.
    pub classes: &'static [&'static Class],
    /// Questions on which to try a function of another signature. Where `main` gives a chance, any sensible
    /// strategy gives a higher one for the last than for the first.
    pub samples: Vec<Question>,
    /// At least about how often it is called in a game, if it is asked as the games go.
    pub answers_a_game: u64,
}

impl Code<'_> {
    /// Runs its top level.
    pub(crate) fn start(self, interface: &Interface, options: &ScriptOptions) -> Result<Arc<dyn Guest>> {
        match self {
            Self::Python(bytes, path) => python::start(bytes, path, interface, options),
            #[cfg(feature = "script")]
            Self::Rhai(bytes) => Ok(Arc::new(rhai::Sandbox::new(bytes, interface, options)?)),
            #[cfg(not(feature = "script"))]
            Self::Rhai(_) => Err(crate::Error::setting("a Rhai script needs this library's Cargo feature \"script\"")),
        }
    }
}

/// The answers up to the first failure, and that too.
pub fn until_failure<T>(answers: impl Iterator<Item = Answer<T>>) -> Vec<Answer<T>> {
    let mut kept = Vec::new();
    for answer in answers {
        kept.push(answer);
        if matches!(kept.last(), Some(Err(_))) {
            break;
        }
    }
    kept
}
