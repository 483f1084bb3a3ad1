//! `sim advise`: the exact value of each choice in one position.

use sim::jeopardy::{self, Position};
use sim::tiles::{self, Aim, Throw, Tiles};

use super::args::Advise;
use super::failure::refuse;
use super::numbers::List;
use super::progress::Progress;
use super::rules::{Family, Rules};
use super::{Failure, Result, console};
use crate::report::{Advice, json, text};

pub fn run(args: &Advise) -> Result<()> {
    let ((rules, setup), aim) = (args.rules.build(args.game)?, args.rank_by.aim(args.game)?);
    args.game.check_flags(Family::Tiles, &[("--open", args.open.is_some()), ("--dice", args.dice.is_some())])?;
    let scores = [("--score", args.score.is_some()), ("--opponent-score", args.opponent_score.is_some())];
    args.game.check_flags(Family::Jeopardy, &[scores[0], scores[1], ("--total", args.total.is_some())])?;
    let (position, advice) = match rules {
        Rules::Tiles(rules) => advise_tiles(&rules, aim, args)?,
        Rules::Jeopardy(rules) => advise_jeopardy(&rules, args)?,
    };
    console::print(&if args.json {
        json::render(json::advice(&setup, &advice), None)
    } else {
        text::advice_in(&setup, &position, &advice)
    })
}

fn advise_tiles(rules: &tiles::Rules, aim: Aim, args: &Advise) -> Result<(String, Advice)> {
    let board = match &args.open {
        Some(List(open)) => {
            Tiles::new(open.iter().copied()).map_err(sim::Error::from).and_then(|open| rules.position(open))
        }
        None => Ok(rules.board()),
    };
    let open = board.map_err(|error| Failure::from(error).about("--open"))?.open();
    let throw = args.dice.as_ref().map(|List(faces)| throw(rules, open, faces)).transpose();
    let throw = throw.map_err(|failure| failure.about("--dice"))?;
    let rated = tiles::Solution::optimal(rules, aim).advise(open, throw)?;

    let mut position = text::tile_position(open, throw);
    if rated.is_empty() {
        position += &format!("\nThere is no legal move, so the game ends with a score of {}", rules.score(open));
    }
    Ok((position, Advice::of_tiles(rules.game(), aim, &rated)))
}

fn throw(rules: &tiles::Rules, open: Tiles, faces: &[u8]) -> Result<Throw> {
    let die = rules.die();
    let throw = match *faces {
        [a] => Throw::One(die.check_face(a)?),
        [a, b] => Throw::Two(die.check_face(a)?, die.check_face(b)?),
        _ => refuse!("a throw has one die or two, not {}", faces.len()),
    };
    if let Some(forced) = rules.forced_dice(open).filter(|&forced| forced != throw.count()) {
        refuse!("these rules throw {forced} when {open} are open");
    }
    Ok(throw)
}

fn advise_jeopardy(rules: &jeopardy::Rules, args: &Advise) -> Result<(String, Advice)> {
    let the_rest = |score: i32| (2 * rules.start()).saturating_sub(score);
    let position = match (args.score, args.opponent_score) {
        (None, None) => rules.opening(),
        (Some(score), Some(opponent)) => Position { score, opponent },
        (Some(score), None) if rules.steals() => Position { score, opponent: the_rest(score) },
        (None, Some(opponent)) if rules.steals() => Position { score: the_rest(opponent), opponent },
        _ => refuse!("{} needs both --score and --opponent-score", rules.game()),
    };
    let total = args.total.unwrap_or(0);
    rules.check_position(position, total)?;
    let solution = jeopardy::Solution::optimal(rules, &Progress::of_work("Solving".into()))?;
    Ok((text::jeopardy_position(position, total), Advice::of_jeopardy(&solution.advise(position, total)?)))
}
