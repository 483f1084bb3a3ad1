//! Statements, as closures.

use rhai::{ASTFlags, BinaryExpr, Expr, FlowControl, ImmutableString, OpAssignment, Stmt};

use super::expression::operate;
use super::{Closure, Compiler, Jump, Machine, closure, give_up};
use crate::guest::rhai::numbers::Operator;
use crate::guest::rhai::value::Value;

impl Compiler<'_> {
    /// Its value is that of the last statement.
    pub(super) fn block(&mut self, statements: &[Stmt]) -> Closure {
        let in_scope = self.variables.len();
        let mut parts: Vec<Closure> =
            statements.iter().map(|part| self.statement(part).unwrap_or_else(give_up)).collect();
        self.variables.truncate(in_scope);
        let last = parts.pop().unwrap_or_else(|| Box::new(|_| Some(Value::Nothing)));
        if parts.is_empty() {
            return last;
        }
        Box::new(move |machine| {
            for part in &parts {
                machine.trace.steps += 1;
                part(machine)?;
            }
            last(machine)
        })
    }

    /// A block that stands by itself, which is a step of its own.
    pub(super) fn nested_block(&mut self, statements: &[Stmt]) -> Closure {
        let block = self.block(statements);
        Box::new(move |machine| {
            machine.trace.steps += 1;
            block(machine)
        })
    }

    fn declare(&mut self, name: &ImmutableString) -> usize {
        self.variables.push(name.clone());
        self.frame_size = self.frame_size.max(self.variables.len());
        self.variables.len() - 1
    }

    fn statement(&mut self, statement: &Stmt) -> Option<Closure> {
        match statement {
            Stmt::Noop(_) => closure(|_| Some(Value::Nothing)),
            Stmt::Expr(expression) => Some(self.expression(expression)),
            Stmt::FnCall(call, at) => self.call(call, *at),
            Stmt::Block(block) => Some(self.nested_block(block.statements())),
            Stmt::Var(definition, ..) => {
                let value = self.expression(&definition.1);
                let place = self.declare(&definition.0.name);
                closure(move |machine| {
                    *machine.variable(place) = value(machine)?;
                    Some(Value::Nothing)
                })
            }
            Stmt::Assignment(assignment) => self.assignment(&assignment.0, &assignment.1),
            Stmt::If(flow, _) => {
                let test = self.expression(&flow.expr);
                let [then, otherwise] = [&flow.body, &flow.branch].map(|block| self.block(block.statements()));
                closure(move |machine| {
                    machine.trace.steps += 1;
                    if test(machine)?.truth()? { then(machine) } else { otherwise(machine) }
                })
            }
            Stmt::While(flow, _) => self.while_loop(flow),
            Stmt::For(parts, _) if parts.1.is_none() => self.for_loop(&parts.0.name, &parts.2),
            Stmt::BreakLoop(None, flags, _) => {
                let jump = if flags.contains(ASTFlags::BREAK) { Jump::Break } else { Jump::Continue };
                closure(move |machine| {
                    machine.jump = jump;
                    None
                })
            }
            // With that flag it is a `throw`.
            Stmt::Return(Some(value), flags, _) if !flags.contains(ASTFlags::BREAK) => {
                let value = self.expression(value);
                closure(move |machine| {
                    machine.jump = Jump::Return(value(machine)?);
                    None
                })
            }
            _ => None,
        }
    }

    fn assignment(&mut self, how: &OpAssignment, BinaryExpr { lhs, rhs }: &BinaryExpr) -> Option<Closure> {
        let Expr::Variable(variable, ..) = lhs else { return None };
        let place = self.place(&variable.1).filter(|&place| place >= self.outside)?;
        let value = self.expression(rhs);
        let at = how.position();
        let operator = match how.get_op_assignment_info() {
            Some((.., symbol)) => Some(Operator::spelt(symbol)?),
            None => None,
        };
        closure(move |machine| {
            let new = value(machine)?;
            let old = *machine.variable(place);
            *machine.variable(place) = match operator {
                Some(operator) => operate(machine, operator, at, old, new)?,
                None => new,
            };
            Some(Value::Nothing)
        })
    }

    fn while_loop(&mut self, flow: &FlowControl) -> Option<Closure> {
        // `loop` has no test.
        let test = (!matches!(flow.expr, Expr::Unit(_))).then(|| self.expression(&flow.expr));
        let body = self.block(flow.body.statements());
        closure(move |machine| {
            while test.as_ref().map_or(Some(true), |test| test(machine)?.truth())? && goes_on(machine, &body)? {}
            Some(Value::Nothing)
        })
    }

    fn for_loop(&mut self, name: &ImmutableString, flow: &FlowControl) -> Option<Closure> {
        let items = self.expression(&flow.expr);
        let place = self.declare(name);
        let body = self.block(flow.body.statements());
        self.variables.pop();
        closure(move |machine| {
            let items = items(machine)?;
            for count in 0.. {
                let item = match items {
                    Value::Range { start, end } => {
                        Some(i64::from(start) + count).filter(|&item| item < end.into()).map(Value::Whole)
                    }
                    _ => machine.arrays.items(items)?.get(count as usize).copied(),
                };
                let Some(item) = item else { break };
                *machine.variable(place) = item;
                if !goes_on(machine, &body)? {
                    break;
                }
            }
            Some(Value::Nothing)
        })
    }
}

/// Runs a loop's body once, and says whether the loop goes on.
#[inline]
fn goes_on(machine: &mut Machine, body: &Closure) -> Option<bool> {
    machine.step()?;
    if body(machine).is_some() {
        return Some(true);
    }
    matches!(machine.jump, Jump::Break | Jump::Continue).then(|| matches!(machine.take_jump(), Jump::Continue))
}
