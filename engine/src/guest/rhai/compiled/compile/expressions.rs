//! Expressions. Each gives the operand that has its value.

use rhai::{Expr, Stmt};

use super::{Binding, Compiled, Compiler, arguments};
use crate::guest::rhai::compiled::native::Native;
use crate::guest::rhai::compiled::{Action, Operand, Word};
use crate::guest::rhai::faults;
use crate::settings::nearest;

impl Compiler<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Compiled<Operand> {
        self.go_to(expr.position());
        if let Some(closure) = self.closure(expr)? {
            return self.closure_value(closure);
        }
        match expr {
            Expr::Variable(variable, ..) => self.variable(&variable.1),
            Expr::ThisPtr(_) => self.variable("this"),
            Expr::FnCall(call, _) => self.call(call),
            Expr::Dot(..) | Expr::Index(..) => self.chain(expr),
            Expr::Array(items, _) => {
                let items = self.in_order(items.iter())?;
                let text = format!("[{}]", arguments(0..items.len()));
                self.operation(Action::Native(Native::Array), items, text)
            }
            Expr::Map(map, _) => {
                let values = self.in_order(map.0.iter().map(|(_, value)| value))?;
                let mut entries: Vec<_> = map.0.iter().map(|(key, _)| key.name.as_str()).zip(values).collect();
                entries.sort_by_key(|&(key, _)| key);
                let keys = entries.iter().map(|(key, _)| [self.program.heap.text(key), Word::NOTHING]).collect();
                let keys = Operand::Constant(self.program.heap.map(keys));
                let text: String =
                    entries.iter().zip(1..).map(|((key, _), place)| format!("a0[{key:?}] = a{place}; ")).collect();
                let inputs = [keys].into_iter().chain(entries.into_iter().map(|(_, value)| value)).collect();
                self.operation(Action::Native(Native::Map), inputs, text + "a0")
            }
            Expr::InterpolatedString(parts, _) => {
                let parts = self.in_order(parts.iter())?;
                let text: String = (0..parts.len()).map(|place| format!("${{a{place}}}")).collect();
                self.operation(Action::Rhai, parts, format!("`{text}`"))
            }
            Expr::Stmt(block) => {
                let to = self.fresh()?;
                self.block(block.statements(), Some(to))?;
                Ok(Operand::Register(to))
            }
            Expr::And(..) | Expr::Or(..) => self.truth(expr),
            Expr::Coalesce(parts, _) => self.first_value(parts),
            literal => match literal.get_literal_value(None) {
                Some(value) => self.constant(&value),
                None => Err(self.unsupported("a game cannot have this kind of expression")),
            },
        }
    }

    pub(super) fn variable(&mut self, name: &str) -> Compiled<Operand> {
        match self.binding(name) {
            Some(Binding::Variable(register) | Binding::Fixed(register)) => return Ok(Operand::Register(register)),
            Some(Binding::Constant(word)) => return Ok(Operand::Constant(word)),
            Some(closure) => return self.closure_value(closure),
            None => {}
        }
        if let Some(value) = self.program.constants.get(name).cloned() {
            return self.constant(&value);
        } else if self.survey.functions.keys().any(|(own, _)| own == name) {
            return self.operation(Action::Rhai, Vec::new(), format!("Fn({name:?})"));
        }
        let constants = self.program.constants.iter_raw().map(|(name, ..)| name);
        let likely = nearest(name, self.names.iter().map(|it| &*it.name).chain(constants));
        Err(self.mistake(faults::unknown_name(name, likely)))
    }

    /// The values of some expressions, from left to right. A variable is copied if a later one may change it.
    pub(super) fn in_order<'e>(&mut self, expressions: impl Iterator<Item = &'e Expr>) -> Compiled<Vec<Operand>> {
        let (expressions, line) = (expressions.collect::<Vec<_>>(), self.line);
        let mut values = Vec::new();
        for (place, expr) in expressions.iter().enumerate() {
            let value = self.value(expr)?;
            values.push(self.safe_from(value, &expressions[place + 1..])?);
        }
        self.line = line;
        Ok(values)
    }

    pub(super) fn safe_from(&mut self, value: Operand, later: &[&Expr]) -> Compiled<Operand> {
        let is_it = |binding: &Binding| matches!(binding, Binding::Variable(own) if Operand::Register(*own) == value);
        let Some(name) = self.names.iter().find(|it| is_it(&it.binding)).map(|it| it.name.clone()) else {
            return Ok(value);
        };
        let later: Vec<Stmt> = later.iter().map(|&expr| Stmt::Expr(expr.clone().into())).collect();
        let has_closure = self.names.iter().any(|it| matches!(it.binding, Binding::Closure(..)));
        if later.is_empty() || !has_closure && !self.survey.read(&later).1.contains(&*name) {
            return Ok(value);
        }
        let copy = self.fresh()?;
        self.copy(copy, value);
        Ok(Operand::Register(copy))
    }

    /// The same for the arguments of a call. If the first is a variable, Rhai reads it last.
    pub(super) fn arguments(&mut self, arguments: &[Expr]) -> Compiled<Vec<Operand>> {
        let Some((first @ (Expr::Variable(..) | Expr::ThisPtr(_)), others)) = arguments.split_first() else {
            return self.in_order(arguments.iter());
        };
        let (line, mut values) = (self.line, self.in_order(others.iter())?);
        values.insert(0, self.value(first)?);
        self.line = line;
        Ok(values)
    }

    /// Gives the branches that are taken if a test comes out as `on`.
    pub(super) fn condition(&mut self, test: &Expr, on: bool) -> Compiled<Vec<usize>> {
        let free = self.free;
        let taken = match test {
            Expr::And(parts, _) | Expr::Or(parts, _) => {
                let decisive = matches!(test, Expr::Or(..));
                let mut early = Vec::new();
                for part in &parts[..parts.len() - 1] {
                    early.extend(self.condition(part, decisive)?);
                }
                let mut taken = self.condition(&parts[parts.len() - 1], on)?;
                if decisive == on {
                    taken.extend(early)
                } else {
                    self.land(early)
                }
                taken
            }
            Expr::FnCall(call, _) if call.name == "!" && call.args.len() == 1 => self.condition(&call.args[0], !on)?,
            _ => {
                let test = self.value(test)?;
                vec![self.branch(test, on)]
            }
        };
        self.free = free;
        Ok(taken)
    }

    fn truth(&mut self, test: &Expr) -> Compiled<Operand> {
        let (to, start) = (self.fresh()?, self.program.ops.len());
        let otherwise = self.condition(test, false)?;
        self.copy(to, Operand::Constant(Word::TRUE));
        let end = self.jump();
        self.land(otherwise);
        self.copy(to, Operand::Constant(Word::FALSE));
        self.land([end]);
        self.meet(start);
        Ok(Operand::Register(to))
    }

    /// `a ?? b`.
    fn first_value(&mut self, parts: &[Expr]) -> Compiled<Operand> {
        let (to, start, mut ends) = (self.fresh()?, self.program.ops.len(), Vec::new());
        for part in parts {
            let value = self.value(part)?;
            self.copy(to, value);
            ends.push(self.unless_nothing(value, false)?);
        }
        self.land(ends);
        self.meet(start);
        Ok(Operand::Register(to))
    }

    /// A branch that is taken if the value's being `()` comes out as `on`.
    pub(super) fn unless_nothing(&mut self, value: Operand, on: bool) -> Compiled<usize> {
        let is_nothing = self.operation(Action::Native(Native::IsNothing), vec![value], "a0 == ()".into())?;
        Ok(self.branch(is_nothing, on))
    }
}
