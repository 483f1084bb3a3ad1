//! From Rhai's syntax tree to a [`Program`], one function at a time.

mod calls;
mod chains;
mod closures;
mod dialect;
mod expressions;
mod statements;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rhai::{AST, FnPtr, Position};

pub use self::dialect::Dialect;
use super::native::Native;
use super::program::{Function, Variable};
use super::snippet::{self, Snippet};
use super::survey::{Body, Signature, Survey};
use super::{Action, Effect, Heap, Op, Operand, Program, Register, Word};
use crate::guest::rhai::engine::Shared;
use crate::guest::rhai::top_level::Globals;
use crate::{Error, Result};

/// Why some code was not compiled.
enum Refusal {
    /// It is sure to fail if it runs.
    Mistake(Error),
    /// Only Rhai can run it, as it does a whole function that has no effects.
    Unsupported(Error),
}

type Compiled<T> = Result<T, Refusal>;

/// What a name stands for.
#[derive(Clone)]
enum Binding {
    Variable(Register),
    /// A `const` inside a function or a block.
    Fixed(Register),
    Constant(Word),
    /// A closure that shares changing variables with the code around it. It is no value, and is made anew for each use.
    Closure(FnPtr, Vec<Operand>),
}

struct Name {
    name: Arc<str>,
    binding: Binding,
    line: u32,
    /// Whether Rhai gives it the place of an earlier one of its name, as it does within one block.
    replaces: bool,
}

/// The jumps that leave a loop, or begin its next round.
#[derive(Default)]
struct Loop {
    value: Option<Register>,
    breaks: Vec<usize>,
    continues: Vec<usize>,
}

struct Compiler<'a> {
    program: Program,
    survey: &'a Survey,
    /// The number of each function that has been called.
    numbers: HashMap<Signature, u32>,
    /// Those of them that are still to be compiled.
    waiting: Vec<(Signature, u32)>,
    // The rest is of the function in hand.
    body: &'a Body,
    names: Vec<Name>,
    loop_variables: HashSet<Arc<str>>,
    loops: Vec<Loop>,
    /// The first register that is free, and how many there have been.
    free: usize,
    registers: usize,
    /// The last place that a jump leads to.
    label: usize,
    line: u32,
}

/// A game's text is compiled with all that it calls. In a strategy, each function is an entry that sees the variables of
/// the top level, and one that cannot be compiled is left out.
pub fn compile(ast: &AST, globals: &Globals, shared: Arc<Shared>, dialect: Dialect) -> Result<Program> {
    let survey = Survey::of(ast, dialect != Dialect::Strategy);
    let first_changed = |name: &str| {
        let body = survey.closure(name)?;
        body.parameters
            .iter()
            .position(|parameter| body.changes.contains(parameter) && !globals.constants.contains(parameter))
    };
    let closure = |(name, pointer): (&String, &FnPtr)| {
        (name.clone(), (pointer.clone(), first_changed(name).unwrap_or(usize::MAX)))
    };
    let program = Program {
        dialect,
        ops: Vec::new(),
        functions: Vec::new(),
        entries: Vec::new(),
        heap: Heap::default(),
        scopes: HashMap::new(),
        snippets: Vec::new(),
        closures: survey.closures.iter().map(closure).collect(),
        library: ast.clone_functions_only(),
        constants: globals.constants.clone(),
        shared,
    };
    let mut compiler = Compiler {
        program,
        survey: &survey,
        numbers: HashMap::new(),
        waiting: Vec::new(),
        body: &survey.top_level,
        names: Vec::new(),
        loop_variables: HashSet::new(),
        loops: Vec::new(),
        free: 0,
        registers: 0,
        label: 0,
        line: 1,
    };
    match dialect {
        Dialect::Strategy => compiler.entries(globals),
        Dialect::Game { .. } => {
            compiler.game().map_err(|(Refusal::Mistake(error) | Refusal::Unsupported(error))| error)?
        }
    }
    while let Some((signature, number)) = compiler.waiting.pop() {
        compiler.called_function(&signature, number)?;
    }
    Ok(compiler.program)
}

impl<'a> Compiler<'a> {
    fn game(&mut self) -> Compiled<()> {
        self.program.functions.push(Function::default());
        self.function(0, &self.survey.top_level, |compiler| {
            compiler.top_level(&compiler.body.statements)?;
            compiler.emit(Action::End, 0, []);
            Ok(())
        })
    }

    fn entries(&mut self, globals: &Globals) {
        for (signature, body) in self.survey.functions.iter().filter(|(_, body)| !body.has_this) {
            let number = self.program.functions.len() as u32;
            self.program.functions.push(Function::default());
            let compiled = self.function(number, body, |compiler| {
                compiler.parameters()?;
                for (name, _, value) in
                    globals.variables.iter_raw().filter(|(name, ..)| !body.parameters.iter().any(|it| it == name))
                {
                    let value = compiler.constant(value)?;
                    let register = compiler.declare(name)?;
                    compiler.copy(register, value);
                }
                compiler.function_body()
            });
            if compiled.is_ok() {
                self.program.entries.push((signature.0.clone(), signature.1, number));
            }
        }
    }

    fn called_function(&mut self, signature @ (name, _): &Signature, number: u32) -> Result<()> {
        let body = &self.survey.functions[signature];
        let compiled = self.function(number, body, |compiler| {
            compiler.parameters()?;
            compiler.function_body()
        });
        match compiled {
            Ok(()) => return Ok(()),
            Err(Refusal::Mistake(error)) if self.program.dialect != Dialect::Strategy => return Err(error),
            Err(Refusal::Unsupported(error)) if body.effect != Effect::None => return Err(error),
            Err(_) => {}
        }
        let left_to_rhai = self.function(number, body, |compiler| {
            compiler.parameters()?;
            let inputs: Vec<Operand> = (0..compiler.free).map(|it| Operand::Register(it as Register)).collect();
            let text = match body.has_this {
                true => format!("let value = a0.{name}({}); [value, a0]", arguments(1..inputs.len())),
                false => format!("{name}({})", arguments(0..inputs.len())),
            };
            let value = compiler.operation(Action::Rhai, inputs, text)?;
            compiler.emit(Action::Return, 0, [value]);
            Ok(())
        });
        left_to_rhai.map_err(|(Refusal::Mistake(error) | Refusal::Unsupported(error))| error)
    }

    /// Compiles one function with `fill`, and takes its operations back if that fails.
    fn function(&mut self, number: u32, body: &'a Body, fill: impl FnOnce(&mut Self) -> Compiled<()>) -> Compiled<()> {
        let start = self.program.ops.len();
        (self.body, self.free, self.registers, self.label) = (body, 0, 0, start);
        self.line = body.statements.first().map_or(self.line, |first| first.position().line().unwrap_or(1) as u32);
        self.names.clear();
        self.loops.clear();
        self.loop_variables.clear();
        if let Err(refusal) = fill(self) {
            self.program.ops.truncate(start);
            self.program.scopes.retain(|&place, _| (place as usize) < start);
            return Err(refusal);
        }
        let is_costly = |(op, place): (&Op, usize)| {
            op.next as usize <= place || matches!(op.action, Action::Call { .. } | Action::Native(Native::Array))
        };
        let is_remembered =
            self.program.dialect != Dialect::Strategy && self.program.ops[start..].iter().zip(start..).any(is_costly);
        self.program.functions[number as usize] =
            Function { start: start as u32, registers: self.registers, effect: body.effect, is_remembered };
        Ok(())
    }

    fn parameters(&mut self) -> Compiled<()> {
        let this = self.body.has_this.then_some("this");
        this.into_iter()
            .chain(self.body.parameters.iter().map(String::as_str))
            .try_for_each(|name| self.declare(name).map(drop))
    }

    fn function_body(&mut self) -> Compiled<()> {
        let value = self.fresh()?;
        self.block(&self.body.statements, Some(value))?;
        self.leave(Operand::Register(value))
    }

    /// A method gives its value, and what has become of `this`.
    fn leave(&mut self, mut value: Operand) -> Compiled<()> {
        if self.body.has_this {
            value =
                self.operation(Action::Native(Native::Array), vec![value, Operand::Register(0)], "[a0, a1]".into())?;
        }
        self.emit(Action::Return, 0, [value]);
        Ok(())
    }

    fn number_of(&mut self, signature: Signature) -> u32 {
        *self.numbers.entry(signature).or_insert_with_key(|signature| {
            let number = self.program.functions.len() as u32;
            self.program.functions.push(Function::default());
            self.waiting.push((signature.clone(), number));
            number
        })
    }

    fn go_to(&mut self, position: Position) {
        self.line = position.line().map_or(self.line, |line| line as u32);
    }

    fn mistake(&self, reason: impl Into<crate::Message>) -> Refusal {
        Refusal::Mistake(Error::in_text(Some(self.line.into()), reason))
    }

    fn unsupported(&self, reason: &str) -> Refusal {
        Refusal::Unsupported(Error::in_text(Some(self.line.into()), reason))
    }

    fn fresh(&mut self) -> Compiled<Register> {
        let most = self.program.dialect.most_registers();
        if self.free >= most {
            return Err(self.unsupported(&format!(
                "a function may hold at most {most} variables and parts of expressions at once"
            )));
        }
        self.free += 1;
        self.registers = self.registers.max(self.free);
        Ok((self.free - 1) as Register)
    }

    fn declare(&mut self, name: &str) -> Compiled<Register> {
        let register = self.fresh()?;
        self.bind(name, Binding::Variable(register));
        Ok(register)
    }

    fn bind(&mut self, name: &str, binding: Binding) {
        self.names.push(Name { name: name.into(), binding, line: self.line, replaces: false });
    }

    fn binding(&self, name: &str) -> Option<Binding> {
        self.names.iter().rfind(|it| *it.name == *name).map(|it| it.binding.clone())
    }

    fn constant(&mut self, value: &rhai::Dynamic) -> Compiled<Operand> {
        let mut heap = std::mem::take(&mut self.program.heap);
        let word = heap.import(value, &|closure| self.program.may_keep(closure));
        self.program.heap = heap;
        word.map(Operand::Constant).map_err(|what| self.unsupported(&format!("a constant cannot be {what}")))
    }

    fn text(&mut self, text: &str) -> Operand {
        Operand::Constant(self.program.heap.text(text))
    }

    fn emit(&mut self, action: Action, to: Register, inputs: impl Into<Box<[Operand]>>) -> usize {
        let place = self.program.ops.len();
        self.program.ops.push(Op {
            action,
            to,
            inputs: inputs.into(),
            next: place as u32 + 1,
            snippet: 0,
            line: self.line,
        });
        place
    }

    /// Emits an operation at which a game may stand still, with the variables that are in scope there.
    fn stop(&mut self, action: Action, to: Register, inputs: Vec<Operand>) {
        let variable = |name: &Name| match name.binding {
            Binding::Variable(register) | Binding::Fixed(register) => {
                Some(Variable { name: name.name.clone(), register, line: name.line })
            }
            _ => None,
        };
        let scope = self.names.iter().filter_map(variable).collect();
        let place = self.emit(action, to, inputs);
        self.program.scopes.insert(place as u32, scope);
    }

    /// An operation that has a value. `text` does the same in Rhai, to the inputs `a0`, `a1` and so on.
    fn operation(&mut self, action: Action, inputs: Vec<Operand>, text: String) -> Compiled<Operand> {
        let snippet = Snippet::new(snippet::Body::Text(text), inputs.len());
        self.with_snippet(action, inputs, snippet)
    }

    fn with_snippet(&mut self, action: Action, inputs: Vec<Operand>, snippet: Snippet) -> Compiled<Operand> {
        let constants: Option<Vec<Word>> = inputs.iter().map(|input| input.constant()).collect();
        if let (Action::Native(native), Some(constants)) = (action, constants)
            && let Some(value) =
                native.apply(&mut self.program.heap, &constants, &mut Vec::new(), self.program.dialect.most_items())
        {
            return Ok(Operand::Constant(value));
        }
        let to = self.fresh()?;
        let place = self.emit(action, to, inputs);
        self.program.ops[place].snippet = self.program.snippets.len() as u32;
        self.program.snippets.push(snippet);
        Ok(Operand::Register(to))
    }

    fn item(&mut self, array: Operand, place: usize) -> Compiled<Operand> {
        self.operation(Action::Index, vec![array, Operand::Constant(Word::small(place as i64))], "a0[a1]".into())
    }

    fn is_named(&self, register: Register) -> bool {
        self.names
            .iter()
            .any(|it| matches!(it.binding, Binding::Variable(own) | Binding::Fixed(own) if own == register))
    }

    fn copy(&mut self, to: Register, from: Operand) {
        self.emit(Action::Move, to, [from]);
    }

    /// The same for a value that nothing else will read, which may then be made where it is wanted.
    fn store(&mut self, to: Register, from: Operand) {
        let is_straight =
            self.label < self.program.ops.len() && from.register().is_some_and(|it| it > to && !self.is_named(it));
        match self.program.ops.last_mut() {
            Some(last) if is_straight && last.action.has_value() && from == Operand::Register(last.to) => last.to = to,
            _ => self.copy(to, from),
        }
    }

    fn jump(&mut self) -> usize {
        self.emit(Action::Jump { may_repeat: false }, 0, [])
    }

    fn branch(&mut self, test: Operand, on: bool) -> usize {
        self.emit(Action::Branch { on, to: 0, end: Some(0) }, 0, [test])
    }

    fn here(&mut self) -> usize {
        self.label = self.program.ops.len();
        self.label
    }

    /// Lets some jumps and branches lead here.
    fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let here = self.here() as u32;
        for jump in jumps {
            match &mut self.program.ops[jump] {
                Op { action: Action::Branch { to, .. }, .. } | Op { next: to, .. } => *to = here,
            }
        }
    }

    /// Gives its `end` to each branch from `start` on that still lacks one.
    fn close(&mut self, start: usize, end: Option<usize>) {
        for op in &mut self.program.ops[start..] {
            if let Action::Branch { end: open @ Some(0), .. } = &mut op.action {
                *open = end.map(|end| end as u32);
            }
        }
    }

    /// Lets all the branches from `start` on meet here.
    fn meet(&mut self, start: usize) {
        let here = self.here();
        self.close(start, Some(here));
    }
}

/// `a1, a2`.
fn arguments(places: std::ops::Range<usize>) -> String {
    places.map(|place| format!("a{place}")).collect::<Vec<_>>().join(", ")
}
