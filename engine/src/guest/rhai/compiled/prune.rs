//! Finding the variables that can still affect a game, and dropping the code that works out any others.
//!
//! A register is *live* where an event may come to depend on it. An operand counts only if its operation's value does, and
//! the test of an `if` or a `for` only if something in its body does. So a counter that only `say` reads is not live.

use std::sync::Arc;

use ethnum::U256;

use super::quick::Quick;
use super::{Action, Effect, Listing, Op, Operand, Program, Register};

type Registers = U256;

fn only(register: Register) -> Registers {
    Registers::ONE << u32::from(register)
}

fn has(set: Registers, register: Register) -> bool {
    set & only(register) != 0
}

fn registers<'a>(operands: impl IntoIterator<Item = &'a Operand>) -> Registers {
    operands.into_iter().filter_map(|operand| operand.register()).fold(Registers::ZERO, |set, it| set | only(it))
}

impl Listing {
    pub fn whole(program: Arc<Program>) -> Self {
        let ops = threaded(program.ops.clone());
        Self {
            quick: Quick::all(&ops, program.dialect.players()),
            program,
            ops,
            is_whole: true,
            live: Vec::new(),
            waiting: Vec::new(),
        }
    }

    /// A variable that `is_kept` is live at every question that has it in scope.
    pub fn pruned(program: Arc<Program>, is_kept: &dyn Fn(&str) -> bool) -> Self {
        let mut analysis = Analysis::new(&program, is_kept);
        while analysis.pass() {}
        let places = || 0..program.ops.len();
        let list = |set: Registers| (0..=Register::MAX).filter(|&register| has(set, register)).collect();
        let is_stop =
            |place: usize| program.scopes.contains_key(&(place as u32)) || program.ops[place].action == Action::Return;
        let listed = |set: &dyn Fn(usize) -> Registers| {
            places().map(|it| if is_stop(it) { list(set(it)) } else { Box::default() }).collect()
        };
        let ops = threaded(places().map(|place| analysis.pruned(place)).collect());
        Self {
            quick: Quick::all(&ops, program.dialect.players()),
            ops,
            is_whole: false,
            live: listed(&|place| analysis.live[place]),
            waiting: listed(&|place| analysis.waiting(place)),
            program: program.clone(),
        }
    }
}

/// Lets each operation pass over the forward jumps that follow it.
fn threaded(mut ops: Vec<Op>) -> Vec<Op> {
    for place in (0..ops.len()).rev() {
        let onward = |to: u32| match ops.get(to as usize) {
            Some(Op { action: Action::Jump { may_repeat: false } | Action::Show, next, .. }) => *next,
            _ => to,
        };
        let (next, mut action) = (onward(ops[place].next), ops[place].action);
        if let Action::Branch { to, .. } = &mut action {
            *to = onward(*to);
        }
        (ops[place].next, ops[place].action) = (next, action);
    }
    ops
}

struct Analysis<'a> {
    program: &'a Program,
    /// Before each operation.
    live: Vec<Registers>,
    kept: Vec<Registers>,
    /// For each branch whose body does nothing but work out values, the registers that it writes.
    writes: Vec<Option<Registers>>,
    /// For each operation, its function.
    owners: Vec<usize>,
    /// For each function, whether any call needs its value.
    is_value_needed: Vec<bool>,
}

impl<'a> Analysis<'a> {
    fn new(program: &'a Program, is_kept: &dyn Fn(&str) -> bool) -> Self {
        let places = 0..program.ops.len();
        let kept = |place: usize| {
            let is_before_a_question = match program.ops[place].action {
                Action::Call { function, .. } => program.functions[function as usize].effect == Effect::Steers,
                action => matches!(action, Action::Choose { .. }),
            };
            let scope = program.scopes.get(&(place as u32)).filter(|_| is_before_a_question).into_iter().flatten();
            scope.filter(|it| is_kept(&it.name)).fold(Registers::ZERO, |set, it| set | only(it.register))
        };
        let owner = |place: usize| {
            let before = (0..program.functions.len()).filter(|&it| program.functions[it].start as usize <= place);
            before.max_by_key(|&it| program.functions[it].start).unwrap_or(0)
        };
        Self {
            live: vec![Registers::ZERO; program.ops.len() + 1],
            kept: places.clone().map(kept).collect(),
            writes: places.clone().map(|place| writes(program, place)).collect(),
            owners: places.map(owner).collect(),
            is_value_needed: vec![false; program.functions.len()],
            program,
        }
    }

    /// Says whether it has found anything new.
    fn pass(&mut self) -> bool {
        let mut has_changed = false;
        for (place, op) in self.program.ops.iter().enumerate().rev() {
            let pruned = self.pruned(place);
            let after = match pruned.action {
                Action::Return | Action::Finish | Action::End | Action::Fail => Registers::ZERO,
                Action::Branch { to, .. } => self.live[op.next as usize] | self.live[to as usize],
                action if action.has_value() => self.waiting(place),
                _ => self.live[pruned.next as usize],
            };
            if let Action::Call { function, .. } = op.action
                && self.is_value_live(op)
            {
                has_changed |= !std::mem::replace(&mut self.is_value_needed[function as usize], true);
            }
            let live = self.live[place] | after | registers(&pruned.inputs);
            has_changed |= std::mem::replace(&mut self.live[place], live) != live;
        }
        has_changed
    }

    fn is_value_live(&self, op: &Op) -> bool {
        op.action.has_value() && has(self.live[op.next as usize], op.to)
    }

    fn waiting(&self, place: usize) -> Registers {
        let op = &self.program.ops[place];
        self.live[op.next as usize] & !only(op.to) | self.kept[place]
    }

    /// The operation without what is not needed, as far as is known. That may leave only a jump.
    fn pruned(&self, place: usize) -> Op {
        let op = &self.program.ops[place];
        let jump = |next| Op { action: Action::Jump { may_repeat: false }, inputs: Box::default(), next, ..*op };
        match op.action {
            Action::Branch { end: Some(end), .. }
                if self.writes[place].is_some_and(|it| it & self.live[end as usize] == 0) =>
            {
                jump(end)
            }
            Action::Return if !self.is_value_needed[self.owners[place]] => {
                Op { inputs: [Operand::NOTHING].into(), ..op.clone() }
            }
            Action::Call { function, .. } if is_event(self.program, op) || self.is_value_live(op) => {
                let parameters = self.live[self.program.functions[function as usize].start as usize];
                let needed = |(&input, parameter)| if has(parameters, parameter) { input } else { Operand::NOTHING };
                Op { inputs: op.inputs.iter().zip(0..=Register::MAX).map(needed).collect(), ..op.clone() }
            }
            Action::Say => jump(op.next),
            action if action.has_value() && !is_event(self.program, op) && !self.is_value_live(op) => jump(op.next),
            _ => op.clone(),
        }
    }
}

/// Whether an operation matters whatever becomes of its value.
fn is_event(program: &Program, op: &Op) -> bool {
    use Action::*;
    match op.action {
        Call { function, .. } => program.functions[function as usize].effect >= Effect::Rolls,
        action => matches!(
            action,
            Roll | Draw | Choose { .. } | Gain | Finish | End | Fail | Return | Jump { may_repeat: true }
        ),
    }
}

/// The registers that the body of a branch writes, if it is sure to come to its end and has no event.
fn writes(program: &Program, place: usize) -> Option<Registers> {
    let Action::Branch { end: Some(end), .. } = program.ops[place].action else { return None };
    let mut written = Registers::ZERO;
    for op in &program.ops[place + 1..end as usize] {
        // Only the test of a `for` is jumped back to from inside its own body.
        let leaves = op.next > end || (op.next as usize) < place.saturating_sub(1);
        if leaves || is_event(program, op) {
            return None;
        }
        if op.action.has_value() {
            written |= only(op.to);
        }
    }
    Some(written)
}
