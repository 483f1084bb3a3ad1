//! A strategy's answers, in the form that the simulator and the solver read.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::Rules;
use super::graph::{Effort, Finder, Graph, Node, Reader};
use super::guest::Asked;
use super::rules::Kept;
use crate::{Chance, Error, Result, Watcher, map};

/// What is done at one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pick(u32);

pub(super) enum Picked {
    /// The option at this place.
    Option(usize),
    /// The chance of the second of two.
    Gamble(f64),
    /// Any edge by its own chance: a throw, or random play.
    Any,
}

impl Pick {
    pub const ANY: Self = Self(1 << 30);
    /// The strategy was not asked, since its own play never leads here. It reads as the first option.
    pub const UNKNOWN: Self = Self(Self::ANY.0 + 1);
    const GAMBLE: u32 = 1 << 31;

    #[inline(always)]
    pub fn option(place: usize) -> Self {
        Self(place as u32)
    }

    pub fn gamble(chance: Chance) -> Self {
        match (chance.probability() * f64::from(Self::GAMBLE)) as u32 {
            0 => Self::option(0),
            Self::GAMBLE => Self::option(1),
            steps => Self(Self::GAMBLE + steps),
        }
    }

    #[inline(always)]
    pub fn read(self) -> Picked {
        match self {
            Self::ANY => Picked::Any,
            Self::UNKNOWN => Picked::Option(0),
            Self(steps @ Self::GAMBLE..) => Picked::Gamble(f64::from(steps - Self::GAMBLE) / f64::from(Self::GAMBLE)),
            Self(place) => Picked::Option(place as usize),
        }
    }
}

/// Sets the picks of some nodes.
type Answering<'a> = &'a mut dyn FnMut(&[Node], &mut [Pick]) -> Result<()>;

/// How one strategy plays a game, in any seat.
#[derive(Clone)]
pub struct Policy {
    pub(super) rules: Rules,
    pub(super) plays: Plays,
}

#[derive(Clone)]
pub(super) enum Plays {
    /// It holds the game's graph once that has been needed.
    AtRandom(Arc<OnceLock<Arc<Graph>>>),
    /// With its playouts of each option.
    LookingAhead(u32),
    Listed(Arc<Listed>),
    /// A user's program that is asked as the games go, since its positions are too many.
    Asked(Arc<Asked>),
}

/// A pick for every node.
pub(super) struct Listed {
    pub graph: Arc<Graph>,
    pub picks: Vec<Pick>,
}

impl Policy {
    /// Takes any option, each with the same chance.
    pub fn random(rules: &Rules) -> Self {
        Self { rules: rules.clone(), plays: Plays::AtRandom(Arc::default()) }
    }

    /// Plays each option out so many times at random, and takes the best.
    pub fn lookahead(rules: &Rules, playouts: u32) -> Self {
        Self { rules: rules.clone(), plays: Plays::LookingAhead(playouts) }
    }

    pub(super) fn listed(rules: &Rules, listed: Arc<Listed>) -> Self {
        Self { rules: rules.clone(), plays: Plays::Listed(listed) }
    }

    /// Whether its choices are worked out only as the games go, so that it has no exact results.
    pub fn is_asked(&self) -> bool {
        matches!(self.plays, Plays::LookingAhead(_) | Plays::Asked(_))
    }

    pub(super) fn kept(&self) -> Kept {
        match &self.plays {
            Plays::Listed(listed) => listed.graph.kept.clone(),
            Plays::Asked(_) => self.rules.variables(),
            Plays::AtRandom(_) | Plays::LookingAhead(_) => Kept::new(),
        }
    }

    /// Its picks in a graph that keeps all the variables which it reads.
    pub(super) fn picks_in(&self, graph: &Graph) -> Result<Cow<'_, [Pick]>> {
        match &self.plays {
            Plays::AtRandom(_) => Ok(vec![Pick::ANY; graph.nodes().len()].into()),
            Plays::Listed(listed) => Ok(listed.picks_in(graph)),
            Plays::LookingAhead(_) | Plays::Asked(_) => Err(no_list()),
        }
    }
}

fn no_list() -> Error {
    Error::too_large("this strategy works out its choices as the games go, so it can only be simulated")
}

impl PartialEq for Policy {
    fn eq(&self, other: &Self) -> bool {
        match (&self.plays, &other.plays) {
            (Plays::AtRandom(_), Plays::AtRandom(_)) => true,
            (Plays::LookingAhead(a), Plays::LookingAhead(b)) => a == b,
            (Plays::Listed(a), Plays::Listed(b)) => a.graph.kept == b.graph.kept && a.picks == b.picks,
            (Plays::Asked(a), Plays::Asked(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl Listed {
    pub fn picks_in(&self, graph: &Graph) -> Cow<'_, [Pick]> {
        if graph.kept == self.graph.kept {
            return (&self.picks).into();
        }
        let pick = |node: Node| self.picks[node as usize];
        in_coarser(graph, &self.graph).into_iter().map(pick).collect()
    }

    /// Lets `answer` pick for every question that its own picks can lead to, in any seat and against any play.
    pub fn by_asking(rules: &Rules, graph: &Arc<Graph>, answer: Answering) -> Result<Self> {
        let unknown = |node| if graph.mover(node).is_some() { Pick::UNKNOWN } else { Pick::ANY };
        let mut picks: Vec<Pick> = graph.nodes().map(unknown).collect();
        for seat in 0..rules.players() {
            reach(graph, &mut picks, &|mover| mover == seat, answer)?;
        }
        Ok(Self { graph: graph.clone(), picks })
    }
}

/// For each node, whether play can come there when the players that `follow` the picks do so. Those that are still
/// unknown are found in waves, and given to `answer`.
pub(super) fn reach(
    graph: &Graph,
    picks: &mut [Pick],
    follows: &dyn Fn(usize) -> bool,
    answer: Answering,
) -> Result<Vec<bool>> {
    let mut is_seen = vec![false; picks.len()];
    is_seen[graph.start as usize] = true;
    let mut left = vec![graph.start];
    while !left.is_empty() {
        let mut due = Vec::new();
        while let Some(node) = left.pop() {
            match if graph.mover(node).is_some_and(follows) { picks[node as usize] } else { Pick::ANY } {
                Pick::UNKNOWN => due.push(node),
                pick => {
                    let is_new = |next: &&Node| !std::mem::replace(&mut is_seen[**next as usize], true);
                    left.extend(graph.next(node, pick).iter().filter(is_new));
                }
            }
        }
        answer(&due, picks)?;
        left = due;
    }
    Ok(is_seen)
}

/// For each node of a graph, the same position in one that keeps fewer variables.
pub(super) fn in_coarser(fine: &Graph, coarse: &Arc<Graph>) -> Vec<Node> {
    const AT_ONCE: Node = 1 << 16;
    if fine.kept == coarse.kept {
        return fine.nodes().collect();
    }
    let some = |&first: &Node| -> Vec<Node> {
        let (mut reader, mut finder) = (Reader::new(fine), Finder::new(coarse));
        let nodes = first..fine.nodes().end.min(first + AT_ONCE);
        nodes.map(|node| reader.find(node, &mut finder).unwrap_or(coarse.start)).collect()
    };
    map(&fine.nodes().step_by(AT_ONCE as usize).collect::<Vec<_>>(), some).concat()
}

/// The player and the opponent, as picks in one graph.
pub(super) struct Pair<'a> {
    pub rules: &'a Rules,
    pub graph: Arc<Graph>,
    picks: [Cow<'a, [Pick]>; 2],
}

impl<'a> Pair<'a> {
    pub fn graph_of(policies: [&Policy; 2], effort: Effort, watcher: &dyn Watcher) -> Result<Arc<Graph>> {
        if policies.iter().any(|policy| policy.is_asked()) {
            return Err(no_list());
        }
        let graph = policies[0].rules.graph(&kept_by(&policies), effort, watcher)?;
        for policy in policies {
            if let Plays::AtRandom(held) = &policy.plays {
                held.get_or_init(|| graph.clone());
            }
        }
        Ok(graph)
    }

    pub fn new(policies: [&'a Policy; 2], watcher: &dyn Watcher) -> Result<Self> {
        Self::in_graph(policies, Self::graph_of(policies, Effort::Full, watcher)?)
    }

    pub fn in_graph([player, opponent]: [&'a Policy; 2], graph: Arc<Graph>) -> Result<Self> {
        Ok(Self { rules: &player.rules, picks: [player.picks_in(&graph)?, opponent.picks_in(&graph)?], graph })
    }

    /// Whether the games go alike wherever the player sits.
    pub fn is_alike(&self) -> bool {
        self.picks[0] == self.picks[1]
    }

    /// The picks of a game in which the player has this seat.
    pub fn picks(&self, seat: usize) -> Cow<'_, [Pick]> {
        if self.rules.players() == 1 || self.is_alike() {
            return Cow::Borrowed(&self.picks[0]);
        }
        let pick = |node: Node| self.picks[usize::from(self.graph.mover(node) != Some(seat))][node as usize];
        self.graph.nodes().map(pick).collect()
    }
}

/// The variables that any of some policies reads.
pub(super) fn kept_by(policies: &[&Policy]) -> Kept {
    policies.iter().flat_map(|policy| policy.kept()).collect()
}
