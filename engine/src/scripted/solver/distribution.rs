//! The exact scores of one who gains points on the way.
//!
//! Positions leave the gains out, so here each node holds the chance of each sum of them, and passes that on.

use crate::scripted::Policy;
use crate::scripted::graph::Kind;
use crate::scripted::policy::Pair;
use crate::{Distribution, Error, Result, Watcher};

/// A smaller chance is dropped, which is how a loop comes to an end.
const NEGLIGIBLE: f64 = 1e-22;
/// The chances that may wait at one time.
const MOST_HELD: usize = 100_000_000;

/// Rising sums, each with its chance.
type Sums = Vec<(i64, f64)>;

/// It is refused once it has passed on more chances than its `budget`.
pub fn distribution(policy: &Policy, budget: u64, watcher: &dyn Watcher) -> Result<Distribution<f64>> {
    let pair = Pair::new([policy; 2], watcher)?;
    let (graph, picks) = (&pair.graph, pair.picks(0));
    let mut waiting: rustc_hash::FxHashMap<u32, Sums> =
        [(graph.start, vec![(graph.opening_gain, 1.0)])].into_iter().collect();
    let mut is_waiting = vec![false; picks.len()];
    is_waiting[graph.start as usize] = true;
    let (mut scores, mut spare) = (Sums::new(), Sums::new());
    let (mut work, mut held) = (0, 1);
    for part in graph.parts.iter().rev() {
        while is_waiting[part.nodes.start as usize..part.nodes.end as usize].contains(&true) {
            work += part.nodes.len() as u64 / 8;
            for node in part.nodes.clone().rev() {
                if !std::mem::take(&mut is_waiting[node as usize]) {
                    continue;
                }
                let mut sums = waiting.remove(&node).unwrap_or_default();
                held -= sums.len();
                sums.retain(|&(_, chance)| chance > NEGLIGIBLE);
                if let Kind::End(ending) = graph.kind(node) {
                    merge(&mut scores, &sums, ending.of(0), 1.0, &mut spare);
                } else if !sums.is_empty() {
                    graph.each_way(node, picks[node as usize], |place, next, chance| {
                        let theirs = waiting.entry(next).or_default();
                        held -= theirs.len();
                        merge(theirs, &sums, graph.edges(node).0.gains[place] as i64, chance, &mut spare);
                        held += theirs.len();
                        work += theirs.len() as u64 + 8;
                        is_waiting[next as usize] = true;
                    });
                }
                if work > budget || held > MOST_HELD {
                    return Err(Error::too_large(
                        "the game has too many sums of gains for the exact chance of each score",
                    ));
                }
            }
            if watcher.should_stop() {
                return Err(Error::Stopped);
            }
        }
        watcher.progress((graph.nodes().end - part.nodes.start).into(), graph.nodes().end.into());
    }
    Ok(Distribution::new(scores))
}

/// Adds the sums `from` another node, each with a `gain`, and with its chance times a `share`.
fn merge(to: &mut Sums, from: &Sums, gain: i64, share: f64, spare: &mut Sums) {
    std::mem::swap(to, spare);
    to.clear();
    let mut own = spare.iter().copied().peekable();
    for (sum, chance) in from.iter().map(|&(sum, chance)| (sum.saturating_add(gain), chance * share)) {
        to.extend(std::iter::from_fn(|| own.next_if(|&(other, _)| other < sum)));
        to.push((sum, chance + own.next_if(|&(other, _)| other == sum).map_or(0.0, |(_, chance)| chance)));
    }
    to.extend(own);
}
