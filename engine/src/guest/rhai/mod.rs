//! The sandbox in which both families' Rhai scripts run.
//!
//! Rhai parses a script and has the last word on what it means. But it is slow to call, and a
//! script is called up to millions of times, so each call first tries the [`shortcut`].

mod engine;
mod faults;
mod numbers;
mod shortcut;
mod top_level;
mod value;

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, AtomicU32, AtomicU64, Ordering::Relaxed};

use rhai::{AST, Caches, Dynamic, EvalAltResult, EvalContext, Position};

use self::engine::{CALL, Call, ENGINE, Outcome, Shared};
use self::faults::Helpers;
use self::shortcut::Shortcut;
use self::top_level::{Globals, TopLevel};
pub(crate) use self::value::{Arrays, Value};
use crate::guest::{Field, FieldSet, TurnView};
use crate::{Error, Remark, Result, ScriptOptions};

const MOST_BYTES: usize = 1 << 20;
const STEPS_PER_CALL: u32 = 250_000;
/// A script may take this many steps in all, and `STEPS_EARNED` more for each call and each move to weigh.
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
pub(crate) struct Sandbox {
    number: u64,
    ast: AST,
    top_level: TopLevel,
    /// `None` where the top level must run afresh for each call.
    globals: Option<Globals>,
    shortcut: Shortcut,
    shared: Arc<Shared>,
    steps_left: AtomicI64,
    /// The first line on which a division has dropped a remainder.
    remainder_line: AtomicU32,
}

/// One of the functions that `sim` calls.
pub(crate) struct Entry {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    /// What it must return.
    pub returns: &'static str,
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
        if field == Field::Reply { Value::Truth(value != 0) } else { Value::Whole(value.into()) }
    }

    fn drop_remainder(&mut self, at: Position) {
        let line = at.line().unwrap_or(1) as u32;
        self.remainder_line = Some(self.remainder_line.map_or(line, |earlier| earlier.min(line)));
    }
}

impl Sandbox {
    pub fn new(source: &[u8], options: &ScriptOptions) -> Result<Self> {
        static SANDBOXES: AtomicU64 = AtomicU64::new(1);
        if source.len() > MOST_BYTES {
            return Err(Error::Text { line: None, reason: "a script may have at most 1 MiB".into() });
        }
        let source = crate::guest::sheet::decode(source);
        let ast = ENGINE.compile(&source).map_err(|error| faults::syntax(&error, &source))?;
        let shared = Arc::new(Shared { helpers: Helpers::of(&ast), ..Shared::default() });
        CALL.set(Call { script: shared.clone(), ..Call::default() });
        let top_level = TopLevel::new(&ast, &options.constants)?;
        let globals = top_level.run().map_err(|error| faults::explain(*error, &shared.helpers))?;
        Ok(Self {
            number: SANDBOXES.fetch_add(1, Relaxed),
            shortcut: Shortcut::new(&ast, &globals),
            globals: (!globals.can_remember()).then_some(globals),
            steps_left: STEPS_IN_ALL.into(),
            remainder_line: CALL.take().trace.remainder_line.unwrap_or(u32::MAX).into(),
            ast,
            top_level,
            shared,
        })
    }

    /// Checks that the script has this function.
    pub fn require(&self, Entry { name, parameters, .. }: &Entry) -> Result<()> {
        if !self.ast.iter_functions().any(|found| found.name == *name && found.params.len() == parameters.len()) {
            let reason = format!("a script for this game needs `fn {name}({})`", parameters.join(", "));
            return Err(Error::Text { line: None, reason });
        }
        Ok(())
    }

    /// Whether the script has this optional function. With the wrong parameters, it is an error.
    pub fn offers(&self, entry: &Entry) -> Result<bool> {
        let is_named = self.ast.iter_functions().any(|found| found.name == entry.name);
        if is_named { self.require(entry).map(|()| true) } else { Ok(false) }
    }

    pub fn constants(&self) -> &[String] {
        &self.top_level.constants
    }

    pub fn remarks(&self) -> Vec<Remark> {
        let line = Some(self.remainder_line.load(Relaxed)).filter(|&line| line < u32::MAX);
        let warning = line.map(|line| {
            Remark::Warning(format!(
                "line {line}: `/` drops the remainder of two whole numbers, so 7 / 2 is 3. \
                 To keep it, divide by a float: `x / 2.0`. To drop it on purpose, write `div(x, 2)`"
            ))
        });
        self.shared.remarks.all().into_iter().chain(warning).collect()
    }

    /// Calls `entry`, which has `moves` things to weigh, and lets `answer` make sense of what it
    /// returns. Also gives the fields of `turn` that were read, even by a call that failed.
    pub fn call<T, const N: usize>(
        &self,
        entry: &Entry,
        (turn, moves): (TurnView, usize),
        arguments: impl FnOnce(&mut Arrays) -> [Value; N],
        answer: impl Fn(Value, &Arrays) -> Option<T>,
    ) -> (Result<T>, FieldSet) {
        let fresh = Trace { turn, ..Trace::default() };
        let mut machine = self.shortcut.machine(fresh);
        let arguments = arguments(&mut machine.arrays);
        let (answer, trace) = match machine.run(entry.name, &arguments).and_then(|value| answer(value, &machine.arrays))
        {
            Some(answer) => (Ok(answer), machine.trace),
            None => {
                let (returned, trace) =
                    self.interpret(entry.name, fresh, arguments.map(|value| machine.arrays.export(value)));
                let answer = returned.and_then(|returned| {
                    let answer = machine.arrays.import(&returned).and_then(|value| answer(value, &machine.arrays));
                    answer.ok_or_else(|| faults::wrong_answer(&ENGINE, entry.name, entry.returns, &returned))
                });
                (answer, trace)
            }
        };
        (self.account_for(&trace, moves).and(answer), trace.fields_read)
    }

    /// Leaves the call to Rhai.
    fn interpret<const N: usize>(&self, name: &str, trace: Trace, arguments: [Dynamic; N]) -> (Result<Dynamic>, Trace) {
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

    fn interpret_with<const N: usize>(&self, globals: &Globals, name: &str, mut arguments: [Dynamic; N]) -> Outcome {
        CALL.with_borrow_mut(|call| call.constants = globals.constants.clone());
        let (mut state, mut variables) = (ENGINE.new_global_runtime_state(), globals.variables.clone());
        state.lib.push(self.ast.shared_lib().clone());
        LOOKED_UP.with_borrow_mut(|(number, caches)| {
            if std::mem::replace(number, self.number) != self.number {
                *caches = Caches::new();
            }
            let mut context = EvalContext::new(&ENGINE, &mut state, caches, &mut variables, None);
            context.call_fn_raw(name, false, false, &mut arguments.each_mut())
        })
    }

    fn account_for(&self, trace: &Trace, moves: usize) -> Result<()> {
        if let Some(line) = trace.remainder_line.filter(|&line| line < self.remainder_line.load(Relaxed)) {
            self.remainder_line.fetch_min(line, Relaxed);
        }
        let uncounted = UNCOUNTED_STEPS.get() + i64::from(trace.steps) - STEPS_EARNED * (1 + moves as i64);
        let counted = if uncounted.abs() < LOT { 0 } else { uncounted };
        UNCOUNTED_STEPS.set(uncounted - counted);
        if counted != 0 && self.steps_left.fetch_sub(counted, Relaxed) < counted {
            return Err(Error::TooLarge(
                "the script took too many steps in all: simplify it, or try a smaller game".into(),
            ));
        }
        Ok(())
    }
}
