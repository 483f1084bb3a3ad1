//! The compiled form of a strategy gives what Rhai gives, on random scripts.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use sim_engine::jeopardy::{self, Position, Strategy as _, Turn};

use crate::support::seeded;
use crate::users_files::hold_script;

/// A number, in terms of `a`, `b`, `turn`, `LIST` and `helper`. Some fail, and a few are no number.
fn number() -> BoxedStrategy<String> {
    let leaves = [
        "a",
        "b",
        "a",
        "b",
        "0",
        "1",
        "2",
        "7",
        "-3",
        "64",
        "0.1",
        "2.5",
        "-0.0",
        "1e308",
        "9223372036854775807",
        "turn.total",
        "turn.score",
        "LIST.len",
        "LIST.len()",
        "GRID[1][0]",
        "GRID[LIST[0]].len",
        "[a, 2][-2]",
        "top",
    ];
    let tree = select(leaves.to_vec()).prop_map(str::to_owned).prop_recursive(3, 12, 3, |inner| {
        let operators = select(vec!["+", "+", "-", "-", "*", "*", "/", "%", "**", "&", "|", "^", "<<", ">>"]);
        let of_one = select(vec!["-", "abs", "sign", "round", "floor", "sqrt", "to_int", "to_float", "helper"]);
        prop_oneof![
            4 => (inner.clone(), operators, inner.clone()).prop_map(|(a, op, b)| format!("({a} {op} {b})")),
            2 => (of_one, inner.clone()).prop_map(|(f, x)| format!("{f}({x})")),
            1 => (select(vec!["min", "max", "pow", "div"]), inner.clone(), inner.clone()).prop_map(|(f, a, b)| format!("({a}).{f}({b})")),
            1 => inner.clone().prop_map(|index| format!("LIST[{index}]")),
            1 => (test(inner.clone()), inner.clone(), inner).prop_map(|(test, a, b)| format!("(if {test} {{ {a} }} else {{ {b} }})")),
        ]
    });
    tree.boxed()
}

fn test(number: BoxedStrategy<String>) -> BoxedStrategy<String> {
    let comparison = (number.clone(), select(vec!["==", "!=", "<", "<=", ">", ">="]), number.clone());
    let simple = prop_oneof![
        4 => comparison.prop_map(|(a, op, b)| format!("{a} {op} {b}")),
        1 => (number.clone(), select(vec!["in LIST", "!in LIST", "in 0..7", "in 1..=7"])).prop_map(|(x, among)| format!("{x} {among}")),
        1 => number.prop_map(|x| format!("a.get_bit({x})")),
    ];
    (simple.clone(), select(vec!["&&", "||", "^", "&& !"]), simple)
        .prop_map(|(a, op, b)| format!("({a}) {op} ({b})"))
        .boxed()
}

fn statements() -> BoxedStrategy<String> {
    let starts = select(vec!["a =", "b =", "a +=", "b -=", "a *=", "b /=", "a %=", "let a =", "let b ="]);
    let simple = (starts, number()).prop_map(|(start, value)| format!("{start} {value};"));
    let tree = simple.prop_recursive(2, 6, 2, |inner| {
        let loops = select(vec!["for b in LIST", "for n in 0..3", "for a in 2..=4", "for n in 3..1", "while n < 3"]);
        let jump = prop_oneof![Just("break;"), Just("continue;"), Just("return 0.5;"), Just("")];
        prop_oneof![
            (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("{a} {b}")),
            (test(number()), inner.clone(), inner.clone())
                .prop_map(|(test, a, b)| format!("if {test} {{ {a} }} else {{ {b} }}")),
            (loops, test(number()), jump, inner).prop_map(|(head, test, jump, body)| format!(
                "let n = 0; {head} {{ let m = 1; n += m; if {test} {{ {jump} }} {body} }}"
            )),
        ]
    });
    tree.boxed()
}

/// What a script answers in two turns, what it has to say, and whether it left any call to Rhai.
fn run(source: &str) -> (impl PartialEq + std::fmt::Debug + use<>, bool) {
    let rules = jeopardy::Rules::pig();
    let script = hold_script(&rules, source).unwrap();
    let turns = [2, 9].map(|total| Turn::new(&rules, Position { score: 4, opponent: 0 }, total, 1));
    let answers = turns.map(|turn| script.choose(&turn).map_err(|error| error.to_string()));
    ((answers, script.guest().remarks()), script.guest().has_been_interpreted())
}

/// A strategy's `try` is not compiled, so one at the start leaves the whole call to Rhai.
const STARTS: [&str; 2] = ["00;", "try {} catch {}"];

#[test]
fn the_compiled_form_agrees_with_rhai() {
    let taken = Cell::new(0);
    let agree = |(body, last)| {
        let [(quick, has_left), (slow, slow_has_left)] = STARTS.map(|start| {
            run(&format!(
                "const LIST = [1, 2, 7]; const GRID = [[1], [3, 4]]; let top = 6;
                fn helper(b) {{ let a = b; if a > 3 {{ return a - 1; }} b += 1; b }}
                fn hold(turn) {{ {start} let a = 5; let b = turn.total; {body}; abs((a + 3 * b + {last}) % 101) / 101.0 }}"
            ))
        });
        prop_assert_eq!(quick, slow);
        prop_assert!(slow_has_left);
        taken.set(taken.get() + u32::from(!has_left));
        Ok(())
    };
    TestRunner::new(seeded(2000)).run(&(statements(), number()), agree).unwrap();
    // Many of the scripts fail, and failures are left to Rhai.
    assert!(taken.get() > 200, "the compiled form ran only {} scripts", taken.get());
}

#[test]
fn it_accepts_no_loop_that_rhai_stops() {
    for test in ["n in LIST", "n >= 0 && n < 0 && a", "n < 0 || !a || !a", "n % 2 == 0"] {
        for rounds in (0..14).map(|power| (2000.0 * 1.5_f64.powi(power)) as u32) {
            let [(quick, _), (slow, _)] = STARTS.map(|start| {
                let list: Vec<i32> = (-40..0).collect();
                run(&format!(
                    "const LIST = {list:?}; fn hold(turn) {{ {start} let a = true; for n in 0..{rounds} {{ if {test} {{ a = true; }} }} a }}"
                ))
            });
            assert_eq!(quick, slow, "{test}, {rounds}");
        }
    }
}
