//! How many turns a match lasts.

use super::flow::{Flow, first_chances};
use super::layers::{Next, Node};
use crate::jeopardy::policy::Policy;
use crate::{Distribution, Error, Key, Result, Watcher, message};

/// The distribution ends once less than this is left.
const TAIL: f64 = 1e-12;

/// A turn that is less likely than this is not followed. All of them together stay far below [`TAIL`].
const FAINT: f64 = 1e-28;

/// The most gains that are followed: about half a minute's worth.
const MOST_WORK: f64 = 1e10;

/// The chance of each number of turns, both players' together, until under 10⁻¹² is left.
pub fn lengths(policies: [&Policy; 2], watcher: &dyn Watcher) -> Result<Distribution<f64>> {
    let (flow, rules) = (Flow::of(policies, watcher)?, policies[0].rules());
    let (turns, gains) = (flow.turns, policies.map(Policy::gains));
    let nodes =
        turns.layout.spots(rules.grid).flat_map(|spot| turns.seats().iter().map(move |&seat| Node { seat, spot }));
    let nodes: Vec<Node> = nodes.filter(|&node| flow.blend(flow.visits[turns.index(node)]) > FAINT).collect();

    // Where scores can fall, the tail is geometric, and takes ln 10¹² means to die out. Where they only
    // rise it is shorter, and at any one turn most scores are out of reach.
    let means = if rules.steals() || rules.has_wipes() { -TAIL.ln() } else { 1.0 };
    let each_turn: usize = nodes.iter().map(|node| gains[node.seat as usize](node.spot).chances.len()).sum();
    if means * flow.blend(flow.length) * each_turn.max(1000) as f64 > MOST_WORK {
        return Err(Error::too_large(message!(
            "these games are too long to follow turn by turn: lower ",
            Key::Rule("goal")
        )));
    }

    let (mut now, mut next) = (vec![0.0; turns.len()], vec![0.0; turns.len()]);
    for &seat in turns.seats() {
        now[turns.index(Node { seat, spot: rules.grid.first_spot() })] = first_chances(rules)[seat as usize];
    }
    let (mut lengths, mut replying, mut left) = (Vec::new(), 0.0, 1.0_f64);
    while left >= TAIL {
        if watcher.should_stop() {
            return Err(Error::Stopped);
        }
        let mut ended = std::mem::take(&mut replying);
        for &node in &nodes {
            let here = std::mem::take(&mut now[turns.index(node)]);
            if here < FAINT {
                continue;
            }
            for (after, chance) in turns.moves(node, &gains[node.seat as usize](node.spot)) {
                *match after {
                    Next::Won(_) => &mut ended,
                    Next::Reply(_) => &mut replying,
                    Next::Inside(_, node) | Next::Outside(node) | Next::Back(node) => &mut next[turns.index(node)],
                } += here * chance;
            }
        }
        std::mem::swap(&mut now, &mut next);
        lengths.push(ended);
        left = replying + nodes.iter().map(|&node| now[turns.index(node)]).sum::<f64>();
        watcher.progress((100.0 * (left.ln() / TAIL.ln()).min(1.0)) as u64, 100);
    }
    Ok(Distribution::new((1..).zip(lengths)))
}

/// The standard deviation of the number of turns, which takes far less work than their distribution.
///
/// If a copy of a game of T turns starts at each of its turns, the copies last T(T + 1)/2 turns in all.
pub fn length_spread(policies: [&Policy; 2], watcher: &dyn Watcher) -> Result<f64> {
    let flow = Flow::of(policies, watcher)?;
    let copies = Flow::from_arrivals(policies, &flow.visits, watcher)?;
    // A copy that starts at a reply lasts one turn.
    let in_all = copies.blend(copies.length) + flow.replies().map(|(_, visits)| flow.blend(visits)).sum::<f64>();
    let mean = flow.blend(flow.length);
    Ok((2.0 * in_all - mean - mean * mean).max(0.0).sqrt())
}
