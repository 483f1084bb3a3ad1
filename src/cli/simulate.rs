//! `sim GAME`: many games of one strategy, or of one match.

use std::io;

use sim::jeopardy::{self, Outcome};
use sim::tiles;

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
        Rules::Tiles(rules) => simulate_tiles(&rules, setup, args.players.tile_name(game, TileName::GreedySum)?, args, runner),
        Rules::Jeopardy(rules) => {
            simulate_jeopardy(&rules, setup, args.players.jeopardy_names(JeopardyName::usual(game))?, args, runner)
        }
    }
}

fn simulate_tiles(rules: &tiles::Rules, setup: Setup, name: Name<TileName>, args: &Simulate, mut runner: Runner) -> Result<()> {
    let mut outputs = Outputs::open(&args.output, name.path())?;
    let mut log = outputs.claim("--log", args.log.as_deref())?.map(Logger::<u64>::new);
    let policy = TileEntrant::load(rules, &name)?.policy;
    let mut profile = Profile::of_tiles(setup, name.entry(), tiles::evaluate(&policy));
    outputs.default_csv(&profile.file_name(runner.planned()))?;

    let played = runner.play(1, |run| match &mut log {
        Some(log) => tiles::simulate_each(&policy, run, |game, score| log.add(game, &score)),
        None => tiles::simulate(&policy, run),
    })?;
    outputs.played(played.games, args.run.games)?;
    warn_of_skew(played.games, &profile.exact);
    profile.add_tile_games(runner.finished(played.games, 0), played);
    publish(outputs, log, &profile, &runner)
}

fn simulate_jeopardy(
    rules: &jeopardy::Rules,
    setup: Setup,
    names: [Name<JeopardyName>; 2],
    args: &Simulate,
    mut runner: Runner,
) -> Result<()> {
    let mut outputs = Outputs::open(&args.output, names.iter().filter_map(Name::path))?;
    let mut log = outputs.claim("--log", args.log.as_deref())?.map(Logger::<Outcome>::new);
    let (entrants, entries) = (JeopardyEntrant::load_match(rules, &names)?, names.each_ref().map(Name::entry));
    let policies = entrants.each_ref().map(|entrant| &entrant.policy);
    let exact = forecast(&[Match { entries: entries.each_ref(), policies }], args.run.series.max_turns)?;
    let mut profile = Profile::of_match(setup, entries, exact.map(|mut exact| exact.remove(0)));
    outputs.default_csv(&profile.file_name(runner.planned()))?;

    let played = runner.play(1, |run| match &mut log {
        Some(log) => jeopardy::simulate_each(policies, run, |game, outcome| log.add(game, &outcome)),
        None => jeopardy::simulate(policies, run),
    })?;
    outputs.played(played.games, args.run.games)?;
    profile.add_jeopardy_games(runner.finished(played.games, played.unfinished), played);
    publish(outputs, log, &profile, &runner)
}

fn publish<R: GameRow>(mut outputs: Outputs, log: Option<Logger<R>>, profile: &Profile, runner: &Runner) -> Result<()> {
    let sampling = profile.sampling.unwrap_or(runner.planned());
    outputs.default_csv(&profile.file_name(sampling))?;
    if let Some(Logger { mut rows, mut destination, written }) = log {
        let written = written.and_then(|()| rows.drain_into(&mut destination));
        outputs.close(destination, written);
    }
    outputs.publish(profile, Some(runner.footer(sampling.games)))
}

/// Streams `--log`. After a failed write the games go on without it.
struct Logger<R> {
    rows: Log<R>,
    destination: Destination,
    written: io::Result<()>,
}

impl<R: GameRow> Logger<R> {
    fn new(destination: Destination) -> Self {
        Self { rows: Log::new(), destination, written: Ok(()) }
    }

    fn add(&mut self, game: u64, row: &R) -> sim::Result<()> {
        if self.written.is_ok() {
            self.written = self.rows.add(game, row, &mut self.destination);
        }
        match &self.written {
            // `sim … --log - | head` wants no more games.
            Err(why) if why.kind() == io::ErrorKind::BrokenPipe && self.destination.is_standard_output() => {
                Err(io::Error::from(why.kind()).into())
            }
            _ => Ok(()),
        }
    }
}
