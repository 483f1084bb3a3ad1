//! The ways in which a rule can answer a question.

use super::term::distinct;
use crate::guest::rhai::compiled::{Heap, Kind, Word};

/// A longer list of options is treated as one that changes.
const MOST_NAMED: usize = 64;
const WORTHS: std::ops::RangeInclusive<i64> = -9..=9;

/// The functions that a card's script calls, whose names no question's function may take.
pub const CALLED: [&str; 4] = ["sum", "len", "most", "most_worth"];

const MOST: &str = "
// The first option with the highest number or sum, times `sign`.
fn most(options, sign) {
    let totals = [];
    for option in options {
        totals.push(sign * if type_of(option) == \"array\" { sum(option) } else { option });
    }
    let best = 0;
    for place in 0..totals.len() {
        if totals[place] > totals[best] {
            best = place;
        }
    }
    options[best]
}
";

const MOST_WORTH: &str = "
// The first option whose items are worth most. `worth` has each item with its worth.
fn most_worth(options, worth) {
    let best = ();
    let highest = ();
    for option in options {
        let items = if type_of(option) == \"array\" { option } else { [option] };
        let total = 0;
        for pair in worth {
            total += pair[1] * count(items, pair[0]);
        }
        if highest == () || total > highest {
            best = option;
            highest = total;
        }
    }
    best
}
";

/// Those that a script calls.
pub fn helpers(script: &str) -> Vec<&'static str> {
    let all = [("most(options", MOST), ("most_worth(options", MOST_WORTH)];
    all.into_iter().filter_map(|(call, text)| script.contains(call).then_some(text)).collect()
}

#[derive(Clone, PartialEq)]
pub enum Answer {
    /// An option that is always there.
    Named(Word),
    First,
    Last,
    /// The highest number or sum, times this sign.
    Most(i64),
    /// The option whose items are worth most.
    Worth(Vec<(Word, i64)>),
}

/// The options of one position, and what each would lose there.
pub type Case<'a> = (&'a [Word], &'a [f64]);

fn items<'a>(heap: &'a Heap, option: &'a Word) -> &'a [Word] {
    heap.items(*option).unwrap_or(std::slice::from_ref(option))
}

fn first_highest(totals: impl Iterator<Item = Option<i64>>) -> Option<usize> {
    let mut best = (0, i64::MIN);
    for (place, total) in totals.enumerate() {
        if total? > best.1 {
            best = (place, total?);
        }
    }
    Some(best.0)
}

impl Answer {
    /// The place of its option, or `None` where a script would fail.
    pub fn place(&self, heap: &Heap, options: &[Word]) -> Option<usize> {
        let all = options.iter().map(|option| items(heap, option));
        match self {
            Self::Named(option) => options.iter().position(|other| other == option),
            Self::First => Some(0),
            Self::Last => Some(options.len() - 1),
            Self::Most(sign) => first_highest(
                all.map(|items| items.iter().try_fold(0_i64, |sum, it| sum.checked_add(sign * it.whole()?))),
            ),
            Self::Worth(worths) => {
                let worth = |item: &Word| worths.iter().find(|(other, _)| other == item).map_or(0, |&(_, worth)| worth);
                first_highest(all.map(|items| Some(items.iter().map(worth).sum())))
            }
        }
    }

    /// Those that have a meaning in all these cases, the plainest first.
    pub fn candidates(heap: &Heap, cases: &[Case]) -> Vec<Self> {
        let (first, _) = cases[0];
        let is_plain = |word: &Word| word.whole().is_some() || word.is(Kind::Truth) || word.is(Kind::Text);
        let can_be_written = |option: &Word| items(heap, option).iter().all(is_plain);
        let is_fixed = cases.iter().all(|(options, _)| *options == first);
        let mut all: Vec<Self> =
            first.iter().copied().filter(can_be_written).take(MOST_NAMED).map(Self::Named).collect();
        if !is_fixed || all.len() < first.len() {
            all.extend([Self::First, Self::Last, Self::Most(1), Self::Most(-1)]);
            let seen = distinct(
                cases.iter().flat_map(|(options, _)| *options).flat_map(|option| items(heap, option)).copied(),
            );
            all.extend((!seen.is_empty() && seen.iter().all(is_plain)).then(|| fit(heap, cases, &seen)));
        }
        all.retain(|answer| cases.iter().all(|(options, _)| answer.place(heap, options).is_some()));
        all
    }

    pub fn words(&self, heap: &Heap, is_ask: bool) -> String {
        match self {
            Self::Named(option) if is_ask => if *option == Word::TRUE { "yes" } else { "no" }.into(),
            Self::First if is_ask => "no".into(),
            Self::Last if is_ask => "yes".into(),
            Self::Named(option) => heap.shown(*option),
            Self::First => "the first option".into(),
            Self::Last => "the last option".into(),
            Self::Most(1..) => "the first option with the highest sum".into(),
            Self::Most(_) => "the first option with the lowest sum".into(),
            Self::Worth(worths) => {
                let each: Vec<String> =
                    worths.iter().map(|&(item, worth)| format!("{} as {worth}", heap.shown(item))).collect();
                format!("the option that is worth most, counting {}", each.join(", "))
            }
        }
    }

    pub fn code(&self, heap: &Heap, is_ask: bool) -> String {
        match self {
            Self::Named(option) => heap.literal(*option),
            Self::First if is_ask => "false".into(),
            Self::Last if is_ask => "true".into(),
            Self::First => "options[0]".into(),
            Self::Last => "options[-1]".into(),
            Self::Most(sign) => format!("most(options, {sign})"),
            Self::Worth(worths) => {
                let each: Vec<String> =
                    worths.iter().map(|&(item, worth)| format!("[{}, {worth}]", heap.literal(item))).collect();
                format!("most_worth(options, [{}])", each.join(", "))
            }
        }
    }
}

/// Finds a worth for each item, by changing one at a time for as long as that helps, from a few starts.
fn fit(heap: &Heap, cases: &[Case], seen: &[Word]) -> Answer {
    // For each option of each case, how many it has of each item.
    let count = |option: &Word| {
        seen.iter().map(|item| items(heap, option).iter().filter(|it| *it == item).count() as i64).collect()
    };
    let counts: Vec<Vec<Vec<i64>>> = cases.iter().map(|(options, _)| options.iter().map(count).collect()).collect();
    // What is lost with each worth of one item, while the others stay.
    let losses = |worths: &[i64], item: usize| {
        let mut losses = vec![0.0; WORTHS.count()];
        for (options, (_, costs)) in counts.iter().zip(cases) {
            let rest = |counts: &Vec<i64>| {
                counts.iter().zip(worths).map(|(count, worth)| count * worth).sum::<i64>() - counts[item] * worths[item]
            };
            let lines: Vec<(i64, i64)> = options.iter().map(|counts| (rest(counts), counts[item])).collect();
            for (loss, worth) in losses.iter_mut().zip(WORTHS) {
                *loss +=
                    costs[first_highest(lines.iter().map(|(rest, count)| Some(rest + count * worth))).unwrap_or(0)];
            }
        }
        losses
    };
    let descend = |slope: i64| {
        let mut worths: Vec<i64> =
            (0..seen.len() as i64).map(|place| slope * (place - seen.len() as i64 / 2)).collect();
        let (mut least, mut unchanged) = (f64::INFINITY, 0);
        for item in (0..seen.len()).cycle().take(8 * seen.len()) {
            let best = losses(&worths, item)
                .into_iter()
                .zip(WORTHS)
                .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.abs().cmp(&b.1.abs())));
            unchanged += 1;
            if let Some((loss, worth)) = best.filter(|&(loss, _)| loss < least) {
                (least, worths[item], unchanged) = (loss, worth, 1);
            } else if unchanged >= seen.len() {
                break;
            }
        }
        (least, worths)
    };
    let (_, worths) = crate::map(&[0, 1, -1], |&slope| descend(slope))
        .into_iter()
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or_default();
    Answer::Worth(seen.iter().copied().zip(worths).collect())
}
