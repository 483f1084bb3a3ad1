//! Flat code: one list of operations on numbered registers.

use std::collections::HashMap;
use std::sync::Arc;

use rhai::{AST, Dynamic, FnPtr, Scope};

use super::native::Native;
use super::quick::Quick;
use super::snippet::Snippet;
use super::{Dialect, Heap, Word};
use crate::guest::Field;
use crate::guest::rhai::engine::Shared;
use crate::guest::rhai::numbers::Operator;

/// A place in a call's frame.
pub type Register = u8;

/// A register, or one of the program's constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Register(Register),
    Constant(Word),
}

impl Operand {
    pub const NOTHING: Self = Self::Constant(Word::NOTHING);

    pub fn register(self) -> Option<Register> {
        if let Self::Register(register) = self { Some(register) } else { None }
    }

    pub fn constant(self) -> Option<Word> {
        if let Self::Constant(word) = self { Some(word) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct Op {
    pub action: Action,
    /// Where its value goes, if it has one.
    pub to: Register,
    pub inputs: Box<[Operand]>,
    /// The operation that follows, unless this one branches.
    pub next: u32,
    /// Its number among the snippets, for the cases that are left to Rhai.
    pub snippet: u32,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Move,
    Binary(Operator),
    /// An item of an array, or the value under a key.
    Index,
    /// The same by a name, which may be that of a field of a turn.
    Property(Option<Field>),
    Native(Native),
    Rhai,
    /// Does nothing, but keeps a variable in the position.
    Show,
    /// The jump that repeats a `while` or a `loop` may never end.
    Jump {
        may_repeat: bool,
    },
    /// Goes `to` another operation if its input is `on`. Both ways meet at `end`, unless it is the test of a `while`.
    Branch {
        on: bool,
        to: u32,
        end: Option<u32>,
    },
    /// The callee's registers begin at `frame`.
    Call {
        function: u32,
        frame: Register,
    },
    Return,
    /// The inputs are the die, and perhaps how many to throw.
    Roll,
    Draw,
    /// The inputs are the player, the question and the options.
    Choose {
        is_ask: bool,
    },
    Gain,
    Finish,
    Say,
    /// The end of a game's text.
    End,
    /// Rhai's `throw`.
    Fail,
}

impl Action {
    pub fn has_value(self) -> bool {
        use Action::*;
        !matches!(self, Show | Jump { .. } | Branch { .. } | Return | Gain | Finish | Say | End | Fail)
    }
}

/// The most that a function does besides working out its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    #[default]
    None,
    Says,
    Rolls,
    /// It asks, gains or finishes.
    Steers,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub start: u32,
    pub registers: usize,
    pub effect: Effect,
    /// Whether it does enough work that looking its value up is quicker.
    pub is_remembered: bool,
}

/// A variable that is in scope somewhere.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Arc<str>,
    pub register: Register,
    pub line: u32,
}

/// All of a compiled script that no pruning changes.
pub struct Program {
    pub dialect: Dialect,
    pub(super) ops: Vec<Op>,
    /// A game's text is the first.
    pub functions: Vec<Function>,
    /// Those that `sim` may call in a strategy, each with its name and its number of parameters.
    pub entries: Vec<(String, usize, u32)>,
    /// It has the constants.
    pub heap: Heap,
    /// The variables at each call and each event, the outermost first.
    pub scopes: HashMap<u32, Vec<Variable>>,
    pub(super) snippets: Vec<Snippet>,
    /// Each closure, with the place of the first parameter that it changes.
    pub(super) closures: HashMap<String, (FnPtr, usize)>,
    pub(super) library: AST,
    pub constants: Arc<Scope<'static>>,
    pub shared: Arc<Shared>,
}

impl Program {
    /// The most that any function has.
    pub fn registers(&self) -> usize {
        self.functions.iter().map(|function| function.registers).max().unwrap_or(0)
    }

    /// The number of a function that `sim` may call.
    #[inline]
    pub fn entry(&self, name: &str, parameters: usize) -> Option<u32> {
        self.entries.iter().find(|(own, count, _)| *count == parameters && own == name).map(|&(.., number)| number)
    }

    /// The fields of its first parameter that a function reads, unless it makes any other use of that.
    pub fn fields_read(&self, function: u32) -> Option<Vec<String>> {
        const FIRST: Operand = Operand::Register(0);
        let start = self.functions[function as usize].start;
        let end = self.functions.iter().map(|other| other.start).filter(|&other| other > start).min();
        let ops = &self.ops[start as usize..end.map_or(self.ops.len(), |end| end as usize)];
        let field = |op: &Op| match (op.action, &*op.inputs) {
            (Action::Property(_), &[FIRST, Operand::Constant(name)]) => Some(self.heap.string(name)),
            _ => None,
        };
        ops.iter().filter(|op| op.inputs.contains(&FIRST)).map(field).collect()
    }

    pub fn export(&self, heap: &Heap, word: Word) -> Dynamic {
        heap.export(word, &|name| self.closures.get(name).map(|(it, _)| it.clone()).or_else(|| FnPtr::new(name).ok()))
    }

    /// A closure is kept with copies of what it has captured, so it must not change them.
    pub fn may_keep(&self, closure: &FnPtr) -> bool {
        self.closures.get(closure.fn_name()).is_none_or(|&(_, first_changed)| first_changed >= closure.curry().len())
    }
}

/// A program's operations, ready to run. They have the same numbers in every listing.
pub struct Listing {
    pub program: Arc<Program>,
    pub ops: Vec<Op>,
    pub(super) quick: Vec<Quick>,
    /// Whether it has every operation, and so says what a game has to say.
    pub is_whole: bool,
    /// For each event, call and `return`, the registers that can affect the game from there. A whole listing has none.
    pub live: Vec<Box<[Register]>>,
    /// For each call, those of them that wait for it to return.
    pub waiting: Vec<Box<[Register]>>,
}
