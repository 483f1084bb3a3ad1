//! From the text of a script to the rules of a game.

use std::collections::BTreeSet;
use std::sync::Arc;

use rhai::{AST, ASTFlags, Expr, Stmt};

use super::events::MOST_PLAYERS;
use super::graph::Graphs;
use super::play::{self, ENGINE};
use crate::guest::rhai::compiled::{
    Action, Cursor, Dialect, Heap, Kind, Listing, Op, Program, compile, is_used, variables_in,
};
use crate::guest::rhai::engine::{CALL, Call, Shared};
use crate::guest::rhai::top_level::{Globals, TopLevel};
use crate::guest::rhai::{faults, parse};
use crate::{Error, Result, decode, fingerprint};

/// The text of a game, parsed.
#[derive(Debug)]
pub struct Script {
    ast: AST,
    /// Its top-level constants, each with its line.
    constants: Vec<(String, u64)>,
    hash: String,
}

/// A setting of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Constant {
    /// Its name.
    pub name: String,
    /// Its value, as it would be typed.
    pub text: String,
}

/// A script with a value for each of its constants, compiled. It is cheap to clone.
#[derive(Clone)]
pub struct Rules(Arc<Compiled>);

struct Compiled {
    hash: String,
    players: usize,
    low_wins: bool,
    constants: Vec<Constant>,
    /// The same as a strategy is given them.
    values: serde_json::Map<String, serde_json::Value>,
    top_level: TopLevel,
    whole: Arc<Listing>,
    pruned: Arc<Listing>,
    graphs: Graphs,
}

/// Variables that positions are to have even where they cannot affect the game, since a strategy reads them.
pub(super) type Kept = BTreeSet<String>;

impl Script {
    /// Parses it, and runs nothing.
    pub fn parse(source: &[u8]) -> Result<Self> {
        let ast = parse(&ENGINE, source)?;
        let text = decode(source);
        let compact = ENGINE.compact_script(&text).map_err(|error| faults::syntax(&error, &text))?;
        Ok(Self { constants: constants(&ast)?, hash: fingerprint(compact.as_bytes()), ast })
    }

    /// The names of its top-level constants.
    pub fn constants(&self) -> impl Iterator<Item = &str> {
        self.constants.iter().map(|(name, _)| name.as_str())
    }

    /// Whether it has any code besides functions and definitions, as a game must and a strategy does not.
    pub fn plays(&self) -> bool {
        self.ast.statements().iter().any(|statement| !matches!(statement, Stmt::Var(..) | Stmt::Noop(_)))
    }

    /// Works out the constants alone. Each variable is still declared, since Rhai finds a name by its place.
    fn globals(&self, replacements: &[(String, String)], shared: &Arc<Shared>) -> Result<Globals> {
        let definition = |statement: &Stmt| {
            let Stmt::Var(mut definition, flags, at) = statement.clone() else { return None };
            if !flags.contains(ASTFlags::CONSTANT) {
                definition.1 = Expr::Unit(at);
            }
            Some(Stmt::Var(definition, flags, at))
        };
        let ast = AST::new(self.ast.statements().iter().filter_map(definition), self.ast.shared_lib().clone());
        let allowance = Dialect::ALLOWANCE_IN_A_GAME;
        let top_level = TopLevel::new(&ENGINE, &ast, replacements)?;
        CALL.set(Call { script: shared.clone(), allowance, ..Call::default() });
        top_level.run().map_err(|error| faults::explain(*error, &shared.helpers, allowance))
    }

    fn misfit(&self, constant: &str, reason: String) -> Error {
        Error::in_text(self.constants.iter().find(|(name, _)| name == constant).map(|&(_, line)| line), reason)
    }
}

/// A constant is a setting, so it must have one value that is known before the game starts.
fn constants(ast: &AST) -> Result<Vec<(String, u64)>> {
    let mut constants: Vec<(String, u64)> = Vec::new();
    let mut variables = Vec::new();
    for statement in ast.statements() {
        let Stmt::Var(definition, flags, at) = statement else { continue };
        let name = definition.0.as_str();
        let line = at.line().unwrap_or(1) as u64;
        let refuse = |why: String| Err(Error::in_text(Some(line), format!("the constant {name} {why}")));
        let named = variables_in(statement);
        let is_constant = flags.contains(ASTFlags::CONSTANT);
        if let Some(rule) = rule_meant(ast, name, &definition.1).filter(|&rule| name != rule || !is_constant) {
            return Err(Error::in_text(Some(line), format!("this would have no effect: write `const {rule}`")));
        } else if !is_constant {
            variables.push(name);
        } else if let Some(variable) = variables.iter().find(|&variable| named.contains(variable)) {
            return refuse(format!("is a setting, so it cannot depend on `{variable}`: declare it with `let`"));
        } else if constants.iter().any(|(other, _)| other == name) {
            return refuse("is declared twice".into());
        } else {
            constants.push((name.into(), line));
        }
    }
    Ok(constants)
}

/// The constant with a meaning of its own that a definition is, or is surely meant to be.
fn rule_meant(ast: &AST, name: &str, value: &Expr) -> Option<&'static str> {
    let letters = name.replace('_', "").to_uppercase();
    let is_about_low_scores = letters.starts_with("LOW") && (letters.ends_with("WINS") || letters.ends_with("WIN"));
    let is_low_wins = is_about_low_scores && matches!(value, Expr::BoolConstant(true, _)) && !is_used(ast, name);
    ["PLAYERS", "LOW_WINS"].into_iter().find(|&rule| rule == name).or(is_low_wins.then_some("LOW_WINS"))
}

impl Rules {
    /// Compiles a script with some constants replaced, and tries it in a few games.
    pub fn new(script: &Script, replacements: &[(String, String)]) -> Result<Self> {
        let shared = Shared::of_game(&script.ast);
        let globals = script.globals(replacements, &shared)?;
        let value = |name: &str| globals.constants.get(name).map(rhai::Dynamic::flatten_clone);
        let players = value("PLAYERS").unwrap_or(1_i64.into());
        let Some(players @ 1..=MOST_PLAYERS) = players.as_int().ok().and_then(|it| usize::try_from(it).ok()) else {
            return Err(script.misfit("PLAYERS", format!("PLAYERS must be from 1 to {MOST_PLAYERS}, not {players:?}")));
        };
        let low_wins = value("LOW_WINS").unwrap_or(false.into());
        let Ok(low_wins) = low_wins.as_bool() else {
            return Err(script.misfit("LOW_WINS", format!("LOW_WINS must be true or false, not {low_wins:?}")));
        };

        let mut heap = Heap::default();
        let mut constants = Vec::new();
        let mut values = serde_json::Map::new();
        for name in script.constants() {
            let word = heap.import(&value(name).unwrap_or_default(), &|_| true);
            let word = word.map_err(|what| script.misfit(name, format!("a constant cannot be {what}")))?;
            constants.push(Constant { name: name.into(), text: heap.literal(word) });
            values.insert(name.into(), heap.json(word));
        }
        let program = Arc::new(compile(&script.ast, &globals, shared, Dialect::Game { players, engine: &ENGINE })?);
        let rules = Self(Arc::new(Compiled {
            hash: fingerprint(format!("{} {}", script.hash, serde_json::Value::from(values.clone())).as_bytes()),
            players,
            low_wins,
            constants,
            values,
            top_level: TopLevel::new(&ENGINE, &script.ast, replacements)?,
            whole: Listing::whole(program.clone()).into(),
            pruned: Listing::pruned(program, &|_| false).into(),
            graphs: Graphs::default(),
        }));
        play::try_out(&rules)?;
        Ok(rules)
    }

    /// From 1 to 6.
    pub fn players(&self) -> usize {
        self.0.players
    }

    /// Whether a low score is good.
    pub fn low_wins(&self) -> bool {
        self.0.low_wins
    }

    /// In the order of the text.
    pub fn constants(&self) -> &[Constant] {
        &self.0.constants
    }

    /// Of its code and its constants. Comments and layout do not change it.
    pub fn hash(&self) -> &str {
        &self.0.hash
    }

    /// Whether it has been found to have too many positions.
    pub fn is_too_large(&self) -> bool {
        self.0.graphs.is_too_large()
    }

    /// The edges of its graph, if that has been found.
    pub fn size(&self) -> Option<u64> {
        Some(self.0.graphs.at_hand(&Kept::new())?.edge_count() as u64)
    }

    /// 1 where a high score is good, and otherwise -1.
    pub(super) fn direction(&self) -> i64 {
        if self.low_wins() { -1 } else { 1 }
    }

    pub(super) fn values(&self) -> &serde_json::Map<String, serde_json::Value> {
        &self.0.values
    }

    pub(super) fn top_level(&self) -> &TopLevel {
        &self.0.top_level
    }

    pub(super) fn graphs(&self) -> &Graphs {
        &self.0.graphs
    }

    pub(super) fn program(&self) -> &Arc<Program> {
        &self.0.whole.program
    }

    /// All of the code, with what the game says.
    pub(super) fn whole(&self) -> &Arc<Listing> {
        &self.0.whole
    }

    /// The code that can affect the game.
    pub(super) fn pruned(&self) -> &Arc<Listing> {
        &self.0.pruned
    }

    /// The same, with the code for these variables too.
    pub(super) fn keeping(&self, kept: &Kept) -> Arc<Listing> {
        if kept.is_empty() {
            return self.pruned().clone();
        }
        Listing::pruned(self.program().clone(), &|name| kept.contains(name)).into()
    }

    /// The names of all the variables that are in scope at any event.
    pub(super) fn variables(&self) -> Kept {
        self.program().scopes.values().flatten().map(|variable| variable.name.to_string()).collect()
    }

    /// The name of each question and whether it is an `ask`, unless some name is worked out in play.
    pub(super) fn questions(&self) -> Option<BTreeSet<(String, bool)>> {
        let question = |op: &Op| {
            let Action::Choose { is_ask } = op.action else { return None };
            let name = op.inputs[1].constant().filter(|name| name.is(Kind::Text));
            Some(name.map(|name| (self.program().heap.string(name), is_ask)))
        };
        self.whole().ops.iter().filter_map(question).collect()
    }

    /// Before the first line.
    pub(super) fn start(&self) -> Cursor {
        let mut cursor = Cursor::default();
        cursor.start(self.program(), 0, &[]);
        cursor
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.hash() == other.hash()
    }
}
