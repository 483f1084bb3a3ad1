//! Finding a position by some of its variables, as in `scores=[40, 62], me=0`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rhai::Dynamic;

use super::Spot;
use crate::guest::rhai::compiled::{Cursor, Heap, Machine, Word};
use crate::scripted::Rules;
use crate::scripted::graph::{Effort, Finder, Graph, Node, Reader};
use crate::scripted::play::{ENGINE, Next, at_random};
use crate::scripted::rules::Kept;
use crate::scripted::view::{Site, Sites, Standing, View};
use crate::settings::hint;
use crate::{Error, Result, Watcher, excerpt};

/// The positions that are compared to say what tells them apart.
const MOST_COMPARED: usize = 2000;
/// The random games, and their steps, in which the questions of a game that is too large are looked for.
const SAMPLE: (u64, u64) = (300, 50_000_000);
const OF_THE_QUESTION: [&str; 3] = ["question", "player", "options"];

/// Names, each with its value.
struct Given(Vec<(String, Dynamic)>);

impl Given {
    fn parse(rules: &Rules, text: &str) -> Result<Self> {
        let variables = rules.variables();
        let known = || variables.iter().map(String::as_str).chain(OF_THE_QUESTION);
        let mut given = Self(Vec::new());
        for pair in pairs(text).into_iter().map(str::trim).filter(|pair| !pair.is_empty()) {
            let refuse = |why: String| Err(Error::setting(why));
            let Some((name, value)) = pair.split_once('=').map(|(name, value)| (name.trim(), value.trim())) else {
                return refuse(format!("expected NAME=VALUE, as in total=18, not {}", excerpt(pair)));
            };
            if !known().any(|known| known == name) && !name.contains('@') {
                let all: Vec<&str> = variables.iter().map(String::as_str).collect();
                return refuse(format!(
                    "there is no variable {}{}: the game has {}",
                    excerpt(name),
                    hint(name, known()),
                    all.join(", ")
                ));
            } else if given.0.iter().any(|(other, _)| other == name) {
                return refuse(format!("{} is given twice", excerpt(name)));
            }
            let is_word = value.starts_with(char::is_alphabetic);
            match ENGINE.eval_expression::<Dynamic>(
                if matches!(value, "True" | "False") { value.to_lowercase() } else { value.into() }.as_str(),
            ) {
                Ok(value) => given.0.push((name.into(), value)),
                Err(_) if is_word => given.0.push((name.into(), value.into())),
                Err(_) => return refuse(format!("{} is no value: write it as the game would", excerpt(value))),
            }
        }
        Ok(given)
    }

    fn words(&self, heap: &mut Heap) -> Result<Vec<(&str, Word)>> {
        let word = |heap: &mut Heap, value| {
            heap.import(value, &|_| true).map_err(|what| Error::setting(format!("a value cannot be {what}")))
        };
        self.0.iter().map(|(name, value)| Ok((name.as_str(), word(heap, value)?))).collect()
    }
}

/// Splits at each comma that is in no brackets or quotes.
fn pairs(text: &str) -> Vec<&str> {
    let (mut depth, mut is_quoted) = (0, false);
    let is_between = |letter: char| {
        match letter {
            '"' => is_quoted = !is_quoted,
            '[' | '{' | '(' if !is_quoted => depth += 1,
            ']' | '}' | ')' if !is_quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && !is_quoted
    };
    text.split(is_between).collect()
}

/// What a name stands for at a question. It is `Some(None)` for a variable that cannot affect the game.
fn value_of(view: View, name: &str) -> Option<Option<Word>> {
    let question = view.question?;
    match (view.site.field(name), name) {
        (Some(field), _) => Some((field.standing != Standing::LeftOut).then(|| view.value(field))),
        (None, "question") => Some(Some(question.name)),
        (None, "player") => Some(Some(Word::small(question.player as i64))),
        (None, "options") => Some(Some(question.options)),
        _ => None,
    }
}

/// All that a question has, by name and as it would be typed.
fn all_of(view: View) -> BTreeMap<String, String> {
    let names = view.site.live().map(|field| field.name.as_str()).chain(OF_THE_QUESTION);
    names.filter_map(|name| Some((name.into(), view.heap.literal(value_of(view, name)??)))).collect()
}

impl Spot {
    /// The one question of a game that has these values. With none, it is the first question, if no throw comes before.
    pub fn find(rules: &Rules, text: &str, watcher: &dyn Watcher) -> Result<Self> {
        let given = Given::parse(rules, text)?;
        let graph = match rules.graph(&Kept::new(), Effort::Full, watcher) {
            Err(Error::TooLarge(_)) => return Self::made(rules, &given),
            found => found?,
        };
        let (mut fits, left_out) = fitting(&graph, &given)?;
        let mut graph_of_fits = graph.clone();
        if fits.len() > 1 && !left_out.is_empty() {
            // A throw that has given the options may tell the positions apart, though they no longer have it.
            match rules.graph(&left_out, Effort::Full, watcher) {
                Ok(finer) => (fits, graph_of_fits) = (different(&finer, fitting(&finer, &given)?.0, &graph), finer),
                Err(Error::TooLarge(_)) => {}
                Err(error) => return Err(error),
            }
        }
        let mut reader = Reader::new(&graph_of_fits);
        let &[node] = &fits[..] else {
            let example = graph_of_fits.questions().last().map(|node| reader.view(node).position());
            return Err(match example {
                None => Error::setting("this game asks no questions"),
                Some(example) if fits.is_empty() => {
                    Error::Position(format!("no question has all those values. One has {example}"))
                }
                Some(_) => several(&mut reader, &fits),
            });
        };
        reader.load(node);
        Ok(Self {
            _graph: Some(graph),
            ..Self::by(rules, &graph_of_fits.listing, &reader.machine.heap, &reader.cursor)
        })
    }

    /// In a game whose positions cannot be listed, a question of a random game is given the values.
    fn made(rules: &Rules, given: &Given) -> Result<Self> {
        let (mut machine, listing) = (Machine::new(rules.program()), rules.pruned());
        let words = given.words(&mut machine.heap)?;
        let mut sites = Sites::default();
        let mut templates: BTreeMap<usize, Template> = BTreeMap::new();
        at_random(rules, listing, &mut machine, SAMPLE, &mut |machine, game, next| {
            let Next::Question(question) = next else { return };
            let site = sites.number(listing, &game.cursor);
            let view = View::new(listing, &machine.heap, &game.cursor, &sites.0[site]);
            let fits = |&(name, value): &(&str, Word)| {
                value_of(view, name).is_some() && (name != "question" || question.name == value)
            };
            if words.iter().all(fits) {
                let template = templates.entry(site).or_insert_with(|| Template::new(rules, view));
                template
                    .slots
                    .iter_mut()
                    .for_each(|(_, slot, varies)| *varies |= template.cursor.stack[*slot] != game.cursor.stack[*slot]);
            }
        })?;
        let is_given = |name: &str| words.iter().any(|(other, _)| *other == name);
        let missing = |it: &Template| it.slots.iter().filter(|(name, _, varies)| *varies && !is_given(name)).count();
        let mut templates: Vec<Template> = templates.into_values().collect();
        templates.sort_by_key(missing);
        let mut template = match &templates[..] {
            [] => return Err(Error::Position("no question has all those variables".into())),
            [first, ..] if missing(first) > 0 => return Err(first.lacks(&machine.heap, &is_given)),
            [_, second, ..] if missing(second) == 0 => {
                return Err(Error::setting("several questions fit: give `question` too"));
            }
            _ => templates.remove(0),
        };
        for (name, slot, _) in &template.slots {
            if let Some(&(_, value)) = words.iter().find(|(other, _)| other == name) {
                check_like(&machine.heap, name, value, template.cursor.stack[*slot])?;
                template.cursor.stack[*slot] = value;
            }
        }
        let spot = Self::by(rules, listing, &machine.heap, &template.cursor);
        match spot.position() {
            it if it.options.is_empty() || it.player.is_none_or(|player| player >= rules.players()) => {
                Err(spot.unknown())
            }
            _ => Ok(spot),
        }
    }
}

/// The questions that have the given values, and those of the variables that they leave out.
fn fitting(graph: &Graph, given: &Given) -> Result<(Vec<Node>, Kept)> {
    if given.0.is_empty() && graph.mover(graph.start).is_some() {
        return Ok((vec![graph.start], Kept::new()));
    }
    let mut reader = Reader::new(graph);
    let words = given.words(&mut reader.machine.heap)?;
    let fits = |&node: &Node| {
        let view = reader.view(node);
        words.iter().all(|&(name, value)| value_of(view, name).is_some_and(|own| own.is_none_or(|own| own == value)))
    };
    let nodes: Vec<Node> = graph.questions().filter(fits).collect();
    let fields = reader.sites.0.iter().flat_map(|site| site.with(Standing::LeftOut));
    let left_out = fields.filter(|field| words.iter().any(|(name, _)| *name == field.name));
    Ok((nodes, left_out.map(|field| field.name.clone()).collect()))
}

/// One of each set of nodes that are the same in a coarser graph.
fn different(fine: &Graph, mut nodes: Vec<Node>, coarse: &Arc<Graph>) -> Vec<Node> {
    let (mut reader, mut finder, mut seen) = (Reader::new(fine), Finder::new(coarse), BTreeSet::new());
    nodes.retain(|&node| seen.insert(reader.find(node, &mut finder)));
    nodes
}

fn several(reader: &mut Reader, nodes: &[Node]) -> Error {
    let compared = nodes.iter().rev().step_by(nodes.len().div_ceil(MOST_COMPARED));
    let all: Vec<BTreeMap<String, String>> = compared.map(|&node| all_of(reader.view(node))).collect();
    let differ = |name: &str| all.iter().any(|it| it.get(name) != all[0].get(name));
    let questions: BTreeSet<&str> = all.iter().filter_map(|it| Some(it.get("question")?.as_str())).collect();
    let remedy = if questions.len() > 1 {
        format!("give `question` too, which is {}", questions.into_iter().collect::<Vec<_>>().join(" or "))
    } else {
        let mut names: Vec<&String> = all
            .iter()
            .flat_map(BTreeMap::keys)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .filter(|name| differ(name))
            .collect();
        // The player and any hidden variable mostly follow from the others.
        if names.iter().any(|name| *name != "player" && !name.contains('@')) {
            names.retain(|name| *name != "player" && !name.contains('@'));
        }
        let example = |name: &&String| all.iter().find_map(|it| Some(format!("{name}={}", it.get(*name)?)));
        format!("give more, such as {}", names.iter().filter_map(example).collect::<Vec<_>>().join(", "))
    };
    Error::setting(format!("{} positions fit. To tell them apart, {remedy}", nodes.len()))
}

/// The first position that came up at one site.
struct Template {
    cursor: Cursor,
    /// Each value's name and slot, and whether it has been seen to differ.
    slots: Vec<(String, usize, bool)>,
}

impl Template {
    fn new(rules: &Rules, View { cursor, site, .. }: View) -> Self {
        let mut slots: Vec<(String, usize, bool)> =
            Site::live(site).map(|field| (field.name.clone(), field.slot, false)).collect();
        let inputs = &rules.pruned().ops[cursor.place as usize].inputs;
        for (name, input) in ["player", "question", "options"].into_iter().zip(inputs) {
            let slot = input.register().map(|register| cursor.base + usize::from(register));
            if let Some(slot) = slot.filter(|&slot| slots.iter().all(|&(_, other, _)| other != slot)) {
                slots.push((name.into(), slot, false));
            }
        }
        Self { cursor: cursor.clone(), slots }
    }

    fn lacks(&self, heap: &Heap, is_given: &dyn Fn(&str) -> bool) -> Error {
        let missing = self.slots.iter().filter(|(name, _, varies)| *varies && !is_given(name));
        let examples: Vec<String> =
            missing.map(|(name, slot, _)| format!("{name}={}", heap.literal(self.cursor.stack[*slot]))).collect();
        Error::setting(format!(
            "the game is too large to look its positions up, so give all of one: add {}, with your own values",
            examples.join(", ")
        ))
    }
}

/// Refuses a value of another type than the variable has in play.
fn check_like(heap: &Heap, name: &str, value: Word, usual: Word) -> Result<()> {
    let kind = |word| heap.export(word, &|_| None).type_name();
    if kind(value) == kind(usual) {
        return Ok(());
    }
    Err(Error::setting(heap.misfit(&format!("`{name}` must be a value like {}", heap.literal(usual)), value)))
}
