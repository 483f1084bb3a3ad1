//! Perfect play under house rules, against plain value iteration over rules that are written out again here.

use std::collections::HashMap;

use sim_engine::Measure;
use sim_engine::jeopardy::{self, Policy, Solution};

use crate::house_support::rules_of;
use crate::support::assert_close;

/// Dice to throw, strikes, and whether it must throw.
type Stage = (usize, usize, bool);

enum Fate {
    Bust,
    Wipe,
    Options(Vec<(i32, Stage)>),
}

struct Model {
    text: &'static str,
    /// A turn starts in the first.
    stages: &'static [Stage],
    fate: fn(&[i32], Stage) -> Fate,
}

fn count(faces: &[i32], face: i32) -> usize {
    faces.iter().filter(|&&other| other == face).count()
}

/// All have three-sided dice.
const MODELS: [Model; 3] = [
    Model {
        text: "dice = 2\nthrows = [{ with = '1 1', then = 'wipe' }, { with = '1', then = 'bust' }, \
               { with = '2 2', points = 0, then = 'again' }, { total = 5, points = 1 }, { points = 3 }]",
        stages: &[(2, 0, false), (2, 0, true)],
        fate: |faces, _| match (count(faces, 1), count(faces, 2)) {
            (2, _) => Fate::Wipe,
            (1, _) => Fate::Bust,
            (_, twos) => Fate::Options(vec![([3, 1, 0][twos], (2, 0, twos == 2))]),
        },
    },
    Model {
        text: "dice = 2\nfaces = ['x', 'blank', { name = 'one', points = 1 }]\nstrikes = { face = 'x', limit = 2, set_aside = true }",
        stages: &[(2, 0, false), (1, 1, false)],
        fate: |faces, (dice, strikes, _)| match count(faces, 1) {
            struck if strikes + struck >= 2 => Fate::Bust,
            struck => Fate::Options(vec![(count(faces, 3) as i32, (dice - struck, strikes + struck, false))]),
        },
    },
    Model {
        text: "dice = 3\nkeep = [{ with = '1', points = 1 }, { with = '2 2', points = 3 }]",
        stages: &[(3, 0, false), (2, 0, false), (1, 0, false)],
        fate: |faces, (dice, ..)| {
            let ways = (0..=count(faces, 1)).flat_map(|ones| (0..=count(faces, 2) / 2).map(move |pairs| (ones, pairs)));
            let left = |kept| (if kept == dice { 3 } else { dice - kept }, 0, false);
            let options: Vec<_> =
                ways.skip(1).map(|(ones, pairs)| ((ones + 3 * pairs) as i32, left(ones + 2 * pairs))).collect();
            if options.is_empty() { Fate::Bust } else { Fate::Options(options) }
        },
    },
];

const GOAL: i32 = 4;
const OPENING: i32 = 2;

/// Perfect play holds long before this, and no reply is likely to get here.
const HIGHEST: i32 = 16;

impl Model {
    /// The greatest mean of `end`, which is given the gain, or `None` for a wipe.
    fn best_turn(&self, least: i32, end: &dyn Fn(Option<i32>) -> f64) -> f64 {
        let stages = self.stages;
        let throws = |dice: usize| {
            (0..3_i32.pow(dice as u32))
                .map(move |it| (0..dice as u32).map(|die| it / 3_i32.pow(die) % 3 + 1).collect::<Vec<_>>())
        };
        let fates: Vec<Vec<Fate>> =
            stages.iter().map(|&stage| throws(stage.0).map(|faces| (self.fate)(&faces, stage)).collect()).collect();
        let place = |stage: Stage| stages.iter().position(|&other| other == stage).unwrap();
        let (top, [bust, wipe]) = (least + HIGHEST, [Some(0), None].map(end));
        let mut values = vec![vec![f64::MIN; stages.len()]; top as usize + 10];
        for total in (0..top + 10).rev() {
            let hold = end(Some(total));
            values[total as usize].fill(if total < top { bust.min(wipe) } else { hold });
            // Throws of no points lead back to the same total, at most one time in three.
            for at in (0..if total < top { 30 * stages.len() } else { 0 }).map(|round| round % stages.len()) {
                let worth = |fate: &Fate| match fate {
                    Fate::Bust => bust,
                    Fate::Wipe => wipe,
                    Fate::Options(options) => options
                        .iter()
                        .map(|&(points, next)| values[(total + points) as usize][place(next)])
                        .fold(f64::MIN, f64::max),
                };
                let roll = fates[at].iter().map(worth).sum::<f64>() / fates[at].len() as f64;
                values[total as usize][at] = if stages[at].2 || total < least { roll } else { roll.max(hold) };
            }
        }
        values[0][0]
    }

    /// The first mover's chance. `replies` says whether the first and the second mover's opponent gets one.
    fn first_wins(&self, replies: [bool; 2]) -> f64 {
        let least = |score| if score == 0 { OPENING } else { 1 };
        let overtakes: Vec<f64> =
            (1..50).map(|need| self.best_turn(need, &|gain| f64::from(gain >= Some(need)))).collect();
        let keys = || (0..GOAL).rev().flat_map(|a| (0..GOAL).rev().flat_map(move |b| [(a, b, 0), (a, b, 1)]));
        let mut wins: HashMap<(i32, i32, usize), f64> = keys().map(|key| (key, 0.5)).collect();
        loop {
            let mut moved = 0.0_f64;
            for key @ (mine, theirs, mover) in keys() {
                let value = self.best_turn(least(mine), &|gain| match gain.map_or(0, |gain| mine + gain) {
                    score if score < GOAL => 1.0 - wins[&(theirs, score, 1 - mover)],
                    score if replies[mover] => 1.0 - overtakes[(score - theirs) as usize],
                    _ => 1.0,
                });
                moved = moved.max((wins.insert(key, value).unwrap() - value).abs());
            }
            if moved < 1e-11 {
                return wins[&(0, 0, 0)];
            }
        }
    }

    fn fewest_turns(&self) -> f64 {
        let mut turns = [50.0; GOAL as usize];
        for score in (0..200).flat_map(|_| (0..GOAL).rev()) {
            let to_come = |gain: Option<i32>| -turns.get(gain.map_or(0, |gain| score + gain) as usize).unwrap_or(&0.0);
            turns[score as usize] = 1.0 - self.best_turn(if score == 0 { OPENING } else { 1 }, &to_come);
        }
        turns[0]
    }

    fn solved(&self, more: &str, measure: Measure) -> f64 {
        let sides = if self.text.contains("faces") { "" } else { "sides = 3" };
        let rules = rules_of(&format!("goal = {GOAL}\nopening = {OPENING}\n{sides}\n{more}\n{}", self.text)).unwrap();
        let policy = Policy::new(&rules, &Solution::optimal(&rules, &()).unwrap()).unwrap();
        jeopardy::evaluate([&policy; 2], &()).unwrap().figures()[&measure]
    }
}

#[test]
fn between_two_players_under_each_ending() {
    for model in MODELS {
        for (ending, replies) in
            [("first-to-goal", [false; 2]), ("equal-turns", [true, false]), ("last-turn", [true; 2])]
        {
            assert_close(
                model.solved(&format!("ending = '{ending}'"), Measure::WinRateFirst),
                model.first_wins(replies),
                1e-9,
            );
        }
    }
}

#[test]
fn for_one_player() {
    for model in MODELS {
        assert_close(model.solved("players = 1", Measure::MeanTurns), model.fewest_turns(), 1e-9);
    }
}
