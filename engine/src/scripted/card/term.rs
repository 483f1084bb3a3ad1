//! The numbers that a rule can test, such as `scores[1 - me]`.

use crate::guest::rhai::compiled::{Heap, Kind, Word};
use crate::scripted::view::{Standing, View};

/// An array's items are terms only if it has no more than this, and sums and differences are made of this many terms.
const MOST_ITEMS: usize = 16;
const MOST_PAIRED: usize = 8;
const MOST_TERMS: usize = 400;
/// Of arrays and maps in each other.
const DEPTH: u32 = 3;

#[derive(Clone, PartialEq)]
pub enum Term {
    Variable(String),
    Player,
    Options,
    Number(i64),
    /// Of an array, or of a map by a name.
    Item(Box<Term>, Box<Term>),
    Field(Box<Term>, Word),
    Len(Box<Term>),
    Sum(Box<Term>),
    Has(Box<Term>, Word),
    Is(Box<Term>, Word),
    Plus(Box<Term>, Box<Term>),
    Minus(Box<Term>, Box<Term>),
}

impl Term {
    /// `None` where a script would fail.
    fn value(&self, view: View) -> Option<Word> {
        let heap = view.heap;
        let items = |term: &Self| heap.items(term.value(view)?);
        let whole = |term: &Self| term.value(view)?.whole();
        match self {
            Self::Variable(name) => view.variable(name),
            Self::Player => {
                Some(Word::small(view.question?.player as i64)).filter(|_| view.site.field("player").is_none())
            }
            Self::Options => view.question.filter(|_| !view.is_ask).map(|question| question.options),
            Self::Number(number) => Some(Word::small(*number)),
            Self::Item(array, place) => items(array)?.get(usize::try_from(whole(place)?).ok()?).copied(),
            Self::Field(map, key) => {
                let map = map.value(view).filter(|map| map.is(Kind::Map))?;
                Some(heap.row(map)[heap.place_of(map, *key)?])
            }
            Self::Len(array) => Some(Word::small(items(array)?.len() as i64)),
            Self::Sum(array) => {
                Word::of_whole(items(array)?.iter().try_fold(0_i64, |sum, it| sum.checked_add(it.whole()?))?)
            }
            Self::Has(array, item) => {
                let items = items(array).filter(|items| items.iter().all(|&it| is_like(it, *item)))?;
                Some(Word::truth(items.contains(item)))
            }
            Self::Is(term, text) => {
                term.value(view).filter(|&it| is_like(it, *text)).map(|it| Word::truth(it == *text))
            }
            Self::Plus(a, b) => Word::of_whole(whole(a)? + whole(b)?),
            Self::Minus(a, b) => Word::of_whole(whole(a)? - whole(b)?),
        }
    }

    /// Its number, and whether that stands for false or true.
    pub fn read(&self, view: View) -> Option<(i64, bool)> {
        let value = self.value(view)?;
        value
            .whole()
            .map(|number| (number, false))
            .or(value.is(Kind::Truth).then(|| ((value == Word::TRUE).into(), true)))
    }

    /// As a script has it, with `turn` before each variable, or else as the game does.
    pub fn text(&self, turn: &str, heap: &Heap) -> String {
        let text = |term: &Self| term.text(turn, heap);
        match self {
            Self::Variable(name) => format!("{turn}{name}"),
            Self::Player => format!("{turn}player"),
            Self::Options => "options".into(),
            Self::Number(number) => number.to_string(),
            Self::Item(array, place) => format!("{}[{}]", text(array), text(place)),
            Self::Field(map, key) if turn.is_empty() => format!("{}.{}", text(map), heap.string(*key)),
            Self::Field(map, key) => format!("{}[{}]", text(map), heap.literal(*key)),
            Self::Len(array) => format!("{}.len()", text(array)),
            Self::Sum(array) => format!("sum({})", text(array)),
            Self::Has(array, item) => format!("{} in {}", heap.literal(*item), text(array)),
            Self::Is(term, value) => format!("{} == {}", text(term), heap.literal(*value)),
            Self::Plus(a, b) => format!("{} + {}", text(a), text(b)),
            Self::Minus(a, b) => format!("{} - {}", text(a), text(b)),
        }
    }

    /// Those that some positions suggest, the plainest first.
    pub fn candidates(views: &[View], players: usize) -> Vec<Self> {
        let Some(first) = views.first() else { return Vec::new() };
        let variables: Vec<Self> =
            first.site.with(Standing::Shown).map(|field| Self::Variable(field.name.clone())).collect();
        let is_mover = |term: &&Self| {
            views.iter().all(|&view| term.value(view) == view.question.map(|it| Word::small(it.player as i64)))
        };
        let mover = variables.iter().find(is_mover).cloned().unwrap_or(Self::Player);
        let mut search = Search { views, players, mover: mover.clone(), numbers: Vec::new(), others: Vec::new() };
        variables.into_iter().filter(|term| players == 1 || *term != mover).for_each(|term| search.add(term, DEPTH));
        let Search { mut numbers, mut others, .. } = search;
        numbers.retain(|term| views.iter().any(|&view| term.value(view) != term.value(*first)));
        let paired = &numbers[..numbers.len().min(MOST_PAIRED)];
        for (place, a) in paired.iter().enumerate() {
            for b in &paired[place + 1..] {
                others.extend([Self::Plus, Self::Minus].map(|make| make(a.clone().into(), b.clone().into())));
            }
        }
        numbers.into_iter().chain([mover, Self::Len(Self::Options.into())]).chain(others).take(MOST_TERMS).collect()
    }
}

/// Whether Rhai can compare the two.
fn is_like(a: Word, b: Word) -> bool {
    a.whole().and(b.whole()).is_some() || a.is(Kind::Text) && b.is(Kind::Text)
}

struct Search<'a> {
    views: &'a [View<'a>],
    players: usize,
    mover: Term,
    numbers: Vec<Term>,
    others: Vec<Term>,
}

impl Search<'_> {
    /// Adds a term if it is a number, and otherwise its parts.
    fn add(&mut self, term: Term, depth: u32) {
        let heap = self.views[0].heap;
        let Some(values) = self.views.iter().map(|&view| term.value(view)).collect::<Option<Vec<Word>>>() else {
            return;
        };
        let boxed = || Box::new(term.clone());
        let first = values[0];
        if first.whole().is_some() {
            self.numbers.push(term);
        } else if first.is(Kind::Truth) {
            self.others.push(term);
        } else if first.is(Kind::Text) {
            self.others.extend(distinct(values.into_iter()).into_iter().map(|text| Term::Is(boxed(), text)));
        } else if first.is(Kind::Map) && depth > 0 {
            heap.row(first).iter().step_by(2).for_each(|&key| self.add(Term::Field(boxed(), key), depth - 1));
        } else if let Some(items) = heap.items(first).filter(|_| depth > 0) {
            let arrays = || values.iter().filter_map(|&value| heap.items(value));
            let is_fixed = arrays().all(|other| other.len() == items.len());
            let places =
                if is_fixed && items.len() <= MOST_ITEMS { self.places(items.len(), depth) } else { Vec::new() };
            let is_by_player = places.contains(&self.mover);
            places.into_iter().for_each(|place| self.add(Term::Item(boxed(), place.into()), depth - 1));
            if !is_by_player {
                self.numbers.extend([Term::Sum(boxed()), Term::Len(boxed())]);
                self.others
                    .extend(distinct(arrays().flatten().copied()).into_iter().map(|item| Term::Has(boxed(), item)));
            }
        }
    }

    /// A variable with an item for each player is seen from the mover's side.
    fn places(&self, len: usize, depth: u32) -> Vec<Term> {
        let numbered = (0..len as i64).map(Term::Number);
        match self.players {
            _ if depth < DEPTH => numbered.collect(),
            2 if len == 2 => vec![self.mover.clone(), Term::Minus(Term::Number(1).into(), self.mover.clone().into())],
            3.. if len == self.players => [self.mover.clone()].into_iter().chain(numbered).collect(),
            _ => numbered.collect(),
        }
    }
}

/// The different values, or none if there are many.
pub fn distinct(values: impl Iterator<Item = Word>) -> Vec<Word> {
    let mut all = Vec::new();
    for value in values {
        if !all.contains(&value) {
            all.push(value);
        }
        if all.len() > MOST_ITEMS {
            return Vec::new();
        }
    }
    all.sort_by_key(|value| value.whole());
    all
}
