//! The `load`, `study` and `report` of the second release, used as a program of that time would. Nothing here may change.

use std::path::{Path, PathBuf};

use sim::load::{self, Contender, Entry, Family, Game, Listing, Options};
use sim::report::{Picture, Report};
use sim::study::{
    Action, Advice, Advise, Card, Compare, Env, Figure, FindCard, Finding, FoundCard, Loss, NoExact, Observed, Place,
    Played, Point, Practice, PreparedSimulation, Ranking, Rated, Replay, Replayed, Review, Reviewed, Sampling, Setup,
    Shortfall, Simulate, Skipped, Solve, Solved, Standing, Step, Subject, Summary, Sweep, Swept, Trials, Variable,
};
use sim::{Columns, Distribution, Error, Measure, Notice, Result, ScriptOptions, Value, jeopardy, tiles};

fn short_pig() -> Game {
    Game::find("pig").unwrap().with("goal", Value::Number(20)).unwrap()
}

#[test]
fn games() -> Result<()> {
    for game in Game::built_in() {
        let family = match game.rules()? {
            load::Rules::Tiles(rules) => (rules.board().size() > 0).then_some(Family::Tiles),
            load::Rules::Jeopardy(rules) => (rules.goal() > 0).then_some(Family::Jeopardy),
        };
        assert_eq!(family, Some(game.family()));
        let words: [&str; 3] = [game.name(), game.title(), game.about()];
        assert!(words.iter().all(|words| !words.is_empty()) && game.path().map(Path::to_owned).is_none());
        assert_eq!(Game::parse("copy", game.text())?.family(), game.family());
    }
    let _: Vec<PathBuf> = Game::files();
    assert_eq!(
        short_pig().changes().iter().map(|(it, value)| (it.key, *value)).next(),
        Some(("goal", Value::Number(20)))
    );
    assert_eq!(short_pig().rules()?.get("goal"), Some(Value::Number(20)));
    assert!(matches!(Game::find("no-such-game"), Err(Error::Name(_))));
    assert!(matches!(Game::read("no-such-file.toml").map_err(|it| matches!(it.root(), Error::Io(_))), Err(true)));
    assert!(
        load::strategies()
            .iter()
            .any(|Listing { name, family, .. }| name == "hold-at-N" && *family == Some(Family::Jeopardy))
    );
    Ok(())
}

#[test]
fn simulating_and_solving() -> Result<()> {
    let mut options = Options::default();
    (options.scripts, options.columns, options.fallback) = (ScriptOptions::default(), Columns::default(), None);
    let mut simulate = Simulate::new(short_pig());
    simulate.strategy = Some(Contender::jeopardy("mine", |turn: &jeopardy::Turn| turn.total() >= 10));
    simulate.opponent = Some(Contender::Named("optimal".into()));
    (simulate.options, simulate.convergence, simulate.trials) = (options, true, Trials::default());
    simulate.trials.games = 1000;
    let prepared: PreparedSimulation = simulate.prepare(&())?;
    assert!(prepared.so_far().sampling.is_none() && prepared.file_name().ends_with(".csv"));
    let summary: Summary = prepared.play_each(&(), |_: u64, end: Played| {
        assert!(matches!(end, Played::Jeopardy(_)));
        Ok(())
    })?;

    let Summary { setup: Setup { title, players, .. }, strategy: Entry { label, .. }, .. } = &summary;
    assert_eq!((title.as_str(), *players, label.as_str()), ("Pig", 2, "mine"));
    assert!(matches!(summary.sampling, Some(Sampling { games: 1000, seed: 1, unfinished: 0, .. })));
    assert!(matches!(summary.subject, Subject::Match { turns: Some(_), .. }));
    assert!(matches!(summary.shortfall, Some(Shortfall { measure: Measure::WinRate, gap, .. }) if gap > 0.0));
    let _: (&Result<Distribution<f64>, NoExact>, &[Notice]) = (&summary.exact, summary.notices());
    let figure: Figure = summary.figures[&Measure::WinRate];
    assert!(figure.best() == figure.exact && figure.estimate.is_some());
    assert!([summary.text(), summary.json(), summary.svg()?].iter().all(|form| form.contains("mine")));

    let mut solve = Solve::new(short_pig());
    (solve.turn, solve.guide) = (false, true);
    let solved: Solved = solve.run(&())?;
    let mut tables = Vec::new();
    solved.write_policy(&mut tables)?;
    solved.write_values(&mut tables, &())?;
    solved.write_lengths(&mut tables, &())?;
    assert!(tables.starts_with(b"score,") && solved.lengths(&())?.mean() > 1.0);
    Ok(())
}

#[test]
fn comparing_and_sweeping() -> Result<()> {
    let mut compare = Compare::new(Game::find("elimination")?);
    compare.strategies = vec![Contender::tiles("mine", tiles::Random), String::from("greedy").into()];
    (compare.rank_by, compare.against_optimal, compare.trials.games) = (Some(tiles::Aim::Mean), true, 1000);
    let ranking: Ranking = compare.run(&())?;
    let Standing { twin, against_optimal, counts, .. } = &ranking.rows[ranking.order()[0]];
    assert!(*twin == 1 && against_optimal.is_some() && counts.is_some() && ranking.gap(0, 1).is_some());
    assert!(Option::<Vec<Skipped>>::is_none(&ranking.skipped) && ranking.verdict().contains("greedy"));

    let sweep = Sweep::new(short_pig(), [Variable::new("head_start", 0..2), "goal=10,12".parse()?]);
    let swept: Swept = sweep.run(&())?;
    let best: &Point = swept.best().unwrap();
    assert!(swept.points.len() == 4 && best.error.is_none() && best.first_wins.is_some());
    Ok(())
}

#[test]
fn explaining() -> Result<()> {
    let mut review = Review::new(short_pig());
    review.strategy = Some("hold-at-5".into());
    let reviewed: Reviewed = review.run(&())?;
    let Finding { worst: worst @ Loss { place, choice, .. }, loss, .. } = &reviewed.findings[0];
    assert!(
        matches!((place, choice), (Place::Turn(_), Action::Hold))
            && worst.loss() <= *loss
            && *loss <= reviewed.gap * 1.01
    );

    let mut card = FindCard::new(short_pig());
    card.size = 2;
    let found: FoundCard = card.run(&())?;
    assert!(matches!(found.card, Card::Thresholds(..)) && found.script().contains("fn hold"));

    let mut advise = Advise::new(short_pig());
    (advise.score, advise.opponent_score, advise.total) = (Some(4), Some(6), Some(5));
    let advice: Advice = advise.run(&())?;
    assert!(matches!(&advice.choices[0], Rated { choice, cost: 0.0, .. } if choice == "roll"));
    Ok(())
}

#[test]
fn single_games() -> Result<()> {
    let mut replay = Replay::new(Game::find("shut-the-box")?);
    (replay.number, replay.seed) = (3, 2);
    let replayed: Replayed = replay.run(&())?;
    assert!(matches!(replayed.end, Played::Tiles(_)) && replayed.text().contains("threw"));

    let mut env: Env = Practice::new(short_pig()).run(&())?;
    let mut step: Step = env.reset(1, 0, &())?;
    while let Some(&action) = step.allowed.last() {
        step = env.step(action, &())?;
    }
    assert!(step.reward.abs() == 1.0 && matches!(&env.fields[0], Observed { name, least: 0, .. } if name == "score"));
    Ok(())
}
