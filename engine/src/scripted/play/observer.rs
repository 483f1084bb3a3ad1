//! Positions as rows of numbers of one length, for a learner.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::game::{Next, at_random};
use crate::Result;
use crate::guest::rhai::compiled::{Heap, Kind, Machine, Word};
use crate::scripted::Rules;
use crate::scripted::graph::{self, Effort, Reader};
use crate::scripted::rules::Kept;
use crate::scripted::view::{Sites, View};

/// The random games that are looked at, and their steps.
const SAMPLE: (u64, u64) = (2000, 100_000_000);
/// The bounds of a number in a game whose positions are not all known.
const WIDE: i32 = 1_000_000_000;

/// Says which number of an observation each part of a position is.
pub struct Observer {
    /// Each number's name, such as `scores[0]`, with its least and greatest value. One that a position lacks is 0.
    pub fields: Vec<(String, i32, i32)>,
    /// A name for each place in a list of options.
    pub actions: Vec<String>,
    /// A score that is worse than any which was seen.
    pub worst_score: i64,
    places: FxHashMap<String, usize>,
    /// What is not a number counts as its place here, from 1.
    texts: Vec<String>,
}

enum Leaf {
    Number(i32),
    Text(String),
}

/// The different values of each variable, in the order in which they came.
#[derive(Default)]
struct Seen {
    values: Vec<(String, Word)>,
    known: FxHashMap<String, FxHashSet<Word>>,
}

impl Seen {
    fn add(&mut self, view: View) {
        for (name, value) in parts(view) {
            if !self.known.get(name).is_some_and(|known| known.contains(&value)) {
                self.known.entry(name.into()).or_default().insert(value);
                self.values.push((name.into(), value));
            }
        }
    }
}

fn parts<'a>(view: View<'a>) -> impl Iterator<Item = (&'a str, Word)> {
    let asked = view
        .question
        .map(|it| [("question", it.name), ("player", Word::small(it.player as i64)), ("options", it.options)]);
    let asked = asked.into_iter().flatten().filter(move |(name, _)| view.variable(name).is_none());
    asked.chain(view.site.live().map(move |field| (field.name.as_str(), view.value(field))))
}

fn flatten(heap: &Heap, name: &str, value: Word, visit: &mut dyn FnMut(&str, Leaf)) {
    if let Some(items) = heap.items(value) {
        visit(&format!("{name}.len"), Leaf::Number(items.len() as i32));
        items.iter().zip(0..).for_each(|(&item, place)| flatten(heap, &format!("{name}[{place}]"), item, visit));
    } else if value.is(Kind::Map) {
        heap.row(value)
            .chunks(2)
            .for_each(|entry| flatten(heap, &format!("{name}.{}", heap.string(entry[0])), entry[1], visit));
    } else if let Some(number) = value.whole().or(value.is(Kind::Truth).then(|| (value == Word::TRUE).into())) {
        visit(name, Leaf::Number(number.clamp(-i64::from(WIDE), WIDE.into()) as i32));
    } else {
        visit(name, Leaf::Text(heap.shown(value)));
    }
}

impl Observer {
    /// Looks at every question if that is quick, and otherwise at those of some random games.
    pub fn new(rules: &Rules) -> Result<Self> {
        let (mut machine, mut sites, mut seen) = (Machine::new(rules.program()), Sites::default(), Seen::default());
        let mut scores = BTreeSet::from([0]);
        let listing = rules.pruned();
        at_random(rules, listing, &mut machine, SAMPLE, &mut |machine, game, next| match next {
            Next::End(ending) => scores.extend(ending.scores().map(|scores| scores.of(0))),
            Next::Question(_) => {
                let site = sites.number(listing, &game.cursor);
                seen.add(View::new(listing, &machine.heap, &game.cursor, &sites.0[site]));
            }
        })?;
        let Ok(graph) = rules.graph(&Kept::new(), Effort::Quick, &()) else {
            return Ok(Self::of(&seen, &machine.heap, worst(rules, &scores)).widened());
        };
        let (mut reader, mut seen) = (Reader::new(&graph), Seen::default());
        for node in graph.nodes().rev() {
            match graph.kind(node) {
                graph::Kind::Question(_) => seen.add(reader.view(node)),
                graph::Kind::End(ending) => _ = scores.insert(ending.of(0)),
                graph::Kind::Throw => {}
            }
        }
        Ok(Self::of(&seen, &reader.machine.heap, worst(rules, &scores)))
    }

    fn of(seen: &Seen, heap: &Heap, worst_score: i64) -> Self {
        let mut observer = Self {
            fields: Vec::new(),
            actions: Vec::new(),
            worst_score,
            places: FxHashMap::default(),
            texts: Vec::new(),
        };
        // What is always the same tells a learner nothing.
        let values = |name: &str| seen.known.get(name).map_or(0, FxHashSet::len);
        let is_fixed = |name: &str| ["question", "player", "options"].contains(&name) && values(name) == 1;
        for (name, value) in seen.values.iter().filter(|(name, _)| !is_fixed(name)) {
            flatten(heap, name, *value, &mut |name, leaf| observer.make_room(name, leaf));
        }
        let lists =
            seen.values.iter().filter(|(name, _)| name == "options").filter_map(|&(_, options)| heap.items(options));
        let longest = lists.max_by_key(|options| options.len()).unwrap_or_default();
        let name =
            |(place, &option)| if values("options") == 1 { heap.shown(option) } else { format!("option {place}") };
        observer.actions = longest.iter().enumerate().map(name).collect();
        observer
    }

    fn make_room(&mut self, name: &str, leaf: Leaf) {
        if let Leaf::Text(text) = &leaf
            && !self.texts.contains(text)
        {
            self.texts.push(text.clone());
        }
        let number = self.number(&leaf);
        let place = *self.places.entry(name.into()).or_insert_with(|| {
            self.fields.push((name.into(), 0, 0));
            self.fields.len() - 1
        });
        let (_, least, most) = &mut self.fields[place];
        (*least, *most) = (number.min(*least), number.max(*most));
    }

    /// With room for numbers and options that were not seen.
    fn widened(mut self) -> Self {
        self.fields.iter_mut().for_each(|(_, least, most)| (*least, *most) = (-WIDE, WIDE));
        if self.places.contains_key("options.len") {
            self.actions = (0..2 * self.actions.len()).map(|place| format!("option {place}")).collect();
        }
        self
    }

    fn number(&self, leaf: &Leaf) -> i32 {
        match leaf {
            Leaf::Number(number) => *number,
            Leaf::Text(text) => self.texts.iter().position(|known| known == text).map_or(0, |place| place as i32 + 1),
        }
    }

    pub(super) fn numbers(&self, view: View) -> Vec<i32> {
        let mut numbers = vec![0; self.fields.len()];
        for (name, value) in parts(view) {
            flatten(view.heap, name, value, &mut |name, leaf| {
                if let Some(&place) = self.places.get(name) {
                    numbers[place] = self.number(&leaf);
                }
            });
        }
        numbers
    }
}

/// Gains may have no bound, so it lies as far past the worst of these as that does past the best.
fn worst(rules: &Rules, scores: &BTreeSet<i64>) -> i64 {
    let [least, most] = [scores.first(), scores.last()].map(|score| score.copied().unwrap_or(0));
    let span = (most - least).max(1);
    if rules.low_wins() { most + span } else { least - span }
}
