//! Chains such as `hand[me].push(die)`, and assignments. No value changes, so a new one is stored at each step back to
//! the variable.

use rhai::{BinaryExpr, Expr, OpAssignment};

use super::calls::Argument;
use super::{Binding, Compiled, Compiler};
use crate::guest::Field;
use crate::guest::rhai::compiled::native::Native;
use crate::guest::rhai::compiled::survey::{Link, Step, is_changing, steps};
use crate::guest::rhai::compiled::{Action, Operand, Register};
use crate::guest::rhai::numbers::Operator;

/// The way from a variable to a part of it.
struct Path<'a> {
    variable: Register,
    /// Each value on the way, with the index or the key that was taken of it.
    steps: Vec<(Operand, Operand, Link<'a>)>,
}

impl Compiler<'_> {
    pub(super) fn chain(&mut self, chain: &Expr) -> Compiled<Operand> {
        let (root, steps) = steps(chain);
        let (start, line) = (self.program.ops.len(), self.line);
        let arguments = self.arguments_of(&steps)?;
        let mut value = self.argument(root)?;
        let mut path = self.path(root);
        let is_constant = path.is_none() && matches!(root, Expr::Variable(..)) && matches!(value, Argument::Value(_));
        let mut exits = Vec::new();
        self.line = line;
        for (step, mut arguments) in steps.iter().zip(arguments) {
            if let (true, Argument::Value(value)) = (step.is_optional, &value) {
                exits.push(self.unless_nothing(*value, true)?);
            }
            value = Argument::Value(match step.link {
                Link::Method(call) => {
                    if is_constant && is_changing(&call.name) && call.name != "split" {
                        return Err(self.unsupported(&crate::guest::rhai::faults::changes_a_constant(&call.name)));
                    }
                    arguments.insert(0, value);
                    let (value, changed) = self.invoke(call, true, arguments)?;
                    if let Some((path, changed)) = path.take().zip(changed) {
                        self.store_along(path, changed)?;
                    }
                    value
                }
                link => {
                    let (whole, key) = (self.operand(value)?, self.operand(arguments.remove(0))?);
                    path = path.filter(|_| !matches!(link, Link::Property("len" | "is_empty")));
                    path.iter_mut().for_each(|path| path.steps.push((whole, key, link)));
                    self.part(whole, key, link)?
                }
            });
        }
        let value = self.operand(value)?;
        if exits.is_empty() { Ok(value) } else { self.or_nothing(value, exits, start) }
    }

    fn or_nothing(&mut self, value: Operand, exits: Vec<usize>, start: usize) -> Compiled<Operand> {
        let to = self.fresh()?;
        self.copy(to, value);
        let end = self.jump();
        self.land(exits);
        self.copy(to, Operand::NOTHING);
        self.land([end]);
        self.meet(start);
        Ok(Operand::Register(to))
    }

    /// Rhai works out every index and argument of a chain before it takes the first step.
    fn arguments_of(&mut self, steps: &[Step]) -> Compiled<Vec<Vec<Argument>>> {
        let all: Vec<&Expr> = steps.iter().flat_map(|step| expressions(step.link)).collect();
        let mut values = self.call_arguments(&all)?.into_iter();
        let of_step = |step: &Step| match step.link {
            Link::Property(name) => vec![Argument::Value(self.text(name))],
            link => values.by_ref().take(expressions(link).len()).collect(),
        };
        Ok(steps.iter().map(of_step).collect())
    }

    fn path<'e>(&self, root: &Expr) -> Option<Path<'e>> {
        let name = match root {
            Expr::Variable(variable, ..) => variable.1.as_str(),
            Expr::ThisPtr(_) => "this",
            _ => return None,
        };
        if let Binding::Variable(variable) = self.binding(name)? {
            Some(Path { variable, steps: Vec::new() })
        } else {
            None
        }
    }

    /// Stores what a call has made of its first argument, if that is a variable.
    pub(super) fn store_in(&mut self, argument: &Expr, changed: Operand) -> Compiled<()> {
        self.path(argument).map_or(Ok(()), |path| self.store_along(path, changed))
    }

    fn part(&mut self, whole: Operand, key: Operand, link: Link) -> Compiled<Operand> {
        match link {
            // A map may have such a key, so only an array is measured here.
            Link::Property(name @ ("len" | "is_empty")) => {
                let native = if name == "len" { Native::Len } else { Native::IsEmpty };
                self.operation(Action::Native(native), vec![whole], format!("a0.{name}"))
            }
            Link::Property(name) => {
                self.operation(Action::Property(Field::named(name)), vec![whole, key], format!("a0.{name}"))
            }
            _ => self.operation(Action::Index, vec![whole, key], "a0[a1]".into()),
        }
    }

    fn store_along(&mut self, path: Path, mut value: Operand) -> Compiled<()> {
        for (whole, key, link) in path.steps.into_iter().rev() {
            let text =
                if let Link::Property(name) = link { format!("a0.{name} = a2; a0") } else { "a0[a1] = a2; a0".into() };
            value = self.operation(Action::Native(Native::Set), vec![whole, key, value], text)?;
        }
        self.store(path.variable, value);
        Ok(())
    }

    pub(super) fn assignment(&mut self, how: &OpAssignment, BinaryExpr { lhs, rhs }: &BinaryExpr) -> Compiled<()> {
        let (root, steps) = steps(lhs);
        let value = self.value(rhs)?;
        let mut value = self.safe_from(value, &[lhs])?;
        let keys = self.arguments_of(&steps)?;
        let mut part = self.value(root)?;
        self.go_to(how.position());
        let is_plain = |step: &Step| !step.is_optional && !matches!(step.link, Link::Method(_));
        let path = self.path(root).filter(|_| steps.iter().all(is_plain));
        let mut path = path.ok_or_else(|| {
            self.unsupported("only a variable or a part of one can be given a value, and no constant")
        })?;
        let symbol = how.get_op_assignment_info().map(|(.., symbol)| symbol);
        for (place, (step, mut key)) in steps.iter().zip(keys).enumerate() {
            let key = self.operand(key.remove(0))?;
            path.steps.push((part, key, step.link));
            if symbol.is_some() || place + 1 < steps.len() {
                part = self.part(part, key, step.link)?;
            }
        }
        if let Some(symbol) = symbol {
            let action = Operator::spelt(symbol).map_or(Action::Rhai, Action::Binary);
            value = self.operation(action, vec![part, value], format!("a0 {symbol}= a1; a0"))?;
        }
        self.store_along(path, value)
    }
}

fn expressions(link: Link<'_>) -> &[Expr] {
    match link {
        Link::Index(index) => std::slice::from_ref(index),
        Link::Method(call) => &call.args,
        Link::Property(_) => &[],
    }
}
