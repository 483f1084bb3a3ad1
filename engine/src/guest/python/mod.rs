//! Strategy files in Python, each run by the user's own interpreter in a process of its own.
//!
//! A trip to that process costs as much as hundreds of answers. So along with the question in hand go those that the
//! family guesses will come next, and the answers are kept.

mod answers;
mod conversation;
mod hint;
mod process;
mod protocol;
mod worker;

use std::path::Path;
use std::sync::{Mutex, PoisonError, RwLock};

use self::answers::Answers;
use self::conversation::Conversation;
use self::protocol::Load;
use self::worker::Worker;
use super::{Field, FieldSet, Function, Guesses, Guest, Interface, OPTION_FIELDS, Question, Remarks, Returned};
use crate::{Answer, Error, Remark, Result, ScriptOptions};

/// A quick file answers this many questions in a second.
const QUESTIONS_A_SECOND: f64 = 2e6;

/// A loaded file. Its process ends when this is dropped.
pub(super) struct Program {
    worker: Worker,
    constants: Vec<String>,
    has_optional: bool,
    conversation: Mutex<Conversation>,
    /// Those of the main function, and those of the optional one.
    answers: [RwLock<Answers>; 2],
}

impl Program {
    /// Starts Python and runs the file's top level.
    pub fn load(bytes: &[u8], path: &Path, interface: &Interface, options: &ScriptOptions) -> Result<Self> {
        let load = Load {
            path: path.to_string_lossy().into_owned(),
            source: bytes.iter().copied().map(char::from).collect(),
            functions: [interface.main].into_iter().chain(interface.optional).map(Into::into).collect(),
            turn_fields: Field::ALL.map(Field::name).to_vec(),
            option_fields: &OPTION_FIELDS,
            classes: interface.classes.iter().map(|class| (class.name, class.fields)).collect(),
            constants: options.constants.clone(),
        };
        let worker = Worker { options: options.clone(), load, remarks: Remarks::default(), imports: Mutex::default() };
        let (mut process, loaded) = worker.start()?;

        let is_among = |names: &[String], function: &Function| names.iter().any(|name| name == function.name);
        // With an expression to call, the file was not written for `sim`, and our names may mean something else in it.
        if options.call.is_none() {
            if let Some(misfit) = interface.optional.filter(|optional| is_among(&loaded.misfits, optional)) {
                return Err(Error::in_text(None, format!("`{}` must be `def {}`", misfit.name, misfit.signature())));
            }
            if !is_among(&loaded.found, interface.main) {
                return Err(Error::in_text(None, hint::lacks_main(&worker, &mut process, interface, &loaded.others)));
            }
        }
        for name in &loaded.undone {
            worker.remarks.warn(&format!("it changes `{name}` again as it loads, so that is not what it was set to"));
        }
        if loaded.drew {
            worker.remarks.warn(
                "it draws random numbers as it loads. They are seeded, so every run gets the same ones, \
                 unless the file seeds them from the clock",
            );
        }
        Ok(Self {
            worker,
            has_optional: interface.optional.is_some_and(|optional| is_among(&loaded.found, optional)),
            constants: loaded.constants,
            conversation: Mutex::new(Conversation::with(process)),
            answers: Default::default(),
        })
    }

    fn answers(&self, function: &Function) -> &RwLock<Answers> {
        &self.answers[usize::from(function.is_optional)]
    }

    /// Asks the file itself, unless another thread has just done so.
    fn fetch(&self, function: &Function, question: Question, guess: &dyn Fn(FieldSet) -> Guesses) -> Result<()> {
        let mut answers = self.answers(function).write().unwrap_or_else(PoisonError::into_inner);
        let Err(question) = answers.find(question) else { return Ok(()) };
        let mut guesses = guess(answers.read);
        let others = guesses.questions.into_iter().filter(|other| *other != question);
        let unanswered = others.filter_map(|other| answers.find(other).err());
        guesses.questions = [question.clone()].into_iter().chain(unanswered).collect();
        let mut conversation = self.conversation.lock().unwrap_or_else(PoisonError::into_inner);
        let heard = conversation.ask(&self.worker, function.name, &guesses)?;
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
        }
        answers
    }

    fn most_questions(&self) -> u64 {
        (self.worker.options.time_limit.as_secs_f64() * QUESTIONS_A_SECOND) as u64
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
