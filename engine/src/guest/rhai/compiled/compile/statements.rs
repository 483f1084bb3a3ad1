//! Statements. Each puts its value in a register, if it is given one.

use rhai::{ASTFlags, BinaryExpr, Expr, FlowControl, Ident, Stmt, SwitchCasesCollection};

use super::{Binding, Compiled, Compiler, Loop};
use crate::guest::rhai::compiled::native::Native;
use crate::guest::rhai::compiled::snippet::{Body, Snippet};
use crate::guest::rhai::compiled::survey::assigns;
use crate::guest::rhai::compiled::{Action, Operand, Register, Word};
use crate::guest::rhai::numbers::Operator;

const ONE: Operand = Operand::Constant(Word::small(1));

impl Compiler<'_> {
    /// A game's constants have their values already.
    pub(super) fn top_level(&mut self, statements: &[Stmt]) -> Compiled<()> {
        for statement in statements {
            match statement {
                Stmt::Var(definition, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
                    let value = self.program.constants.get(&definition.0.name).cloned().unwrap_or_default();
                    let word = self.constant(&value)?.constant().unwrap_or(Word::NOTHING);
                    self.bind(&definition.0.name, Binding::Constant(word));
                    self.note_replacing(definition.2.is_some());
                }
                _ => self.statement(statement, None)?,
            }
        }
        Ok(())
    }

    /// Its value is that of the last statement.
    pub(super) fn block(&mut self, statements: &[Stmt], to: Option<Register>) -> Compiled<()> {
        let (names, free) = (self.names.len(), self.free);
        match statements.split_last() {
            Some((last, others)) => {
                others.iter().try_for_each(|statement| self.statement(statement, None))?;
                self.statement(last, to)?;
            }
            None => self.give(to, Operand::NOTHING),
        }
        self.names.truncate(names);
        self.free = free;
        Ok(())
    }

    fn give(&mut self, to: Option<Register>, value: Operand) {
        if let Some(to) = to {
            self.store(to, value);
        }
    }

    fn statement(&mut self, statement: &Stmt, to: Option<Register>) -> Compiled<()> {
        self.go_to(statement.position());
        let mut free = self.free;
        match statement {
            Stmt::Var(definition, flags, _) => {
                self.definition(&definition.0.name, &definition.1, flags.contains(ASTFlags::CONSTANT))?;
                self.note_replacing(definition.2.is_some());
                free += 1;
                self.give(to, Operand::NOTHING);
            }
            Stmt::Assignment(assignment) => {
                self.assignment(&assignment.0, &assignment.1)?;
                self.give(to, Operand::NOTHING);
            }
            Stmt::Expr(expr) => {
                let value = self.value(expr)?;
                self.give(to, value);
            }
            Stmt::FnCall(call, _) => {
                let value = self.call(call)?;
                self.give(to, value);
            }
            Stmt::TryCatch(..) => {
                let value = self.attempt(statement)?;
                self.give(to, value);
            }
            Stmt::Block(block) => self.block(block.statements(), to)?,
            Stmt::If(flow, _) => self.choice(flow, to)?,
            Stmt::Switch(parts, _) => self.switch(&parts.0, &parts.1, to)?,
            Stmt::While(flow, _) => self.while_loop(flow, to)?,
            Stmt::Do(flow, flags, _) => self.do_loop(flow, flags.contains(ASTFlags::NEGATED), to)?,
            Stmt::For(parts, _) => self.for_loop(&parts.0, parts.1.as_ref(), &parts.2, to)?,
            Stmt::BreakLoop(value, flags, _) => self.break_loop(value.as_deref(), flags.contains(ASTFlags::BREAK))?,
            Stmt::Return(value, flags, _) => {
                let value = value.as_deref().map_or(Ok(Operand::NOTHING), |value| self.value(value))?;
                match flags.contains(ASTFlags::BREAK) {
                    true => _ = self.emit(Action::Fail, 0, [value]),
                    false if std::ptr::eq(self.body, &self.survey.top_level) => _ = self.emit(Action::End, 0, []),
                    false => self.leave(value)?,
                }
            }
            Stmt::Noop(_) => self.give(to, Operand::NOTHING),
            _ => return Err(self.unsupported("a game cannot have this kind of statement")),
        }
        self.free = free;
        Ok(())
    }

    fn definition(&mut self, name: &str, value: &Expr, is_constant: bool) -> Compiled<()> {
        let (register, line) = (self.fresh()?, self.line);
        let binding = match self.sharing_closure(value)? {
            Some(closure) if !assigns(&self.body.statements, name) => closure,
            _ => {
                let value = self.value(value)?;
                self.store(register, value);
                if is_constant { Binding::Fixed(register) } else { Binding::Variable(register) }
            }
        };
        self.line = line;
        self.bind(name, binding);
        Ok(())
    }

    fn note_replacing(&mut self, replaces: bool) {
        if let Some(newest) = self.names.last_mut() {
            newest.replaces = replaces;
        }
    }

    fn choice(&mut self, flow: &FlowControl, to: Option<Register>) -> Compiled<()> {
        let start = self.program.ops.len();
        let otherwise = self.condition(&flow.expr, false)?;
        self.block(flow.body.statements(), to)?;
        let end = self.jump();
        self.land(otherwise);
        self.block(flow.branch.statements(), to)?;
        self.land([end]);
        self.meet(start);
        Ok(())
    }

    /// Rhai keeps only the hashes of the cases, so it is asked which of them fit, by a `switch` whose guards say so.
    fn switch(&mut self, value: &Expr, cases: &SwitchCasesCollection, to: Option<Register>) -> Compiled<()> {
        let value = self.value(value)?;
        let engine = self.program.dialect.engine();
        let parsed = |text: &str| match engine.compile_expression(text).as_ref().map(|ast| ast.statements()) {
            Ok([Stmt::Expr(expr)]) => (**expr).clone(),
            _ => unreachable!("`{text}` is an expression"),
        };
        let mut probe = SwitchCasesCollection { def_case: None, ..cases.clone() };
        for (place, case) in probe.expressions.iter_mut().enumerate() {
            *case = BinaryExpr { lhs: parsed(&format!("a1.push({place}) != ()")), rhs: parsed("0") };
        }
        let body = Body::Tree(Stmt::Switch(Box::new((parsed("a0"), probe)), rhai::Position::NONE));
        let none = Operand::Constant(self.program.heap.array(&[]));
        let both =
            self.with_snippet(Action::Rhai, vec![value, none], Snippet { outputs: vec![1], ..Snippet::new(body, 2) })?;
        let fitting = self.item(both, 1)?;

        let (start, free, mut ends) = (self.program.ops.len(), self.free, Vec::new());
        for (place, case) in cases.expressions.iter().enumerate().filter(|(place, _)| Some(*place) != cases.def_case) {
            let inputs = vec![fitting, Operand::Constant(Word::small(place as i64))];
            let fits = self.operation(Action::Native(Native::Contains), inputs, "a1 in a0".into())?;
            let mut otherwise = vec![self.branch(fits, false)];
            otherwise.extend(self.condition(&case.lhs, false)?);
            let value = self.value(&case.rhs)?;
            self.give(to, value);
            ends.push(self.jump());
            self.land(otherwise);
            self.free = free;
        }
        let value = cases.def_case.map_or(Ok(Operand::NOTHING), |place| self.value(&cases.expressions[place].rhs))?;
        self.give(to, value);
        self.land(ends);
        self.meet(start);
        Ok(())
    }

    fn while_loop(&mut self, flow: &FlowControl, to: Option<Register>) -> Compiled<()> {
        let (top, line) = (self.here(), self.line);
        // `loop` has no test.
        let exits = if matches!(flow.expr, Expr::Unit(_)) { Vec::new() } else { self.condition(&flow.expr, false)? };
        self.close(top, None);
        let breaks = self.loop_body(flow, to)?;
        self.line = line;
        self.repeat(top, true);
        self.end_loop(exits, breaks, to);
        Ok(())
    }

    fn do_loop(&mut self, flow: &FlowControl, is_until: bool, to: Option<Register>) -> Compiled<()> {
        let top = self.here();
        let breaks = self.loop_body(flow, to)?;
        let exits = self.condition(&flow.expr, is_until)?;
        self.close(top, None);
        self.repeat(top, true);
        self.end_loop(exits, breaks, to);
        Ok(())
    }

    fn for_loop(
        &mut self,
        item: &Ident,
        counter: Option<&Ident>,
        flow: &FlowControl,
        to: Option<Register>,
    ) -> Compiled<()> {
        let (names, line) = (self.names.len(), self.line);
        let is_unchanged = !self.survey.read(flow.body.statements()).1.contains(item.name.as_str());
        let index = self.fresh()?;
        // The variable of a plain range is its own index, so that a position has it by name.
        let (test, end, items) = match &flow.expr {
            Expr::FnCall(range, _)
                if matches!(range.name.as_str(), ".." | "..=")
                    && range.args.len() == 2
                    && is_unchanged
                    && counter.is_none() =>
            {
                let mut ends = self.arguments(&range.args)?;
                for end in &mut ends {
                    *end = self.operation(Action::Native(Native::Whole), vec![*end], "a0..a0; a0".into())?;
                }
                self.copy(index, ends[0]);
                (if range.name == ".." { Operator::Less } else { Operator::AtMost }, ends[1], None)
            }
            items => {
                let items = self.value(items)?;
                let items = self.operation(Action::Native(Native::Items), vec![items], super::calls::ITEMS.into())?;
                self.copy(index, Operand::Constant(Word::small(0)));
                (
                    Operator::Less,
                    self.operation(Action::Native(Native::Len), vec![items], "a0.len()".into())?,
                    Some(items),
                )
            }
        };

        self.line = line;
        let top = self.here();
        let goes_on = self.operation(
            Action::Binary(test),
            vec![Operand::Register(index), end],
            format!("a0 {} a1", test.symbol()),
        )?;
        let exit = self.branch(goes_on, false);
        if let Some(counter) = counter {
            let register = self.declare(&counter.name)?;
            self.copy(register, Operand::Register(index));
        }
        let mut own = index;
        if let Some(items) = items {
            own = self.fresh()?;
            let value = self.operation(Action::Index, vec![items, Operand::Register(index)], "a0[a1]".into())?;
            self.store(own, value);
        }
        self.bind(&item.name, Binding::Variable(own));
        self.loop_variables.extend(self.names[names..].iter().map(|it| it.name.clone()));
        let breaks = self.loop_body(flow, to)?;
        self.line = line;
        if is_unchanged {
            self.emit(Action::Show, 0, [Operand::Register(own)]);
        }
        let next =
            self.operation(Action::Binary(Operator::Add), vec![Operand::Register(index), ONE], "a0 + a1".into())?;
        self.store(index, next);
        self.repeat(top, false);
        self.names.truncate(names);
        self.end_loop(vec![exit], breaks, to);
        self.meet(top);
        Ok(())
    }

    /// Gives the jumps of its `break`s.
    fn loop_body(&mut self, flow: &FlowControl, value: Option<Register>) -> Compiled<Vec<usize>> {
        self.loops.push(Loop { value, ..Loop::default() });
        self.block(flow.body.statements(), None)?;
        let Loop { breaks, continues, .. } = self.loops.pop().unwrap_or_default();
        self.land(continues);
        Ok(breaks)
    }

    fn repeat(&mut self, top: usize, may_repeat: bool) {
        let jump = self.emit(Action::Jump { may_repeat }, 0, []);
        self.program.ops[jump].next = top as u32;
    }

    fn end_loop(&mut self, exits: Vec<usize>, breaks: Vec<usize>, to: Option<Register>) {
        self.land(exits);
        self.give(to, Operand::NOTHING);
        self.land(breaks);
    }

    fn break_loop(&mut self, value: Option<&Expr>, is_break: bool) -> Compiled<()> {
        let value = value.map_or(Ok(Operand::NOTHING), |value| self.value(value))?;
        self.give(self.loops.last().and_then(|it| it.value).filter(|_| is_break), value);
        let jump = self.jump();
        match self.loops.last_mut() {
            Some(Loop { breaks, .. }) if is_break => breaks.push(jump),
            Some(Loop { continues, .. }) => continues.push(jump),
            None => return Err(self.unsupported("this `break` or `continue` is not in the body of a loop")),
        }
        Ok(())
    }
}
