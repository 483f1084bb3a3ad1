//! A file that draws random numbers as it loads, beside copies that drew others. It has one result only if all agree.

use std::time::Duration;

use super::Program;
use crate::guest::{Calls, FieldSet, Function, Guesses, Guest, Question, Returned};
use crate::{Answer, Error, Remark, Result, Watcher};

/// Their first draws lie at both ends of the range, and in between.
const SEEDS: [u32; 5] = [31, 2, 7, 5, 1];
const DISAGREEMENT: &str = "it draws random numbers as it loads, and its choices change with the seed, so no one figure is \
    its result. Give it a fixed value or a fixed seed, or play by chance by returning a probability";

pub(super) struct Twins {
    first: Program,
    others: Vec<Program>,
}

impl Twins {
    pub fn new(first: Program, load: impl Fn(u32) -> Result<Program>) -> Result<Self> {
        Ok(Self { first, others: SEEDS.into_iter().map(load).collect::<Result<_>>()? })
    }

    fn all_agreed<T: PartialEq>(&self, ask: impl Fn(&Program) -> Vec<Answer<T>>) -> Vec<Answer<T>> {
        let mut answers = ask(&self.first);
        for other in &self.others {
            answers = answers.into_iter().zip(ask(other)).map(|(first, other)| agreed(first, other)).collect();
        }
        answers
    }
}

fn agreed<T: PartialEq>(first: Answer<T>, other: Answer<T>) -> Answer<T> {
    let first = first?;
    if first == other? { Ok(first) } else { Err(Error::too_large(DISAGREEMENT).into()) }
}

impl Guest for Twins {
    fn has_optional(&self) -> bool {
        self.first.has_optional()
    }

    fn ask(
        &self,
        function: &Function,
        question: Question,
        guess: &dyn Fn(FieldSet) -> Guesses,
    ) -> (Answer<Returned>, FieldSet) {
        let (mut answer, mut read) = self.first.ask(function, question.clone(), guess);
        for other in &self.others {
            let (its_answer, its_read) = other.ask(function, question.clone(), guess);
            answer = agreed(answer, its_answer);
            read = read | its_read;
        }
        (answer, read)
    }

    fn ask_each(&self, function: &Function, questions: &[Question]) -> Vec<Answer<Returned>> {
        self.all_agreed(|program| program.ask_each(function, questions))
    }

    fn has(&self, name: &str) -> bool {
        self.first.has(name)
    }

    fn call_each(&self, calls: &Calls) -> Vec<Answer<serde_json::Value>> {
        self.all_agreed(|program| program.call_each(calls))
    }

    fn most_questions(&self) -> u64 {
        self.first.most_questions()
    }

    fn time_per_answer(&self) -> Duration {
        self.others.iter().chain([&self.first]).map(Guest::time_per_answer).sum()
    }

    fn report_to(&self, watcher: &dyn Watcher) {
        self.first.report_to(watcher);
    }

    fn constants(&self) -> &[String] {
        self.first.constants()
    }

    fn remarks(&self) -> Vec<Remark> {
        self.first.remarks()
    }

    fn imports(&self) -> Option<String> {
        self.first.imports()
    }
}
