//! Strategy files in Python, each run by the user's own interpreter in a process of its own.
//!
//! A trip to that process costs as much as hundreds of answers. So along with the question in hand,
//! a family sends those that are likely to come next, and keeps the answers. Play may never reach
//! them, so a failure there is only kept, like any answer. A guess that hangs or crashes the process
//! costs a new process, and for a while no more guesses are made.

mod process;

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use self::process::{Death, Process};
use crate::guest::{Field, FieldSet, Remarks};
use crate::{Error, Remark, Result, ScriptOptions};

/// A loaded file.
pub(crate) struct Program {
    options: ScriptOptions,
    /// The request that loads it.
    load: Value,
    pub constants: Vec<String>,
    /// A hash of the user's other files that it imported or read as it loaded, if there are any.
    pub imports: Option<String>,
    /// Whether it has its family's optional function.
    pub has_optional: bool,
    remarks: Remarks,
    session: Mutex<Session>,
}

/// The conversation with a file so far.
#[derive(Default)]
struct Session {
    process: Option<Process>,
    /// Whether that process has given an answer. Its first may take long, to fill a table.
    is_warm: bool,
    /// How many more questions go without guesses, and how many after the next lost process.
    careful_for: u32,
    next_careful_for: u32,
    spent: Duration,
    /// The time that guesses took, and how many rows they answered.
    pace: (Duration, usize),
    /// Why the file cannot be used at all.
    unfit: Option<Failure>,
}

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Failure {
    At {
        line: Option<u64>,
        reason: String,
    },
    /// The file as a whole is of no use, so that no table may be written around the gap.
    Unfit(String),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::At { line, reason } => Self::Text { line, reason },
            Failure::Unfit(reason) => Self::TooLarge(reason),
        }
    }
}

impl Failure {
    fn told(fault: &Value) -> Self {
        Self::At { line: fault["line"].as_u64(), reason: fault["reason"].as_str().unwrap_or_default().to_owned() }
    }
}

/// What the file returned, as the worker has checked and written it.
pub(crate) type Returned = std::result::Result<Value, Failure>;

/// A row's answers in order, each with the number of questions in a run that got it.
pub(crate) type Runs = Vec<(u32, Returned)>;

/// The answers by row, and the fields of `turn` that the function has read so far.
pub(crate) type Reply = (Vec<Runs>, FieldSet);

/// A question, and the rows of questions that are likely to follow it.
pub(crate) struct Batch<G> {
    pub function: &'static str,
    /// A row with just the question.
    pub question: Value,
    /// Makes the rows. The first starts with the question.
    pub guesses: G,
    /// About how many rows there will be in all, or 0 if that is not known.
    pub rows_in_all: usize,
}

impl Program {
    /// Runs the file's top level. It must have the function `main`.
    pub fn load(path: &Path, main: &str, optional: Option<&str>, options: &ScriptOptions) -> Result<Self> {
        let source = std::fs::read(path)?;
        let load = json!({
            "path": path.to_string_lossy(),
            "source": crate::guest::sheet::decode(&source).trim_start_matches('\u{feff}'),
            "functions": (main, optional),
            "call": options.call,
            "constants": options.constants,
        });
        let (constants, imports, remarks, session) = Default::default();
        let mut program =
            Self { options: options.clone(), load, constants, imports, has_optional: false, remarks, session };
        let (process, loaded) = program.start()?;
        program.constants = strings(&loaded["constants"]).map(str::to_owned).collect();
        program.imports = loaded["imports"].as_str().map(str::to_owned);
        for name in strings(&loaded["undone"]) {
            program.remarks.warn(&format!("it changes `{name}` again as it loads, so that is not what it was set to"));
        }
        program.has_optional = loaded["has_optional"] == true;
        if loaded["drew"] == true {
            program
                .remarks
                .warn("it draws random numbers as it loads. They are seeded, so every run gets the same ones");
        }
        program.session = Mutex::new(Session { process: Some(process), ..Session::default() });
        Ok(program)
    }

    pub fn remarks(&self) -> Vec<Remark> {
        self.remarks.all()
    }

    /// Answers the batch's first rows: at least its question.
    pub fn ask(&self, batch: Batch<impl FnOnce() -> Vec<Value>>) -> Result<Reply> {
        let Batch { function, question, guesses, rows_in_all } = batch;
        self.answer(Batch { function, question, guesses: Box::new(guesses), rows_in_all })
    }

    fn answer(&self, batch: Batch<Box<dyn FnOnce() -> Vec<Value> + '_>>) -> Result<Reply> {
        let session = &mut *self.session.lock().unwrap_or_else(PoisonError::into_inner);
        let limit = self.options.time_limit;
        if session.is_warm && session.careful_for == 0 {
            let started = Instant::now();
            if let Ok(reply) = self.exchange(session, batch.function, (batch.guesses)(), limit / 15)? {
                session.pace = (session.pace.0 + started.elapsed(), session.pace.1 + reply.0.len());
                // The first rows are the longest, so a forecast from them must be far over the limit.
                let forecast = session.pace.0.mul_f64(batch.rows_in_all as f64 / session.pace.1 as f64);
                if session.pace.0 > limit / 20 && forecast / 2 > limit {
                    session.unfit = Some(too_slow(&format!("would take about {} s", forecast.as_secs()), limit));
                }
                return Ok(reply);
            }
            session.next_careful_for = session.next_careful_for.saturating_mul(8).max(1000);
            session.careful_for = session.next_careful_for;
        }
        session.careful_for = session.careful_for.saturating_sub(1);
        let answered = self.exchange(session, batch.function, vec![batch.question], limit / 3)?;
        Ok(answered.unwrap_or_else(|death| {
            (vec![vec![(1, Err(self.explain(&death, "one answer")))]], Field::ALL.into_iter().collect())
        }))
    }

    fn exchange(
        &self,
        session: &mut Session,
        function: &str,
        rows: Vec<Value>,
        allowed: Duration,
    ) -> Result<Result<Reply, Death>> {
        if session.spent > self.options.time_limit {
            session.unfit.get_or_insert_with(|| too_slow("take longer", self.options.time_limit));
        }
        if let Some(failure) = &session.unfit {
            return Err(failure.clone().into());
        }
        let started = Instant::now();
        let mut process = session.process.take().map_or_else(|| self.start().map(|(process, _)| process), Ok)?;
        let reply = process.exchange(json!({ "function": function, "rows": rows }), allowed);
        session.spent += started.elapsed();
        session.is_warm = reply.is_ok();
        let reply = match reply {
            Ok(reply) => reply,
            Err(death) => return Ok(Err(death)),
        };
        session.process = Some(process);
        if let Err(fault) = self.hear(&reply) {
            return Err(session.unfit.insert(Failure::Unfit(Error::from(fault).to_string())).clone().into());
        }
        let run = |run: &Value| {
            let answer = if run[1].is_object() { Err(Failure::told(&run[1])) } else { Ok(run[1].clone()) };
            (run[0].as_u64().unwrap_or(0) as u32, answer)
        };
        let rows = items(&reply["rows"]).map(|row| items(row).map(run).collect()).collect();
        Ok(Ok((rows, strings(&reply["read"]).filter_map(Field::named).collect())))
    }

    fn start(&self) -> Result<(Process, Value)> {
        let mut process = Process::start(&self.options)?;
        let loaded = process.exchange(self.load.clone(), self.options.time_limit / 3);
        let loaded = loaded.map_err(|death| self.explain(&death, "loading"))?;
        self.hear(&loaded)?;
        Ok((process, loaded))
    }

    /// Takes what any reply may carry.
    fn hear(&self, reply: &Value) -> std::result::Result<(), Failure> {
        self.remarks.print(reply["printed"].as_str().unwrap_or_default());
        reply.get("fault").map_or(Ok(()), |fault| Err(Failure::told(fault)))
    }

    /// Reads the traceback that Python's `faulthandler` leaves, innermost call first.
    fn explain(&self, Death { status, last_words }: &Death, work: &str) -> Failure {
        // It writes other than ASCII as escapes, so the file is known by its ending.
        let path = self.load["path"].as_str().unwrap_or_default();
        let ending = path.rsplit(|letter: char| !letter.is_ascii()).next().unwrap_or_default();
        let line = last_words
            .split(&format!("{ending}\", line "))
            .nth(1)
            .and_then(|rest| rest.split(' ').next()?.parse().ok());
        let reason = if last_words.contains("Timeout (") {
            let seconds = (self.options.time_limit / 3).as_secs_f64();
            format!("{work} took more than {seconds:.1} s: is there an endless loop? If not, raise --time-limit")
        } else {
            format!("Python crashed ({status})")
        };
        Failure::At { line, reason }
    }
}

fn too_slow(how: &str, limit: Duration) -> Failure {
    let limit = limit.as_secs_f64();
    Failure::Unfit(format!("it is too slow to ask: --time-limit is {limit} s, and its answers {how}"))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    items(list).filter_map(Value::as_str)
}
