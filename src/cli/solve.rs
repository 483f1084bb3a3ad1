//! `sim solve`: exact figures, and how to play.

use std::io::Write;

use sim::jeopardy;
use sim::tiles::{self, Aim};

use super::args::Solve;
use super::destination::Destination;
use super::entrant::{JeopardyEntrant, TileEntrant};
use super::forecast::{self, Match};
use super::names::{JeopardyName, Name, TileName};
use super::outputs::Outputs;
use super::progress::Progress;
use super::rules::{Family, Rules};
use super::{Failure, Result};
use crate::report::{Dial, HoldMap, Profile, Setup, text};

pub fn run(args: &Solve) -> Result<()> {
    args.game.check_flags(Family::Jeopardy, &[("--turn", args.turn)])?;
    match args.rules.build(args.game)? {
        (Rules::Tiles(rules), setup) => solve_tiles(&rules, setup, args),
        (Rules::Jeopardy(rules), setup) => solve_jeopardy(&rules, setup, args),
    }
}

fn solve_tiles(rules: &tiles::Rules, setup: Setup, args: &Solve) -> Result<()> {
    let name = args.players.tile_name(args.game, TileName::Optimal(Aim::Mean))?;
    let mut outputs = Outputs::open(&args.output, name.path())?;
    let table = outputs.claim("--policy", args.policy.as_deref())?;
    let (entrant, guide) = if args.players.strategy.is_none() && !args.output.json {
        let (solution, greedy) =
            (tiles::Solution::optimal(rules, Aim::Mean), tiles::Policy::new(rules, &tiles::Greedy)?);
        let guide = text::tile_guide(&setup, rules, &solution.departures(&greedy)?);
        (TileEntrant { policy: tiles::Policy::new(rules, &solution)?, strategy: Box::new(solution) }, Some(guide))
    } else {
        (TileEntrant::load(rules, &name)?, None)
    };
    save_table(&mut outputs, table, |out| tiles::Table::write(rules, &*entrant.strategy, out))?;
    let mut profile = Profile::of_tiles(setup, name.entry(), tiles::evaluate(&entrant.policy));
    profile.brief = guide.is_some();
    outputs.publish(&profile, guide)
}

fn solve_jeopardy(rules: &jeopardy::Rules, setup: Setup, args: &Solve) -> Result<()> {
    let mut names = args.players.jeopardy_names(JeopardyName::Optimal)?;
    let mut outputs = Outputs::open(&args.output, names.iter().filter_map(Name::path))?;
    let table = outputs.claim("--policy", args.policy.as_deref())?;
    let responds = names[0].is(JeopardyName::BestResponse);
    if args.turn && !responds {
        // Nobody else bears on the opening turn, so no opponent need be solved for.
        names[1] = names[0].clone();
    }
    let (entrants, entries) = (JeopardyEntrant::load_match(rules, &names)?, names.each_ref().map(Name::entry));
    let (strategy, policies) = (&*entrants[0].strategy, entrants.each_ref().map(|entrant| &entrant.policy));
    save_table(&mut outputs, table, |out| jeopardy::Table::write(rules, strategy, out))?;

    if args.turn {
        let [player, opponent] = entries;
        let turn = Profile::of_turn(setup, player, responds.then_some(opponent), jeopardy::opening_turn(policies[0]));
        return outputs.publish(&turn, None);
    }
    let exact = forecast::solve(&[Match { entries: entries.each_ref(), policies }])?.remove(0);
    let guide = args.players.strategy.is_none() && !args.output.json;
    let guide = guide.then(|| text::jeopardy_guide(&setup, &HoldMap::new(rules, strategy)));
    let mut profile = Profile::of_match(setup, entries, Ok(exact));
    profile.brief = guide.is_some();
    let goes_by_totals =
        !matches!(names[0], Name::BuiltIn(JeopardyName::Random | JeopardyName::Numbered(Dial::Roll, _)));
    profile.map = (outputs.wants_plot() && goes_by_totals).then(|| HoldMap::new(rules, strategy));
    outputs.publish(&profile, guide)
}

fn save_table(
    outputs: &mut Outputs,
    destination: Option<Destination>,
    write: impl FnOnce(&mut dyn Write) -> sim::Result<()>,
) -> Result<()> {
    let Some(mut destination) = destination else { return Ok(()) };
    let _progress = Progress::of_work("Writing the policy".into());
    match write(&mut destination) {
        Ok(()) => outputs.close(destination, Ok(())),
        Err(sim::Error::Io(why)) => outputs.close(destination, Err(why)),
        Err(error) => return Err(Failure::from(error).about("--policy")),
    }
    Ok(())
}
