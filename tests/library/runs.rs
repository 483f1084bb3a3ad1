//! A run's result depends on its seed and its number of games, and on nothing else.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sim_engine::jeopardy::{self, Matches};
use sim_engine::{Error, Run, Watcher, tiles};

use crate::support::{Style, assert_fails};
use crate::tile_support::tile_policy;

/// Stops a run once so many games are done.
struct StopAfter(u64, AtomicU64);

impl Watcher for StopAfter {
    fn progress(&self, done: u64, _total: u64) {
        self.1.store(done, Relaxed);
    }

    fn should_stop(&self) -> bool {
        self.1.load(Relaxed) >= self.0
    }
}

/// For each kind of run, the games that it played and all that it gave.
fn each_kind(check: impl Fn(&(dyn Fn(Run) -> (u64, String) + Sync))) {
    let tile = [0, 3].map(|which| tile_policy(&tiles::Rules::elimination(), which));
    let pig = [Style::HoldAt(20), Style::Rolls(4), Style::Gamble(0.5)].map(|it| it.policy(&jeopardy::Rules::pig()));
    let field = Matches::round_robin(&pig.each_ref()).unwrap();
    check(&|run| tiles::simulate(&tile[1], &run).map(|it| (it.games, format!("{it:?}"))).unwrap());
    check(&|run| {
        tiles::compare(&tile.each_ref(), sim_engine::Aim::Mean, &run).map(|it| (it.games, format!("{it:?}"))).unwrap()
    });
    check(&|run| jeopardy::simulate([&pig[0], &pig[2]], &run).map(|it| (it.games, format!("{it:?}"))).unwrap());
    check(&|run| jeopardy::compare(&field, &run).map(|it| (it.games, format!("{it:?}"))).unwrap());
}

#[test]
fn threads_change_nothing_and_the_seed_does() {
    each_kind(|play| {
        let on = |threads, seed| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| play(Run::new(100_003).seed(seed)))
        };
        let alone = on(1, 5);
        assert!([2, 3, 16].iter().all(|&threads| on(threads, 5) == alone));
        assert_ne!(on(1, 6), alone);
    });
}

#[test]
fn a_stopped_run_equals_a_shorter_one() {
    each_kind(|play| {
        let stopped = play(Run::new(Run::MAX_GAMES).watcher(&StopAfter(50_000, AtomicU64::new(0))));
        assert!(stopped.0 >= 50_000);
        assert_eq!(stopped, play(Run::new(stopped.0)));
    });
}

#[test]
fn a_comparison_gives_each_strategy_the_games_of_its_own_run() {
    let (tile, run) = ([0, 3].map(|which| tile_policy(&tiles::Rules::elimination(), which)), Run::new(20_000));
    let rows = tiles::compare(&tile.each_ref(), sim_engine::Aim::Mean, &run).unwrap().rows;
    assert_eq!(rows, tile.map(|policy| tiles::simulate(&policy, &run).unwrap()));

    let pig = [15, 20, 25].map(|total| Style::HoldAt(total).policy(&jeopardy::Rules::pig()));
    let field = Matches::round_robin(&pig.each_ref()).unwrap();
    for ((_, policies), figures) in field.pairings().zip(jeopardy::compare(&field, &run).unwrap().pairings) {
        assert_eq!(figures[0], jeopardy::simulate(policies, &run).unwrap().figures());
    }
}

#[test]
fn a_run_that_cannot_go_on_returns_the_reason() {
    let policy = tile_policy(&tiles::Rules::elimination(), 0);
    assert_fails(tiles::simulate(&policy, &Run::new(0)), &["`games`", "from 1"]);
    let gives_up = |game, _| if game == 10 { Err(Error::Stopped) } else { Ok(()) };
    assert!(matches!(tiles::simulate_each(&policy, &Run::new(Run::MAX_GAMES), gives_up), Err(Error::Stopped)));
}
