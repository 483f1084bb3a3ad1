//! The sandbox in which both families' Rhai scripts run.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use rhai::packages::{self, Package};
use rhai::{AST, CallFnOptions, Dynamic, Engine, EvalAltResult, FuncArgs, OptimizationLevel, Scope};

use crate::{Error, Result};

const MOST_BYTES: usize = 1 << 20;
const STEPS_PER_CALL: u64 = 250_000;
/// A script may take this many steps in all, and `STEPS_EARNED` more for each call and each move to weigh.
const STEPS_IN_ALL: i64 = 100_000_000;
const STEPS_EARNED: i64 = 200;
/// Steps are counted in lots, so that threads seldom write to the shared count.
const LOT: u64 = 64;
const MOST_ITEMS: usize = 4096;

/// A compiled script with no files, network or clock, and with limits on its steps and memory.
pub(crate) struct Sandbox {
    engine: Engine,
    ast: AST,
    /// What the script's top level defined.
    globals: Scope<'static>,
    steps_left: Arc<AtomicI64>,
}

impl Sandbox {
    /// `prepare` registers the family's own types.
    pub fn new(source: &[u8], prepare: impl FnOnce(&mut Engine)) -> Result<Self> {
        if source.len() > MOST_BYTES {
            return Err(Error::Text { line: None, reason: "a script may have at most 1 MiB".into() });
        }
        let steps_left = Arc::new(AtomicI64::new(STEPS_IN_ALL));
        let mut engine = engine(Arc::clone(&steps_left));
        prepare(&mut engine);
        let ast = engine.compile(crate::sheet::decode(source)).map_err(|error| Error::Text {
            line: error.position().line().map(|line| line as u64),
            reason: format!("syntax error: {}", error.err_type()),
        })?;
        let mut globals = Scope::new();
        engine.run_ast_with_scope(&mut globals, &ast).map_err(|error| explain(*error))?;
        // This writes the top level's constants into the functions, which cannot otherwise see them.
        let ast = engine.optimize_ast(&globals, ast, OptimizationLevel::Simple);
        Ok(Self { engine, ast, globals, steps_left })
    }

    pub fn defines(&self, function: &str, parameters: usize) -> bool {
        self.ast.iter_functions().any(|found| found.name == function && found.params.len() == parameters)
    }

    /// Checks that the script has `function`, whose parameters have these names in the manual.
    pub fn require(&self, function: &str, parameters: &[&str]) -> Result<()> {
        if !self.defines(function, parameters.len()) {
            let reason = format!("a script for this game needs `fn {function}({})`", parameters.join(", "));
            return Err(Error::Text { line: None, reason });
        }
        Ok(())
    }

    /// Allows the script the steps to weigh this many moves.
    pub fn allow_for(&self, moves: usize) {
        self.steps_left.fetch_add(STEPS_EARNED * moves as i64, Relaxed);
    }

    pub fn call(&self, function: &str, arguments: impl FuncArgs) -> Result<Dynamic> {
        // Rhai's own count starts again with each call, so part of a lot is never seen.
        self.steps_left.fetch_add(STEPS_EARNED - LOT as i64 / 2, Relaxed);
        let options = CallFnOptions::new().eval_ast(false);
        let called =
            self.engine.call_fn_with_options(options, &mut self.globals.clone(), &self.ast, function, arguments);
        called.map_err(|error| explain(*error))
    }

    pub fn call_for_bool(&self, function: &str, arguments: impl FuncArgs) -> Result<bool> {
        let value = self.call(function, arguments)?;
        value.as_bool().map_err(|_| self.wrong_type(function, "true or false", &value))
    }

    pub fn wrong_type(&self, function: &str, wanted: &str, value: &Dynamic) -> Error {
        let got = match self.engine.map_type_name(value.type_name()) {
            "()" => "nothing".to_owned(),
            name => format!("a value of type {name}"),
        };
        Error::Text { line: None, reason: format!("`{function}` must return {wanted}, but returned {got}") }
    }
}

fn engine(steps_left: Arc<AtomicI64>) -> Engine {
    // A raw engine has no way to print or to load a module.
    let mut engine = Engine::new_raw();
    packages::StandardPackage::new().register_into_engine(&mut engine);
    engine
        .set_max_operations(STEPS_PER_CALL)
        .set_max_call_levels(32)
        .set_max_expr_depths(64, 64)
        .set_max_variables(128)
        .set_max_functions(256)
        .set_max_array_size(MOST_ITEMS)
        .set_max_map_size(MOST_ITEMS)
        .set_max_string_size(MOST_ITEMS)
        .set_fail_on_invalid_map_property(true)
        // `curry` can double a value's size with each step, unseen by the limits above.
        .disable_symbol("curry")
        .disable_symbol("eval")
        .on_progress(move |steps| {
            (steps % LOT == 0 && steps_left.fetch_sub(LOT as i64, Relaxed) < 0).then_some(Dynamic::UNIT)
        });
    let no_clock = || Err::<(), Box<EvalAltResult>>("a script has no clock to sleep by".into());
    engine.register_fn("sleep", move |_: rhai::INT| no_clock()).register_fn("sleep", move |_: rhai::FLOAT| no_clock());
    engine
}

fn explain(mut error: EvalAltResult) -> Error {
    let mut line = None;
    let reason = loop {
        line = error.take_position().line().or(line);
        match error {
            EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => error = *inner,
            EvalAltResult::ErrorTooManyOperations(_) => {
                break "one call took more than 250,000 steps: is there an endless loop?".to_owned();
            }
            EvalAltResult::ErrorTerminated(..) => {
                return Error::TooLarge("the script took too many steps in all".into());
            }
            EvalAltResult::ErrorStackOverflow(_) => break "calls are nested more than 32 deep".to_owned(),
            other => break other.to_string(),
        }
    };
    Error::Text { line: line.map(|line| line as u64), reason }
}
