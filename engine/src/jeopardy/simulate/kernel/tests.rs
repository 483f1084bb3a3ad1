//! Each common kind of policy gets the kernel that is meant for it, and not the plain game.

use super::*;
use crate::jeopardy::play::Turn;
use crate::jeopardy::rules::{Case, Ending, Game, Group, RulesBuilder, Then};
use crate::jeopardy::solver::{BestTurn, Solution};
use crate::jeopardy::strategy::{HoldAt, Random, RollCount, Strategy};

fn kernel_of(rules: RulesBuilder, strategy: impl FnOnce(&crate::jeopardy::Rules) -> Box<dyn Strategy>) -> String {
    let rules = rules.build().unwrap();
    let (policy, run) = (Policy::new(&rules, &*strategy(&rules)).unwrap(), Run::new(1));
    let kind = |form: String| form.split(|letter: char| !letter.is_alphabetic()).next().unwrap().to_owned();
    match Kernel::new(&[&policy; 2], &run).engine([0, 1]) {
        Engine::Duel([shape, _]) => format!("duel {}", kind(format!("{shape:?}"))),
        Engine::Rounds([shape, _]) => format!("rounds {}", kind(format!("{shape:?}"))),
        Engine::Staged(_, [menu, _]) => format!("staged {}", kind(format!("{menu:?}"))),
        Engine::Plain => "plain".into(),
    }
}

/// Of hold-at-N, a closure that says the same but reads the scores, roll-N, best-turn, optimal and random.
fn kernels(rules: RulesBuilder) -> [String; 6] {
    let same = |turn: &Turn| turn.total() >= 15.min(turn.rules().need(turn.position()));
    [
        kernel_of(rules.clone(), |_| Box::new(HoldAt(15))),
        kernel_of(rules.clone(), |_| Box::new(same)),
        kernel_of(rules.clone(), |_| Box::new(RollCount(2))),
        kernel_of(rules.clone(), |rules| Box::new(BestTurn::new(rules))),
        kernel_of(rules.clone(), |rules| Box::new(Solution::optimal(rules, &()).unwrap())),
        kernel_of(rules.clone(), |_| Box::new(Random)),
    ]
}

#[test]
fn pig_and_dirty_dice_however_they_are_stated() {
    let stated = Game::House.rules().goal(60).throws([Case::any().total(1).then(Then::Bust)]);
    for rules in [Game::Pig.rules().goal(60), Game::DirtyDice.rules().head_start(5), stated] {
        let wanted = ["Threshold", "Threshold", "Rolls", "Threshold", "Table", "Gamble"];
        assert_eq!(kernels(rules), wanted.map(|shape| format!("duel {shape}")));
    }
}

#[test]
fn more_players_and_other_endings() {
    let pig = Game::Pig.rules().goal(60);
    let wanted = ["Threshold", "Threshold", "Rolls", "Threshold", "Table", "Gamble"];
    for players in [1, 3, 6] {
        assert_eq!(kernels(pig.clone().players(players)), wanted.map(|shape| format!("rounds {shape}")));
    }
    let [hold_at, _, _, _, optimal, _] = kernels(pig.ending(Ending::EqualTurns).opening(10));
    assert_eq!([hold_at, optimal], ["rounds Threshold", "rounds Table"]);
}

#[test]
fn several_dice() {
    let house = Game::House.rules().goal(60);
    let two_dice = house.clone().dice(2).throws([Case::with("1 1").then(Then::Wipe), Case::with("1").then(Then::Bust)]);
    let keeping = house.dice(3).keep([Group::new("1", 10), Group::new("5", 5)]);
    // With wipes best-turn reads its score. With three dice it keeps all that scores, and is then thresholds alone.
    for (rules, best_turn) in [(two_dice, "Table"), (keeping.goal(200), "Thresholds")] {
        let wanted = ["Thresholds", "Thresholds", "Thresholds", best_turn, "Table"];
        assert_eq!(kernels(rules)[..5], wanted.map(|menu| format!("staged {menu}")));
    }
}
