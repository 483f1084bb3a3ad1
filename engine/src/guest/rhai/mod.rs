//! The sandbox in which Rhai scripts run.
//!
//! Rhai parses a script and has the last word on what it means. But it is slow to call, and a
//! script is called up to millions of times, so each call first tries its [`compiled`] form. If that
//! fails or gives up, Rhai makes the call from the start, which is safe because a call can change nothing.

mod arguments;
pub(crate) mod compiled;
pub(crate) mod engine;
pub(crate) mod faults;
pub(crate) mod helpers;
pub(crate) mod numbers;
pub(crate) mod top_level;

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU32, AtomicU64, Ordering::Relaxed};

use rhai::{AST, Caches, Dynamic, EvalAltResult, EvalContext};

use self::arguments::Names;
use self::compiled::{Cursor, Dialect, Listing, Machine, Stop, Word, compile};
use self::engine::{CALL, Call, ENGINE, Outcome, Shared};
use self::numbers::Scalar;
use self::top_level::{Globals, TopLevel};

use super::{Argument, Calls, Field, FieldSet, Function, Guesses, Guest, Interface, Question, Returned, TurnView};
use crate::{Answer, Error, Remark, Result, ScriptOptions};

const MOST_BYTES: usize = 1 << 20;
const STEPS_PER_CALL: u32 = 250_000;
/// A script may take this many steps in all, and `STEPS_EARNED` more for each call and each choice to weigh.
const STEPS_IN_ALL: i64 = 100_000_000;
const STEPS_EARNED: i64 = 200;
/// A thread adds up this many steps before it writes to the shared count.
const LOT: i64 = 1 << 16;
/// A thread starts afresh once its values take this much.
const MOST_KEPT_BYTES: usize = 1 << 20;
const CALLS_AT_ONCE: usize = 256;

thread_local! {
    static UNCOUNTED_STEPS: Cell<i64> = const { Cell::new(0) };
    static RUNNER: RefCell<Option<Runner>> = const { RefCell::new(None) };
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
    listing: Listing,
    shared: Arc<Shared>,
    has_optional: bool,
    has_been_interpreted: AtomicBool,
    steps_left: AtomicI64,
    /// The first line on which a division has dropped a remainder.
    remainder_line: AtomicU32,
}

/// What a thread keeps from one call of a script to the next.
struct Runner {
    sandbox: u64,
    machine: Machine,
    cursor: Cursor,
    names: Names,
}

/// What one call has done so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Trace {
    turn: TurnView,
    fields_read: FieldSet,
    pub steps: u32,
    remainder_line: Option<u32>,
}

impl Trace {
    #[inline]
    fn read(&mut self, field: Field) -> Scalar {
        self.fields_read = self.fields_read.with(field);
        let value = self.turn.get(field);
        if field.is_truth() { Scalar::Truth(value != 0) } else { Scalar::Whole(value.into()) }
    }

    fn drop_remainder(&mut self, line: u32) {
        self.remainder_line = Some(self.remainder_line.map_or(line, |earlier| earlier.min(line)));
    }
}

pub(crate) fn parse(engine: &rhai::Engine, source: &[u8]) -> Result<AST> {
    if source.len() > MOST_BYTES {
        return Err(Error::in_text(None, "a script may have at most 1 MiB"));
    }
    let source = super::sheet::decode(source);
    engine.compile(&source).map_err(|error| match super::sheet::not_text(&source) {
        Some(why) => Error::in_text(None, why),
        None => faults::syntax(&error, &source),
    })
}

impl Sandbox {
    pub fn new(source: &[u8], interface: &Interface, options: &ScriptOptions) -> Result<Self> {
        static SANDBOXES: AtomicU64 = AtomicU64::new(1);
        let ast = parse(&ENGINE, source)?;
        let shared = Shared::of(&ast);
        CALL.set(Call { script: shared.clone(), ..Call::default() });
        let top_level = TopLevel::new(&ENGINE, &ast, &options.constants)?;
        let globals = top_level.run().map_err(|error| faults::explain(*error, &shared.helpers, 0))?;
        let optional = interface.optional.filter(|function| ast.iter_functions().any(|own| own.name == function.name));
        for function in [interface.main].into_iter().filter(|main| !main.is_optional).chain(optional) {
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
        let mut program = compile(&ast, &globals, shared.clone(), Dialect::Strategy)?;
        let globals = Some(globals).filter(|globals| !globals.can_remember());
        if globals.is_none() {
            program.entries.clear();
        }
        Ok(Self {
            number: SANDBOXES.fetch_add(1, Relaxed),
            listing: Listing::whole(program.into()),
            globals,
            has_optional: optional.is_some(),
            has_been_interpreted: false.into(),
            steps_left: STEPS_IN_ALL.into(),
            remainder_line: CALL.take().trace.remainder_line.unwrap_or(u32::MAX).into(),
            ast,
            top_level,
            shared,
        })
    }

    fn with_runner<T>(&self, work: impl FnOnce(&mut Runner) -> T) -> T {
        RUNNER.with_borrow_mut(|runner| {
            runner.take_if(|it| {
                it.sandbox != self.number || it.machine.bytes() > MOST_KEPT_BYTES + self.listing.program.heap.bytes()
            });
            work(runner.get_or_insert_with(|| Runner {
                sandbox: self.number,
                machine: Machine::new(&self.listing.program),
                cursor: Cursor::default(),
                names: Names::default(),
            }))
        })
    }

    /// Calls a function, and reads its value as an answer. `misfit` is the error for a value that is none.
    fn call<T>(
        &self,
        runner: &mut Runner,
        (name, arguments): (&str, &[Word]),
        turn: TurnView,
        read: impl Fn(&mut Runner, Word) -> Option<T>,
        misfit: impl Fn(&Dynamic) -> Error,
    ) -> (Result<T>, Trace) {
        let fresh = Trace { turn, ..Trace::default() };
        if let Some(answer) = self.run(runner, name, arguments, fresh).and_then(|value| read(runner, value)) {
            return (Ok(answer), runner.machine.trace);
        }
        let mut arguments: Vec<Dynamic> =
            arguments.iter().map(|&word| self.listing.program.export(&runner.machine.heap, word)).collect();
        let (returned, trace) = self.interpret(name, fresh, &mut arguments);
        let answer = returned.and_then(|returned| {
            let value = runner.machine.heap.import(&returned, &|_| true).ok();
            value.and_then(|value| read(runner, value)).ok_or_else(|| misfit(&returned))
        });
        (answer, trace)
    }

    /// What the compiled form gives, or `None` if Rhai must be asked.
    #[inline]
    fn run(
        &self,
        Runner { machine, cursor, .. }: &mut Runner,
        name: &str,
        arguments: &[Word],
        trace: Trace,
    ) -> Option<Word> {
        let program = &self.listing.program;
        let entry = program.entry(name, arguments.len())?;
        (machine.trace, machine.steps) = (trace, 0);
        cursor.start(program, entry, arguments);
        let end = machine.run(&self.listing, cursor, Stop::Events).ok()?;
        machine.trace.steps = machine.steps as u32;
        (machine.steps < program.dialect.most_steps()).then(|| cursor.get(end.inputs[0]))
    }

    fn answer(&self, function: &Function, question: &Question) -> (Result<Returned>, Trace) {
        self.with_runner(|runner| {
            let Runner { machine: Machine { heap, .. }, names, .. } = runner;
            let position = names.argument(heap, &question.position);
            let choices = question.choices.as_ref().map_or(Word::NOTHING, |choices| names.argument(heap, choices));
            let read = |runner: &mut Runner, value| {
                runner.names.answer(&mut runner.machine.heap, value, function.returns, choices)
            };
            let call = (function.name, &[position, choices][..function.parameters.len()]);
            self.call(runner, call, question.turn(), read, |returned| faults::wrong_answer(&ENGINE, function, returned))
        })
    }

    /// The user says how many games there are, or the game how many positions, so only the steps of one call are limited.
    fn unlimited<T>(&self, (answer, trace): (Result<T>, Trace)) -> Answer<T> {
        self.account_for(&Trace { steps: 0, ..trace }, 0)?;
        Ok(answer?)
    }

    /// Leaves the call to Rhai.
    fn interpret(&self, name: &str, trace: Trace, arguments: &mut [Dynamic]) -> (Result<Dynamic>, Trace) {
        // Threads that only read this do not slow each other.
        if !self.has_been_interpreted() {
            self.has_been_interpreted.store(true, Relaxed);
        }
        CALL.set(Call { trace, script: self.shared.clone(), ..Call::default() });
        let returned = match &self.globals {
            Some(globals) => self.interpret_with(globals, name, arguments),
            None => self.top_level.run().and_then(|globals| self.interpret_with(&globals, name, arguments)),
        };
        let (returned, trace) = CALL.with_borrow(|call| (call.unless_too_long(returned), call.trace));
        let returned = match returned.map_err(|error| *error) {
            Err(EvalAltResult::Exit(value, _)) => Ok(value),

            other => other,
        };
        (returned.map(Dynamic::flatten).map_err(|error| faults::explain(error, &self.shared.helpers, 0)), trace)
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
        let (answer, trace) = self.answer(function, &question);
        (self.account_for(&trace, choices).and(answer).map_err(Into::into), trace.fields_read)
    }

    fn ask_each(&self, function: &Function, questions: &[Question]) -> Vec<Answer<Returned>> {
        super::until_failure(questions.iter().map(|question| self.unlimited(self.answer(function, question))))
    }

    fn fields_read(&self, function: &Function) -> Option<Vec<String>> {
        let program = &self.listing.program;
        program.fields_read(program.entry(function.name, function.parameters.len())?)
    }

    fn has(&self, name: &str) -> bool {
        self.ast.iter_functions().any(|own| own.name == name)
    }

    fn call_each(&self, calls: &Calls) -> Vec<Answer<serde_json::Value>> {
        let one = |runner: &mut Runner, keys: &[Word], place: usize| {
            let heap = &mut runner.machine.heap;
            let values = calls.constants.values().chain(&calls.turns[place]);
            let entries = keys.iter().zip(values).map(|(&key, value)| [key, heap.import_json(value)]).collect();
            let mut arguments = vec![heap.map(entries)];
            arguments.extend(calls.options.get(place).map(|options| heap.import_json(options)));
            let read = |runner: &mut Runner, value| Some(runner.machine.heap.json(value));
            let misfit = |returned: &Dynamic| Error::in_text(None, format!("`{}` returned {returned}", calls.function));
            self.unlimited(self.call(runner, (calls.function, &arguments), TurnView::default(), read, misfit))
        };
        let some = |first: usize| {
            self.with_runner(|runner| {
                let keys: Vec<Word> =
                    calls.constants.keys().chain(calls.names).map(|name| runner.machine.heap.text(name)).collect();
                super::until_failure(
                    (first..calls.turns.len().min(first + CALLS_AT_ONCE)).map(|place| one(runner, &keys, place)),
                )
            })
        };
        let firsts: Vec<usize> = (0..calls.turns.len()).step_by(CALLS_AT_ONCE).collect();
        super::until_failure(crate::map(&firsts, |&first| some(first)).into_iter().flatten())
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

    fn has_been_interpreted(&self) -> bool {
        self.has_been_interpreted.load(Relaxed)
    }
}
