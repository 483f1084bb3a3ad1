//! A position of a tile game in which someone must choose, and what each choice there is worth.

use std::fmt;
use std::sync::Arc;

use sim_engine::Payoff;
use sim_engine::tiles::{self as engine, Board, Decision, Outlook, Removal, Rules, Solution, Throw, Tiles};

use crate::family::{BestPlay, Situation, Solo, Solver, downcast};
use crate::model::{Depth, Follows, Position, Rated, Rating};
use crate::{Aim, Distribution, Error, Key, Measure, Result, Watcher, typed};

pub struct TilePosition {
    pub rules: Rules,
    pub open: Tiles,
    /// `None` where the number of dice is being chosen.
    pub throw: Option<Throw>,
}

impl TilePosition {
    pub fn read(rules: &Rules, position: &Position) -> Result<Self> {
        let open = match position.read("open", typed::list)? {
            Some(tiles) => board(rules, tiles).map_err(|error| error.about(Key::Option("open")))?.open(),
            None => rules.board().open(),
        };
        let throw = position.read("dice", typed::list)?.map(|faces| throw(rules, open, &faces)).transpose();
        let throw = throw.map_err(|error| error.about(Key::Option("dice")))?;
        Ok(Self { rules: rules.clone(), open, throw })
    }

    fn rated(&self, Outlook { decision, figures, cost, .. }: Outlook) -> Rated {
        let rated = Rated::new(decision.to_string(), figures, cost);
        let (Decision::Take(tiles), Some(throw)) = (decision, self.throw) else { return rated };
        match self.rules.letter(throw, tiles) {
            Some(Removal::Sum) => Rated { label: format!("S: {tiles}"), ..rated },
            Some(Removal::Double) => Rated { label: format!("D: {tiles}"), ..rated },
            None => rated,
        }
    }
}

impl Situation for TilePosition {
    fn solve(&self, aim: Aim, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        self.rules.solve(aim, watcher)
    }

    fn rate(
        &self,
        best: &dyn Fn() -> Result<Arc<dyn BestPlay>>,
        depth: Depth,
        _watcher: &dyn Watcher,
    ) -> Result<Rating> {
        let best = best()?;
        let solution: &Solution = downcast(&*best);
        let outlooks = solution.advise(self.open, self.throw)?;
        let has_payoff = matches!(solution.measure(), Measure::TargetRate | Measure::WinRate);
        let ending = if has_payoff { solution.ending(self.open) } else { Default::default() };
        let figures = outlooks.first().map_or(ending, |best| best.figures.clone());
        let rated = |outlook: Outlook| {
            let follows = if depth == Depth::Why { solution.follows(self.open, outlook.decision) } else { Vec::new() };
            Rated { follows: follows.into_iter().map(in_words).collect(), ..self.rated(outlook) }
        };
        Ok(Rating { figures, ..outlooks.into_iter().map(rated).collect() })
    }

    fn solo(&self) -> Option<&dyn Solo> {
        Some(self)
    }

    fn dead_end(&self) -> String {
        format!("There is no legal move, so the game ends with a score of {}.", self.rules.score(self.open))
    }
}

impl Solo for TilePosition {
    fn key(&self) -> String {
        self.open.to_string()
    }

    fn final_scores(&self, _watcher: &dyn Watcher) -> Result<Distribution<f64>> {
        Ok(Solution::optimal(&self.rules, Aim::Mean).final_scores(self.open))
    }

    fn cost_of_final_scores(&self) -> Option<u64> {
        Some(Solution::cost(&self.rules))
    }

    fn solve_for(&self, payoff: Payoff, _watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        Ok(Arc::new(Solution::playing_for(&self.rules, payoff)))
    }

    fn can_solve_within(&self, _payoff: &Payoff, nanoseconds: u64) -> bool {
        Solution::cost(&self.rules) <= nanoseconds
    }
}

fn in_words(engine::Follows { throw, chance, value }: engine::Follows) -> Follows {
    Follows { outcome: throw.unwrap_or("a clear board".into()), chance, value }
}

impl fmt::Display for TilePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let throw = self.throw.map_or("before the throw".into(), |throw| format!("a throw of {throw}"));
        write!(f, "With {} open, {throw}", listed(self.open))
    }
}

/// As a request for advice takes them.
pub fn listed(tiles: Tiles) -> String {
    tiles.to_string().replace('+', ",")
}

/// As a policy table has it.
pub fn throw_name(rules: &Rules, throw: Option<Throw>) -> String {
    throw.map_or("before".into(), |throw| rules.name_throw(throw))
}

/// The board with these tiles open. It is an error if no game can come there.
pub fn board(rules: &Rules, open: Vec<u8>) -> Result<Board> {
    rules.position(Tiles::new(open)?)
}

fn throw(rules: &Rules, open: Tiles, faces: &[u8]) -> Result<Throw> {
    let die = rules.die();
    let throw = match *faces {
        [a] => Throw::One(die.check_face(a)?),
        [a, b] => Throw::Two(die.check_face(a)?, die.check_face(b)?),
        _ => return Err(Error::setting(format!("a throw has one die or two, not {}", faces.len()))),
    };
    match rules.forced_dice(open).filter(|&forced| forced != throw.count()) {
        Some(forced) => Err(Error::setting(format!("these rules throw {forced} when {open} are open"))),
        None => Ok(throw),
    }
}
