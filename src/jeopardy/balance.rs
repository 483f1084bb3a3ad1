//! The balance of a roll-or-hold game: its course, its ladder of skill, and head starts for its seats.

use super::strategies::HOLD_AT;
use super::{Policy, Rules, Solution, even_head_starts, exact_course, sample_course};
use crate::family::{BEST_TURN, Course, OPTIMAL, RANDOM};
use crate::load::Loaded;
use crate::study::{Figure, HeadStarts};
use crate::{Fault, Figures, Result, Run};

const MOST_THRESHOLDS: u32 = 60;
/// In the units of [`evaluation_cost`](super::evaluation_cost): what each trial of a head start may take.
const QUICK: u64 = 100_000_000;

pub fn ladder(rules: &Rules) -> Vec<Vec<String>> {
    let highest = (rules.break_even().saturating_mul(2).min(rules.need(rules.opening()))).div_ceil(rules.unit());
    let step = highest.div_ceil(MOST_THRESHOLDS);
    let thresholds = (1..=highest / step).map(|steps| steps * step * rules.unit());
    let most = HOLD_AT.dial.map_or(u32::MAX, |dial| dial.most);
    let thresholds = thresholds.filter(|&total| total <= most).map(|total| HOLD_AT.called(total)).collect();
    vec![vec![RANDOM.into()], thresholds, vec![BEST_TURN.into()], vec![OPTIMAL.into()]]
}

pub fn course(policy: &Policy, best: Option<&Solution>, run: &Run) -> Result<Course> {
    let best = best.filter(|_| policy.rules().players() == 2);
    let (played, games, unfinished) = sample_course(policy, best, run)?;
    let mut course = Course {
        games,
        unfinished,
        seats: played.seats.into_iter().map(Figure::estimated).collect(),
        figures: Figures::new(),
        rounds: played.rounds,
    };
    if let Some(exact) = exact_course(policy, best, run.follower()) {
        course.seats.iter_mut().zip(exact.seats).for_each(|(seat, exact)| seat.exact = Some(exact));
        course.figures = Figure::all_exact(exact.figures);
        course.rounds = exact.rounds;
    }
    Figure::add_estimates(&mut course.figures, played.figures);
    Ok(course)
}

pub fn even_seats(player: &Loaded<Rules>, solution: Option<&Solution>, run: &Run) -> Result<HeadStarts, Fault> {
    let seats = |rules: &Rules| -> Result<Vec<Figure>, Fault> {
        let of_two = |figures: Figures<f64>| Figure::of_two_seats(&figures).to_vec();
        if let Some(solution) = solution.filter(|_| rules.players() == 2) {
            return Ok(of_two(solution.figures_under(rules)));
        }
        let policy = Policy::try_new(rules, &*player.strategy)?;
        if super::evaluation_cost([&policy; 2]).is_some_and(|cost| cost <= QUICK) {
            return Ok(of_two(super::evaluate([&policy; 2], run.follower())?.figures()));
        }
        let places = super::simulate([&policy; 2], run)?.places();
        match places.is_empty() || run.follower().should_stop() {
            true => Err(crate::Error::Stopped.into()),
            false => Ok(places.into_iter().map(Figure::estimated).collect()),
        }
    };
    let rates = |rules: &Rules| Ok(seats(rules)?.iter().filter_map(|seat| seat.best()).collect());
    let (points, rules) = even_head_starts(&player.policy, &rates)?;
    Ok(HeadStarts { points, seats: seats(&rules)? })
}
