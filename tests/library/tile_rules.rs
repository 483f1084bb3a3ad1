//! The tile games' rules, by worked examples.

use proptest::prelude::*;
use sim_engine::tiles::{
    self, Board, DiceCount, FaceMove, Game, Greedy, HighestTile, IllegalMove, OneDie, Pick, Policy, PreferDouble,
    Removal, Rules, Scoring, Strategy, Throw, Tiles,
};
use sim_engine::{Dice, Value};

use crate::support::{assert_fails, seeded};
use crate::tile_support::{set, tile_rules};

fn moves(rules: &Rules, open: &[u8], throw: Throw) -> Vec<String> {
    rules.moves(set(open), throw).map(|tiles| tiles.to_string()).collect()
}

fn play(rules: &Rules, strategy: &dyn Strategy, faces: &[u8]) -> (Tiles, usize) {
    let (policy, mut dice) = (Policy::new(rules, strategy).unwrap(), Dice::new(0, 0).with_faces(faces.to_vec()));
    let board = tiles::loop_game(rules, &mut &policy, &mut dice).unwrap();
    (board.open(), dice.faces_left().unwrap().len())
}

#[test]
fn a_board_shows_its_tiles_and_scores_the_open_ones() {
    let mut board = Board::default();
    assert_eq!(board.score(), 78);
    board.remove(Removal::Sum, 6, 6).unwrap();
    board.remove(Removal::Double, 4, 1).unwrap();
    assert_eq!(board.to_string(), " 1  2  3  4  5  6  7  8  9 10 11 12\n X  E  E  X  E  E  E  E  E  E  E  X");
    assert_eq!(board.score(), 61);
}

#[test]
fn an_illegal_move_says_why_and_changes_nothing() {
    let mut board = Board::new(9).unwrap();
    board.remove(Removal::Sum, 2, 3).unwrap();
    let before = board;
    for (removal, a, b, why) in [
        (Removal::Sum, 1, 4, IllegalMove::Gone(5)),
        (Removal::Double, 1, 5, IllegalMove::Gone(5)),
        (Removal::Double, 3, 3, IllegalMove::Doubles),
        (Removal::Sum, 6, 4, IllegalMove::NoSuchTile(10)),
        (Removal::Sum, 200, 200, IllegalMove::NoSuchTile(255)),
        (Removal::Sum, 0, 4, IllegalMove::BlankDie),
    ] {
        assert_eq!((board.remove(removal, a, b), board), (Err(why), before));
    }
}

#[test]
fn elimination_takes_the_sum_or_both_faces() {
    let rules = Rules::elimination();
    assert_eq!(moves(&rules, &[1, 2, 3, 4, 5], Throw::Two(3, 2)), ["5", "2+3"]);
    assert_eq!(moves(&rules, &[1, 2, 4, 5], Throw::Two(3, 2)), ["5"]);
    assert_eq!(moves(&rules, &[1, 2, 3, 4], Throw::Two(3, 2)), ["2+3"]);
    assert!(moves(&rules, &[1, 2, 3], Throw::Two(2, 2)).is_empty());
    assert_eq!(rules.apply(rules.board(), Throw::Two(3, 2), set(&[1, 4])), Err(IllegalMove::NeitherSumNorFaces));
}

fn with(face_move: FaceMove) -> Rules {
    Game::Elimination.rules().face_move(face_move).build().unwrap()
}

#[test]
fn each_face_move_allows_its_own_moves() {
    let cases = [(&[2, 3, 5][..], Throw::Two(3, 2)), (&[2, 5], Throw::Two(3, 2)), (&[2, 4], Throw::Two(2, 2))];
    let allowed = |face_move| cases.map(|(open, throw)| moves(&with(face_move), open, throw).join(" "));
    assert_eq!(allowed(FaceMove::Both), ["5 2+3", "5", "4"]);
    assert_eq!(allowed(FaceMove::Doubles), ["5 2+3", "5", "4 2"]);
    assert_eq!(allowed(FaceMove::Open), ["5 2+3", "5 2", "4 2"]);
    assert_eq!(allowed(FaceMove::One), ["5 3 2", "5 2", "4 2"]);
}

#[test]
fn a_wrong_face_move_says_why() {
    let why = |face_move, tiles| with(face_move).apply(Board::default(), Throw::Two(3, 2), set(tiles)).unwrap_err();
    assert_eq!(why(FaceMove::Both, &[2]), IllegalMove::WrongTotal { tiles: 2, throw: 5 });
    assert_eq!(why(FaceMove::Doubles, &[2]), IllegalMove::NeitherSumNorFaces);
    assert_eq!(why(FaceMove::Open, &[2]), IllegalMove::FaceLeft(3));
    assert_eq!(why(FaceMove::One, &[2, 3]), IllegalMove::NeitherSumNorOneFace);
}

#[test]
fn prefer_double_wants_two_tiles_and_not_any_d() {
    let (open, rules) = (set(&[2, 5]), with(FaceMove::Open));
    let moves: Vec<Tiles> = rules.moves(open, Throw::Two(2, 3)).collect();
    assert_eq!(PreferDouble.choose(open, &moves).unwrap(), Pick::Move(set(&[5])));
}

#[test]
fn the_rules_text_names_a_new_setting_only_where_it_is_unusual() {
    assert_eq!(with(FaceMove::Both).to_string(), "tiles=12 sides=6 scoring=sum");
    assert_eq!(with(FaceMove::One).to_string(), "tiles=12 sides=6 scoring=sum face-move=one");
    let rules = Game::ShutTheBox.rules().set("max_tiles", Value::Number(2)).unwrap().build().unwrap();
    assert_eq!(rules.to_string(), "tiles=9 sides=6 scoring=sum one-die=never max-tiles=2");
}

#[test]
fn shut_the_box_takes_any_tiles_that_add_up() {
    let (open, throw) = ([1, 2, 3, 4, 5, 6, 8], Throw::Two(4, 4));
    assert_eq!(moves(&Rules::shut_the_box(), &open, throw), ["8", "2+6", "3+5", "1+2+5", "1+3+4"]);
    let rules = Game::ShutTheBox.rules().max_tiles(2).build().unwrap();
    assert_eq!(moves(&rules, &open, throw), ["8", "2+6", "3+5"]);
    assert_eq!(rules.apply(rules.board(), throw, set(&[1, 2, 5])), Err(IllegalMove::TooMany(2)));
    assert_eq!(rules.apply(rules.board(), throw, set(&[7])), Err(IllegalMove::WrongTotal { tiles: 7, throw: 8 }));
}

#[test]
fn digits_are_read_as_one_number() {
    let rules = Game::Elimination.rules().scoring(Scoring::Digits).build().unwrap();
    let scores = [&[][..], &[9, 1, 5], &[2, 10, 12]].map(|open| rules.score(set(open)));
    assert_eq!(scores, [0, 159, 21_012]);
    assert_eq!(rules.score(rules.board().open()), 123_456_789_101_112);
}

#[test]
fn one_die_is_forced_or_offered() {
    let dice = |one_die, open| Game::ShutTheBox.rules().one_die(one_die).build().unwrap().forced_dice(set(open));
    assert_eq!(dice(OneDie::Never, &[1]), Some(DiceCount::Two));
    assert_eq!(dice(OneDie::LowTotal, &[2, 4]), Some(DiceCount::One));
    assert_eq!(dice(OneDie::LowTotal, &[3, 4]), Some(DiceCount::Two));
    assert_eq!(dice(OneDie::HighShut, &[5, 6]), None);
    assert_eq!(dice(OneDie::HighShut, &[7]), Some(DiceCount::Two));
    assert_eq!(dice(OneDie::HighForced, &[5, 6]), Some(DiceCount::One));
    assert_eq!(dice(OneDie::HighForced, &[7]), Some(DiceCount::Two));
    assert_eq!(dice(OneDie::Always, &[9]), Some(DiceCount::One));
}

#[test]
fn each_simple_strategy_makes_its_own_choice() {
    let rules = Game::ShutTheBox.rules().tiles(12).build().unwrap();
    let choice = |strategy: &dyn Strategy, open: &[u8], throw| {
        strategy.choose(set(open), &rules.moves(set(open), throw).collect::<Vec<_>>()).unwrap()
    };
    let (open, throw) = ([1, 2, 5, 7, 9], Throw::Two(6, 6));
    assert_eq!(choice(&Greedy, &open, throw), Pick::Move(set(&[5, 7])));
    assert_eq!(choice(&HighestTile, &open, throw), Pick::Move(set(&[1, 2, 9])));
    assert_eq!(choice(&PreferDouble, &[1, 2, 3, 4, 5], Throw::Two(1, 4)), Pick::Move(set(&[1, 4])));
    assert_eq!(choice(&PreferDouble, &[1, 2, 3, 6], Throw::Two(3, 3)), Pick::Move(set(&[6])));
}

#[test]
fn a_game_ends_on_the_first_throw_with_no_move_or_on_a_clear_board() {
    let (rules, faces) = (Rules::elimination(), [2, 3, 2, 3, 3, 2, 6, 6]);
    assert_eq!(play(&rules, &Greedy, &faces), (set(&[1, 4, 6, 7, 8, 9, 10, 11, 12]), 2));
    let three_tiles = Game::Elimination.rules().tiles(3).build().unwrap();
    assert_eq!(play(&three_tiles, &Greedy, &[1, 2, 2, 1, 6, 6]), (set(&[]), 2));
    let one_die = Game::ShutTheBox.rules().tiles(4).one_die(OneDie::HighShut).build().unwrap();
    assert_eq!(play(&one_die, &Greedy, &[2, 2, 5, 1, 6]), (set(&[]), 1));
}

#[test]
fn settings_that_cannot_work_are_named() {
    let (elimination, shut_the_box) = (Game::Elimination.rules(), Game::ShutTheBox.rules());
    assert_fails(elimination.tiles(17).build(), &["`tiles`", "1 to 16"]);
    assert_fails(elimination.sides(13).build(), &["`sides`", "2 to 12"]);
    assert_fails(elimination.max_tiles(2).build(), &["`max_tiles`", "shut-the-box"]);
    assert_fails(shut_the_box.face_move(FaceMove::Both).build(), &["`face_move`", "elimination"]);
    assert_fails(shut_the_box.max_tiles(0).build(), &["`max_tiles`", "1 to 16"]);
    assert_fails(shut_the_box.tiles(13).scoring(Scoring::Digits).build(), &["`scoring`", "`tiles`"]);
}

#[test]
fn a_strategy_cannot_cheat() {
    let cheat = |open: Tiles, _: &[Tiles]| open;
    assert_fails(Policy::new(&Rules::elimination(), &cheat), &["illegal move", "open tiles 1+2+3", "throw 1+2"]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_listed_moves_are_just_those_that_can_be_made(rules in tile_rules(8), gone: [bool; 8], faces: [u8; 2]) {
        let all = rules.board().open();
        let subset = |keep: &dyn Fn(u8) -> bool| Tiles::new(all.iter().filter(|&tile| keep(tile - 1))).unwrap();
        let [a, b] = faces.map(|face| face % rules.die().sides() + 1);
        let (mut board, throw) = (rules.board(), Throw::Two(a, b));
        board.take(subset(&|place| gone[usize::from(place)]))?;

        let sets = (0..1 << all.len()).map(|bits| subset(&|place| bits >> place & 1 == 1));
        let mut listed: Vec<Tiles> = rules.moves(board.open(), throw).collect();
        listed.sort();
        prop_assert_eq!(&listed, &sets.filter(|&tiles| rules.apply(board, throw, tiles).is_ok()).collect::<Vec<_>>());
        for tiles in listed {
            prop_assert!(!tiles.is_empty());
            prop_assert!(rules.letter(throw, tiles).is_none_or(|it| rules.removal(board.open(), throw, it) == Ok(tiles)));
        }
        prop_assert_eq!(rules.score(board.open()) == 0, board.open().is_empty());
    }

    #[test]
    fn the_settings_state_the_whole_of_the_rules(rules in tile_rules(16)) {
        let mut values = tiles::SETTINGS.iter().filter_map(|setting| Some((setting.key, rules.get(setting.key)?)));
        let rebuilt = values.try_fold(rules.game().rules(), |builder, (key, value)| builder.set(key, value))?.build()?;
        prop_assert_eq!(rebuilt, rules);
    }
}
