//! Play for a target or for the win, held to brute force in small games.

use sim::Measure;
use sim::load::Game;
use sim::study::{Advise, Position};

use crate::support::assert_close;

/// The greatest mean of what the score of Elimination is `worth`, with two dice of three sides. Bit n is tile n.
fn best_board(open: u32, worth: &dyn Fn(u32) -> f64) -> f64 {
    let score = (1..=6).filter(|tile| open >> tile & 1 == 1).sum();
    let after = |(a, b): (u32, u32)| {
        let moves = [Some(1 << (a + b)), (a != b).then_some(1 << a | 1 << b)].into_iter().flatten();
        let values = moves.filter(|tiles| open & tiles == *tiles).map(|tiles| best_board(open ^ tiles, worth));
        values.reduce(f64::max).unwrap_or(worth(score))
    };
    (1..=3).flat_map(|a| (1..=3).map(move |b| (a, b))).map(after).sum::<f64>() / 9.0
}

fn small_board() -> Game {
    Game::parse("small", "base = 'elimination'\ntiles = 6\nsides = 3").unwrap()
}

#[test]
fn a_tile_game_is_played_for_its_target() {
    for target in 0..=21 {
        let advice = Advise::new(small_board().with("target", &target.to_string()).unwrap()).run(&()).unwrap();
        let wanted = best_board(0b1111110, &|score| f64::from(score <= target));
        assert_close(advice.figures[&Measure::TargetRate], wanted, 1e-12);
    }
}

#[test]
fn a_tile_game_is_played_against_its_rivals() {
    let mut advise = Advise::new(small_board());
    advise.rival = vec!["7".into(), "9".into(), "7".into()];
    let share = |score| match score {
        ..7 => 1.0,
        7 => 1.0 / 3.0,
        _ => 0.0,
    };
    assert_close(advise.run(&()).unwrap().figures[&Measure::WinRate], best_board(0b1111110, &share), 1e-12);
}

/// A turn of Pig in the last round, in which each player wants the best chance of their own.
#[derive(Clone, Copy)]
struct Reply<'a> {
    score: u32,
    lead: u32,
    /// The scores of those who reply afterwards.
    later: &'a [u32],
}

/// Nobody gains by rolling on from such a score.
const FAR: u32 = 150;

impl Reply<'_> {
    /// The chance that a lead outlasts these replies.
    fn stands(lead: u32, repliers: &[u32]) -> f64 {
        let Some((&score, later)) = repliers.split_first() else { return 1.0 };
        (1.0 - Reply { score, lead, later }.plan()[0].overtakes) * Self::stands(lead, later)
    }

    /// By the turn total.
    fn plan(self) -> Vec<Prospect> {
        let mut plan = vec![Prospect { roll: 0.0, hold: 1.0, overtakes: 1.0 }; (FAR + 7 - self.score) as usize];
        for total in (0..(FAR - self.score) as usize).rev() {
            let reached = self.score + total as u32;
            let hold = if reached > self.lead { Self::stands(reached, self.later) } else { 0.0 };
            let after = &plan[total + 2..=total + 6];
            let roll = after.iter().map(|it| it.roll.max(it.hold)).sum::<f64>() / 6.0;
            let overtakes = if hold >= roll { 1.0 } else { after.iter().map(|it| it.overtakes).sum::<f64>() / 6.0 };
            plan[total] = Prospect { roll, hold, overtakes };
        }
        plan
    }
}

#[derive(Clone, Copy)]
struct Prospect {
    roll: f64,
    hold: f64,
    overtakes: f64,
}

#[test]
fn the_choices_of_a_last_round_are_those_of_brute_force() {
    let game = Game::parse("four", "base = 'pig'\ngoal = 20\nplayers = 4\nending = 'last-turn'").unwrap();
    let plan = Reply { score: 17, lead: 21, later: &[19, 18] }.plan();
    let mut choices = Vec::new();
    for total in [6, 9, 14, 30] {
        let mut advise = Advise::new(game.clone());
        advise.position = Position::default().with("score", 17).with("opponent_score", "19,18,21").with("total", total);
        let advice = advise.run(&()).unwrap();
        for rated in &advice.choices {
            let wanted = if rated.choice == "roll" { plan[total].roll } else { plan[total].hold };
            assert_close(rated.figures[&Measure::WinRate].exact.unwrap(), wanted, 1e-9);
        }
        choices.push(advice.choices[0].choice.clone());
    }
    assert_eq!([&choices[0], &choices[3]], ["roll", "hold"]);
}
