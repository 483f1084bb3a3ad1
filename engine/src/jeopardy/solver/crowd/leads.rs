//! Plans for the replies that others will follow, for a player who knows only the leader's score.

use super::ends::{self, Ends, Standing};
use super::last_round::overtakes;
use crate::jeopardy::play::PastGoal;
use crate::jeopardy::policy::{Binder, Places, Plan, Playbook};
use crate::jeopardy::rules::Spot;
use crate::jeopardy::solver::values::Values;
use crate::{Distribution, Result, Watcher};

/// A reply with less chance than this holds as soon as it leads.
const HOPELESS: f64 = 1e-3;

/// Adds them to a book of perfect play for two. The `final_scores` are those of some games.
pub fn build(
    values: &Values,
    final_scores: &Distribution<f64>,
    book: &mut Playbook,
    watcher: &dyn Watcher,
) -> Result<()> {
    let (rules, grid) = (&values.rules, values.rules.grid);
    let standing = usual_standing(values, final_scores)?;
    let layout = grid.reply_layout(Some(rules.beyond_goal()?)).with_last_apart();

    let mut binder = Binder::default();
    let at_once = binder.add(book, Plan::of_thresholds(rules.stages().iter().map(|_| 0)));
    let overtaking = |spot: Spot| if rules.has_options() { book.replies.at(spot) } else { at_once };
    let mut replies = Places { layout, cells: layout.spots(grid).map(overtaking).collect() };

    let has_hope = |spot: &Spot| spot.reply && overtakes(values, spot.mine, spot.theirs) > HOPELESS;
    let mut turns: Vec<Ends> =
        layout.spots(grid).filter(has_hope).map(|spot| Ends::of_reply(spot, &standing)).collect();
    turns.retain(|turn| turn.limits(rules).most > turn.limits(rules).least);
    for (turn, plan) in turns.iter().zip(ends::plans(values, &turns, watcher)?) {
        replies.set(turn.spot, binder.add(book, plan));
    }
    book.replies = replies;
    book.past_goal = PastGoal::Asked;
    Ok(())
}

/// Any number of the others may be still to reply, each from a score at which games are lost.
fn usual_standing(values: &Values, final_scores: &Distribution<f64>) -> Result<Standing> {
    let rules = &values.rules;
    let in_units = |(score, share): (i64, f64)| (rules.units(score as i32 - rules.start()), share);
    let losing: Vec<(i32, f64)> = final_scores.iter().map(in_units).filter(|it| it.0 < rules.grid.span).collect();
    let whole = losing.iter().map(|(_, share)| share).sum::<f64>().max(f64::MIN_POSITIVE);
    let repliers = 1..rules.players() as i32 - 1;
    let stands = |lead| {
        let overtaking = losing.iter().map(|&(mine, share)| share * overtakes(values, mine, lead)).sum::<f64>() / whole;
        let against_each = repliers.clone().scan(1.0, |stands, _| {
            *stands *= 1.0 - overtaking;
            Some(*stands)
        });
        against_each.sum::<f64>() / repliers.len() as f64
    };
    Ok(Standing((rules.grid.span..).take(rules.beyond_goal()? as usize).map(stands).collect()))
}
