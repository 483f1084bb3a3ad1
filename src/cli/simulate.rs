//! `sim GAME`: many games of one strategy, or of one match.

use std::io;

use sim::{jeopardy, tiles};

use super::args::Simulate;
use super::destination::Destination;
use super::entrant::{JeopardyEntrant, TileEntrant};
use super::forecast::{Match, forecast};
use super::names::{JeopardyName, Name, TileName};
use super::outputs::Outputs;
use super::rules::{Game, Rules};
use super::runner::{Runner, warn_of_skew};
use super::{Result, Signals};
use crate::report::csv::{GameRow, Log};
use crate::report::{Profile, Setup};

pub fn run(game: Game, args: &Simulate, signals: &Signals) -> Result<()> {
    let ((rules, setup), runner) = (args.rules.build(game)?, Runner::new(game, &args.run, signals)?);
    match rules {
        Rules::Tiles(rules) => {
            simulate_tiles(&rules, setup, args.players.tile_name(game, TileName::GreedySum)?, args, runner)
        }
        Rules::Jeopardy(rules) => {
            simulate_jeopardy(&rules, setup, args.players.jeopardy_names(JeopardyName::usual(game))?, args, runner)
        }
    }
}

fn simulate_tiles(
    rules: &tiles::Rules,
    setup: Setup,
    name: Name<TileName>,
    args: &Simulate,
    mut runner: Runner,
) -> Result<()> {
    let mut outputs = Outputs::open(&args.output, name.path())?;
    let mut log = outputs.claim("--log", args.log.as_deref())?.map(|log| (log, Ok(())));
    let policy = TileEntrant::load(rules, &name)?.policy;
    let mut profile = Profile::of_tiles(setup, name.entry(), tiles::evaluate(&policy));
    outputs.default_csv(&profile.file_name(runner.planned()))?;

    let played = runner.play(1, |run| match &mut log {
        Some(log) => logged(log, |each| tiles::simulate_each(&policy, run, each)),
        None => tiles::simulate(&policy, run),
    })?;
    outputs.played(played.games, args.run.games)?;
    warn_of_skew(played.games, &profile.exact);
    profile.add_tile_games(runner.finished(played.games, 0), played);
    publish(outputs, &profile, log, &runner)
}

fn simulate_jeopardy(
    rules: &jeopardy::Rules,
    setup: Setup,
    names: [Name<JeopardyName>; 2],
    args: &Simulate,
    mut runner: Runner,
) -> Result<()> {
    let mut outputs = Outputs::open(&args.output, names.iter().filter_map(Name::path))?;
    let mut log = outputs.claim("--log", args.log.as_deref())?.map(|log| (log, Ok(())));
    let (entrants, entries) = (JeopardyEntrant::load_match(rules, &names)?, names.each_ref().map(Name::entry));
    let policies = entrants.each_ref().map(|entrant| &entrant.policy);
    let exact = forecast(&[Match { entries: entries.each_ref(), policies }], args.run.series.max_turns)?;
    let mut profile = Profile::of_match(setup, entries, exact.map(|mut exact| exact.remove(0)));
    outputs.default_csv(&profile.file_name(runner.planned()))?;

    let played = runner.play(1, |run| match &mut log {
        Some(log) => logged(log, |each| jeopardy::simulate_each(policies, run, each)),
        None => jeopardy::simulate(policies, run),
    })?;
    outputs.played(played.games, args.run.games)?;
    profile.add_jeopardy_games(runner.finished(played.games, played.unfinished), played);
    publish(outputs, &profile, log, &runner)
}

fn publish(
    mut outputs: Outputs,
    profile: &Profile,
    log: Option<(Destination, io::Result<()>)>,
    runner: &Runner,
) -> Result<()> {
    let sampling = profile.sampling.unwrap_or(runner.planned());
    outputs.default_csv(&profile.file_name(sampling))?;
    if let Some((destination, written)) = log {
        outputs.close(destination, written);
    }
    outputs.publish(profile, Some(runner.footer(sampling.games)))
}

type EachGame<'a, R> = &'a mut (dyn FnMut(u64, R) -> sim::Result<()> + Send);

/// Gives `play` a way to stream its games to the log, and notes in `written` how that went. After
/// a failed write the games go on without it.
fn logged<R: GameRow, T>(
    (destination, written): &mut (Destination, io::Result<()>),
    play: impl FnOnce(EachGame<R>) -> sim::Result<T>,
) -> sim::Result<T> {
    let mut log = Log::new(destination);
    let played = play(&mut |game, row| {
        if written.is_ok() {
            *written = log.add(game, &row);
        }
        // `sim … --log - | head` wants no more games.
        if log.out().is_unheard() { Err(io::Error::from(io::ErrorKind::BrokenPipe).into()) } else { Ok(()) }
    })?;
    if written.is_ok() {
        *written = log.finish();
    }
    Ok(played)
}
