//! Scripts become policies, and a faulty one is stopped and explained.

use sim_engine::jeopardy::{self, HoldAt, Turn};
use sim_engine::tiles::{self, DiceCount, OneDie, Strategy};
use sim_engine::{Remark, ScriptOptions};

use crate::support::{Careful, assert_close, assert_fails};
use crate::tile_support::set;
use crate::users_files::{hold_csv, hold_script, tile_script};

fn hold(source: &str) -> sim_engine::Result<jeopardy::Policy> {
    let rules = jeopardy::Rules::dirty_dice();
    jeopardy::Policy::new(&rules, &hold_script(&rules, source)?)
}

fn hold_at(total: u32) -> jeopardy::Policy {
    jeopardy::Policy::new(&jeopardy::Rules::dirty_dice(), &HoldAt(total)).unwrap()
}

fn remarks(source: &str) -> Vec<Remark> {
    let rules = jeopardy::Rules::dirty_dice();
    let script = hold_script(&rules, source).unwrap();
    jeopardy::Policy::new(&rules, &script).unwrap();
    script.guest().remarks()
}

/// The exact win rate in Pig against hold-at-20.
pub fn win_rate(strategy: &dyn jeopardy::Strategy) -> f64 {
    let policies =
        [strategy, &HoldAt(20)].map(|strategy| jeopardy::Policy::new(&jeopardy::Rules::pig(), strategy).unwrap());
    jeopardy::evaluate(policies.each_ref(), &()).unwrap().figures()[&sim_engine::Measure::WinRate]
}

fn choose(source: &str) -> sim_engine::Result<tiles::Policy> {
    tiles::Policy::new(&tiles::Rules::shut_the_box(), &tile_script(&tiles::Rules::shut_the_box(), source)?)
}

#[test]
fn a_script_plays_as_the_same_rule_in_rust() {
    let rule = |turn: &Turn| turn.total() as i32 >= 21 + (turn.opponent() - turn.score()) / 16 && turn.score() < 180;
    let script = "const BASE = 21;
        fn target(turn) { BASE + (turn.opponent - turn.score) / 16 }
        fn hold(turn) { turn.total >= target(turn) && turn.score < turn.goal - 20 }";
    assert_eq!(hold(script).unwrap(), jeopardy::Policy::new(&jeopardy::Rules::dirty_dice(), &Careful(rule)).unwrap());

    let rule =
        |open: tiles::Tiles, moves: &[tiles::Tiles]| if open.len() > 6 { moves[0] } else { moves[moves.len() - 1] };
    let script = "\u{feff}fn choose(open, moves) {\r\n if open.len() > 6 { moves[0] } else { moves[-1] } }";
    assert_eq!(choose(script).unwrap(), tiles::Policy::new(&tiles::Rules::shut_the_box(), &rule).unwrap());
}

#[test]
fn a_script_may_choose_its_dice() {
    let rules = tiles::Game::ShutTheBox.rules().one_die(OneDie::HighShut).build().unwrap();
    let script =
        tile_script(&rules, "fn choose(open, moves) { moves[0] } fn one_die(open) { open.len() < 3 }").unwrap();
    assert_eq!(script.dice(set(&[5, 6])).unwrap(), Some(DiceCount::One));
    assert_eq!(script.dice(set(&[1, 2, 3])).unwrap(), Some(DiceCount::Two));

    let script = tile_script(&rules, "fn choose(open, moves) { moves[0] } fn one_die(open) { 1 }").unwrap();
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
    let nested = |depth| hold(&format!("fn deep(n) {{ n == 2 || deep(n - 1) }} fn hold(turn) {{ deep({depth}) }}"));
    assert_eq!(nested(33).unwrap(), hold_at(1));
    assert_fails(nested(34), &["32 deep"]);
    assert_fails(hold("fn hold(turn) { hold(turn) }"), &["32 deep"]);
    assert_fails(hold("fn hold(turn) { let text = \"x\"; loop { text += text } }"), &["too large"]);
    assert_fails(hold("fn hold(turn) { let list = [1]; loop { list += list } }"), &["too large"]);
    assert_fails(hold("fn hold(turn) { let list = []; list.pad(1 << 40, 0); true }"), &["too large"]);
    assert_fails(hold(&format!("fn hold(turn) {{ {} }}", "(".repeat(10_000))), &["syntax error"]);
    assert_fails(hold(&" ".repeat(2 << 20)), &["1 MiB"]);
}

#[test]
fn many_slow_calls_are_limited_too() {
    let (rules, source) = (
        jeopardy::Rules::dirty_dice(),
        "fn hold(turn) { let sum = turn.score + turn.total; for step in 0..15_000 { sum += step } sum < 0 }",
    );
    let script = hold_script(&rules, source).unwrap();
    assert_fails(jeopardy::Policy::new(&rules, &script), &["too many steps in all"]);
    assert_fails(hold_csv(&rules, &script), &["too many steps in all"]);
}

#[test]
fn a_script_has_no_files_and_no_clock() {
    assert_fails(hold("import \"other\" as other; fn hold(turn) { true }"), &["syntax error"]);
    assert_fails(hold("fn hold(turn) { timestamp(); true }"), &["timestamp"]);
    assert_fails(hold("fn hold(turn) { sleep(100); true }"), &["no clock"]);
    assert_fails(hold("fn hold(turn) { eval(\"true\") }"), &["eval"]);
}

#[test]
fn a_script_may_give_a_chance_or_count_rolls() {
    for (body, wanted) in [
        ("min(1, turn.total / 50.0)", 0.365023129601),
        ("turn.rolls >= 4 || turn.total >= 18", 0.425606237352),
        ("turn.total >= 18 + (turn.opponent - turn.score) / 6.0", 0.502157283157),
    ] {
        let script = hold_script(&jeopardy::Rules::pig(), format!("fn hold(turn) {{ {body} }}")).unwrap();
        assert_close(win_rate(&script), wanted, 1e-9);
    }
    assert_fails(hold("fn hold(turn) { 1.5 }"), &["chance from 0.0 to 1.0", "1.5"]);
    assert_fails(hold("fn hold(turn) { 1 }"), &["must return true or false"]);
}

#[test]
fn the_nearest_definition_of_a_name_counts() {
    for script in [
        "fn reached(total, limit) { total >= limit } fn hold(turn) { reached(turn.total, 20) }",
        "fn hold(turn) { let most = 0; for limit in 0..=20 { most = limit } turn.total >= most }",
        "fn hold(turn) { [20].all(|limit| turn.total >= limit) }",
        "fn hold(turn) { let limit = 20; [1].all(|x| turn.total >= limit) }",
        "fn hold(turn) { [4].all(|x| turn.total >= limit * x) }",
        "const STEPS = [10, 20]; fn step(n) { STEPS[n] } fn hold(turn) { turn.total >= step(1) }",
        "const AT = #{ late: 20 }; fn at() { AT.late } fn hold(turn) { turn.total >= at() }",
        "fn four(x) { limit * 4 } const AT = four(0); fn hold(turn) { turn.total >= AT }",
        "const AT = [[1]]; fn at() { let copy = AT; copy[0][0] = 19; copy[0][0] + AT[0][0] } fn hold(turn) { turn.total >= at() }",
        "const AT = [4, 5]; fn hold(turn) { turn.total >= AT.map(|x| x * AT[0]).reduce(|most, x| max(most, x), 0) }",
        "let at = 20; fn hold(turn) { turn.total >= at }",
    ] {
        assert_eq!(hold(&format!("const limit = 5; {script}")).unwrap(), hold_at(20), "{script}");
    }
}

#[test]
fn a_script_has_no_memory() {
    for top in
        ["let n = 19; let next = || { n += 1; n };", "fn make() { let n = 19; || { n += 1; n } } let next = make();"]
    {
        assert_eq!(hold(&format!("{top} fn hold(turn) {{ turn.total >= next.call() }}")).unwrap(), hold_at(20));
    }
    assert_eq!(hold("let n = 19; fn hold(turn) { n += 1; turn.total >= n }").unwrap(), hold_at(20));
}

#[test]
fn a_closure_is_within_the_step_limit() {
    for call in ["map", "all", "filter"] {
        let script = format!(
            "fn hold(turn) {{ let a = []; a.pad(4000, 1); let b = a; a.{call}(|x| {{ b.{call}(|y| true); true }}); true }}"
        );
        assert_fails(hold(&script), &["endless loop"]);
    }
    assert_fails(hold("fn hold(turn) { [2, 1].sort(|a, b| { loop {} }); true }"), &["endless loop"]);
}

#[test]
fn unlike_types_are_not_compared() {
    assert_fails(hold("fn hold(turn) {\n 10 < turn.total <= 99 }"), &["line 2", "a < b && b < c"]);
    assert_fails(hold("fn hold(turn) { turn >= 20 }"), &["`turn.total`"]);
    assert_fails(hold("fn hold(turn) { turn.total == \"20\" }"), &["a number with a string"]);
    assert_fails(hold("fn hold(turn) { (turn.total > 20) != 0 }"), &["cannot compare"]);
    assert_fails(choose("fn choose(open, moves) { if 3 in moves { [3] } else { moves[0] } }"), &["cannot compare"]);

    let asks_for_a_value =
        "fn none() {} fn hold(turn) { let best; best == () && none() == () && 3 != best && turn.total >= 20 }";
    assert_eq!(hold(asks_for_a_value).unwrap(), hold_at(20));
}

#[test]
fn a_beginner_is_told_what_to_write() {
    assert_fails(hold("def hold(turn):\n    return turn.total >= 20"), &["line 1", "`fn name", ".py file"]);
    assert_fails(hold("fn hold(turn) {\n turn.total > 1 and turn.score > 1 }"), &["line 2", "`&&`"]);
    assert_fails(hold("fn hold(turn) { True }"), &["write `true`"]);
    assert_fails(hold("fn hold(turn) { turn.oponent > 1 }"), &["no field `oponent`", "mean `opponent`?"]);
    assert_fails(hold("fn hold(turn) { total > 1 }"), &["`turn.total`"]);
    for using in ["turn.total >= target(turn)", "target(turn) == 20", "target(turn) + 1 > 2"] {
        let script = format!("fn target(turn) {{ if turn.total > 5 {{ 20 }} }}\nfn hold(turn) {{ {using} }}");
        assert_fails(hold(&script), &["line 2", "`target` returned nothing"]);
    }
    assert_fails(hold("fn late() {} fn hold(turn) { if late() { true } else { false } }"), &["returned nothing"]);
}

#[test]
fn a_dropped_remainder_is_warned_of_once() {
    for division in [
        "let half = turn.total / 2;",
        "let half = turn.total; half /= 2;",
        "let half = [turn.total].map(|x| x / 2)[0];",
    ] {
        let remarks = remarks(&format!("fn hold(turn) {{\n {division} half >= 10 }}"));
        let [Remark::Warning(warning)] = &remarks[..] else { panic!("{remarks:?}") };
        assert!(["line 2", "2.0", "div("].iter().all(|word| warning.contains(word)), "{warning}");
    }
    assert_eq!(remarks("fn hold(turn) { div(turn.total, 2) >= 20 / 2 && turn.total / 2.0 > 1 }"), []);
}

#[test]
fn whole_and_real_numbers_mix() {
    for twenty in [
        "round(20)",
        "round(19.6)",
        "pow(2, 2) * 5",
        "pow(400, 0.5)",
        "pow(2, -1) * 40",
        "sqrt(400)",
        "min(20, 20.5)",
        "max(20.0, 3)",
        "abs(-20)",
        "abs(-20.0)",
        "floor(20)",
        "ceil(19.1)",
        "div(41, 2)",
        "round(20.04, 1)",
        "17 + floor(exp(ln(3.0)))",
        "floor(log(100.0)) * 10 + floor(sin(0.0))",
    ] {
        for slowly in ["", "\"Rhai itself must run this\";"] {
            assert_eq!(
                hold(&format!("fn hold(turn) {{ {slowly} turn.total >= {twenty} }}")).unwrap(),
                hold_at(20),
                "{twenty}"
            );
        }
    }
}

#[test]
fn printing_is_kept_within_a_limit() {
    let remarks = remarks("print(\"start\"); fn hold(turn) { print(turn.total); false }");
    assert_eq!(remarks[..2], ["start", "1"].map(|line| Remark::Printed(line.into())));
    assert!(remarks.len() == 51 && format!("{:?}", remarks[50]).contains("only the first 50"));
}

#[test]
fn a_constant_can_be_replaced() {
    let rules = jeopardy::Rules::dirty_dice();
    let source = "const BASE = 5; const PART = 1.0; const AT = BASE + 1 / PART; fn hold(turn) { turn.total >= AT }";
    let script = |options| jeopardy::GuestStrategy::start(&rules, sim_engine::Code::Rhai(source.as_bytes()), &options);
    let changed =
        script(ScriptOptions::default().as_written(false).set("BASE", 19).set("PART", 2).set("OTHER", 1)).unwrap();
    assert_eq!(changed.guest().constants(), ["BASE", "PART", "AT"]);
    assert_eq!(jeopardy::Policy::new(&rules, &changed).unwrap(), hold_at(20));
    assert_fails(script(ScriptOptions::default().set("BASE", "high")), &["BASE a number", "`high`"]);
}

#[test]
fn a_constant_may_be_a_range_or_be_named_as_global() {
    let rules = jeopardy::Rules::pig();
    let policy = |source: &str| jeopardy::Policy::new(&rules, &hold_script(&rules, source)?);
    let wanted = policy("fn hold(turn) { turn.opponent < 71 && turn.total >= 20 }").unwrap();
    assert!(
        policy("const LATE = 71..100; fn hold(turn) { turn.opponent !in LATE && turn.total >= 20 }").unwrap() == wanted
    );
    assert_fails(
        policy("const AT = 20; fn hold(turn) { turn.total >= global::AT }"),
        &["line 1", "write `AT` for `global::AT`"],
    );
}
