//! Scripts become policies, and a faulty one is stopped and explained.

use sim::jeopardy::{self, Turn};
use sim::tiles::{self, DiceCount, OneDie, Strategy};

use crate::support::assert_fails;
use crate::tile_support::set;

fn hold(source: &str) -> sim::Result<jeopardy::Policy> {
    let rules = jeopardy::Rules::dirty_dice();
    jeopardy::Policy::new(&rules, &jeopardy::Script::new(&rules, source)?)
}

fn choose(source: &str) -> sim::Result<tiles::Policy> {
    tiles::Policy::new(&tiles::Rules::shut_the_box(), &tiles::Script::new(source)?)
}

#[test]
fn a_script_plays_as_the_same_rule_in_rust() {
    let rule = |turn: &Turn| turn.total() as i32 >= 21 + (turn.opponent() - turn.score()) / 16 && turn.score() < 180;
    let script = "const BASE = 21;
        fn target(turn) { BASE + (turn.opponent - turn.score) / 16 }
        fn hold(turn) { turn.total >= target(turn) && turn.score < turn.goal - 20 }";
    assert_eq!(hold(script).unwrap(), jeopardy::Policy::new(&jeopardy::Rules::dirty_dice(), &rule).unwrap());

    let rule =
        |open: tiles::Tiles, moves: &[tiles::Tiles]| if open.len() > 6 { moves[0] } else { moves[moves.len() - 1] };
    let script = "\u{feff}fn choose(open, moves) {\r\n if open.len() > 6 { moves[0] } else { moves[-1] } }";
    assert_eq!(choose(script).unwrap(), tiles::Policy::new(&tiles::Rules::shut_the_box(), &rule).unwrap());
}

#[test]
fn a_script_may_choose_its_dice() {
    let script = tiles::Script::new("fn choose(open, moves) { moves[0] } fn one_die(open) { open.len() < 3 }").unwrap();
    assert_eq!(script.dice(set(&[5, 6])).unwrap(), Some(DiceCount::One));
    assert_eq!(script.dice(set(&[1, 2, 3])).unwrap(), Some(DiceCount::Two));

    let rules = tiles::Game::ShutTheBox.rules().one_die(OneDie::HighShut).build().unwrap();
    let script = tiles::Script::new("fn choose(open, moves) { moves[0] } fn one_die(open) { 1 }").unwrap();
    assert_fails(tiles::Policy::new(&rules, &script), &["`one_die` must return true or false", "before the throw"]);
}

#[test]
fn a_fault_is_named_with_its_line_and_position() {
    let opening = "score 100, opponent 100, total 1";
    assert_fails(hold("fn hold(turn) {\n turn.total >= \n}"), &["line 3", "syntax error"]);
    assert_fails(hold("fn hold() { true }"), &["needs `fn hold(turn)`"]);
    assert_fails(hold("fn hold(turn) { 21 }"), &["must return true or false", "i64", opening]);
    assert_fails(hold("fn hold(turn) { let sure = true; }"), &["returned nothing", opening]);
    assert_fails(hold("fn hold(turn) {\n turn.totl > 20 }"), &["line 2", "totl", opening]);
    assert_fails(hold("fn hold(turn) {\n\n 1 / (turn.total - 4) > 1 }"), &["line 3", "zero", "total 4"]);

    assert_fails(choose("fn hold(turn) { true }"), &["needs `fn choose(open, moves)`"]);
    assert_fails(choose("fn choose(open, moves) { 0 }"), &["must return an array", "open tiles 1+2+3"]);
    assert_fails(choose("fn choose(open, moves) { [9] }"), &["taking 9 is an illegal move", "3, 1+2", "throw 3"]);
    assert_fails(choose("fn choose(open, moves) { [-1] }"), &["illegal move", "no tile -1"]);
}

#[test]
fn steps_depth_and_memory_are_limited() {
    assert_fails(hold("fn hold(turn) {\n loop {} }"), &["endless loop", "score 100, opponent 100, total 1"]);
    assert_fails(hold("loop {} fn hold(turn) { true }"), &["endless loop"]);
    assert_fails(hold("fn hold(turn) { loop { try { loop {} } catch {} } }"), &["endless loop"]);
    assert_fails(hold("fn hold(turn) { hold(turn) }"), &["32 deep"]);
    assert_fails(hold("fn hold(turn) { let text = \"x\"; loop { text += text } }"), &["too large"]);
    assert_fails(hold("fn hold(turn) { let list = [1]; loop { list += list } }"), &["too large"]);
    assert_fails(hold("fn hold(turn) { let list = []; list.pad(1 << 40, 0); true }"), &["too large"]);
    assert_fails(hold(&format!("fn hold(turn) {{ {} }}", "(".repeat(10_000))), &["syntax error"]);
    assert_fails(hold(&" ".repeat(2 << 20)), &["1 MiB"]);
}

#[test]
fn many_slow_calls_are_limited_too() {
    let (rules, source) =
        (jeopardy::Rules::dirty_dice(), "fn hold(turn) { let sum = 0; for step in 0..30_000 { sum += step } sum < 0 }");
    let script = jeopardy::Script::new(&rules, source).unwrap();
    assert_fails(jeopardy::Policy::new(&rules, &script), &["too many steps in all"]);
    assert_fails(jeopardy::Table::write(&rules, &script, Vec::new()), &["too many steps in all"]);
}

#[test]
fn a_script_has_no_files_and_no_clock() {
    assert_fails(hold("import \"other\" as other; fn hold(turn) { true }"), &["syntax error"]);
    assert_fails(hold("fn hold(turn) { timestamp(); true }"), &["timestamp"]);
    assert_fails(hold("fn hold(turn) { sleep(100); true }"), &["no clock"]);
    assert_fails(hold("fn hold(turn) { eval(\"true\") }"), &["eval"]);
}
