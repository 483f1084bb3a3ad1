//! Calls of operators, of Rhai's functions, of the script's own, and of those that make a game.

use rhai::{Expr, FnCallExpr};

use super::{Binding, Compiled, Compiler, Dialect, arguments};
use crate::guest::rhai::compiled::native::Native;
use crate::guest::rhai::compiled::{Action, Effect, Operand, Word};
use crate::guest::rhai::faults;
use crate::guest::rhai::numbers::Operator;
use crate::settings::nearest;

/// What a `for` would go through in `a0`, as an array.
pub(super) const ITEMS: &str = "let all = []; for item in a0 { all.push(item); } all";
/// Each function of a game, as it is called.
const GAME_CALLS: [(&str, &str); 7] = [
    ("roll", "`roll(6)`, `roll([0, 0, 4, 5])` or `roll(3, 6)`"),
    ("draw", "`draw([6, 4])` or `draw([6, 4], [\"green\", \"red\"])`"),
    ("choose", "`choose(player, \"name\", options)`"),
    ("ask", "`ask(player, \"name\")`"),
    ("gain", "`gain(points)`, and only in a game for one"),
    ("finish", "`finish(scores)`"),
    ("say", "`say(text)`"),
];
/// Rhai's functions that no list of them has.
const KEYWORDS: [&str; 6] = ["print", "debug", "type_of", "Fn", "call", "is_def_fn"];

/// What a call is given.
#[derive(Clone)]
pub(super) enum Argument {
    Value(Operand),
    /// A [`Binding::Closure`].
    Closure(Binding),
}

impl Compiler<'_> {
    pub(super) fn call(&mut self, call: &FnCallExpr) -> Compiled<Operand> {
        let is_first_last = matches!(call.args.first(), Some(Expr::Variable(..) | Expr::ThisPtr(_)));
        let mut order: Vec<&Expr> = call.args.iter().collect();
        order.rotate_left(is_first_last.into());
        let mut arguments = self.call_arguments(&order)?;
        arguments.rotate_right(is_first_last.into());
        let (value, changed) = self.invoke(call, false, arguments)?;
        if let Some(changed) = changed {
            self.store_in(&call.args[0], changed)?;
        }
        Ok(value)
    }

    pub(super) fn call_arguments(&mut self, expressions: &[&Expr]) -> Compiled<Vec<Argument>> {
        let (line, mut arguments) = (self.line, Vec::new());
        for (place, expr) in expressions.iter().enumerate() {
            arguments.push(match self.argument(expr)? {
                Argument::Value(value) => Argument::Value(self.safe_from(value, &expressions[place + 1..])?),
                closure => closure,
            });
        }
        self.line = line;
        Ok(arguments)
    }

    pub(super) fn argument(&mut self, expr: &Expr) -> Compiled<Argument> {
        match self.sharing_closure(expr)? {
            Some(closure) => Ok(Argument::Closure(closure)),
            None => self.value(expr).map(Argument::Value),
        }
    }

    pub(super) fn operand(&mut self, argument: Argument) -> Compiled<Operand> {
        match argument {
            Argument::Value(value) => Ok(value),
            Argument::Closure(closure) => self.closure_value(closure),
        }
    }

    /// The object of a method is the first of the `given`. It gives the value, and what has become of that first
    /// argument if it may have changed.
    pub(super) fn invoke(
        &mut self,
        call: &FnCallExpr,
        is_method: bool,
        given: Vec<Argument>,
    ) -> Compiled<(Operand, Option<Operand>)> {
        let name = call.name.as_str();
        self.check(call, is_method)?;
        let may_change = !given.is_empty() && self.survey.may_change(call, is_method);
        let effect = self.survey.effect_of(call);
        let text = self.guard(call) + text(call, is_method, given.len()).as_str();
        if effect == Effect::None && given.iter().any(|it| matches!(it, Argument::Closure(_))) {
            return self.with_closures(text, given, may_change);
        }
        let inputs: Vec<Operand> = given.into_iter().map(|it| self.operand(it)).collect::<Compiled<_>>()?;
        if self.survey.own(call).is_some() {
            return self.own_call(call, is_method, inputs);
        } else if effect != Effect::None {
            return Ok((self.game_call(name, inputs)?, None));
        }
        let native = Native::called(name, inputs.len());
        if let Some(native @ (Native::Push | Native::Sort | Native::Reverse)) = native {
            return Ok((Operand::NOTHING, Some(self.operation(Action::Native(native), inputs, text + "; a0")?)));
        }
        let operator = Operator::spelt(name).filter(|_| inputs.len() == 2);
        match operator.map(Action::Binary).or(native.map(Action::Native)) {
            Some(action) => Ok((self.operation(action, inputs, text)?, None)),
            None if may_change => self.with_closures(text, inputs.into_iter().map(Argument::Value).collect(), true),
            None => Ok((self.operation(Action::Rhai, inputs, text)?, None)),
        }
    }

    /// Rhai refuses `target() == 20` where the script's own function has returned nothing, and so must a snippet.
    fn guard(&self, call: &FnCallExpr) -> String {
        let is_test =
            matches!(call.name.as_str(), "==" | "!=") && !call.args.iter().any(|it| matches!(it, Expr::Unit(_)));
        let helper = call.args.iter().filter(|_| is_test).find_map(|operand| match operand {
            Expr::FnCall(inner, _) if self.survey.own(inner).is_some() => Some(inner.name.as_str()),
            _ => None,
        });
        let test = "(a0 == ()) != (a1 == ()) && type_of(a0) != \"array\" && type_of(a1) != \"array\"";
        helper.map(|name| format!("if {test} {{ throw {:?}; }} ", faults::nothing(Some(name)))).unwrap_or_default()
    }

    /// Refuses a call that only Rhai can make, and in a game one of a function that does not exist.
    fn check(&self, call: &FnCallExpr, is_method: bool) -> Compiled<()> {
        let name = call.name.as_str();
        if call.capture_parent_scope || matches!(name, "is_def_var" | "is_shared" | "exit") {
            return Err(self.unsupported(&format!("a game cannot call `{name}` in this way")));
        }
        let Dialect::Game { engine, .. } = self.program.dialect else {
            // What a strategy prints must be printed once, and every time.
            return if self.survey.prints { Err(self.unsupported("it prints")) } else { Ok(()) };
        };
        let is_own = self.survey.own(call).is_some() || is_method && self.survey.keys.contains(name);
        if is_own
            || call.op_token.is_some()
            || Native::called(name, 1).or(Native::called(name, 2)).is_some()
            || self.survey.effect_of(call) != Effect::None
        {
            return Ok(());
        }
        if let Some(((_, parameters), _)) = self.survey.functions.iter().find(|((own, _), _)| own == name)
            && !is_method
        {
            return Err(self.mistake(format!("`{name}` takes {parameters} arguments, not {}", call.args.len())));
        }
        let rhais = engine.collect_fn_metadata(None, |it| Some(it.metadata.name.to_string()), true);
        let own = self.survey.functions.keys().map(|(name, _)| name.as_str());
        let mut known: Vec<&str> = rhais.iter().map(String::as_str).chain(KEYWORDS).chain(own).collect();
        known.sort_unstable();
        if known.contains(&name) {
            Ok(())
        } else {
            Err(self.mistake(faults::unknown_function(name, nearest(name, known))))
        }
    }

    fn own_call(
        &mut self,
        call: &FnCallExpr,
        is_method: bool,
        mut inputs: Vec<Operand>,
    ) -> Compiled<(Operand, Option<Operand>)> {
        let has_this = self.survey.own(call).is_some_and(|own| own.has_this);
        if has_this && !is_method {
            return Err(self.mistake(format!("`{0}` uses `this`, so call it as a method: `value.{0}(…)`", call.name)));
        } else if is_method && !has_this {
            inputs.remove(0);
        }
        let function = self.number_of((call.name.to_string(), call.args.len()));
        let to = self.fresh()?;
        self.stop(Action::Call { function, frame: self.free as u8 }, to, inputs);
        let value = Operand::Register(to);
        Ok(if has_this { (self.item(value, 0)?, Some(self.item(value, 1)?)) } else { (value, None) })
    }

    fn game_call(&mut self, name: &str, mut inputs: Vec<Operand>) -> Compiled<Operand> {
        let is_alone = self.program.dialect.players() == 1;
        if is_alone && matches!((name, inputs.len()), ("choose", 2) | ("ask", 1)) {
            inputs.insert(0, Operand::Constant(Word::small(0)));
        }
        let action = match (name, inputs.len()) {
            ("roll", 1 | 2) => {
                inputs.reverse();
                Action::Roll
            }
            ("draw", 1 | 2) => Action::Draw,
            ("choose", 3) => {
                let text = format!(
                    "if type_of(a0) !in [\"array\", \"range\", \"range=\"] {{ throw `the options must be an array or a range, not ${{a0}}`; }} {ITEMS}"
                );
                inputs[2] = self.operation(Action::Native(Native::Options), vec![inputs[2]], text)?;
                Action::Choose { is_ask: false }
            }
            ("ask", 2) => {
                inputs.push(Operand::Constant(self.program.heap.array(&[Word::FALSE, Word::TRUE])));
                Action::Choose { is_ask: true }
            }
            ("gain", 1) if is_alone => Action::Gain,
            ("finish", 1) => Action::Finish,
            ("say", 1) => Action::Say,
            _ => {
                let usage = GAME_CALLS.iter().find(|(known, _)| *known == name).map_or("", |(_, usage)| usage);
                return Err(self.mistake(format!("`{name}` is called as {usage}")));
            }
        };
        let to = self.fresh()?;
        self.stop(action, to, inputs);
        Ok(if action.has_value() { Operand::Register(to) } else { Operand::NOTHING })
    }
}

/// A call in Rhai, of so many inputs.
fn text(call: &FnCallExpr, is_method: bool, inputs: usize) -> String {
    let name = call.name.as_str();
    let is_operator = !name.starts_with(|letter: char| letter.is_alphabetic() || letter == '_');
    let text = match inputs {
        _ if is_method => format!("a0.{name}({})", arguments(1..inputs)),
        1 if is_operator => format!("{name}a0"),
        2 if is_operator => format!("a0 {name} a1"),
        _ => format!("{name}({})", arguments(0..inputs)),
    };
    // What these give can only be gone through, and so it is kept as an array.
    if matches!(name, "range" | "chars" | "bits") { format!("let a0 = {text}; {ITEMS}") } else { text }
}
