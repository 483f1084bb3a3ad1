//! A position in its author's own variables.

use std::fmt;

use super::events::Question;
use super::graph::{Graph, Node, Reader};
use crate::Cell;
use crate::guest::rhai::compiled::{Action, Cursor, Heap, Kind, Listing, Op, Register, Word};

const LONGEST_VALUE: usize = 200;

/// A place in the program, with the calls that lead to it and the variables that it has.
#[derive(Clone)]
pub(super) struct Site {
    places: Vec<u32>,
    /// The outermost first.
    pub fields: Vec<Field>,
}

#[derive(Clone)]
pub(super) struct Field {
    pub name: String,
    pub line: u32,
    pub standing: Standing,
    /// Its place in a cursor's stack.
    pub slot: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Shown,
    /// It belongs to the position, but no name reaches it here: it is a part of an unfinished expression, or a later
    /// variable has its name. It is called after its line, as in `total@7`.
    Hidden,
    /// It cannot affect the game.
    LeftOut,
}

/// Each call that a cursor is in and then its own place, with where the registers begin and those that are live.
#[inline(always)]
pub(super) fn frames<'a>(
    listing: &'a Listing,
    cursor: &'a Cursor,
) -> impl Iterator<Item = (u32, usize, &'a [Register])> {
    let callers = cursor.callers.iter().map(|it| (it.place, it.base, &*listing.waiting[it.place as usize]));
    callers.chain([(cursor.place, cursor.base, &*listing.live[cursor.place as usize])])
}

impl Site {
    pub fn of(listing: &Listing, cursor: &Cursor) -> Self {
        let mut fields: Vec<Field> = Vec::new();
        for (place, base, live) in frames(listing, cursor) {
            let scope = listing.program.scopes.get(&place).map_or(&[][..], Vec::as_slice);
            for variable in scope {
                hide(&mut fields, &variable.name);
                let standing = if live.contains(&variable.register) { Standing::Shown } else { Standing::LeftOut };
                let slot = base + usize::from(variable.register);
                fields.push(Field { name: variable.name.to_string(), line: variable.line, standing, slot });
            }
            let op = &listing.ops[place as usize];
            let is_named = |register| scope.iter().any(|variable| variable.register == register);
            for &register in live.iter().filter(|&&it| !is_named(it) && !is_of_the_question(op, it)) {
                let name = free_name(&fields, "value", op.line);
                fields.push(Field {
                    name,
                    line: op.line,
                    standing: Standing::Hidden,
                    slot: base + usize::from(register),
                });
            }
        }
        Self { places: frames(listing, cursor).map(|(place, ..)| place).collect(), fields }
    }

    pub fn has(&self, cursor: &Cursor) -> bool {
        self.places.iter().copied().eq(cursor.callers.iter().map(|caller| caller.place).chain([cursor.place]))
    }

    pub fn with(&self, standing: Standing) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| field.standing == standing)
    }

    /// Those that belong to the position.
    pub fn live(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.standing != Standing::LeftOut)
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

/// Makes way for a later variable of the same name.
fn hide(fields: &mut Vec<Field>, name: &str) {
    let Some(place) = fields.iter().position(|field| field.name == name) else { return };
    if fields[place].standing == Standing::LeftOut {
        fields.remove(place);
    } else {
        fields[place].name = free_name(fields, name, fields[place].line);
        fields[place].standing = Standing::Hidden;
    }
}

fn free_name(fields: &[Field], name: &str, line: u32) -> String {
    let numbered = (2..).map(|number| format!("{name}@{line}.{number}"));
    let mut names = [format!("{name}@{line}")].into_iter().chain(numbered);
    names.find(|name| fields.iter().all(|field| field.name != *name)).unwrap_or_default()
}

fn is_of_the_question(op: &Op, register: Register) -> bool {
    matches!(op.action, Action::Choose { .. }) && op.inputs.iter().any(|input| input.register() == Some(register))
}

/// The sites that have come up, each with its number.
#[derive(Default)]
pub(super) struct Sites(pub Vec<Site>);

impl Sites {
    pub fn number(&mut self, listing: &Listing, cursor: &Cursor) -> usize {
        self.0.iter().position(|site| site.has(cursor)).unwrap_or_else(|| {
            self.0.push(Site::of(listing, cursor));
            self.0.len() - 1
        })
    }
}

/// All that can be read of one position.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub heap: &'a Heap,
    pub cursor: &'a Cursor,
    pub site: &'a Site,
    pub question: Option<Question>,
    pub is_ask: bool,
}

impl<'a> View<'a> {
    pub fn new(listing: &Listing, heap: &'a Heap, cursor: &'a Cursor, site: &'a Site) -> Self {
        let op = &listing.ops[cursor.place as usize];
        Self {
            heap,
            cursor,
            site,
            question: Question::at(cursor, op),
            is_ask: op.action == Action::Choose { is_ask: true },
        }
    }

    pub fn value(&self, field: &Field) -> Word {
        self.cursor.stack[field.slot]
    }

    /// The value of a variable that belongs to the position.
    pub fn variable(&self, name: &str) -> Option<Word> {
        self.site.field(name).filter(|field| field.standing != Standing::LeftOut).map(|field| self.value(field))
    }

    pub fn options(&self) -> &'a [Word] {
        self.question.map_or(&[], |question| self.heap.row(question.options))
    }

    pub fn question_name(&self) -> String {
        self.question.map(|question| self.heap.string(question.name)).unwrap_or_default()
    }

    pub fn position(&self) -> Position {
        let named = |field: &Field| (field.name.clone(), self.heap.literal(self.value(field)));
        Position {
            player: self.question.map(|question| question.player),
            question: self.question_name(),
            is_ask: self.is_ask,
            options: self.options().iter().map(|&option| self.heap.shown(option)).collect(),
            variables: self.site.with(Standing::Shown).map(named).collect(),
        }
    }
}

/// The position at a cursor, where no [`Site`] is at hand.
pub(super) fn position(listing: &Listing, heap: &Heap, cursor: &Cursor) -> Position {
    View::new(listing, heap, cursor, &Site::of(listing, cursor)).position()
}

/// A position, in words. It displays as its variables would be typed: `scores=[40, 62], me=0`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Position {
    /// Who is asked, if a question is due.
    pub player: Option<usize>,
    /// Its name.
    pub question: String,
    /// Whether its options are false and true.
    pub is_ask: bool,
    /// Each as Rhai prints it.
    pub options: Vec<String>,
    /// Those that can affect the game, each with its value as it would be typed.
    pub variables: Vec<(String, String)>,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pair = |(name, value): &(String, String)| match value.char_indices().nth(LONGEST_VALUE) {
            Some((end, _)) => format!("{name}={}…", &value[..end]),
            None => format!("{name}={value}"),
        };
        let pairs: Vec<String> = self.variables.iter().map(pair).collect();
        if pairs.is_empty() { f.write_str("no variables") } else { f.write_str(&pairs.join(", ")) }
    }
}

/// The columns of a table of positions.
pub struct Columns {
    /// Of `question`, `player` and `options`, those that tell positions apart.
    own: Vec<&'static str>,
    variables: Vec<String>,
}

impl Columns {
    pub(super) fn of(graph: &Graph, nodes: impl Iterator<Item = Node>) -> Self {
        let mut reader = Reader::new(graph);
        let mut lists_differ = false;
        for node in nodes {
            let op = &graph.listing.ops[reader.view(node).cursor.place as usize];
            lists_differ |= matches!(op.action, Action::Choose { .. }) && op.inputs[2].register().is_some();
        }
        let mut variables: Vec<String> = Vec::new();
        for field in reader.sites.0.iter().flat_map(Site::live) {
            if !variables.contains(&field.name) {
                variables.push(field.name.clone());
            }
        }
        let has_players = graph.listing.program.dialect.players() > 1;
        let own = [("question", true), ("player", has_players), ("options", lists_differ)];
        Self { own: own.into_iter().filter_map(|(name, is_needed)| is_needed.then_some(name)).collect(), variables }
    }

    /// Their names, and then some `more`. A variable that has one of the other names gets a `_` after it.
    pub fn names(&self, more: &[&str]) -> Vec<String> {
        let is_taken = |name: &str| self.own.contains(&name) || more.contains(&name);
        let variables =
            self.variables.iter().map(|name| if is_taken(name) { format!("{name}_") } else { name.clone() });
        let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>();
        [variables.collect(), owned(&self.own), owned(more)].concat()
    }

    pub(super) fn cells(&self, view: View) -> Vec<Cell> {
        let own = self.own.iter().map(|&name| {
            view.question.map(|question| match name {
                "question" => question.name,
                "player" => Word::small(question.player as i64),
                _ => question.options,
            })
        });
        let values = self.variables.iter().map(|name| view.variable(name)).chain(own);
        values.map(|value| value.map_or(Cell::Empty, |value| cell(view.heap, value))).collect()
    }
}

pub(super) fn cell(heap: &Heap, value: Word) -> Cell {
    match value.whole() {
        Some(number) => number.into(),
        None if value.is(Kind::Truth) => (value == Word::TRUE).into(),
        None => heap.shown(value).into(),
    }
}
