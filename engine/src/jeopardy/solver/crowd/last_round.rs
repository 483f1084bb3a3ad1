//! The exact chance that a lead stands against those who are still to reply.
//!
//! It is worked out from the last of them back. Each plays for the best chance of their own, and so may roll on past the
//! leader to be safer from those who follow. One who fails leaves the lead as it was.

use super::ends::{self, Ends, Standing};
use crate::jeopardy::policy::Walker;
use crate::jeopardy::rules::{Seat, Spot};
use crate::jeopardy::solver::layers::Node;
use crate::jeopardy::solver::values::Values;
use crate::{Error, Result, Watcher};

/// A reply that only tries to overtake has the same chance, to within that chance times the chance of being overtaken
/// in turn. It stands in where the product is less than this.
const NEGLIGIBLE: f64 = 1e-11;

/// The most options to weigh for one replier, which take a few seconds. A total costs as much as some more of them.
const MOST_WORK: u64 = 1_000_000_000;
const WORK_OF_A_TOTAL: u64 = 30;

/// The best chance that a reply has of overtaking.
pub fn overtakes(values: &Values, mine: i32, theirs: i32) -> f64 {
    values.replies.odds(Node { seat: Seat::Player, spot: Spot { mine, theirs, reply: false } })[0]
}

/// The `repliers` are their scores, in the order of play. It holds only for leads of `least` or more.
pub fn standing(values: &Values, repliers: &[i32], least: i32, watcher: &dyn Watcher) -> Result<Standing> {
    let rules = &values.rules;
    let leads = rules.grid.span..rules.grid.span + rules.beyond_goal()? as i32;
    let mut standing = Standing::default();
    let mut walker = Walker::new(rules);
    for &mine in repliers.iter().rev() {
        let mut overtaking: Vec<f64> = leads.clone().map(|lead| overtakes(values, mine, lead)).collect();
        let matters = |&lead: &i32| {
            lead >= least && overtakes(values, mine, lead) * (1.0 - standing.at(rules, lead + 1)) > NEGLIGIBLE
        };
        let reply = |theirs| Ends::of_reply(Spot { mine, theirs, reply: true }, &standing);
        let turns: Vec<Ends> = leads.clone().filter(matters).map(reply).collect();
        check_size(values, &turns)?;
        for (turn, plan) in turns.iter().zip(ends::plans(values, &turns, watcher)?) {
            let need = rules.grid.need(turn.spot);
            let gains = walker.follow(&plan, turn.limits(rules), need).chances.iter();
            let chance = gains.filter(|&&(gain, _)| gain >= need).map(|(_, chance)| chance).sum();
            overtaking[(turn.spot.theirs - leads.start) as usize] = chance;
        }
        let stands = |(lead, overtaking): (i32, f64)| (1.0 - overtaking) * standing.at(rules, lead);
        standing = Standing(leads.clone().zip(overtaking).map(stands).collect());
    }
    Ok(standing)
}

/// The same, if each replier only tried to overtake.
pub fn rough_standing(values: &Values, repliers: &[i32]) -> Result<Standing> {
    let rules = &values.rules;
    let stands = |lead| repliers.iter().map(|&mine| 1.0 - overtakes(values, mine, lead)).product();
    Ok(Standing((rules.grid.span..).take(rules.beyond_goal()? as usize).map(stands).collect()))
}

fn check_size(values: &Values, turns: &[Ends]) -> Result<()> {
    let rules = &values.rules;
    let options = rules.stages().iter().flat_map(|stage| stage.options()).count() as u64;
    let totals: u64 = turns.iter().map(|turn| u64::from(turn.limits(rules).most)).sum();
    if totals * (options + WORK_OF_A_TOTAL) > MOST_WORK {
        return Err(Error::too_large("the replies in this game can go on too long for a last round to be worked out"));
    }
    Ok(())
}
