//! The jeopardy games' rules, by worked examples.

use sim_engine::jeopardy::{self, First, Game, HoldAt, Policy, Position, Roll, RollCount, Rules, Seat, Strategy, Turn};
use sim_engine::{Dice, Error};

use crate::support::assert_fails;

fn dice(faces: &[u8]) -> Dice {
    Dice::new(0, 0).with_faces(faces.to_vec())
}

/// The gain of a turn that uses just these faces.
fn turn(rules: &Rules, strategy: &dyn Strategy, position: Position, faces: &[u8]) -> u32 {
    let (policy, mut dice) = (Policy::new(rules, strategy).unwrap(), dice(faces));
    let gain = jeopardy::one_turn(rules, Seat::Player, position, &mut [&policy; 2], &mut dice).unwrap();
    assert_eq!(dice.faces_left(), Some(&[][..]));
    gain
}

#[test]
fn a_roll_adds_or_busts() {
    let rolls = |rules| [1, 3].map(|face| jeopardy::roll(&rules, &mut dice(&[face])).unwrap());
    assert_eq!(rolls(Rules::dirty_dice()), [Roll::Adds(1), Roll::Bust(3)]);
    assert_eq!(rolls(Rules::pig()), [Roll::Bust(1), Roll::Adds(3)]);
    assert!(matches!(jeopardy::roll(&Rules::pig(), &mut dice(&[])), Err(Error::OutOfDice)));
    assert_fails(jeopardy::roll(&Rules::pig(), &mut dice(&[7])), &["faces 1 to 6"]);
}

#[test]
fn a_turn_ends_on_a_hold_or_a_bust() {
    let (dirty, pig) = (Rules::dirty_dice(), Rules::pig());
    assert_eq!(turn(&dirty, &HoldAt(10), dirty.opening(), &[4, 5, 1]), 10);
    assert_eq!(turn(&dirty, &HoldAt(10), dirty.opening(), &[4, 5, 3]), 3);
    assert_eq!(turn(&dirty, &RollCount(2), dirty.opening(), &[1, 1]), 2);
    assert_eq!(turn(&pig, &HoldAt(10), pig.opening(), &[4, 5, 1]), 0);
}

#[test]
fn a_strategy_rolls_on_nothing_and_may_roll_a_win_away() {
    let rules = Rules::pig();
    assert_eq!(turn(&rules, &|_: &Turn| true, rules.opening(), &[2]), 2);
    let near_the_goal = Position { score: 95, opponent: 0 };
    assert_eq!(turn(&rules, &HoldAt(20), near_the_goal, &[2, 3]), 5);
    assert_eq!(turn(&rules, &|_: &Turn| false, near_the_goal, &[2, 3, 1]), 0);
}

#[test]
fn dirty_dice_steals_and_pig_adds() {
    let play = |rules: Rules, faces: &[u8], max_turns| {
        let policy = Policy::new(&rules, &HoldAt(6)).unwrap();
        let outcome = jeopardy::loop_game(&rules, &mut [&policy; 2], &mut dice(faces), max_turns).unwrap();
        (outcome.winner, outcome.scores, outcome.turns)
    };
    let dirty = Game::DirtyDice.rules().goal(110).first(First::Player).build().unwrap();
    // 106 to 94, 103 to 97, 109 to 91, 106 to 94, 109 to 91, 106 to 94, and 111 to 89.
    let faces = [6, 3, 2, 4, 5, 3, 3, 3, 5];
    assert_eq!(play(dirty.clone(), &faces, 100), (Some(Seat::Player), [111, 89], 7));
    assert_eq!(play(dirty, &faces, 3), (None, [109, 91], 3));
    let pig = Game::Pig.rules().goal(10).first(First::Opponent).build().unwrap();
    assert_eq!(play(pig, &[6, 5, 1, 4], 100), (Some(Seat::Opponent), [0, 10], 3));
    // A bust can win, and a score can fall below zero.
    let low = Game::DirtyDice.rules().start(0).goal(3).first(First::Player).build().unwrap();
    assert_eq!(play(low, &[3], 100), (Some(Seat::Player), [3, -3], 1));
}

#[test]
fn settings_that_cannot_work_are_named() {
    let rules = || Game::DirtyDice.rules();
    assert_fails(rules().goal(100).build(), &["`goal` 100", "`start` 100"]);
    assert_fails(rules().start(200).build(), &["`goal` 200 (the default)", "`start` 200"]);
    assert_fails(rules().goal(u32::MAX).build(), &["`goal`", "10,000"]);
    assert_fails(rules().sides(2).build(), &["`bust_face` 3 (the default)", "`sides` 2"]);
    assert_fails(rules().sides(21).build(), &["`sides`", "2 to 20"]);
    assert_fails(rules().bust_points(101).build(), &["`bust_points`", "0 to 100"]);
}

#[test]
fn a_match_needs_one_set_of_rules() {
    let [dirty, pig] = [Rules::dirty_dice(), Rules::pig()].map(|rules| Policy::new(&rules, &HoldAt(20)).unwrap());
    assert_fails(jeopardy::simulate([&dirty, &pig], &sim_engine::Run::new(1)), &["different rules"]);
    assert_fails(jeopardy::evaluate([&dirty, &pig], &()), &["different rules"]);
}
