//! Strategy files in Python, each run by the user's own interpreter in a process of its own.
//!
//! A trip to that process costs as much as hundreds of answers. So along with the question in hand go those that the
//! family guesses will come next, and the answers are kept.

mod answers;
#[cfg_attr(not(all(target_os = "linux", target_pointer_width = "64")), path = "unconfined.rs")]
mod confine;
mod conversation;
mod hint;
mod interpreter;
mod process;
mod protocol;
mod twins;
mod worker;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::time::Duration;

use self::answers::Answers;
pub use self::confine::can_confine;
use self::conversation::Conversation;
pub(super) use self::interpreter::Interpreter;
use self::protocol::Load;
use self::twins::Twins;
use self::worker::Worker;
use super::{Calls, Field, FieldSet, Function, Guesses, Guest, Interface, OPTION_FIELDS, Question, Remarks, Returned};
use crate::{Answer, Error, Remark, Result, ScriptOptions, Watcher};

/// A quick file answers this many questions in a second.
const QUESTIONS_A_SECOND: f64 = 2e6;

/// Starts a file. One that draws random numbers as it loads is checked against others that drew differently.
pub(super) fn start(
    bytes: &[u8],
    path: &Path,
    interface: &Interface,
    options: &ScriptOptions,
) -> Result<Arc<dyn Guest>> {
    let load = |seed| Program::load(bytes, path, interface, options, seed);
    let program = load(0)?;
    Ok(if program.drew { Arc::new(Twins::new(program, load)?) } else { Arc::new(program) })
}

/// A loaded file. Its process ends when this is dropped.
struct Program {
    worker: Worker,
    constants: Vec<String>,
    callables: Vec<String>,
    has_optional: bool,
    /// Whether it drew random numbers as it loaded.
    drew: bool,
    pace: Mutex<Pace>,
    conversation: Mutex<Conversation>,
    /// Those of the main function, and those of the optional one.
    answers: [RwLock<Answers>; 2],
}

/// What the conversation has shown so far, for those who cannot wait for an answer to end.
#[derive(Default)]
struct Pace {
    time_per_answer: Duration,
    rows: Option<[u64; 2]>,
    is_stopped: bool,
}

impl Program {
    /// Starts Python and runs the file's top level.
    fn load(bytes: &[u8], path: &Path, interface: &Interface, options: &ScriptOptions, seed: u32) -> Result<Self> {
        let load = Load {
            path: path.to_string_lossy().into_owned(),
            source: bytes.iter().copied().map(char::from).collect(),
            functions: [interface.main].into_iter().chain(interface.optional).map(Into::into).collect(),
            turn_fields: Field::ALL.map(Field::name).to_vec(),
            option_fields: &OPTION_FIELDS,
            classes: interface.classes.iter().map(|class| (class.name, class.fields)).collect(),
            constants: options.constants.clone(),
            seed,
        };
        let worker = Worker {
            options: options.clone(),
            load,
            answers_a_game: interface.answers_a_game,
            remarks: Remarks::default(),
            imports: Mutex::default(),
        };
        let (mut process, loaded) = worker.start()?;

        let is_among = |names: &[String], function: &Function| names.iter().any(|name| name == function.name);
        // With an expression to call, the file was not written for `sim`, and our names may mean something else in it.
        if options.call.is_none() {
            if let Some(misfit) = interface.optional.filter(|optional| is_among(&loaded.misfits, optional)) {
                return Err(Error::in_text(None, format!("`{}` must be `def {}`", misfit.name, misfit.signature())));
            }
            if !interface.main.is_optional && !is_among(&loaded.found, interface.main) {
                return Err(Error::in_text(None, hint::lacks_main(&worker, &mut process, interface, &loaded.others)));
            }
        }
        if let Some(name) = loaded.undone.first() {
            return Err(Error::in_text(None, format!("it changes `{name}` again as it loads, so that cannot be set")));
        }

        Ok(Self {
            worker,
            has_optional: interface.optional.is_some_and(|optional| is_among(&loaded.found, optional)),
            constants: loaded.constants,
            drew: loaded.drew,
            callables: loaded.callables,
            pace: Mutex::default(),
            conversation: Mutex::new(Conversation::with(process)),
            answers: Default::default(),
        })
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn answers(&self, function: &Function) -> &RwLock<Answers> {
        &self.answers[usize::from(function.is_optional)]
    }

    /// Asks the file itself, unless another thread has just done so.
    fn fetch(&self, function: &Function, question: Question, guess: &dyn Fn(FieldSet) -> Guesses) -> Result<()> {
        let mut answers = self.answers(function).write().unwrap_or_else(PoisonError::into_inner);
        let Err(question) = answers.find(question) else { return Ok(()) };
        if self.pace().is_stopped {
            return Err(Error::too_large("it was stopped"));
        }
        let mut guesses = guess(answers.read);
        let others = guesses.questions.into_iter().filter(|other| *other != question);
        let unanswered = others.filter_map(|other| answers.find(other).err());
        guesses.questions = [question.clone()].into_iter().chain(unanswered).collect();
        let mut conversation = self.conversation.lock().unwrap_or_else(PoisonError::into_inner);
        let heard = conversation.ask(&self.worker, function.name, &guesses)?;
        self.pace().rows = conversation.rows();
        answers.keep(guesses, heard);
        Ok(())
    }
}

impl Guest for Program {
    fn has_optional(&self) -> bool {
        self.has_optional
    }

    fn ask(
        &self,
        function: &Function,
        mut question: Question,
        guess: &dyn Fn(FieldSet) -> Guesses,
    ) -> (Answer<Returned>, FieldSet) {
        loop {
            let answers = self.answers(function).read().unwrap_or_else(PoisonError::into_inner);
            question = match answers.find(question) {
                Ok(answer) => return (answer.clone().map_err(|it| Error::from(*it).into()), answers.read),
                Err(unanswered) => unanswered,
            };
            drop(answers);
            if let Err(fault) = self.fetch(function, question.clone(), guess) {
                return (Err(fault.into()), FieldSet::default());
            }
        }
    }

    fn ask_each(&self, function: &Function, questions: &[Question]) -> Vec<Answer<Returned>> {
        let mut answers = Vec::new();
        while answers.len() < questions.len() && !matches!(answers.last(), Some(Err(_))) {
            let mut conversation = self.conversation.lock().unwrap_or_else(PoisonError::into_inner);
            match conversation.ask_each(&self.worker, function.name, &questions[answers.len()..]) {
                Ok(heard) => answers.extend(heard.into_iter().map(|it| it.map_err(|it| Error::from(*it).into()))),
                Err(fault) => answers.push(Err(fault.into())),
            }
            self.pace().time_per_answer = conversation.time_per_answer();
        }
        answers
    }

    fn has(&self, name: &str) -> bool {
        self.worker.options.call.is_some() || self.callables.iter().any(|own| own == name)
    }

    fn call_each(&self, calls: &Calls) -> Vec<Answer<serde_json::Value>> {
        let mut answers = Vec::new();
        while answers.len() < calls.turns.len() && !matches!(answers.last(), Some(Err(_))) {
            let (turns, options) =
                (&calls.turns[answers.len()..], calls.options.get(answers.len()..).unwrap_or_default());
            let mut conversation = self.conversation.lock().unwrap_or_else(PoisonError::into_inner);
            match conversation.call_each(&self.worker, Calls { turns, options, ..*calls }) {
                Ok(heard) => answers.extend(heard.into_iter().map(|it| it.map_err(|it| Error::from(it).into()))),
                Err(fault) => answers.push(Err(fault.into())),
            }
            self.pace().time_per_answer = conversation.time_per_answer();
        }
        answers
    }

    fn most_questions(&self) -> u64 {
        (self.worker.options.time_limit.as_secs_f64() * QUESTIONS_A_SECOND) as u64
    }

    fn time_per_answer(&self) -> Duration {
        self.pace().time_per_answer
    }

    fn report_to(&self, watcher: &dyn Watcher) {
        let mut pace = self.pace();
        pace.is_stopped = watcher.should_stop();
        if let Some([done, all]) = pace.rows {
            watcher.progress(done, all);
        }
    }

    fn constants(&self) -> &[String] {
        &self.constants
    }

    fn remarks(&self) -> Vec<Remark> {
        self.worker.remarks.all()
    }

    fn imports(&self) -> Option<String> {
        Some(self.worker.imports.lock().unwrap_or_else(PoisonError::into_inner).clone()).filter(|hash| !hash.is_empty())
    }
}
