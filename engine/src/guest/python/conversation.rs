//! Putting questions to a file, within its time limit.
//!
//! Play may never reach a guess, so a failure there is only kept, like any answer. A guess that hangs or crashes the
//! process costs a new process, and for a while no more guesses are made.

use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use super::process::{Death, Process};
use super::protocol::{Answered, Outcome, Request, Row, Valued};
use super::worker::{Failure, TIME_LIMIT, Worker};
use crate::guest::{Calls, Field, FieldSet, Guesses, Question, Returned};
use crate::{Error, Message, Result, message};

/// A file that is asked as the games go gets its time limit again for this many answers: about 10,000 games of Yahtzee.
const ANSWERS_A_LIMIT: f64 = 400_000.0;

type Said = Result<Returned, Box<Failure>>;

/// A row's answers in order, each with the number of questions in a run that got it.
type Runs = Vec<(u32, Said)>;

/// The answers to the first rows, and the fields of `turn` that the function has read so far.
pub(super) struct Heard {
    pub rows: Vec<Runs>,
    pub read: FieldSet,
}

/// The conversation with a file so far.
#[derive(Default)]
pub(super) struct Conversation {
    process: Option<Process>,
    /// Whether that process has given an answer. Its first may take long, to fill a table.
    is_warm: bool,
    /// How many more questions go without guesses, and how many after the next lost process.
    careful_for: u32,
    next_careful_for: u32,
    spent: Duration,
    /// The time that guesses took, and how many rows they answered.
    guessing_time: Duration,
    guessed_rows: usize,
    rows_in_all: usize,
    /// The same for questions that came as the games went, but for the first ones.
    playing_time: Duration,
    played_answers: u32,
    /// Why the file cannot be used at all.
    unfit: Option<Failure>,
}

impl Conversation {
    pub fn with(process: Process) -> Self {
        Self { process: Some(process), ..Self::default() }
    }

    /// Answers the first of the `guesses`, which is the question in hand, and as many others as is wise.
    pub fn ask(&mut self, worker: &Worker, name: &str, guesses: &Guesses) -> Result<Heard> {
        let limit = worker.options.time_limit;
        let request = |questions, length| request(name, questions, length, guesses.step);
        if self.is_warm && self.careful_for == 0 {
            let started = Instant::now();
            if let Ok(heard) = self.hear(worker, &request(&guesses.questions, guesses.row_length), limit / 15)? {
                self.guessing_time += started.elapsed();
                self.guessed_rows += heard.rows.len();
                self.rows_in_all = guesses.rows_in_all;
                // The first rows are the longest, so a forecast from them must be far over the limit.
                let forecast = self.guessing_time.mul_f64(guesses.rows_in_all as f64 / self.guessed_rows as f64);
                self.check_forecast(worker, self.guessing_time, forecast, limit.saturating_mul(2));
                return Ok(heard);
            }
            self.next_careful_for = self.next_careful_for.saturating_mul(8).max(1000);
            self.careful_for = self.next_careful_for;
        }
        self.careful_for = self.careful_for.saturating_sub(1);
        let heard = self.hear(worker, &request(&guesses.questions[..1], 1), worker.patience())?;
        Ok(heard.unwrap_or_else(|death| {
            let failure = worker.explain(&death, "one answer");
            Heard { rows: vec![vec![(1, Err(failure.into()))]], read: FieldSet::ALL }
        }))
    }

    /// Answers the first of the `questions`, and as many more as a short while allows.
    pub fn ask_each(&mut self, worker: &Worker, name: &str, questions: &[Question]) -> Result<Vec<Said>> {
        let outcomes: Vec<Outcome> = self.in_play(worker, &Request::ask_each(name, questions))?;
        Ok(outcomes.into_iter().map(|outcome| said(worker, outcome)).collect())
    }

    /// The same for a scripted game.
    pub fn call_each(&mut self, worker: &Worker, calls: Calls) -> Result<Vec<Result<serde_json::Value, Failure>>> {
        let value = |outcome| match outcome {
            Valued::Returned([value]) => Ok(value),
            Valued::Raised(raised) => Err(worker.failure(raised)),
        };
        Ok(self.in_play(worker, &Request::CallEach(calls))?.into_iter().map(value).collect())
    }

    fn in_play<T: DeserializeOwned>(&mut self, worker: &Worker, request: &Request) -> Result<Vec<T>> {
        let (started, is_warm) = (Instant::now(), self.is_warm);
        let outcomes: Vec<T> = match self.exchange(worker, request, worker.patience(), |it: &Vec<_>| !it.is_empty())? {
            Ok(outcomes) => outcomes,
            // Nothing shows which of the questions it was.
            Err(death) => return Err(self.give_up(Error::from(worker.explain(&death, "one answer")).message())),
        };
        let limit = worker.options.time_limit;
        self.spent = self.spent.saturating_sub(limit.mul_f64(outcomes.len() as f64 / ANSWERS_A_LIMIT));
        if is_warm {
            self.playing_time += started.elapsed();
            self.played_answers = self.played_answers.saturating_add(outcomes.len() as u32);
        }
        let answers = worker.options.timed_games.unwrap_or(0) as f64 * worker.answers_a_game as f64;
        let times = |time: Duration, factor: f64| {
            Duration::try_from_secs_f64(time.as_secs_f64() * factor).unwrap_or(Duration::MAX)
        };
        self.check_forecast(
            worker,
            self.playing_time,
            times(self.time_per_answer(), answers),
            times(limit, 1.0 + answers / ANSWERS_A_LIMIT),
        );
        Ok(outcomes)
    }

    pub fn time_per_answer(&self) -> Duration {
        self.playing_time / self.played_answers.max(1)
    }

    /// The rows that it has answered, and about how many there are.
    pub fn rows(&self) -> Option<[u64; 2]> {
        (self.rows_in_all > self.guessed_rows).then_some([self.guessed_rows as u64, self.rows_in_all as u64])
    }

    /// Gives a timed file up early, once enough time has been `measured` to be sure that it would take too long.
    fn check_forecast(&mut self, worker: &Worker, measured: Duration, forecast: Duration, most: Duration) {
        let limit = worker.options.time_limit;
        if worker.options.timed_games.is_some() && measured > limit / 20 && forecast > most {
            self.unfit = Some(Failure::Unfit(too_slow(&format!("would take about {} s", forecast.as_secs()), limit)));
        }
    }

    fn hear(&mut self, worker: &Worker, request: &Request, allowed: Duration) -> Result<Result<Heard, Death>> {
        Ok(self.exchange(worker, request, allowed, has_an_answer)?.map(|answered| heard(worker, answered)))
    }

    fn give_up(&mut self, reason: Message) -> Error {
        self.unfit.insert(Failure::Unfit(reason)).clone().into()
    }

    fn exchange<T: DeserializeOwned>(
        &mut self,
        worker: &Worker,
        request: &Request,
        allowed: Duration,
        has_an_answer: fn(&T) -> bool,
    ) -> Result<Result<T, Death>> {
        let limit = worker.options.time_limit;
        if worker.options.timed_games.is_some() && self.spent > limit {
            self.unfit.get_or_insert_with(|| Failure::Unfit(too_slow("take longer", limit)));
        }
        if let Some(failure) = &self.unfit {
            return Err(failure.clone().into());
        }
        let started = Instant::now();
        let mut process = match self.process.take() {
            Some(process) => process,
            None => worker.start()?.0,
        };
        let outcome = worker.send::<T>(&mut process, request, allowed);
        self.spent += started.elapsed();
        self.is_warm = outcome.is_ok();
        self.process = outcome.is_ok().then_some(process);
        let why_unfit = match outcome {
            Err(death) => return Ok(Err(death)),
            Ok(Ok(answered)) if has_an_answer(&answered) => return Ok(Ok(answered)),
            Ok(Ok(_)) => "Python left a question unanswered".into(),
            Ok(Err(raised)) => Error::from(worker.failure(raised)).message().clone(),
        };
        Err(self.give_up(why_unfit))
    }
}

pub(super) fn request<'a>(name: &'a str, questions: &'a [Question], length: u32, step: u32) -> Request<'a> {
    let row = |question: &'a Question| Row { arguments: question.arguments().collect(), length, step };
    Request::Ask { name, rows: questions.iter().map(row).collect() }
}

fn has_an_answer(answered: &Answered) -> bool {
    answered.rows.first().is_some_and(|runs| runs.iter().any(|&(count, _)| count > 0))
}

fn heard(worker: &Worker, Answered { rows, read }: Answered) -> Heard {
    let run = |(count, outcome)| (count, said(worker, outcome));
    Heard {
        rows: rows.into_iter().map(|row| row.into_iter().map(run).collect()).collect(),
        read: read.iter().filter_map(|name| Field::named(name)).collect(),
    }
}

fn said(worker: &Worker, outcome: Outcome) -> Said {
    match outcome {
        Outcome::Returned(returned) => Ok(returned),
        Outcome::Raised(raised) => Err(Box::new(worker.failure(raised))),
    }
}

fn too_slow(how: &str, limit: Duration) -> Message {
    let limit = limit.as_secs_f64();
    message!(
        "it is too slow for a folder: ",
        TIME_LIMIT,
        " is {limit} s, and its answers {how}. Name it by itself to wait"
    )
}
