//! Games a second, for `docs/contributing/performance.md`. Criterion calls a game an element.

mod baseline;
mod value_iteration;

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use rayon::ThreadPoolBuilder;
use sim::load;
use sim::study::{Advise, Position, Solve};
use sim_engine::jeopardy::{self, HoldAt, Matches, RollCount};
use sim_engine::{Aim, tiles};
use sim_engine::{Backend, Dice, Die, Run, scorecard, scripted};

use baseline::Baseline;
use value_iteration::Throw;

const TILE_GAMES: u64 = 4_000_000;
const JEOPARDY_GAMES: u64 = 100_000;

struct Group<'a>(BenchmarkGroup<'a, WallTime>);

impl<'a> Group<'a> {
    /// Each bench in the group does `elements` of something.
    fn new(criterion: &'a mut Criterion, name: &str, elements: u64) -> Self {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(elements)).sampling_mode(SamplingMode::Flat);
        Self(group)
    }

    fn on_threads<T: Send>(&mut self, threads: usize, name: &str, mut work: impl FnMut() -> T + Send) {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        self.0.bench_function(name, |bencher| bencher.iter(|| pool.install(&mut work)));
    }

    fn add<T: Send>(&mut self, name: &str, work: impl FnMut() -> T + Send) {
        self.on_threads(1, name, work);
    }

    /// Plays on every back end. The slow ones get fewer games.
    fn add_backends<T: Send>(&mut self, name: &str, games: u64, play: impl Fn(&Run) -> T + Sync) {
        for backend in Backend::available() {
            let share = if matches!(backend, Backend::Portable | Backend::Plain) { games / 20 } else { games };
            let run = Run::new(share).backend(backend);
            self.0.throughput(Throughput::Elements(share));
            self.add(&format!("{name}/{backend}"), || play(&run));
        }
    }

    /// Tallies the baseline's games, once it has shown that it plays the game that has this `mean`.
    fn add_baseline(&mut self, games: u64, play: impl Fn(&mut Baseline) -> u32 + Sync, mean: f64) {
        let mut baseline = Baseline::new();
        let mut tally = move |games: u64| (0..games).map(|_| u64::from(play(&mut baseline))).sum::<u64>();
        assert!((tally(100_000) as f64 / 1e5 / mean - 1.0).abs() < 0.01);
        self.0.bench_function("baseline", |bencher| bencher.iter(|| tally(games)));
    }

    /// The dice alone: seeding each game, and drawing the words that an average game needs.
    fn add_dice(&mut self, games: u64, words: u32) {
        self.add("dice-alone", || sim_engine::draw_words(Backend::fastest(), black_box(1), games, words));
    }
}

fn tile_games(criterion: &mut Criterion) {
    let mut game = |rules: tiles::Rules, baseline: fn(&mut Baseline) -> u32| {
        let strategies: [(&str, &dyn tiles::Strategy); 3] = [
            ("highest-tile", &tiles::HighestTile),
            ("optimal", &tiles::Solution::optimal(&rules, Aim::Mean)),
            ("random", &tiles::Random),
        ];
        let policies = strategies.map(|(name, strategy)| (name, tiles::Policy::new(&rules, strategy).unwrap()));
        let mut group = Group::new(criterion, rules.game().name(), TILE_GAMES);
        group.add_baseline(TILE_GAMES, baseline, tiles::evaluate(&policies[0].1).scores.mean());
        group.add_dice(TILE_GAMES, 2);
        for (name, policy) in &policies {
            group.add_backends(name, TILE_GAMES, |run| tiles::simulate(policy, run).unwrap());
        }
    };
    game(tiles::Rules::elimination(), Baseline::elimination);
    game(tiles::Rules::shut_the_box(), Baseline::shut_the_box);
}

fn jeopardy_games(criterion: &mut Criterion) {
    let mut game = |rules: jeopardy::Rules, baseline: fn(&mut Baseline) -> u32, threshold, rolls| {
        let strategies: [(&str, &dyn jeopardy::Strategy); 4] = [
            ("hold-at", &HoldAt(threshold)),
            ("roll", &RollCount(rolls)),
            ("optimal", &jeopardy::Solution::optimal(&rules, &()).unwrap()),
            ("random", &jeopardy::Random),
        ];
        let policies = strategies.map(|(name, strategy)| (name, jeopardy::Policy::new(&rules, strategy).unwrap()));
        let turns = jeopardy::evaluate([&policies[0].1; 2], &()).unwrap().figures()[&sim_engine::Measure::MeanTurns];
        let mut group = Group::new(criterion, rules.name(), JEOPARDY_GAMES);
        group.add_baseline(JEOPARDY_GAMES, baseline, turns);
        group.add_dice(JEOPARDY_GAMES, 1 + turns.round() as u32);
        for (name, policy) in &policies {
            group.add_backends(name, JEOPARDY_GAMES, |run| jeopardy::simulate([policy; 2], run).unwrap());
        }
    };
    game(jeopardy::Rules::dirty_dice(), Baseline::dirty_dice, 21, 6);
    game(jeopardy::Rules::pig(), Baseline::pig, 20, 5);
    game(built_in("two-dice-pig"), Baseline::two_dice_pig, 20, 3);
    game(built_in("farkle"), Baseline::farkle, 300, 2);
}

fn built_in(name: &str) -> jeopardy::Rules {
    jeopardy_rules(load::Game::find(name))
}

fn jeopardy_rules(game: sim_engine::Result<load::Game>) -> jeopardy::Rules {
    game.unwrap().rules_as().unwrap()
}

/// Pig for more than two, beside the plain game.
fn more_players(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "players", JEOPARDY_GAMES);
    for players in [3, 6] {
        let policy =
            jeopardy::Policy::new(&jeopardy::Game::Pig.rules().players(players).build().unwrap(), &HoldAt(20)).unwrap();
        group.add_backends(&format!("pig-{players}"), JEOPARDY_GAMES, |run| {
            jeopardy::simulate([&policy; 2], run).unwrap()
        });
    }
}

fn plain_dice(criterion: &mut Criterion) {
    let mut dice = Dice::new(1, 0);
    let faces = || (0..1_000_000).map(|_| u32::from(dice.roll(Die::D6).unwrap())).sum::<u32>();
    Group::new(criterion, "dice", 1_000_000).add("one-at-a-time", faces);
}

fn runner(criterion: &mut Criterion) {
    let greedy = tiles::Policy::new(&tiles::Rules::elimination(), &tiles::Greedy).unwrap();
    let rules = jeopardy::Rules::dirty_dice();
    let thresholds = [19, 20, 21, 22, 23].map(|total| jeopardy::Policy::new(&rules, &HoldAt(total)).unwrap());
    let field = Matches::round_robin(&thresholds.each_ref()).unwrap();
    let mut scaling = |name, games, work: &(dyn Fn() + Sync)| {
        let mut group = Group::new(criterion, name, games);
        for threads in (0..).map(|power| 1 << power).take_while(|&threads| threads <= rayon::current_num_threads()) {
            group.on_threads(threads, &format!("threads-{threads}"), work);
        }
    };
    scaling("runner/simulate", 20_000_000, &|| _ = tiles::simulate(&greedy, &Run::new(20_000_000)).unwrap());
    scaling("runner/compare", 10 * 131_072, &|| _ = jeopardy::compare(&field, &Run::new(131_072)).unwrap());
}

/// Eleven thresholds, as `sim compare` plays them, beside the same matches played one by one.
fn round_robins(criterion: &mut Criterion) {
    const GAMES: u64 = 16_384;
    for rules in [jeopardy::Rules::dirty_dice(), jeopardy::Rules::pig()] {
        let thresholds: Vec<_> =
            (15..=25).map(|total| jeopardy::Policy::new(&rules, &HoldAt(total)).unwrap()).collect();
        let field = Matches::round_robin(&thresholds.iter().collect::<Vec<_>>()).unwrap();
        let games = GAMES * field.pairings().len() as u64;
        let mut group = Group::new(criterion, &format!("round-robin/{}", rules.name()), games);
        for backend in Backend::available().filter(|backend| !matches!(backend, Backend::Portable | Backend::Plain)) {
            let run = Run::new(GAMES).backend(backend);
            group.add(&format!("together/{backend}"), || jeopardy::compare(&field, &run).unwrap());
            let one_by_one =
                || field.pairings().map(|(_, seats)| jeopardy::simulate(seats, &run).unwrap()).collect::<Vec<_>>();
            group.add(&format!("one-by-one/{backend}"), one_by_one);
        }
    }
}

/// One question to a game that is solved already.
fn advice(criterion: &mut Criterion) {
    let solved = Solve::new(load::Game::find("farkle").unwrap()).run(&()).unwrap();
    let mut advise = Advise::new(solved.game);
    advise.position =
        Position::default().with("score", 3200).with("opponent_score", 5400).with("total", 450).with("dice", 2);
    Group::new(criterion, "advise", 1).add("farkle", || advise.run(&()).unwrap());
}

/// From the rules to the exact figures of perfect play, as `sim solve` does it.
fn solvers(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "solve", 1);
    let elimination = |tiles| tiles::Game::Elimination.rules().tiles(tiles).build().unwrap();
    for (name, rules) in [("elimination", elimination(12)), ("elimination-16", elimination(16))] {
        let policy = || tiles::Policy::new(&rules, &tiles::Solution::optimal(&rules, Aim::Mean)).unwrap();
        group.add(name, || tiles::evaluate(&policy()));
    }
    let dirty_dice = |goal| jeopardy::Game::DirtyDice.rules().goal(goal).build().unwrap();
    let others = ["pig", "two-dice-pig", "great-rolled-ones", "farkle"].map(|name| (name, built_in(name)));
    let farkle = ("farkle-4000", jeopardy_rules(load::Game::parse("farkle", "base = 'farkle'\ngoal = 4000")));
    let long_pig = jeopardy::Game::Pig.rules().goal(400).build().unwrap();
    for (name, rules) in [("dirty-dice", dirty_dice(200)), ("dirty-dice-1100", dirty_dice(1100)), ("pig-400", long_pig)]
        .into_iter()
        .chain(others)
        .chain([farkle])
    {
        let policy = || jeopardy::Policy::new(&rules, &jeopardy::Solution::optimal(&rules, &()).unwrap()).unwrap();
        group.add(name, || jeopardy::evaluate([&policy(); 2], &()).unwrap());
    }
    for (name, throw) in [("pig", Throw::pig()), ("two-dice-pig", Throw::two_dice_pig())] {
        let rules = built_in(name);
        let policy = jeopardy::Policy::new(&rules, &jeopardy::Solution::optimal(&rules, &()).unwrap()).unwrap();
        let exact = jeopardy::evaluate([&policy; 2], &()).unwrap().figures()[&sim_engine::Measure::WinRateFirst];
        group.add(&format!("{name}/baseline"), || assert!((black_box(&throw).solve() - exact).abs() < 1e-9));
    }
}

/// The three steps of `sim yahtzee --strategy optimal`, and a game's advice once it is solved.
fn scorecards(criterion: &mut Criterion) {
    const GAMES: u64 = 1_000_000;
    let rules = load::Game::find("yahtzee").and_then(|game| game.rules_as::<scorecard::Rules>()).unwrap();
    let best = Arc::new(scorecard::Solution::optimal(&rules, &()).unwrap());
    let policy = scorecard::Policy::new(&rules, scorecard::Player::Optimal(best.clone())).unwrap();
    let throw = scorecard::State::after_throw(&rules, rules.blank(), &[1, 1, 6, 6, 6], 2).unwrap();
    let mut group = Group::new(criterion, "yahtzee", 1);
    for backend in Backend::available().filter(|&backend| backend != Backend::Plain) {
        group
            .add(&format!("solve/{backend}"), || scorecard::Solution::on(backend, &rules, rules.blank(), &()).unwrap());
    }
    group.add("figures", || scorecard::evaluate(&policy, &()).unwrap());
    group.add("advise", || best.advise(throw).unwrap());
    let mut against_a_rival = Advise::new(load::Game::find("yahtzee").unwrap());
    let open = "fives,sixes,full-house,large-straight,yahtzee,chance";
    against_a_rival.position = Position::default().with("open", open).with("upper", 30).with("score", 100);
    against_a_rival.rival = vec!["230".into()];
    group.add("rival", || against_a_rival.run(&()).unwrap());
    group.0.throughput(Throughput::Elements(GAMES));
    group.add("optimal", || scorecard::simulate(&policy, &Run::new(GAMES)).unwrap());
}

/// From a program's text to its exact figures, and its games.
fn scripted_games(criterion: &mut Criterion) {
    const GAMES: u64 = 100_000;
    let rules = |path: &str| {
        let script = scripted::Script::parse(&std::fs::read(format!("games/{path}.rhai")).unwrap()).unwrap();
        scripted::Rules::new(&script, &[]).unwrap()
    };
    let best = |path: &str| scripted::Solution::optimal(&rules(path), &()).unwrap().policy();
    let mut group = Group::new(criterion, "scripted", 1);
    for path in ["hog", "threes", "zombie-dice", "scripted/dirty-dice", "scripted/pig", "scripted/skunk", "scripted/ur"]
    {
        let name = format!("solve/{}", path.trim_start_matches("scripted/"));
        group.add(&name, || scripted::evaluate([&best(path); 2], &()).unwrap());
    }
    group.0.throughput(Throughput::Elements(GAMES));
    let policy = best("scripted/ten-rounds");
    group.add("ten-rounds", || scripted::simulate([&policy; 2], &Run::new(GAMES), None).unwrap());
}

fn brief() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
}

criterion_group! {
    name = benches;
    config = brief();
    targets = plain_dice, tile_games, jeopardy_games, more_players, runner, round_robins, solvers, advice, scorecards,
        scripted_games
}
criterion_main!(benches);
