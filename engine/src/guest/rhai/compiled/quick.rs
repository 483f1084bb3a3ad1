//! The commonest operations in a form that one tight loop can run: whole numbers, truths, and reading arrays.
//!
//! Whatever that loop cannot do, it leaves undone for the [`Machine`](super::Machine), whose operation has the same place.

use super::native::{self, Native};
use super::{Action, Heap, Kind, Op, Operand, Word};
use crate::guest::rhai::numbers::Operator;

#[derive(Clone, Copy)]
pub struct Quick {
    code: Code,
    to: u8,
    /// The operations that it stands for, since it takes in a branch or a jump that follows it.
    steps: u8,
    inputs: [Input; 2],
    /// What follows a value of `true`, and any other.
    if_true: u32,
    otherwise: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Code {
    Move,
    Add,
    Subtract,
    /// With a bit each for less, equal and greater.
    Compare(u8),
    Not,
    Index,
    Len,
    Sum,
    Contains,
    Branch,
    /// An `ask` by its player, of so many.
    Ask(u8),
    Event,
    Other,
}

/// A register or a constant, read without a branch.
#[derive(Clone, Copy, Default)]
struct Input {
    register: u8,
    mask: u64,
    constant: u64,
}

impl Input {
    fn of(operand: Option<&Operand>) -> Self {
        match operand {
            Some(&Operand::Register(register)) => Self { register, mask: u64::MAX, constant: 0 },
            Some(&Operand::Constant(word)) => Self { constant: word.0, ..Self::default() },
            None => Self::default(),
        }
    }

    #[inline(always)]
    fn get(self, registers: &[Word]) -> Word {
        Word(registers[usize::from(self.register)].0 & self.mask | self.constant)
    }
}

impl Quick {
    pub fn all(ops: &[Op], players: usize) -> Vec<Self> {
        ops.iter().map(|op| Self::of(op, ops, players)).collect()
    }

    fn of(op: &Op, ops: &[Op], players: usize) -> Self {
        let code = code(op, players);
        let inputs = [0, 1].map(|place| Input::of(op.inputs.get(place)));
        let mut quick = Self { code, to: op.to, steps: 1, inputs, if_true: op.next, otherwise: op.next };
        let gives_a_truth = matches!(code, Code::Compare(_) | Code::Not | Code::Contains);
        let branch = match ops.get(op.next as usize) {
            Some(next) if gives_a_truth && *next.inputs == [Operand::Register(op.to)] => next,
            _ => op,
        };
        if let Action::Branch { on, to, .. } = branch.action {
            (quick.if_true, quick.otherwise) = if on { (to, branch.next) } else { (branch.next, to) };
            quick.steps += u8::from(gives_a_truth);
        }
        for next in [&mut quick.if_true, &mut quick.otherwise] {
            if let Some(Op { action: Action::Jump { .. }, next: onward, .. }) = ops.get(*next as usize) {
                *next = *onward;
            }
        }
        quick
    }

    /// Its value and what follows. The processor can run ahead of a real branch, and would have to wait for a choice
    /// between two numbers, so `black_box` keeps the compiler from turning one into the other.
    #[inline(always)]
    fn decide(&self, truth: Option<bool>) -> (Option<Word>, u32) {
        if truth == Some(true) {
            std::hint::black_box(());
            return (Some(Word::TRUE), self.if_true);
        }
        (truth.map(|_| Word::FALSE), self.otherwise)
    }
}

fn code(op: &Op, players: usize) -> Code {
    match op.action {
        Action::Move => Code::Move,
        Action::Binary(Operator::Add) => Code::Add,
        Action::Binary(Operator::Subtract) => Code::Subtract,
        Action::Binary(Operator::Less) => Code::Compare(0b001),
        Action::Binary(Operator::Equal) => Code::Compare(0b010),
        Action::Binary(Operator::AtMost) => Code::Compare(0b011),
        Action::Binary(Operator::Greater) => Code::Compare(0b100),
        Action::Binary(Operator::Unequal) => Code::Compare(0b101),
        Action::Binary(Operator::AtLeast) => Code::Compare(0b110),
        Action::Index => Code::Index,
        Action::Native(Native::Not) => Code::Not,
        Action::Native(Native::Len) => Code::Len,
        Action::Native(Native::Sum) => Code::Sum,
        Action::Native(Native::Contains) => Code::Contains,
        Action::Branch { .. } => Code::Branch,
        Action::Choose { is_ask: true } if op.inputs[1].constant().is_some_and(|name| name.is(Kind::Text)) => {
            Code::Ask(players as u8)
        }
        Action::Roll | Action::Draw | Action::Finish => Code::Event,
        _ => Code::Other,
    }
}

/// Runs from `place` until the count of `steps` is past the `last`, at most. It says whether it has come to an event.
#[inline(always)]
pub fn run(all: &[Quick], heap: &Heap, registers: &mut [Word], place: &mut u32, steps: &mut u64, last: u64) -> bool {
    let (mut here, mut count) = (*place, *steps);
    let is_event = loop {
        let quick = &all[here as usize];
        if count > last {
            break false;
        } else if quick.code == Code::Event {
            break true;
        }
        let (a, b) = (quick.inputs[0].get(registers), quick.inputs[1].get(registers));
        let (x, y) = (a.0 as i64, b.0 as i64);
        let are_whole = (a.0 | b.0) & 3 == 0;
        let (value, next) = match quick.code {
            Code::Move => (Some(a), quick.otherwise),
            Code::Add if are_whole => (x.checked_add(y).map(|sum| Word(sum as u64)), quick.otherwise),
            Code::Subtract if are_whole => (x.checked_sub(y).map(|rest| Word(rest as u64)), quick.otherwise),
            Code::Index => (native::index(heap, a, b), quick.otherwise),
            Code::Len => (heap.items(a).map(|items| Word::small(items.len() as i64)), quick.otherwise),
            Code::Sum => (short(heap, a).and_then(native::sum), quick.otherwise),
            Code::Compare(bits) if are_whole => {
                quick.decide(Some(bits >> (u8::from(x >= y) + u8::from(x > y)) & 1 == 1))
            }
            Code::Not => quick.decide(a.is(Kind::Truth).then_some(a == Word::FALSE)),
            Code::Contains => quick.decide(short(heap, a).and_then(|items| native::has_number(items, b))),
            Code::Branch if a.is(Kind::Truth) => {
                (_, here) = quick.decide(Some(a == Word::TRUE));
                count += 1;
                continue;
            }
            Code::Ask(players) => break a.whole().is_some_and(|player| (0..players.into()).contains(&player)),
            _ => break false,
        };
        let Some(value) = value else { break false };
        registers[usize::from(quick.to)] = value;
        (here, count) = (next, count + u64::from(quick.steps));
    };
    (*place, *steps) = (here, count + u64::from(is_event));
    is_event
}

/// Going through a long array counts as many steps, which is left to the machine.
#[inline(always)]
fn short(heap: &Heap, array: Word) -> Option<&[Word]> {
    heap.items(array).filter(|items| items.len() <= 16)
}
