//! `sim compare`: several strategies on the same dice.

use rayon::prelude::*;
use sim::jeopardy::{self, Field, MAX_ROUND_ROBIN};
use sim::tiles::{self, Aim};

use super::args::Compare;
use super::entrant::{self, JeopardyEntrant, NEEDS_AN_OPPONENT, TileEntrant};
use super::failure::refuse;
use super::forecast::{self, Match, forecast};
use super::names::{self, BuiltIn, JeopardyName, Name, TileName};
use super::outputs::Outputs;
use super::rules::{Family, Rules};
use super::runner::{Runner, warn_of_skew};
use super::{Result, Signals, console};
use crate::report::number::grouped;
use crate::report::{Dial, Ranking, Setup, natural_threshold};

pub fn run(args: &Compare, signals: &Signals) -> Result<()> {
    let ((rules, setup), aim) = (args.rules.build(args.game)?, args.rank_by.aim(args.game)?);
    args.game.check_flags(Family::Jeopardy, &[("--opponent", args.opponent.is_some())])?;
    let runner = Runner::new(args.game, &args.run, signals)?;
    match rules {
        Rules::Tiles(rules) => compare_tiles(&rules, setup, aim, args, runner),
        Rules::Jeopardy(rules) => compare_jeopardy(&rules, setup, args, runner),
    }
}

fn compare_tiles(rules: &tiles::Rules, setup: Setup, aim: Aim, args: &Compare, mut runner: Runner) -> Result<()> {
    if args.strategies.len() > tiles::MAX_FIELD {
        refuse!("a comparison takes at most {} strategies, not {}", tiles::MAX_FIELD, args.strategies.len());
    }
    let names = match &args.strategies[..] {
        [] => TileName::ALL.map(Name::BuiltIn).into(),
        texts => distinct(texts.iter().map(|text| Name::parse(text)).collect::<Result<_>>()?),
    };
    let mut outputs = Outputs::open(&args.output, names.iter().filter_map(Name::path))?;
    let policies = names.iter().map(|name| Ok(TileEntrant::load(rules, name)?.policy)).collect::<Result<Vec<_>>>()?;
    let policies: Vec<&tiles::Policy> = policies.iter().collect();
    let exact = policies.par_iter().map(|policy| tiles::evaluate(policy)).collect();
    let mut ranking = Ranking::new(setup, aim.measure(), names.iter().map(Name::entry), &policies);
    ranking.add_exact_tiles(exact);

    if !args.exact {
        outputs.default_csv(&ranking.file_name(Some(runner.planned())))?;
        let played = runner.play(policies.len(), |run| tiles::compare(&policies, aim, run))?;
        outputs.played(played.games, args.run.games)?;
        warn_of_skew(played.games, ranking.rows.iter().filter_map(|row| row.exact_scores.as_ref()));
        ranking.add_tile_games(runner.finished(played.games, 0), played);
    }
    publish(outputs, ranking, &runner)
}

fn compare_jeopardy(rules: &jeopardy::Rules, setup: Setup, args: &Compare, mut runner: Runner) -> Result<()> {
    let opponent =
        args.opponent.as_deref().map(|text| entrant::opponent(Some(text), JeopardyName::Optimal)).transpose()?;
    let mut names = jeopardy_field(rules, args)?;
    let strategies = names.len();
    names.extend(opponent);
    let mut outputs = Outputs::open(&args.output, names.iter().filter_map(Name::path))?;
    let entries: Vec<_> = names.iter().map(Name::entry).collect();
    let policies = names.iter().map(|name| Ok(JeopardyEntrant::load(rules, name, None)?.policy));
    let policies = policies.collect::<Result<Vec<_>>>()?;
    let policies: Vec<&jeopardy::Policy> = policies.iter().collect();
    let field = match policies.split_at(strategies) {
        (strategies, [opponent]) => Field::against(strategies, opponent)?,
        (strategies, _) => Field::round_robin(strategies)?,
    };

    let matches = field.pairings();
    let matches: Vec<Match> =
        matches.map(|(it, policies)| Match { entries: it.seats.map(|place| &entries[place]), policies }).collect();
    let exact =
        if args.exact { Ok(forecast::solve(&matches)?) } else { forecast(&matches, args.run.series.max_turns)? };
    let mut ranking = Ranking::new(setup, sim::Measure::WinRate, entries[..strategies].iter().cloned(), &policies);
    ranking.add_field(&field, entries.get(strategies).cloned(), exact);

    if !args.exact {
        outputs.default_csv(&ranking.file_name(Some(runner.planned())))?;
        let played = runner.play(matches.len(), |run| jeopardy::compare(&field, run))?;
        outputs.played(played.games, args.run.games)?;
        ranking.add_jeopardy_games(runner.finished(played.games, played.unfinished), played);
    }
    publish(outputs, ranking, &runner)
}

fn publish(mut outputs: Outputs, ranking: Ranking, runner: &Runner) -> Result<()> {
    outputs.default_csv(&ranking.file_name(ranking.sampling))?;
    outputs.publish(&ranking, ranking.sampling.map(|sampling| runner.footer(sampling.games)))
}

/// The strategies named, or else the thresholds around the one that gains most in a turn.
fn jeopardy_field(rules: &jeopardy::Rules, args: &Compare) -> Result<Vec<Name<JeopardyName>>> {
    if args.strategies.is_empty() {
        let centre = natural_threshold(rules);
        let step = centre.div_ceil(25);
        let thresholds =
            (0..=10).filter_map(|place| (centre + place * step).checked_sub(5 * step)).filter(|&it| it > 0);
        return Ok(thresholds.map(|total| Name::BuiltIn(JeopardyName::Numbered(Dial::HoldAt, total))).collect());
    }
    let ranges = args.strategies.iter().map(|text| names::range(text).transpose()).collect::<Result<Vec<_>>>()?;
    check_size(ranges.iter().map(|range| range.as_ref().map_or(1, |range| range.len() as u64)).sum(), args)?;
    let mut names = Vec::new();
    for (text, range) in args.strategies.iter().zip(ranges) {
        match range {
            Some(range) => names.extend(range.map(Name::BuiltIn)),
            None => names.push(Name::parse(text)?),
        }
    }
    let names = distinct(names);
    if names.iter().any(|name| name.is(JeopardyName::BestResponse)) {
        refuse!("{NEEDS_AN_OPPONENT}");
    }
    if names.len() == 1 && args.opponent.is_none() {
        refuse!("a round robin needs two strategies or more: name another, or give an --opponent");
    }
    Ok(names)
}

fn check_size(strategies: u64, args: &Compare) -> Result<()> {
    let (count, most) = (grouped(strategies), jeopardy::MAX_FIELD);
    let way_out = "Narrow the range, or give it a step as in hold-at-10..200:10";
    if args.opponent.is_none() && strategies > MAX_ROUND_ROBIN as u64 {
        let pairings = grouped(i128::from(strategies) * i128::from(strategies - 1) / 2);
        refuse!(
            "{count} strategies make {pairings} pairings, and a round robin takes at most {MAX_ROUND_ROBIN} strategies. \
             {way_out}, or play up to {most} against one --opponent"
        );
    }
    if strategies > most as u64 {
        refuse!("a comparison takes at most {most} strategies, not {count}. {way_out}");
    }
    Ok(())
}

fn distinct<B: BuiltIn>(mut names: Vec<Name<B>>) -> Vec<Name<B>> {
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| {
        let label = name.entry().label;
        let is_new = seen.insert(label.clone());
        if !is_new {
            console::warn(&format!("{label} is named again, and plays once"));
        }
        is_new
    });
    names
}
