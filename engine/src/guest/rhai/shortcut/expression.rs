//! Expressions, as closures.

use rhai::{ASTFlags, Expr, FnCallExpr, Position};

use super::{Closure, Compiler, Global, Machine, closure, find, give_up};
use crate::guest::rhai::numbers::{OF_ONE, OF_TWO, Operator, leaves_remainder};
use crate::guest::rhai::value::{Arrays, Value};
use crate::guest::{Field, OPTION_FIELDS};

impl Compiler<'_> {
    pub(super) fn expression(&mut self, expression: &Expr) -> Closure {
        self.plain_expression(expression).unwrap_or_else(give_up)
    }

    pub(super) fn place(&self, name: &str) -> Option<usize> {
        self.variables.iter().rposition(|variable| variable == name)
    }

    fn expressions(&mut self, expressions: &[Expr]) -> Vec<Closure> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    fn plain_expression(&mut self, expression: &Expr) -> Option<Closure> {
        let constant = |value: Value| closure(move |_| Some(value));
        match expression {
            Expr::BoolConstant(truth, _) => constant(Value::Truth(*truth)),
            Expr::IntegerConstant(number, _) => constant(Value::Whole(*number)),
            Expr::FloatConstant(number, _) => constant(Value::Real(**number)),
            Expr::Unit(_) => constant(Value::Nothing),
            Expr::Variable(variable, ..) => match self.place(&variable.1) {
                Some(place) => closure(move |machine| Some(*machine.variable(place))),
                None => match *self.globals.get(variable.1.as_str())? {
                    Global::Constant(value) => constant(value),
                    Global::Variable(value) => closure(move |machine| (machine.depth == 1).then_some(value)),
                    Global::NotPlain => None,
                },
            },
            Expr::Array(items, _) => self.array(items),
            Expr::Stmt(block) => {
                let outside = std::mem::replace(&mut self.outside, self.variables.len());
                let block = self.nested_block(block.statements());
                self.outside = outside;
                Some(block)
            }
            Expr::And(parts, _) | Expr::Or(parts, _) => {
                let parts = self.expressions(parts);
                let decisive = matches!(expression, Expr::Or(..));
                closure(move |machine| {
                    for part in &parts {
                        machine.trace.steps += 1;
                        if part(machine)?.truth()? == decisive {
                            return Some(Value::Truth(decisive));
                        }
                    }
                    Some(Value::Truth(!decisive))
                })
            }
            Expr::FnCall(call, at) => self.call(call, *at),
            Expr::Dot(pair, ..) | Expr::Index(pair, ..) => {
                let target = self.expression(&pair.lhs);
                self.chain(target, expression)
            }
            _ => None,
        }
    }

    fn array(&mut self, items: &[Expr]) -> Option<Closure> {
        let items = self.expressions(items);
        closure(move |machine| {
            let first = push_all(machine, &items)?;
            // Arrays of arrays can double in size at each step, which Rhai's limits must see.
            let is_flat = !machine.stack[first..].iter().any(|item| matches!(item, Value::Array { .. }));
            is_flat.then(|| machine.arrays.add(machine.stack.drain(first..)))
        })
    }

    /// Follows `link` from `target`. Rhai nests `a.b[c].d` to the right, as `a . (b [ (c . d))`.
    fn chain(&mut self, target: Closure, link: &Expr) -> Option<Closure> {
        let (Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _)) = link else { return None };
        // That flag marks `?.` and `?[`.
        if flags.contains(ASTFlags::NEGATED) {
            return None;
        }
        let (step, rest) = match &pair.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !flags.contains(ASTFlags::BREAK) => {
                (&next.lhs, Some(&pair.rhs))
            }
            last => (last, None),
        };
        let value = match (link, step) {
            (Expr::Index(..), index) => Some(binary(target, self.expression(index), item)),
            (_, Expr::Property(property, _)) => property_of(target, &property.2),
            (_, Expr::MethodCall(call, _)) if !self.signatures.iter().any(|(own, _)| *own == call.name) => {
                built_in(&call.name, [target].into_iter().chain(self.expressions(&call.args)).collect())
            }
            _ => None,
        }?;
        match rest {
            Some(rest) => self.chain(value, rest),
            None => Some(value),
        }
    }

    pub(super) fn call(&mut self, call: &FnCallExpr, at: Position) -> Option<Closure> {
        if call.capture_parent_scope {
            return None;
        }
        if let (Some(operator), [a, b]) = (Operator::spelt(&call.name), &call.args[..]) {
            let (a, b) = (self.expression(a), self.expression(b));
            return closure(move |machine| {
                let (a, b) = (a(machine)?, b(machine)?);
                operate(machine, operator, at, a, b)
            });
        }
        let arguments = self.expressions(&call.args);
        let Some(function) = find(self.signatures, &call.name, arguments.len()) else {
            return built_in(&call.name, arguments);
        };
        closure(move |machine| {
            let frame = push_all(machine, &arguments)?;
            machine.call(function, frame)
        })
    }
}

/// Puts values on the stack, and says where they start.
fn push_all(machine: &mut Machine, values: &[Closure]) -> Option<usize> {
    let first = machine.stack.len();
    for value in values {
        machine.step()?;
        let value = value(machine)?;
        machine.stack.push(value);
    }
    Some(first)
}

#[inline(always)]
pub(super) fn operate(machine: &mut Machine, operator: Operator, at: Position, a: Value, b: Value) -> Option<Value> {
    machine.trace.steps += 2;
    if let (Operator::Divide, Value::Whole(a), Value::Whole(b)) = (operator, a, b)
        && leaves_remainder(a, b)
    {
        machine.trace.drop_remainder(at);
    }
    operator.apply(a, b)
}

fn unary(operand: Closure, function: impl Fn(&Arrays, Value) -> Option<Value> + Send + Sync + 'static) -> Closure {
    Box::new(move |machine| {
        let operand = operand(machine)?;
        machine.trace.steps += 1;
        function(&machine.arrays, operand)
    })
}

fn binary(
    a: Closure,
    b: Closure,
    function: impl Fn(&Arrays, Value, Value) -> Option<Value> + Send + Sync + 'static,
) -> Closure {
    Box::new(move |machine| {
        let (a, b) = (a(machine)?, b(machine)?);
        machine.trace.steps += 2;
        function(&machine.arrays, a, b)
    })
}

fn property_of(target: Closure, name: &str) -> Option<Closure> {
    if matches!(name, "len" | "is_empty") {
        return built_in(name, vec![target]);
    }
    let of_turn = Field::named(name);
    let of_option = OPTION_FIELDS.iter().position(|field| *field == name);
    closure(move |machine| {
        machine.trace.steps += 1;
        match target(machine)? {
            Value::Turn => Some(machine.trace.read(of_turn?)),
            Value::Option(fields) => Some(Value::Whole(fields[of_option?].into())),
            _ => None,
        }
    })
}

fn built_in(name: &str, arguments: Vec<Closure>) -> Option<Closure> {
    let mut arguments = arguments.into_iter();
    Some(match (name, arguments.next()?, arguments.next(), arguments.len()) {
        ("!", x, None, 0) => unary(x, |_, x| Some(Value::Truth(!x.truth()?))),
        ("-", x, None, 0) => unary(x, |_, x| Operator::Multiply.apply(x, Value::Whole(-1))),
        ("len", x, None, 0) => unary(x, |arrays, x| Some(Value::Whole(arrays.items(x)?.len() as i64))),
        ("is_empty", x, None, 0) => unary(x, |arrays, x| Some(Value::Truth(arrays.items(x)?.is_empty()))),
        ("contains", a, Some(b), 0) => contains(a, b),
        ("get_bit", a, Some(b), 0) => binary(a, b, |_, bits, place| {
            Some(Value::Truth(Operator::ShiftRight.apply(bits, place)?.whole()? & 1 == 1))
        }),
        (_, x, None, 0) => {
            let (_, function) = OF_ONE.into_iter().find(|&(known, _)| known == name)?;
            unary(x, move |_, x| function(x))
        }
        (_, a, Some(b), 0) => {
            let (_, function) = OF_TWO.into_iter().find(|&(known, _)| known == name)?;
            binary(a, b, move |_, a, b| function(a, b))
        }
        _ => return None,
    })
}

/// A negative index counts from the end.
fn item(arrays: &Arrays, array: Value, index: Value) -> Option<Value> {
    let items = arrays.items(array)?;
    let index = index.whole()?;
    items.get(usize::try_from(if index < 0 { index + items.len() as i64 } else { index }).ok()?).copied()
}

fn contains(among: Closure, wanted: Closure) -> Closure {
    Box::new(move |machine| {
        let among = among(machine)?;
        let wanted = wanted(machine)?.whole()?;
        machine.step()?;
        machine.trace.steps += 1;
        if let Value::Range { start, end } = among {
            return Some(Value::Truth((start.into()..end.into()).contains(&wanted)));
        }
        for &item in machine.arrays.items(among)? {
            machine.trace.steps += 1;
            if item.whole()? == wanted {
                return Some(Value::Truth(true));
            }
        }
        Some(Value::Truth(false))
    })
}
