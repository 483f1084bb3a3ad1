//! The sandbox in which Rhai scripts run.
//!
//! Rhai parses a script and has the last word on what it means. But it is slow to call, and a
//! script is called up to millions of times, so each call first tries the [`shortcut`].

mod engine;
mod faults;
mod numbers;
mod records;
mod shortcut;
mod top_level;
mod value;

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU32, AtomicU64, Ordering::Relaxed};

use rhai::{AST, Caches, Dynamic, EvalAltResult, EvalContext, Position};

use self::engine::{CALL, Call, ENGINE, Outcome, Shared};
use self::faults::Helpers;
use self::shortcut::Shortcut;
use self::top_level::{Globals, TopLevel};
use self::value::Value;
use super::{Argument, Field, FieldSet, Function, Guesses, Guest, Interface, Question, Returned, TurnView};
use crate::{Answer, Error, Remark, Result, ScriptOptions};

const MOST_BYTES: usize = 1 << 20;
const STEPS_PER_CALL: u32 = 250_000;
/// A script may take this many steps in all, and `STEPS_EARNED` more for each call and each choice to weigh.
const STEPS_IN_ALL: i64 = 100_000_000;
const STEPS_EARNED: i64 = 200;
/// A thread adds up this many steps before it writes to the shared count.
const LOT: i64 = 1 << 16;

thread_local! {
    static UNCOUNTED_STEPS: Cell<i64> = const { Cell::new(0) };
    /// The functions that Rhai has looked up, and the number of the sandbox that they are for.
    static LOOKED_UP: RefCell<(u64, Caches)> = const { RefCell::new((0, Caches::new())) };
}

/// A compiled script with no files, network or clock, and with limits on its steps and memory.
pub(super) struct Sandbox {
    number: u64,
    ast: AST,
    top_level: TopLevel,
    /// `None` where the top level must run afresh for each call.
    globals: Option<Globals>,
    shortcut: Shortcut,
    shared: Arc<Shared>,
    has_optional: bool,
    has_left_shortcut: AtomicBool,
    steps_left: AtomicI64,
    /// The first line on which a division has dropped a remainder.
    remainder_line: AtomicU32,
}

/// What one call has done so far.
#[derive(Clone, Copy, Default)]
struct Trace {
    turn: TurnView,
    fields_read: FieldSet,
    steps: u32,
    remainder_line: Option<u32>,
}

impl Trace {
    #[inline]
    fn read(&mut self, field: Field) -> Value {
        self.fields_read = self.fields_read.with(field);
        let value = self.turn.get(field);
        if field.is_truth() { Value::Truth(value != 0) } else { Value::Whole(value.into()) }
    }

    fn drop_remainder(&mut self, at: Position) {
        let line = at.line().unwrap_or(1) as u32;
        self.remainder_line = Some(self.remainder_line.map_or(line, |earlier| earlier.min(line)));
    }
}

impl Sandbox {
    pub fn new(source: &[u8], interface: &Interface, options: &ScriptOptions) -> Result<Self> {
        static SANDBOXES: AtomicU64 = AtomicU64::new(1);
        if source.len() > MOST_BYTES {
            return Err(Error::in_text(None, "a script may have at most 1 MiB"));
        }
        let source = super::sheet::decode(source);
        let ast = ENGINE.compile(&source).map_err(|error| match super::sheet::not_text(&source) {
            Some(why) => Error::in_text(None, why),
            None => faults::syntax(&error, &source),
        })?;
        let shared = Arc::new(Shared { helpers: Helpers::of(&ast), ..Shared::default() });
        CALL.set(Call { script: shared.clone(), ..Call::default() });
        let top_level = TopLevel::new(&ast, &options.constants)?;
        let globals = top_level.run().map_err(|error| faults::explain(*error, &shared.helpers))?;
        let optional = interface.optional.filter(|function| ast.iter_functions().any(|own| own.name == function.name));
        for function in [interface.main].into_iter().chain(optional) {
            if !ast
                .iter_functions()
                .any(|own| own.name == function.name && own.params.len() == function.parameters.len())
            {
                return Err(Error::in_text(
                    None,
                    format!("a script for this game needs `fn {}`", function.signature()),
                ));
            }
        }
        Ok(Self {
            number: SANDBOXES.fetch_add(1, Relaxed),
            shortcut: Shortcut::new(&ast, &globals),
            globals: (!globals.can_remember()).then_some(globals),
            has_optional: optional.is_some(),
            has_left_shortcut: false.into(),
            steps_left: STEPS_IN_ALL.into(),
            remainder_line: CALL.take().trace.remainder_line.unwrap_or(u32::MAX).into(),
            ast,
            top_level,
            shared,
        })
    }

    fn call(&self, function: &Function, question: &Question) -> (Result<Returned>, Trace) {
        let fresh = Trace { turn: question.turn(), ..Trace::default() };
        let mut machine = self.shortcut.machine(fresh);
        let position = machine.arrays.argument(&question.position);
        let choices = question.choices.as_ref().map_or(Value::Nothing, |choices| machine.arrays.argument(choices));
        let arguments = &[position, choices][..function.parameters.len()];
        let quick = machine.run(function.name, arguments);
        if let Some(answer) = quick.and_then(|value| machine.arrays.answer(value, function.returns, choices)) {
            return (Ok(answer), machine.trace);
        }

        let arrays = &mut machine.arrays;
        let mut arguments: Vec<Dynamic> = arguments.iter().map(|&value| arrays.export(value)).collect();
        let (returned, trace) = self.interpret(function.name, fresh, &mut arguments);
        let answer = returned.and_then(|returned| {
            let answer = arrays.import(&returned).and_then(|value| arrays.answer(value, function.returns, choices));
            answer.ok_or_else(|| faults::wrong_answer(&ENGINE, function, &returned))
        });
        (answer, trace)
    }

    fn call_with_records(&self, function: &Function, question: &Question) -> Answer<Returned> {
        let mut arguments: Vec<Dynamic> = question.arguments().filter_map(records::export).collect();
        let (returned, trace) = self.interpret(function.name, Trace::default(), &mut arguments);
        // The user says how many games there are, so only the steps of one call are limited.
        self.account_for(&Trace { steps: 0, ..trace }, 0)?;
        let returned = returned?;
        let answer = records::answer(&returned, function.returns);
        Ok(answer.ok_or_else(|| faults::wrong_answer(&ENGINE, function, &returned))?)
    }

    /// Leaves the call to Rhai.
    fn interpret(&self, name: &str, trace: Trace, arguments: &mut [Dynamic]) -> (Result<Dynamic>, Trace) {
        // Threads that only read this do not slow each other.
        if !self.has_left_shortcut() {
            self.has_left_shortcut.store(true, Relaxed);
        }
        CALL.set(Call { trace, script: self.shared.clone(), constants: Arc::default() });
        let returned = match &self.globals {
            Some(globals) => self.interpret_with(globals, name, arguments),
            None => self.top_level.run().and_then(|globals| self.interpret_with(&globals, name, arguments)),
        };
        let trace = CALL.with_borrow(|call| call.trace);
        let returned = match returned.map_err(|error| *error) {
            Err(EvalAltResult::Exit(value, _)) => Ok(value),
            // `sort` swallows its closure's errors.
            Ok(_) if trace.steps > STEPS_PER_CALL => Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE)),
            other => other,
        };
        (returned.map(Dynamic::flatten).map_err(|error| faults::explain(error, &self.shared.helpers)), trace)
    }

    fn interpret_with(&self, globals: &Globals, name: &str, arguments: &mut [Dynamic]) -> Outcome {
        CALL.with_borrow_mut(|call| call.constants = globals.constants.clone());
        let mut variables = globals.variables.clone();
        let mut state = ENGINE.new_global_runtime_state();
        state.lib.push(self.ast.shared_lib().clone());
        LOOKED_UP.with_borrow_mut(|(number, caches)| {
            if std::mem::replace(number, self.number) != self.number {
                *caches = Caches::new();
            }
            let mut context = EvalContext::new(&ENGINE, &mut state, caches, &mut variables, None);
            context.call_fn_raw(name, false, false, &mut arguments.iter_mut().collect::<Vec<_>>())
        })
    }

    fn account_for(&self, trace: &Trace, choices: usize) -> Result<()> {
        if let Some(line) = trace.remainder_line.filter(|&line| line < self.remainder_line.load(Relaxed)) {
            self.remainder_line.fetch_min(line, Relaxed);
        }
        let uncounted = UNCOUNTED_STEPS.get() + i64::from(trace.steps) - STEPS_EARNED * (1 + choices as i64);
        let counted = if uncounted.abs() < LOT { 0 } else { uncounted };
        UNCOUNTED_STEPS.set(uncounted - counted);
        if counted != 0 && self.steps_left.fetch_sub(counted, Relaxed) < counted {
            return Err(Error::too_large("the script took too many steps in all: simplify it, or try a smaller game"));
        }
        Ok(())
    }
}

impl Guest for Sandbox {
    fn has_optional(&self) -> bool {
        self.has_optional
    }

    fn ask(
        &self,
        function: &Function,
        question: Question,
        _guess: &dyn Fn(FieldSet) -> Guesses,
    ) -> (Answer<Returned>, FieldSet) {
        let choices = match &question.choices {
            Some(Argument::Moves(moves)) => moves.len(),
            Some(Argument::Options(options)) => options.len(),
            _ => 0,
        };
        let (answer, trace) = self.call(function, &question);
        (self.account_for(&trace, choices).and(answer).map_err(Into::into), trace.fields_read)
    }

    fn ask_each(&self, function: &Function, questions: &[Question]) -> Vec<Answer<Returned>> {
        super::until_failure(questions.iter().map(|question| self.call_with_records(function, question)))
    }

    fn constants(&self) -> &[String] {
        &self.top_level.constants
    }

    fn remarks(&self) -> Vec<Remark> {
        let line = Some(self.remainder_line.load(Relaxed)).filter(|&line| line < u32::MAX);
        let warning = line.map(|line| {
            Remark::Warning(format!(
                "line {line}: `/` drops the remainder of two whole numbers, so 7 / 2 is 3. \
                 To keep it, divide by a float: `x / 2.0`. To drop it on purpose, write `div(x, 2)`"
            ))
        });
        self.shared.remarks.all().into_iter().chain(warning).collect()
    }

    fn has_left_shortcut(&self) -> bool {
        self.has_left_shortcut.load(Relaxed)
    }
}
