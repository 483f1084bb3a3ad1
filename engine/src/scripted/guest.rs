//! A user's program as a strategy. It has a function for each question.

use std::sync::Arc;

use serde_json::Value as Json;

use super::graph::{Effort, Graph, Node, Reader};
use super::policy::{Listed, Pick, Plays};
use super::rules::Kept;
use super::view::{Site, Standing, View};
use super::{Policy, Position, Rules};
use crate::guest::Interface;
use crate::{Answer, Calls, Chance, Code, Error, Function, Guest, Key, Result, Returns, ScriptOptions, Watcher};
use crate::{excerpt, message};

/// What stands for all the functions of a strategy.
pub static ANSWER: Function =
    Function { name: "QUESTION", parameters: &["turn", "options"], returns: Returns::Any, is_optional: true };

const NODES_AT_ONCE: usize = 1 << 13;
/// One call in so many is made twice, to find a function that draws random numbers or remembers.
const ASKED_AGAIN: usize = 32;

/// Runs the top level of a strategy for a scripted game.
pub fn start_program(code: Code, options: &ScriptOptions) -> Result<Arc<dyn Guest>> {
    let interface = Interface { main: &ANSWER, optional: None, classes: &[], samples: Vec::new(), answers_a_game: 10 };
    code.start(&interface, options)
}

/// Something that answers a game's questions. Each goes to the first of its programs that has a function for it.
#[derive(Clone)]
pub struct Strategy {
    guests: Vec<Arc<dyn Guest>>,
    otherwise: Option<Policy>,
}

impl From<Policy> for Strategy {
    fn from(policy: Policy) -> Self {
        Self { guests: Vec::new(), otherwise: Some(policy) }
    }
}

impl From<Arc<dyn Guest>> for Strategy {
    fn from(guest: Arc<dyn Guest>) -> Self {
        Self { guests: vec![guest], otherwise: None }
    }
}

/// A strategy with the name that its failures are blamed on.
pub(super) struct Asked {
    pub strategy: Strategy,
    pub name: String,
}

/// Who answers one question.
pub(super) enum Answerer<'a> {
    Guest(&'a dyn Guest, String),
    Policy(&'a Policy),
}

impl Strategy {
    /// The same, with a `fallback` for the questions that it has no function for.
    #[must_use]
    pub fn or_else(&self, fallback: &Self) -> Self {
        Self { guests: [&self.guests[..], &fallback.guests].concat(), otherwise: fallback.otherwise.clone() }
    }

    /// Asks about every position that its play can lead to, unless there are too many. A variable that positions
    /// leave out is put back once the strategy is found to read it.
    pub fn policy(&self, rules: &Rules, name: &str, watcher: &dyn Watcher) -> Result<Policy> {
        let Some(first) = self.guests.first() else {
            return Ok(self.otherwise.clone().unwrap_or(Policy::random(rules)));
        };
        check_functions(rules, &**first)?;
        let mut kept = self.otherwise.as_ref().map(Policy::kept).unwrap_or_default();
        while !self.otherwise.as_ref().is_some_and(Policy::is_asked) {
            let graph = match rules.graph(&kept, Effort::Full, watcher) {
                Err(Error::TooLarge(_)) => break,
                found => found?,
            };
            watcher.begin(crate::Task::Preparing(name));
            let mut wanted = Kept::new();
            match self.list(rules, &graph, &mut wanted, watcher) {
                Err(_) if !wanted.is_subset(&kept) => kept.append(&mut wanted),
                listed => return Ok(Policy::listed(rules, listed?.into())),
            }
        }
        let asked = Asked { strategy: self.clone(), name: name.into() };
        Ok(Policy { rules: rules.clone(), plays: Plays::Asked(asked.into()) })
    }

    /// A failure that names a variable which was left out adds that to `wanted`.
    fn list(&self, rules: &Rules, graph: &Arc<Graph>, wanted: &mut Kept, watcher: &dyn Watcher) -> Result<Listed> {
        let otherwise = self.otherwise.as_ref().map(|policy| policy.picks_in(graph)).transpose()?;
        let mut reader = Reader::new(graph);
        let (mut asked, all) = (0, graph.questions().count() as u64);
        let mut answer = |nodes: &[Node], picks: &mut [Pick]| {
            let mut batches = Batches::default();
            for &node in nodes {
                let view = reader.view(node);
                match (self.answerer(view)?, &otherwise) {
                    (Answerer::Guest(guest, function), _) => batches.add(guest, function, view, node as usize),
                    (Answerer::Policy(_), others) => {
                        picks[node as usize] = others.as_ref().map_or(Pick::ANY, |it| it[node as usize])
                    }
                }
            }
            batches.ask(rules, &mut |node, pick| picks[node] = pick).map_err(|(node, cause)| {
                let view = reader.view(node as Node);
                wanted.extend(left_out_in(view.site, &cause.to_string()));
                failure(view, cause)
            })?;
            asked += nodes.len() as u64;
            watcher.progress(asked, all);
            if watcher.should_stop() { Err(Error::Stopped) } else { Ok(()) }
        };
        Listed::by_asking(rules, graph, &mut |due, picks| {
            due.chunks(NODES_AT_ONCE).try_for_each(|it| answer(it, picks))
        })
    }

    pub(super) fn answerer(&self, view: View) -> Result<Answerer<'_>> {
        let question = view.question_name();
        let found =
            self.guests.iter().find_map(|guest| Some(Answerer::Guest(&**guest, function_of(&**guest, &question)?)));
        found.or(self.otherwise.as_ref().map(Answerer::Policy)).ok_or_else(|| {
            let signature = signature(&question, view.is_ask);
            let fact = format!("it has no function `{signature}` for the question {question:?}");
            Error::in_text(
                None,
                message!("{fact}: add one, or name a strategy to answer that with ", Key::Option("fallback")),
            )
        })
    }
}

/// The name of a question's function: its own, with `_` for what a name cannot have.
pub(super) fn function_name(question: &str) -> String {
    let name: String = question.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { '_' }).collect();
    if name.starts_with(|it: char| it.is_ascii_alphabetic()) { name } else { format!("q{name}") }
}

/// A word that the language keeps for itself, such as `switch` or `pass`, takes a `_` after it.
fn function_of(guest: &dyn Guest, question: &str) -> Option<String> {
    let name = function_name(question);
    if guest.has(&name) { Some(name) } else { Some(name + "_").filter(|name| guest.has(name)) }
}

fn signature(question: &str, is_ask: bool) -> String {
    format!("{}({})", function_name(question), if is_ask { "turn" } else { "turn, options" })
}

/// Refuses a program that answers nothing, which a fallback would otherwise hide.
fn check_functions(rules: &Rules, guest: &dyn Guest) -> Result<()> {
    let Some(questions) = rules.questions().filter(|questions| !questions.is_empty()) else { return Ok(()) };
    if questions.iter().any(|(question, _)| function_of(guest, question).is_some()) {
        return Ok(());
    }
    let all: Vec<String> = questions.iter().map(|(name, is_ask)| format!("`{}`", signature(name, *is_ask))).collect();
    Err(Error::in_text(
        None,
        format!("a strategy for this game needs a function for each question: {}", all.join(", ")),
    ))
}

fn left_out_in(site: &Site, failure: &str) -> Vec<String> {
    let words = || failure.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let is_missed = words().any(|word| matches!(word, "LeftOut" | "found"));
    let names = site.with(Standing::LeftOut).map(|field| field.name.clone());
    names.filter(|name| is_missed && words().any(|word| word == name)).collect()
}

type Cause = Box<dyn std::error::Error + Send + Sync>;

pub(super) fn failure(view: View, mut cause: Cause) -> Error {
    let missed = |reason: &crate::Message| Some(reason.to_string().strip_prefix("Property not found: ")?.to_owned());
    if let Some(Error::Text { line, reason }) = cause.downcast_ref()
        && let Some(name) = missed(reason)
    {
        let fields = view.site.fields.iter().filter(|field| field.standing != Standing::Hidden);
        let names: Vec<&str> = fields.map(|field| field.name.as_str()).collect();
        let known = format!("Here `turn` has player, the game's constants, and {}", names.join(", "));
        cause = Error::in_text(*line, format!("there is no field `{name}`. {known}")).into();
    }
    if cause.to_string().starts_with(&format!("Function not found: {}", function_name(&view.question_name()))) {
        cause = format!("its function must be `{}`", signature(&view.question_name(), view.is_ask)).into();
    }
    let position @ Position { question, .. } = &view.position();
    Error::of_strategy(format!("`{question}`, with {position}"), cause)
}

/// Calls that wait to be made together.
#[derive(Default)]
pub(super) struct Batches<'a>(Vec<Batch<'a>>);

struct Batch<'a> {
    guest: &'a dyn Guest,
    function: String,
    site: Site,
    /// What the caller knows each call by.
    numbers: Vec<usize>,
    turns: Vec<Vec<Json>>,
    options: Vec<Json>,
}

impl<'a> Batches<'a> {
    pub fn add(&mut self, guest: &'a dyn Guest, function: String, view: View, number: usize) {
        let Some(question) = view.question else { return };
        let is_it =
            |it: &Batch| std::ptr::addr_eq(it.guest, guest) && it.function == function && it.site.has(view.cursor);
        let place = self.0.iter().position(is_it).unwrap_or_else(|| {
            let site = view.site.clone();
            self.0.push(Batch { guest, function, site, numbers: Vec::new(), turns: Vec::new(), options: Vec::new() });
            self.0.len() - 1
        });
        let batch = &mut self.0[place];
        let variables = view.site.with(Standing::Shown).map(|field| view.heap.json(view.value(field)));
        batch.numbers.push(number);
        batch.turns.push([question.player.into()].into_iter().chain(variables).collect());
        if !view.is_ask {
            batch.options.push(view.heap.json(question.options));
        }
    }

    /// The error has the number of the call that failed.
    pub fn ask(self, rules: &Rules, keep: &mut dyn FnMut(usize, Pick)) -> Result<(), (usize, Cause)> {
        for batch in self.0 {
            let answers = batch.call(rules, &batch.turns, &batch.options);
            let mut again = batch.call(rules, &sparse(&batch.turns), &sparse(&batch.options)).into_iter();
            for (place, (answer, &number)) in answers.into_iter().zip(&batch.numbers).enumerate() {
                let second = (place % ASKED_AGAIN == ASKED_AGAIN - 1).then(|| again.next()?.ok()).flatten();
                keep(number, answer.and_then(|it| batch.pick(place, &it, second)).map_err(|cause| (number, cause))?);
            }
        }
        Ok(())
    }
}

fn sparse<T: Clone>(all: &[T]) -> Vec<T> {
    all.iter().skip(ASKED_AGAIN - 1).step_by(ASKED_AGAIN).cloned().collect()
}

impl Batch<'_> {
    fn call(&self, rules: &Rules, turns: &[Vec<Json>], options: &[Json]) -> Vec<Answer<Json>> {
        let names = |standing| self.site.with(standing).map(|field| field.name.clone());
        let left_out: Vec<String> = names(Standing::LeftOut).collect();
        let mut all: Vec<String> = ["player".into()].into_iter().chain(names(Standing::Shown)).collect();
        // A variable that is left out must be missed, even where it hides something else.
        let mut constants = rules.values().clone();
        constants.retain(|name, _| !left_out.contains(name));
        if left_out.contains(&all[0]) {
            all[0] = "player@0".into();
        }
        let calls =
            Calls { function: &self.function, constants: &constants, names: &all, left_out: &left_out, turns, options };
        self.guest.call_each(&calls)
    }

    fn pick(&self, place: usize, answer: &Json, second: Option<Json>) -> Answer<Pick> {
        let function = &self.function;
        if second.is_some_and(|second| second != *answer) {
            let fact = format!("`{function}` answered in two ways, as it would by drawing random numbers");
            return Err(format!(
                "{fact}. It must decide from its arguments alone, though for an `ask` it may return a chance"
            )
            .into());
        }
        let shown = || if answer.is_null() { "nothing".into() } else { excerpt(&answer.to_string()) };
        let Some(options) = self.options.get(place) else {
            let chance = answer.as_f64().filter(|_| answer.is_f64()).and_then(|chance| Chance::new(chance).ok());
            let pick = answer.as_bool().map(|truth| Pick::option(truth.into())).or(chance.map(Pick::gamble));
            return Ok(pick.ok_or_else(|| {
                format!("`{function}` must return true or false, or a chance from 0.0 to 1.0, but returned {}", shown())
            })?);
        };
        let found = options.as_array().and_then(|options| options.iter().position(|option| option == answer));
        let misfit =
            || format!("`{function}` must return one of {}, but returned {}", excerpt(&options.to_string()), shown());
        Ok(Pick::option(found.ok_or_else(misfit)?))
    }
}
