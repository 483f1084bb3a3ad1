//! Closures and `try`, which Rhai runs.
//!
//! A closure shares the variables that it captures. Where none of them ever changes, copies will do, and the closure is a
//! value like any other. Otherwise it is made anew for each call that it is given to, and the variables are then read back.

use rhai::{Expr, Stmt};

use super::calls::Argument;
use super::{Binding, Compiled, Compiler};
use crate::guest::rhai::compiled::snippet::{Body, Slot, Snippet};
use crate::guest::rhai::compiled::survey::{Node, pointer, variables_in, walk};
use crate::guest::rhai::compiled::{Action, Effect, Operand};

const NO_EFFECTS: &str =
    "a closure or a `try` cannot roll, draw, choose, ask, gain, finish or say: do that outside it, in a plain loop";

/// A snippet in the making.
#[derive(Default)]
struct Draft {
    inputs: Vec<Operand>,
    variables: Vec<(String, Slot)>,
    outputs: Vec<usize>,
}

impl Draft {
    fn input(&mut self, operand: Operand) -> usize {
        self.inputs.push(operand);
        self.inputs.len() - 1
    }

    /// A variable that is read back. All who use it share one input.
    fn shared(&mut self, operand: Operand) -> usize {
        if operand.register().is_none() {
            return self.input(operand);
        }
        self.outputs.iter().copied().find(|&place| self.inputs[place] == operand).unwrap_or_else(|| {
            self.outputs.push(self.inputs.len());
            self.input(operand)
        })
    }

    fn closure(&mut self, closure: &Binding) -> Slot {
        let Binding::Closure(pointer, captured) = closure else { return Slot::Unused };
        Slot::Closure(pointer.clone(), captured.iter().map(|&operand| self.shared(operand)).collect())
    }
}

impl Compiler<'_> {
    /// The [`Binding::Closure`] of an expression that writes a closure out.
    pub(super) fn closure(&mut self, expr: &Expr) -> Compiled<Option<Binding>> {
        let (function, captured) = match expr {
            Expr::Stmt(block) => match block.statements() {
                [Stmt::Share(_), Stmt::Expr(curry)] => match &**curry {
                    Expr::FnCall(curry, _) => (&curry.args[0], &curry.args[1..]),
                    _ => return Ok(None),
                },
                _ => return Ok(None),
            },
            _ => (expr, &[][..]),
        };
        let Some(pointer) = pointer(function) else { return Ok(None) };
        self.go_to(function.position());
        if self.survey.closure(pointer.fn_name()).is_some_and(|body| body.effect != Effect::None) {
            return Err(self.mistake(NO_EFFECTS));
        }
        Ok(Some(Binding::Closure(pointer, captured.iter().map(|it| self.value(it)).collect::<Compiled<_>>()?)))
    }

    /// The same for a closure that has captured a variable which changes, or for the name of one.
    pub(super) fn sharing_closure(&mut self, expr: &Expr) -> Compiled<Option<Binding>> {
        let closure = match expr {
            Expr::Variable(variable, ..) => self.binding(&variable.1),
            _ => self.closure(expr)?,
        };
        Ok(closure.filter(|closure| self.shares(closure)))
    }

    fn shares(&self, closure: &Binding) -> bool {
        let Binding::Closure(_, captured) = closure else { return false };
        let changes = |name: &str| self.body.changes.contains(name) || self.loop_variables.contains(name);
        let mut changing = self.names.iter().filter(|it| changes(&it.name));
        changing.any(
            |it| matches!(it.binding, Binding::Variable(register) | Binding::Fixed(register) if captured.contains(&Operand::Register(register))),
        )
    }

    pub(super) fn closure_value(&mut self, closure: Binding) -> Compiled<Operand> {
        if self.shares(&closure) {
            let fact = "this closure has captured a variable that changes, so it can only be called or given to one of Rhai's functions";
            return Err(self.unsupported(&format!("{fact}. To keep it elsewhere, pass that variable as an argument")));
        }
        let Binding::Closure(pointer, captured) = closure else { return Ok(Operand::NOTHING) };
        if captured.is_empty() {
            return self.constant(&pointer.into());
        }
        let variables = vec![("closure".into(), Slot::Closure(pointer, (0..captured.len()).collect()))];
        self.with_snippet(
            Action::Rhai,
            captured,
            Snippet { variables, ..Snippet::new(Body::Text("closure".into()), 0) },
        )
    }

    /// Leaves a call to Rhai. It gives the value, and what has become of the first argument if that `may_change`.
    pub(super) fn with_closures(
        &mut self,
        text: String,
        given: Vec<Argument>,
        may_change: bool,
    ) -> Compiled<(Operand, Option<Operand>)> {
        let mut draft = Draft::default();
        let may_change = may_change && matches!(given[0], Argument::Value(_));
        for (place, argument) in given.iter().enumerate() {
            let slot = match argument {
                Argument::Value(value) => Slot::Input(draft.input(*value)),
                Argument::Closure(closure) => draft.closure(closure),
            };
            draft.variables.push((format!("a{place}"), slot));
        }
        let text = if may_change { format!("let value = {{ {text} }}; [value, a0]") } else { text };
        let value = self.run(draft, Body::Text(text))?;
        Ok(if may_change { (self.item(value, 0)?, Some(self.item(value, 1)?)) } else { (value, None) })
    }

    /// A whole `try`, with the variables that it names.
    pub(super) fn attempt(&mut self, statement: &Stmt) -> Compiled<Operand> {
        let statements = std::slice::from_ref(statement);
        if self.survey.read(statements).0 != Effect::None {
            return Err(self.mistake(NO_EFFECTS));
        }
        let named = variables_in(statement);
        let mut jumps = self.body.has_this;
        walk(statements, &mut |node| match node {
            Node::Stmt(Stmt::Return(_, flags, _)) => jumps |= !flags.contains(rhai::ASTFlags::BREAK),
            Node::Stmt(Stmt::BreakLoop(..)) => jumps = true,
            _ => {}
        });
        if jumps || self.program.dialect == super::Dialect::Strategy {
            return Err(self
                .unsupported("a `try` with a `break`, a `continue` or a `return` in it needs a function of its own"));
        }
        let mut draft = Draft::default();
        for name in &self.names {
            let slot = match &name.binding {
                _ if !named.contains(&*name.name) => Slot::Unused,
                Binding::Variable(register) => Slot::Input(draft.shared(Operand::Register(*register))),
                Binding::Fixed(register) => Slot::Input(draft.input(Operand::Register(*register))),
                Binding::Constant(word) => Slot::Input(draft.input(Operand::Constant(*word))),
                closure => draft.closure(closure),
            };
            match draft.variables.iter_mut().rfind(|(earlier, _)| name.replaces && **earlier == *name.name) {
                Some((_, earlier)) => *earlier = slot,
                None => draft.variables.push((name.name.to_string(), slot)),
            }
        }
        self.run(draft, Body::Tree(statement.clone()))
    }

    /// Gives a snippet's value, once the variables that it may have changed are read back.
    fn run(&mut self, Draft { inputs, variables, outputs }: Draft, body: Body) -> Compiled<Operand> {
        let shared: Vec<Operand> = outputs.iter().map(|&place| inputs[place]).collect();
        let all = self.with_snippet(Action::Rhai, inputs, Snippet { variables, outputs, ..Snippet::new(body, 0) })?;
        for (place, variable) in shared.iter().enumerate().filter_map(|(place, it)| Some((place, it.register()?))) {
            let is_it = |binding: &Binding| matches!(binding, Binding::Variable(own) if *own == variable);
            if self.names.iter().any(|it| is_it(&it.binding) && self.body.changes.contains(&*it.name)) {
                let value = self.item(all, place + 1)?;
                self.store(variable, value);
            }
        }
        if shared.is_empty() { Ok(all) } else { self.item(all, 0) }
    }
}
