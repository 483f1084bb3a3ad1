//! Rhai's errors, in words that a beginner can act on.

use std::collections::HashMap;

use rhai::{AST, ASTNode, Dynamic, Engine, EvalAltResult, Expr, ParseError, Position, Stmt};

use crate::Error;
use crate::guest::sheet::excerpt;
use crate::guest::{Field, Function, Returns};

/// Words of other languages, and how Rhai says the same.
const FOREIGN: [(&str, &str); 15] = [
    ("def", "a function is written `fn name(x) { … }`; Python goes in a .py file"),
    ("function", "a function is written `fn name(x) { … }`"),
    ("and", "write `&&`"),
    ("or", "write `||`"),
    ("not", "write `!`"),
    ("elif", "write `else if`"),
    ("True", "write `true`"),
    ("False", "write `false`"),
    ("None", "write `()`"),
    ("null", "write `()`"),
    ("var", "write `let`"),
    ("mut", "write plain `let`"),
    ("match", "write `switch`"),
    ("lambda", "a closure is written `|x| x + 1`"),
    ("#", "a comment starts with `//`"),
];

pub(super) const TOO_DEEP: &str = "calls are nested more than 32 deep";

/// For each operator with a call of the script's own function as an operand, that function's name.
#[derive(Default)]
pub(crate) struct Helpers(HashMap<Position, String>);

impl Helpers {
    pub fn of(ast: &AST) -> Self {
        let mut found = HashMap::new();
        let helper = |operand: &Expr| match operand {
            Expr::FnCall(call, _) if ast.iter_functions().any(|own| own.name == call.name) => {
                Some(call.name.to_string())
            }
            _ => None,
        };
        ast.walk(&mut |path| {
            if let Some(ASTNode::Expr(Expr::FnCall(call, at)) | ASTNode::Stmt(Stmt::FnCall(call, at))) = path.last() {
                let names: Vec<String> = call.args.iter().filter_map(helper).collect();
                if !names.is_empty() && !call.args.iter().any(|operand| matches!(operand, Expr::Unit(_))) {
                    found.insert(*at, names.join("` or `"));
                }
            }
            true
        });
        Self(found)
    }

    pub fn at(&self, position: Position) -> Option<&str> {
        self.0.get(&position).map(String::as_str)
    }
}

pub(crate) fn syntax(error: &ParseError, source: &str) -> Error {
    let line = error.position().line();
    let text = line.and_then(|line| source.lines().nth(line - 1)).unwrap_or_default();
    let code = text.split("//").next().unwrap_or_default().trim();
    let mut words = code.starts_with("# ").then_some("#").into_iter().chain(words(code));
    let hint = qualified(code).or_else(|| words.find_map(foreign));
    let reason = format!("syntax error: {}", hint.unwrap_or_else(|| error.err_type().to_string()));
    Error::in_text(line.map(|line| line as u64), reason)
}

fn words(code: &str) -> impl DoubleEndedIterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

/// Rhai's own manual reaches a constant as `global::NAME`, but that takes modules, which are switched off.
fn qualified(code: &str) -> Option<String> {
    let (before, after) = code.split_once("::")?;
    let module = words(before.trim_end()).next_back()?;
    let name = words(after.trim_start()).next()?;
    Some(match module {
        "global" => format!("write `{name}` for `global::{name}`: every function sees the top level's constants"),
        _ => format!("a script has no modules, so it cannot reach `{module}::{name}`"),
    })
}

fn foreign(word: &str) -> Option<String> {
    FOREIGN.iter().find(|(known, _)| *known == word).map(|(_, remedy)| format!("Rhai has no `{word}`: {remedy}"))
}

/// The call had an `allowance` of steps beyond the usual.
pub(crate) fn explain(mut error: EvalAltResult, helpers: &Helpers, allowance: u32) -> Error {
    let mut line = None;
    let reason = loop {
        let at = error.take_position();
        line = at.line().or(line);
        match error {
            EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => error = *inner,
            EvalAltResult::ErrorTerminated(..) => {
                let steps = if allowance == 0 {
                    "250,000".into()
                } else {
                    format!("{} million", (super::STEPS_PER_CALL + allowance) / 1_000_000)
                };
                break format!("one call took more than {steps} steps: is there an endless loop?");
            }
            EvalAltResult::ErrorStackOverflow(_) => break TOO_DEEP.to_owned(),
            EvalAltResult::ErrorRuntime(thrown, _) if thrown.is_string() => break thrown.to_string(),
            EvalAltResult::ErrorVariableNotFound(name, _) => break unknown_variable(&name),
            EvalAltResult::ErrorNonPureMethodCallOnConstant(name, _) => {
                break changes_a_constant(&name);
            }
            EvalAltResult::ErrorDotExpr(text, _) if text.contains("'turn'") => {
                break unknown_field(text.split('\'').nth(1).unwrap_or_default());
            }
            // A strategy's `turn` may be a map too, and has a message of its own.
            EvalAltResult::ErrorPropertyNotFound(key, _) if allowance > 0 => {
                break format!("the map has no key `{key}`: if it may be missing, write `map.get(key) ?? 0`");
            }
            EvalAltResult::ErrorMismatchDataType(_, got, _) if got == "()" => break nothing(None),
            EvalAltResult::ErrorFunctionNotFound(call, _) if call.contains("((),") || call.ends_with("())") => {
                break nothing(helpers.at(at));
            }
            EvalAltResult::ErrorFunctionNotFound(call, _) if call.starts_with("rand") => {
                break "a script has no random numbers: return the chance of holding, such as 0.25".to_owned();
            }
            other => break other.to_string(),
        }
    };
    Error::in_text(line.map(|line| line as u64), reason)
}

pub(super) fn changes_a_constant(function: &str) -> String {
    format!("`{function}` could change a constant: copy the constant with `let`, and use the copy")
}

fn unknown_variable(name: &str) -> String {
    unknown_name(name, Field::named(name).map(|_| format!("turn.{name}")).as_deref())
}

pub(super) fn unknown_name(name: &str, likely: Option<&str>) -> String {
    let remedy = match likely {
        Some(likely) => format!("did you mean `{likely}`?"),
        None => "a function sees its parameters, its own `let`s and the top level's `const`s".to_owned(),
    };
    foreign(name).unwrap_or_else(|| format!("there is no variable `{name}`: {remedy}"))
}

pub(super) fn unknown_function(name: &str, likely: Option<&str>) -> String {
    let remedy = match likely {
        _ if name.starts_with("rand") => ": a game gets its luck from `roll` and `draw`".into(),
        Some(likely) => format!(": did you mean `{likely}`?"),
        None => String::new(),
    };
    format!("there is no function `{name}`{remedy}")
}

fn unknown_field(name: &str) -> String {
    if Field::named(name).is_some() {
        return format!("`turn.{name}` cannot be changed: copy it with `let {name} = turn.{name};`");
    }
    let names = Field::ALL.map(Field::name);
    let likeness = |known: &str| if name.contains(known) { 1.0 } else { strsim::jaro(name, known) };
    let nearest =
        names.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|known| likeness(known) > 0.7);
    let guess = nearest.map(|known| format!(" Did you mean `{known}`?")).unwrap_or_default();
    format!("`turn` has no field `{name}`.{guess} It has {}", names.join(", "))
}

pub(super) fn nothing(helper: Option<&str>) -> String {
    let subject = helper.map_or("a value here is missing, as when a function".to_owned(), |name| format!("`{name}`"));
    format!("{subject} returned nothing: every way through it must end in a value, so give each `if` an `else`")
}

pub(super) fn unlike(engine: &Engine, symbol: &str, a: &Dynamic, b: &Dynamic) -> String {
    let kinds = [kind(engine, a), kind(engine, b)];
    let remedy = match kinds.each_ref().map(String::as_str) {
        ["true or false", "a number"] => ": write `a < b < c` as `a < b && b < c`",
        ["the whole turn", _] | [_, "the whole turn"] => ": name a field, such as `turn.total`",
        ["an array", "a number"] | ["a number", "an array"] => {
            ": take the array's `sum` or one of its items, or compare it with an array such as `[3]`"
        }
        ["a string", "a number"] | ["a number", "a string"] => ": for a value that may be either, use `switch`",
        _ => "",
    };
    format!("`{symbol}` cannot compare {} with {}{remedy}", kinds[0], kinds[1])
}

fn kind(engine: &Engine, value: &Dynamic) -> String {
    match engine.map_type_name(value.type_name()) {
        "i64" | "f64" => "a number".into(),
        "bool" => "true or false".into(),
        "turn" => "the whole turn".into(),
        "array" => "an array".into(),
        "Fn" => "a function".into(),
        name => format!("a {name}"),
    }
}

/// The error for an answer that is not what `function` should give.
pub(super) fn wrong_answer(engine: &Engine, function: &Function, value: &Dynamic) -> Error {
    let wanted = match function.returns {
        Returns::Truth => "true or false",
        Returns::Chance => "true or false, or a chance from 0.0 to 1.0",
        Returns::Option | Returns::Name | Returns::Any => "one of `options`",
        Returns::Dice => "an array of faces from `turn.dice`",
        Returns::Move => "an array of tiles from `moves`",
    };
    let got = match engine.map_type_name(value.type_name()) {
        "()" => "nothing".to_owned(),
        name => format!("{}, a value of type {name}", excerpt(&value.to_string())),
    };
    Error::in_text(None, format!("`{}` must return {wanted}, but returned {got}", function.name))
}
