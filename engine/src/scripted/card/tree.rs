//! The rules for one question.

use super::answer::{Answer, Case};
use super::term::Term;
use crate::guest::rhai::compiled::{Cursor, Heap};
use crate::scripted::Solution;
use crate::scripted::graph::{Node, Reader};
use crate::scripted::view::View;

/// An option after which a game may never finish costs this many times the best score.
const RUIN: f64 = 10.0;
/// A test of a sum or a difference is harder to follow, so what it saves counts only this much.
const FOR_A_PAIR: f64 = 0.8;

#[derive(Clone)]
pub struct Tree {
    pub is_ask: bool,
    /// Those that its leaves test, each with whether it is true or false.
    pub terms: Vec<(Term, bool)>,
    pub leaves: Vec<Leaf>,
}

#[derive(Clone)]
pub struct Leaf {
    tests: Vec<Test>,
    pub answer: Answer,
}

/// A term is at least one number, and under another.
#[derive(Clone, Copy)]
struct Test {
    term: usize,
    from: Option<i64>,
    under: Option<i64>,
}

impl Test {
    /// `a - b under -27` is plainer as `b - a at least 28`.
    fn without_minus_signs(self, term: &Term) -> (Term, Self) {
        match term {
            Term::Minus(a, b) if self.under.or(self.from).is_some_and(|bound| bound < 0) => {
                let [from, under] = [self.under, self.from].map(|bound| bound.map(|bound| 1 - bound));
                (Term::Minus(b.clone(), a.clone()), Self { from, under, ..self })
            }
            _ => (term.clone(), self),
        }
    }
}

pub fn costs(best: &Solution, node: Node) -> impl Iterator<Item = f64> {
    let ruin = || RUIN * (1.0 + best.result().abs());
    best.costs(node).map(move |cost| if cost.is_finite() { cost } else { ruin() })
}

/// The positions that a tree is grown on.
struct Samples {
    /// By term, and then by position.
    values: Vec<Vec<i64>>,
    /// By position, and then by answer.
    losses: Vec<Vec<f64>>,
    /// By term.
    handicaps: Vec<f64>,
}

/// The best way to cut a leaf in two.
#[derive(Clone, Copy, Default)]
struct Cut {
    saving: f64,
    term: usize,
    at: i64,
}

impl Samples {
    fn totals(&self, members: &[usize]) -> Vec<f64> {
        let mut totals = vec![0.0; self.losses[0].len()];
        members
            .iter()
            .for_each(|&member| totals.iter_mut().zip(&self.losses[member]).for_each(|(total, loss)| *total += loss));
        totals
    }

    /// The first answer that loses least, and its loss.
    fn best(&self, members: &[usize]) -> (usize, f64) {
        self.totals(members).into_iter().enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    fn cut(&self, members: &[usize]) -> Cut {
        let (totals, (_, whole)) = (self.totals(members), self.best(members));
        let mut best = Cut::default();
        let mut sorted = members.to_vec();
        for (term, values) in self.values.iter().enumerate() {
            sorted.sort_by_key(|&member| values[member]);
            let mut below = vec![0.0; totals.len()];
            for pair in sorted.windows(2) {
                below.iter_mut().zip(&self.losses[pair[0]]).for_each(|(sum, loss)| *sum += loss);
                if values[pair[0]] == values[pair[1]] {
                    continue;
                }
                let above = totals.iter().zip(&below).map(|(total, below)| total - below);
                let saving = whole - below.iter().copied().fold(f64::MAX, f64::min) - above.fold(f64::MAX, f64::min);
                let saving = saving * self.handicaps[term];
                // A later term is less plain, so it must do clearly better.
                if saving > best.saving * if term == best.term { 1.0 } else { 1.001 } {
                    best = Cut { saving, term, at: values[pair[1]] };
                }
            }
        }
        best
    }
}

impl Tree {
    pub fn always(answer: &Answer, is_ask: bool) -> Self {
        Self { is_ask, terms: Vec::new(), leaves: vec![Leaf { tests: Vec::new(), answer: answer.clone() }] }
    }

    /// Cuts the leaf where that saves most, until there are `size` of them or none saves enough.
    pub fn grow(best: &Solution, reader: &mut Reader, nodes: &[(Node, f64)], size: usize, least_saving: f64) -> Self {
        let listing = &best.graph().listing;
        let place = |&(node, _): &(Node, f64)| {
            reader.load(node);
            (reader.sites.number(listing, &reader.cursor), reader.cursor.clone())
        };
        let places: Vec<(usize, Cursor)> = nodes.iter().map(place).collect();
        let heap = &reader.machine.heap;
        let views: Vec<View> =
            places.iter().map(|(site, cursor)| View::new(listing, heap, cursor, &reader.sites.0[*site])).collect();
        let weighted: Vec<Vec<f64>> =
            nodes.iter().map(|&(node, weight)| costs(best, node).map(|cost| cost * weight).collect()).collect();
        let cases: Vec<Case> = views.iter().zip(&weighted).map(|(view, costs)| (view.options(), &costs[..])).collect();
        let answers = Answer::candidates(heap, &cases);
        let loss = |&(options, costs): &Case| {
            answers.iter().map(|answer| costs[answer.place(heap, options).unwrap_or(0)]).collect()
        };
        let mut samples =
            Samples { values: Vec::new(), handicaps: Vec::new(), losses: cases.iter().map(loss).collect() };
        let mut terms = Vec::new();
        for term in Term::candidates(&views, best.rules().players()) {
            let read: Option<Vec<(i64, bool)>> = views.iter().map(|&view| term.read(view)).collect();
            if let Some(read) =
                read.filter(|read| read.iter().all(|it| it.1 == read[0].1) && read.iter().any(|it| *it != read[0]))
            {
                samples.values.push(read.iter().map(|&(value, _)| value).collect());
                samples.handicaps.push(if matches!(term, Term::Plus(..) | Term::Minus(..)) { FOR_A_PAIR } else { 1.0 });
                terms.push((term, read[0].1));
            }
        }

        let all: Vec<usize> = (0..nodes.len()).collect();

        let mut leaves = vec![(Vec::new(), samples.cut(&all), all)];
        while leaves.len() < size {
            let most = (0..leaves.len()).rev().max_by(|&a, &b| leaves[a].1.saving.total_cmp(&leaves[b].1.saving));
            let Some(place) = most.filter(|&place| leaves[place].1.saving > least_saving) else { break };
            let (tests, Cut { term, at, .. }, members) = leaves.remove(place);
            let (below, above): (Vec<usize>, Vec<usize>) =
                members.iter().partition(|&&member| samples.values[term][member] < at);
            leaves.insert(
                place,
                (narrowed(&tests, Test { term, from: Some(at), under: None }), samples.cut(&above), above),
            );
            leaves.insert(
                place,
                (narrowed(&tests, Test { term, from: None, under: Some(at) }), samples.cut(&below), below),
            );
        }

        let mut tree = Self { is_ask: views[0].is_ask, terms: Vec::new(), leaves: Vec::new() };
        for (mut tests, _, members) in leaves {
            tests.iter_mut().for_each(|test| test.term = tree.number_of(&terms[test.term]));
            tree.leaves.push(Leaf { tests, answer: answers[samples.best(&members).0].clone() });
        }
        // A picture of a question's positions needs two axes.
        terms.iter().take(2).for_each(|term| _ = tree.number_of(term));
        tree
    }

    fn number_of(&mut self, term: &(Term, bool)) -> usize {
        self.terms.iter().position(|known| known == term).unwrap_or_else(|| {
            self.terms.push(term.clone());
            self.terms.len() - 1
        })
    }

    /// The place of the leaf that a position is in, or `None` where a script would fail.
    pub fn leaf(&self, view: View) -> Option<usize> {
        'leaves: for (place, leaf) in self.leaves.iter().enumerate() {
            for test in &leaf.tests {
                let (term, is_truth) = &self.terms[test.term];
                let (value, _) = term.read(view).filter(|read| read.1 == *is_truth)?;
                if test.from.is_some_and(|from| value < from) || test.under.is_some_and(|under| value >= under) {
                    continue 'leaves;
                }
            }
            return Some(place);
        }
        None
    }

    pub fn pick(&self, view: View) -> Option<usize> {
        self.leaves[self.leaf(view)?].answer.place(view.heap, view.options())
    }

    /// When a leaf holds, such as `total under 21 and scores[me] from 40 to 59`.
    pub fn words(&self, leaf: &Leaf, heap: &Heap) -> String {
        let words = |test: &Test| {
            let (term, is_truth) = &self.terms[test.term];
            let (term, test) = test.without_minus_signs(term);
            let text = term.text("", heap);
            match (test.from, test.under) {
                (Some(_), _) if *is_truth => text,
                _ if *is_truth && matches!(term, Term::Has(..)) => text.replacen(" in ", " not in ", 1),
                _ if *is_truth && matches!(term, Term::Is(..)) => text.replacen(" == ", " != ", 1),
                _ if *is_truth => format!("not {text}"),
                (Some(from), Some(under)) if from + 1 == under => format!("{text} at {from}"),
                (Some(from), Some(under)) => format!("{text} from {from} to {}", under - 1),
                (Some(from), None) => format!("{text} at least {from}"),
                (None, under) => format!("{text} under {}", under.unwrap_or_default()),
            }
        };
        leaf.tests.iter().map(words).collect::<Vec<_>>().join(" and ")
    }

    /// The same rules in Rhai.
    pub fn function(&self, name: &str, heap: &Heap) -> String {
        let code = |test: &Test| {
            let (term, is_truth) = &self.terms[test.term];
            let text = term.text("turn.", heap);
            match test.from {
                Some(_) if *is_truth => vec![format!("({text})")],
                None if *is_truth => vec![format!("!({text})")],
                from => from
                    .map(|it| format!("{text} >= {it}"))
                    .into_iter()
                    .chain(test.under.map(|it| format!("{text} < {it}")))
                    .collect(),
            }
        };
        let mut text = format!("\nfn {name}({}) {{\n", if self.is_ask { "turn" } else { "turn, options" });
        for (leaf, number) in self.leaves.iter().zip(1..) {
            let answer = leaf.answer.code(heap, self.is_ask);
            let test = leaf.tests.iter().flat_map(code).collect::<Vec<_>>().join(" && ");
            text += &if number == self.leaves.len() {
                format!("    {answer}\n}}\n")
            } else {
                format!("    if {test} {{\n        return {answer};\n    }}\n")
            };
        }
        text
    }
}

/// Adds a test, or joins it to an earlier one of the same term.
fn narrowed(tests: &[Test], new: Test) -> Vec<Test> {
    let mut tests = tests.to_vec();
    match tests.iter_mut().find(|test| test.term == new.term) {
        Some(old) => (old.from, old.under) = (new.from.or(old.from), new.under.or(old.under)),
        None => tests.push(new),
    }
    tests
}
