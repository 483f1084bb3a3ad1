//! One operation as a script of its own, for Rhai to run.

use std::sync::OnceLock;

use rhai::{AST, Array, Dynamic, FnPtr, Scope, Stmt};

use super::{Heap, Program, Word};
use crate::guest::rhai::engine::{CALL, Call};
use crate::guest::rhai::{Trace, faults};
use crate::{Error, Result};

pub struct Snippet {
    pub body: Body,
    /// Its variables, in the order that Rhai's parser saw them in.
    pub variables: Vec<(String, Slot)>,
    /// With any of these inputs, it gives an array of its value and what has become of them.
    pub outputs: Vec<usize>,
    pub ast: OnceLock<AST>,
}

pub enum Body {
    Text(String),
    Tree(Stmt),
}

/// What one of a snippet's variables holds.
#[derive(Clone)]
pub enum Slot {
    Unused,
    Input(usize),
    /// A closure that shares these inputs with the rest of the snippet.
    Closure(FnPtr, Vec<usize>),
}

impl Snippet {
    /// Its inputs are called `a0`, `a1` and so on.
    pub fn new(body: Body, inputs: usize) -> Self {
        let variables = (0..inputs).map(|place| (format!("a{place}"), Slot::Input(place))).collect();
        Self { body, variables, outputs: Vec::new(), ast: OnceLock::new() }
    }

    pub fn run(
        &self,
        program: &Program,
        heap: &mut Heap,
        inputs: &[Word],
        line: u32,
        trace: &mut Trace,
    ) -> Result<Word> {
        let export = |(place, &word): (usize, &Word)| {
            let value = program.export(heap, word);
            if self.outputs.contains(&place) { value.into_shared() } else { value }
        };
        let inputs: Array = inputs.iter().enumerate().map(export).collect();
        let mut scope = Scope::new();
        for (name, slot) in &self.variables {
            scope.push_dynamic(name, slot.value(&inputs));
        }

        let (engine, allowance) = (program.dialect.engine(), program.dialect.allowance());
        CALL.set(Call {
            trace: *trace,
            constants: program.constants.clone(),
            script: program.shared.clone(),
            allowance,
        });
        let value = engine.eval_ast_with_scope::<Dynamic>(&mut scope, self.ast(program, line)?);
        let (value, after) = CALL.with_borrow(|call| (call.unless_too_long(value), call.trace));
        *trace = after;
        let at_line = |reason| Error::in_text(Some(line.into()), reason);
        let value = value.map_err(|error| match faults::explain(*error, &Default::default(), allowance) {
            Error::Text { line: None, reason } => at_line(reason),
            error => error,
        })?;

        // Whatever a closure shares here may change later, and its copy would not.
        let may_keep = |closure: &FnPtr| program.may_keep(closure) && !self.lends(closure);
        let outputs = self.outputs.iter().map(|&place| inputs[place].flatten_clone());
        let all =
            if self.outputs.is_empty() { value } else { [value].into_iter().chain(outputs).collect::<Array>().into() };
        heap.import(&all, &may_keep).map_err(|what| at_line(format!("a value that is kept cannot be {what}").into()))
    }

    fn lends(&self, closure: &FnPtr) -> bool {
        let is_lent = |slot: &Slot| matches!(slot, Slot::Closure(own, _) if own.fn_name() == closure.fn_name());
        !self.outputs.is_empty()
            && closure.is_curried()
            && (matches!(self.body, Body::Tree(_)) || self.variables.iter().any(|(_, slot)| is_lent(slot)))
    }

    fn ast(&self, program: &Program, line: u32) -> Result<&AST> {
        if let Some(ast) = self.ast.get() {
            return Ok(ast);
        }
        let statements = match &self.body {
            Body::Tree(statement) => vec![statement.clone()],
            Body::Text(text) => {
                // So that its errors are on the operation's own line.
                let text = "\n".repeat(line.saturating_sub(1) as usize) + text.as_str();
                program
                    .dialect
                    .engine()
                    .compile(&text)
                    .map_err(|error| faults::syntax(&error, &text))?
                    .statements()
                    .to_vec()
            }
        };
        Ok(self.ast.get_or_init(|| AST::new(statements, program.library.shared_lib().clone())))
    }
}

impl Slot {
    fn value(&self, inputs: &[Dynamic]) -> Dynamic {
        match self {
            Self::Unused => Dynamic::UNIT,
            Self::Input(place) => inputs[*place].clone(),
            Self::Closure(pointer, captured) => {
                let mut pointer = pointer.clone();
                pointer.set_curry(captured.iter().map(|&place| inputs[place].clone()));
                pointer.into()
            }
        }
    }
}
