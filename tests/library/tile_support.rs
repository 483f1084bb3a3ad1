//! Generators of tile rules and strategies.

use proptest::prelude::*;
use proptest::sample::select;
use sim_engine::Aim;
use sim_engine::tiles::{self, FaceMove, Game, OneDie, Scoring, Tiles};

use crate::support::scramble;

pub fn set(tiles: &[u8]) -> Tiles {
    Tiles::new(tiles.iter().copied()).unwrap()
}

pub fn tile_rules(most_tiles: u32) -> impl Strategy<Value = tiles::Rules> {
    let elimination = select(FaceMove::ALL).prop_map(|face_move| Game::Elimination.rules().face_move(face_move));
    let shut_the_box = (proptest::option::of(1..=3_u32), select(OneDie::ALL))
        .prop_map(|(max_tiles, one_die)| Game::ShutTheBox.rules().max_tiles(max_tiles).one_die(one_die));
    (prop_oneof![elimination, shut_the_box], 1..=most_tiles, 2..=12_u32, select(Scoring::ALL)).prop_map(
        |(rules, tiles, sides, scoring)| {
            let scoring = (scoring != Scoring::Digits || tiles <= 12).then_some(scoring);
            rules.tiles(tiles).sides(sides).scoring(scoring).build().unwrap()
        },
    )
}

/// The number of strategies that [`tile_policy`] knows.
pub const TILE_STRATEGIES: u8 = 8;

/// The simple strategies come first.
pub fn tile_policy(rules: &tiles::Rules, which: u8) -> tiles::Policy {
    let erratic = |open: Tiles, moves: &[Tiles]| {
        moves[scramble([open.sum().into(), open.len() as i64, moves[0].sum().into(), 0]) as usize % moves.len()]
    };
    let strategy: &dyn tiles::Strategy = match which {
        0 => &tiles::Greedy,
        1 => &tiles::PreferDouble,
        2 => &tiles::HighestTile,
        3 => &tiles::Random,
        4 => &tiles::Solution::optimal(rules, Aim::Mean),
        5 => &tiles::Solution::optimal(rules, Aim::Clear),
        6 => &erratic,
        _ => &tiles::Worst::new(rules, Aim::Mean),
    };
    tiles::Policy::new(rules, strategy).unwrap()
}
