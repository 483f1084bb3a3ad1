//! A script's top level: its constants, and the variables that its main function may read.

use std::sync::Arc;

use rhai::{AST, ASTFlags, Dynamic, Engine, Expr, FnPtr, Scope, Stmt};

use super::engine::{CALL, ENGINE, Outcome};
use crate::guest::sheet::excerpt;
use crate::{Error, Key, Result, message};

/// The statements outside any function, each as a script of its own.
pub(crate) struct TopLevel {
    engine: &'static Engine,
    statements: Vec<AST>,
    /// The names of the constants among them.
    pub constants: Vec<String>,
}

/// What running the top level defined.
pub(crate) struct Globals {
    /// Every function sees these.
    pub constants: Arc<Scope<'static>>,
    /// Only the function that `sim` calls sees these, and it gets a copy.
    pub variables: Scope<'static>,
}

impl TopLevel {
    /// Takes the statements of `ast`, with the values in `replacements` for constants of those names.
    pub fn new(engine: &'static Engine, ast: &AST, replacements: &[(String, String)]) -> Result<Self> {
        let mut top = Self { engine, statements: Vec::new(), constants: Vec::new() };
        for mut statement in ast.statements().iter().cloned() {
            if let Stmt::Var(definition, flags, _) = &mut statement
                && flags.contains(ASTFlags::CONSTANT)
            {
                let (name, value, _) = &mut **definition;
                if let Some((name, text)) = replacements.iter().find(|(other, _)| *other == name.as_str()) {
                    *value = Expr::from_dynamic(replacement(name, text, value)?, value.position());
                }
                top.constants.push(name.as_str().to_owned());
            }
            top.statements.push(AST::new([statement], ast.shared_lib().clone()));
        }
        Ok(top)
    }

    /// One statement at a time, so that a function called here sees the constants above the call.
    pub fn run(&self) -> Outcome<Globals> {
        let mut scope = Scope::new();
        for statement in &self.statements {
            self.engine.run_ast_with_scope(&mut scope, statement)?;
            if let [Stmt::Var(definition, flags, _)] = statement.statements()
                && flags.contains(ASTFlags::CONSTANT)
            {
                let name = definition.0.as_str();
                CALL.with_borrow_mut(|call| {
                    let value = scope.get(name).map(Dynamic::flatten_clone).unwrap_or_default();
                    Arc::make_mut(&mut call.constants).push_constant_dynamic(name, value);
                });
            }
        }
        let mut variables = Scope::new();
        for (name, _, value) in scope.iter_raw().filter(|&(_, is_constant, _)| !is_constant) {
            variables.push_dynamic(name, value.clone());
        }
        Ok(Globals { constants: CALL.with_borrow(|call| call.constants.clone()), variables })
    }
}

impl Globals {
    /// Whether a closure has captured something, through which one call could reach the next.
    pub fn can_remember(&self) -> bool {
        self.constants.iter_raw().chain(self.variables.iter_raw()).any(|(_, _, value)| has_capture(value))
    }
}

fn has_capture(value: &Dynamic) -> bool {
    value.is_shared()
        || value.read_lock::<FnPtr>().is_some_and(|closure| closure.is_curried())
        || value.as_array_ref().is_ok_and(|items| items.iter().any(has_capture))
        || value.as_map_ref().is_ok_and(|map| map.values().any(has_capture))
}

/// The value that `text` stands for, in place of `old`.
fn replacement(name: &str, text: &str, old: &Expr) -> Result<Dynamic> {
    let text = if matches!(text, "True" | "False") { text.to_lowercase() } else { text.to_owned() };
    let is_number = matches!(old, Expr::IntegerConstant(..) | Expr::FloatConstant(..));
    match (ENGINE.eval_expression::<Dynamic>(&text), old) {
        // Otherwise a division by it would start to drop its remainder.
        (Ok(value), Expr::FloatConstant(..)) if value.is_int() => Ok((value.cast::<i64>() as f64).into()),
        (Ok(value), _) if !is_number || value.is_int() || value.is_float() => Ok(value),
        (Err(_), _) if !is_number => Ok(text.into()),
        _ => Err(Error::setting(message!(Key::Option("set"), " must give {name} a number, not ", excerpt(&text)))),
    }
}
