//! The studies and their reports, as a Rust caller uses them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use sim::internal::{Colours, Log};
use sim::jeopardy::{self, Choice, Turn};
use sim::load::{Contender, Game};
use sim::report::{Cell, Picture, Report};
use sim::study::{Advise, Compare, Position, Replay, Simulate, Solve, Summary};
use sim::{Answer, Error, Measure, Notice, Result, Task, Watcher};

fn pig_to(goal: i64) -> Game {
    Game::find("pig").unwrap().with("goal", &goal.to_string()).unwrap()
}

fn simulate(game: &str, [strategy, opponent]: [&str; 2], games: u64, seed: u64) -> Summary {
    let mut request = Simulate::new(Game::find(game).unwrap());
    (request.strategy, request.opponent) = (Some(strategy.into()), Some(opponent.into()));
    (request.trials.games, request.trials.seed) = (games, seed);
    request.run(&()).unwrap()
}

#[test]
fn a_result_has_plain_text_json_typed_rows_and_a_picture() -> Result<()> {
    let summary = simulate("pig", ["hold-at-25", "hold-at-20"], 1000, 1);
    assert!(summary.text().starts_with("Pig: hold-at-25 against hold-at-20, 1,000 games\n"));
    let mut coloured = Vec::new();
    summary.write_text(&mut coloured, Colours::TERMINAL)?;
    assert!(coloured.contains(&0x1b) && !summary.text().contains('\u{1b}'));
    let json: serde_json::Value = serde_json::from_str(&summary.json()).unwrap();
    assert_eq!(json["win_rate"]["estimate"], summary.figures[&Measure::WinRate].estimate.unwrap().value);

    let rows = summary.rows();
    assert_eq!(rows.columns[..3], ["score", "count", "frequency"]);
    let count = summary.counts.as_ref().unwrap().weight(0);
    assert_eq!(rows.cells[0][..3], [Cell::Whole(0), Cell::Whole(count.into()), Cell::Real(count as f64 / 1000.0)]);
    assert!(rows.cells.iter().all(|row| row.len() == rows.columns.len()));
    assert!(summary.svg()?.contains("Pig: hold-at-25 against hold-at-20"));
    Ok(())
}

#[test]
fn a_callers_own_strategies_play_under_their_labels() -> Result<()> {
    let hold_at = |total: u32| {
        Contender::own("mine", jeopardy::own(move |turn: &Turn| turn.total() >= total.min(30 - turn.score() as u32)))
    };
    let mut compare = Compare::new(pig_to(30));
    (compare.strategies, compare.exact) =
        (vec![hold_at(5), hold_at(15), "hold-at-15".into(), "hold-at-15".into()], true);
    let ranking = compare.run(&())?;
    let rows: Vec<_> = ranking.rows.iter().map(|row| (row.entry.label.as_str(), row.twin)).collect();
    assert_eq!(rows, [("mine", 0), ("mine (2)", 1), ("hold-at-15", 1)]);
    assert!(matches!(&ranking.notices[..], [Notice::NamedAgain { label, .. }] if label == "hold-at-15"));
    assert!(ranking.verdict().contains("mine (2) and hold-at-15 play identically"));

    let mut solve = Solve::new(Game::find("elimination")?);
    solve.strategy = Some(hold_at(5));
    assert!(solve.run(&()).is_err_and(|error| matches!(error.root(), Error::Name(_))));
    Ok(())
}

#[test]
fn errors_name_settings_and_no_flags() {
    let mut advise = Advise::new(pig_to(30));
    advise.position = Position::default().with("score", 4);
    let mut simulate = Simulate::new(Game::find("elimination").unwrap());
    simulate.trials.max_turns = Some(9);
    let errors = [advise.run(&()).err(), simulate.run(&()).err(), pig_to(30).with("tiles", "9").err()];
    for (error, key) in errors.into_iter().zip(["`opponent_score`", "`max_turns`", "`tiles`"]) {
        let message = error.unwrap().to_string();
        assert!(message.contains(key) && !message.contains("--"), "{message}");
    }
}

/// Stops the games once some are done.
#[derive(Default)]
struct Impatient {
    tasks: Mutex<Vec<String>>,
    is_playing: AtomicBool,
    games: AtomicU64,
}

impl Watcher for Impatient {
    fn begin(&self, task: Task) {
        self.tasks.lock().unwrap().push(format!("{task:?}"));
        self.is_playing.store(matches!(task, Task::Playing { .. }), Relaxed);
    }

    fn progress(&self, done: u64, _total: u64) {
        self.games.store(if self.is_playing.load(Relaxed) { done } else { 0 }, Relaxed);
    }

    fn should_stop(&self) -> bool {
        self.games.load(Relaxed) > 0
    }
}

#[test]
fn a_watcher_hears_each_step_and_can_cut_the_games_short() -> Result<()> {
    let (mut request, watcher) = (Simulate::new(pig_to(30)), Impatient::default());
    request.trials.games = sim::Run::MAX_GAMES;
    let stopped = request.run(&watcher)?;
    assert_eq!(*watcher.tasks.lock().unwrap(), ["Preparing(\"hold-at-20\")", "Solving", "Playing { matches: 1 }"]);

    let [Notice::Interrupted { games, .. }] = stopped.notices[..] else { panic!("{:?}", stopped.notices) };
    request.trials.games = games;
    let shorter = request.prepare(&())?;
    assert_eq!(Some(shorter.file_name()), stopped.file_name());
    assert_eq!(shorter.play(&(), None)?.json(), stopped.json());
    assert!(matches!(Solve::new(pig_to(30)).run(&watcher), Err(Error::Stopped)));
    Ok(())
}

#[test]
fn a_replay_is_its_row_of_the_log() -> Result<()> {
    let (mut request, mut csv, mut ends) = (Simulate::new(pig_to(30)), Vec::new(), Vec::new());
    request.trials.games = 1;
    let mut log = Log::new(&mut csv);
    request.prepare(&())?.play(
        &(),
        Some(&mut |game, end| {
            ends.push(end);
            Ok(log.add(game, &end)?)
        }),
    )?;
    log.finish()?;
    let (replayed, mut row) = (Replay::new(pig_to(30)).run(&())?, Vec::new());
    replayed.rows().write_csv(&mut row)?;
    assert_eq!((vec![replayed.end], row), (ends, csv));
    Ok(())
}

#[test]
fn a_mean_whose_interval_misleads_comes_with_a_warning() {
    let doubts = |players, games, seed| simulate("dirty-dice", players, games, seed).notices;
    assert_eq!(doubts(["hold-at-21"; 2], 10, 1), [Notice::FewGames]);
    assert_eq!(doubts(["hold-at-21"; 2], 30, 1), []);
    assert!(matches!(doubts(["hold-at-21", "hold-at-7"], 100, 1)[..], [Notice::Skewed { .. }]));

    // However lopsided the match, no exact mean is four standard errors out without a word.
    let mut misses = 0;
    for (opponent, seed) in
        ["hold-at-8", "hold-at-9", "hold-at-60"].into_iter().flat_map(|it| (0..20).map(move |seed| (it, seed)))
    {
        let summary = simulate("dirty-dice", ["hold-at-21", opponent], 40, seed);
        let figure = summary.figures[&Measure::MeanScore];
        let estimate = figure.estimate.unwrap();
        let is_far = (estimate.value - figure.exact.unwrap()).abs() > 2.0 * estimate.interval.unwrap().margin();
        assert!(!is_far || !summary.notices.is_empty(), "{opponent}, seed {seed}");
        misses += u32::from(is_far);
    }
    assert!(misses > 0, "these matches are not lopsided enough to test anything");
}

/// Holds at 10, and fails as told where it has 1, which no game can give.
struct Patchy(fn() -> Error);

impl sim::jeopardy::Strategy for Patchy {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        if turn.score() == 1 { Err(self.0().into()) } else { Ok(Choice::hold_if(turn.total() >= 10)) }
    }
}

#[test]
fn a_map_never_passes_a_failure_off_as_a_choice() {
    let draw = |failure| {
        let mut solve = Solve::new(pig_to(30));
        solve.strategy = Some(Contender::own("patchy", jeopardy::own(Patchy(failure))));
        solve.run(&()).unwrap().svg()
    };
    assert!(draw(|| Error::Position("no row".into())).unwrap().contains("no answer"));
    assert!(draw(|| Error::too_large("out of steps")).unwrap_err().to_string().contains("out of steps"));
}
