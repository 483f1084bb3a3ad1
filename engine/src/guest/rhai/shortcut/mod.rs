//! Runs the plain part of Rhai many times faster than Rhai does.
//!
//! Numbers, truths, arrays that are only read, variables, `if`, loops and calls become nested
//! closures. On meeting anything else, or any error, the shortcut gives up, and Rhai makes the call
//! from the start. That is safe because a call can change nothing. So no rule about errors is
//! written here, and a test holds the two to the same answers on random scripts.

mod expression;
mod statement;

use std::cell::Cell;
use std::collections::HashMap;

use rhai::{AST, ASTNode, ImmutableString, Stmt};

use super::top_level::Globals;
use super::value::{Arrays, Value};
use super::{STEPS_PER_CALL, Trace};

// Well short of Rhai's limits, so that it is Rhai that enforces them. It counts more steps for the same work, so all
// that a script can repeat or nest must count here too, at a quarter of Rhai's rate or more.
const MOST_STEPS: u32 = STEPS_PER_CALL / 4;
const MOST_DEPTH: u32 = 12;
const MOST_VARIABLES: usize = 64;

/// Gives a value, or `None` with the reason in [`Machine::jump`].
type Closure = Box<dyn Fn(&mut Machine) -> Option<Value> + Send + Sync>;

fn closure(run: impl Fn(&mut Machine) -> Option<Value> + Send + Sync + 'static) -> Option<Closure> {
    Some(Box::new(run))
}

fn give_up() -> Closure {
    Box::new(|_| None)
}

#[derive(Clone, Copy)]
enum Jump {
    GiveUp,
    Break,
    Continue,
    Return(Value),
}

/// A function's name and its number of parameters.
type Signature = (ImmutableString, usize);

pub(super) struct Shortcut {
    signatures: Vec<Signature>,
    bodies: Vec<Closure>,
    constant_items: Vec<Value>,
}

/// What is known while one function is turned into [`Closure`].
struct Compiler<'a> {
    signatures: &'a [Signature],
    globals: &'a HashMap<&'a str, Global>,
    /// The variables in scope, by their place in the call's frame.
    variables: Vec<ImmutableString>,
    /// Those below this place lie outside the expression in hand. Changing one there would make the
    /// order of evaluation matter.
    outside: usize,
    frame_size: usize,
}

#[derive(Clone, Copy)]
enum Global {
    Constant(Value),
    Variable(Value),
    NotPlain,
}

impl Shortcut {
    pub fn new(ast: &AST, globals: &Globals) -> Self {
        let mut arrays = Arrays::default();
        let mut plain = HashMap::new();
        let constants = (&*globals.constants, Global::Constant as fn(_) -> _);
        for (scope, global) in [constants, (&globals.variables, Global::Variable)] {
            for (name, _, _) in scope.iter_raw() {
                // A map may only look like an option of dice to keep, and a capture can change.
                let value = scope.get(name).filter(|value| !value.is_shared()).and_then(|value| arrays.import(value));
                let is_map = |value: &Value| matches!(value, Value::Option(_));
                let value = value.filter(|value| !is_map(value) && !arrays.own.iter().any(is_map));
                plain.insert(name, value.map_or(Global::NotPlain, global));
            }
        }
        let signatures: Vec<Signature> = ast.iter_fn_def().map(|own| (own.name.clone(), own.params.len())).collect();
        let has_methods = ast.iter_fn_def().any(|function| function.this_type.is_some());
        let bodies = ast.iter_fn_def().map(|function| {
            let variables = function.params.to_vec();
            let frame_size = variables.len();
            let mut compiler = Compiler { signatures: &signatures, globals: &plain, variables, outside: 0, frame_size };
            let body = compiler.block(&body_of(ast, &function.name, function.params.len()));
            let frame_size = compiler.frame_size;
            if frame_size + globals.variables.len() > MOST_VARIABLES || has_methods {
                return give_up();
            }
            Box::new(move |machine| {
                machine.stack.resize(machine.frame + frame_size, Value::Nothing);
                body(machine)
            })
        });
        Self { bodies: bodies.collect(), signatures, constant_items: arrays.own }
    }

    pub fn machine(&self, trace: Trace) -> Machine<'_> {
        let [stack, own] = SPARE.take();
        let arrays = Arrays { constant: &self.constant_items, own };
        Machine { shortcut: self, trace, arrays, stack, frame: 0, depth: 0, jump: Jump::GiveUp }
    }
}

/// Rhai shows a function's statements only to a walk.
fn body_of(ast: &AST, name: &str, parameters: usize) -> Vec<Stmt> {
    let mut body = Vec::new();
    let mut alone = ast.clone_functions_only();
    alone.retain_functions(|_, _, other, count| (other, count) == (name, parameters)).walk(&mut |path| {
        if let [ASTNode::Stmt(statement)] = path {
            body.push((*statement).clone());
        }
        true
    });
    body
}

thread_local! {
    /// The last machine's memory, so that a call allocates none.
    static SPARE: Cell<[Vec<Value>; 2]> = Cell::default();
}

/// The state of one call from `sim`.
pub(super) struct Machine<'a> {
    shortcut: &'a Shortcut,
    pub trace: Trace,
    pub arrays: Arrays<'a>,
    stack: Vec<Value>,
    /// Where the running function's variables start on the stack.
    frame: usize,
    depth: u32,
    jump: Jump,
}

impl Machine<'_> {
    /// What the function returns, or `None` if Rhai must be asked.
    pub fn run(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        let function = find(&self.shortcut.signatures, name, arguments.len())?;
        self.stack.extend(arguments);
        self.call(function, 0).filter(|_| self.trace.steps < MOST_STEPS)
    }

    /// Calls a function whose arguments lie on the stack from `frame` on.
    fn call(&mut self, function: usize, frame: usize) -> Option<Value> {
        self.step()?;
        if self.depth == MOST_DEPTH {
            return None;
        }
        let caller = std::mem::replace(&mut self.frame, frame);
        self.depth += 1;
        let value = self.shortcut.bodies[function](self).or_else(|| match self.take_jump() {
            Jump::Return(value) => Some(value),
            _ => None,
        });
        self.frame = caller;
        self.depth -= 1;
        self.stack.truncate(frame);
        value
    }

    #[inline]
    fn step(&mut self) -> Option<()> {
        self.trace.steps += 1;
        (self.trace.steps < MOST_STEPS).then_some(())
    }

    #[inline]
    fn variable(&mut self, place: usize) -> &mut Value {
        &mut self.stack[self.frame + place]
    }

    fn take_jump(&mut self) -> Jump {
        std::mem::replace(&mut self.jump, Jump::GiveUp)
    }
}

impl Drop for Machine<'_> {
    fn drop(&mut self) {
        let mut spare = [&mut self.stack, &mut self.arrays.own].map(std::mem::take);
        spare.iter_mut().for_each(Vec::clear);
        SPARE.set(spare);
    }
}

fn find(signatures: &[Signature], name: &str, parameters: usize) -> Option<usize> {
    signatures.iter().position(|(other, count)| other == name && *count == parameters)
}
