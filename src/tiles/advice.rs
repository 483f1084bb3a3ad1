//! A position of a tile game in which someone must choose, and what each choice there is worth.

use std::fmt;

use super::{Aim, Decision, Outlook, Removal, Rules, Throw, Tiles};
use crate::family::{Question, Rating, Solutions};
use crate::study::{Advise, Rated};
use crate::{Error, Fault, Key, Result, Watcher};

pub struct Standpoint {
    pub rules: Rules,
    pub open: Tiles,
    /// `None` where the number of dice is being chosen.
    pub throw: Option<Throw>,
}

impl Standpoint {
    pub fn asked(rules: &Rules, request: &Advise) -> Result<Self, Fault> {
        let board = match &request.open {
            Some(open) => Tiles::new(open.iter().copied()).map_err(Error::from).and_then(|open| rules.position(open)),
            None => Ok(rules.board()),
        };
        let open = board.map_err(|error| Fault::from(error).about(Key::Option("open")))?.open();
        let throw = request.dice.as_ref().map(|faces| throw(rules, open, faces)).transpose();
        let throw = throw.map_err(|error| Fault::from(error).about(Key::Option("dice")))?;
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

impl Question for Standpoint {
    fn rate(&self, aim: Aim, solutions: Option<&Solutions>, watcher: &dyn Watcher) -> Result<Rating, Fault> {
        let solution = solutions.cloned().unwrap_or_default().perfect(&self.rules, aim, watcher)?;
        Ok(solution.advise(self.open, self.throw)?.into_iter().map(|outlook| self.rated(outlook)).collect())
    }

    fn dead_end(&self) -> String {
        format!("There is no legal move, so the game ends with a score of {}.", self.rules.score(self.open))
    }
}

impl fmt::Display for Standpoint {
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

fn throw(rules: &Rules, open: Tiles, faces: &[u8]) -> Result<Throw> {
    let die = rules.die();
    let throw = match *faces {
        [a] => Throw::One(die.check_face(a)?),
        [a, b] => Throw::Two(die.check_face(a)?, die.check_face(b)?),
        _ => return Err(Error::Setting(format!("a throw has one die or two, not {}", faces.len()))),
    };
    match rules.forced_dice(open).filter(|&forced| forced != throw.count()) {
        Some(forced) => Err(Error::Setting(format!("these rules throw {forced} when {open} are open"))),
        None => Ok(throw),
    }
}
