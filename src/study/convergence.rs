//! How an estimate settles as the games add up.
//!
//! A game depends only on the seed and its number, so a shorter run is the start of a longer one.

use sim_engine::Quiet;

use super::trials::Schedule;
use crate::model::{Figure, Sampled};
use crate::{Estimate, Figures, Measure, Result, Run, Task, Watcher};

/// Points to each tenfold rise in the games, and where the games are many, to how many fewer they thin out.
const POINTS_PER_DECADE: i32 = 12;
const THINNING: i32 = 4;

/// Up to here, playing the games again costs too little to count.
const FEW_GAMES: u64 = 1_000_000;

/// One measure's estimate after more and more of a run's games.
#[derive(Clone, Debug, PartialEq)]
pub struct Convergence {
    /// The measure.
    pub measure: Measure,
    /// Each number of games, rising to the whole run, with what they gave.
    pub steps: Vec<(u64, Estimate)>,
}

impl Convergence {
    /// Follows the first figure of a finished run.
    pub(super) fn of(
        whole: &Figures<Figure>,
        all_games: u64,
        schedule: Schedule,
        watcher: &dyn Watcher,
        play: &dyn Fn(&Run) -> Result<Sampled>,
    ) -> Result<Option<Self>> {
        let first = whole.iter().find_map(|(&measure, figure)| Some((measure, figure.estimate?)));
        let Some((measure, last)) = first else { return Ok(None) };
        watcher.begin(Task::Working("Following the estimate"));
        let quiet = Quiet(watcher);
        let mut steps = Vec::new();
        for games in sizes(all_games) {
            let Sampled { games: played, figures, .. } = play(&schedule.first(games).begin(1, &quiet))?;
            steps.extend(figures.get(&measure).filter(|_| played == games).map(|&estimate| (games, estimate)));
            watcher.progress(games, all_games);
        }
        steps.push((all_games, last));
        Ok(Some(Self { measure, steps }))
    }
}

/// The shorter runs, from 10 games. Together they are never much longer than a long run of `games`.
fn sizes(games: u64) -> Vec<u64> {
    let size = |step: i32| (step, 10_f64.powf(f64::from(step) / f64::from(POINTS_PER_DECADE)).round() as u64);
    let sizes = (POINTS_PER_DECADE..).map(size).take_while(|&(_, size)| size < games);
    sizes
        .filter(|&(step, size)| size <= FEW_GAMES || step % THINNING == 0 && size <= games / 2)
        .map(|(_, size)| size)
        .collect()
}
