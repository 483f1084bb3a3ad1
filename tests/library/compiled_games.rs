//! The compiled form of a game plays as Rhai's own interpreter does, and its graph has those very games, on random programs.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use sim_engine::scripted::{Outcome, Policy, Rules, Script, Solution, distribution, simulate};
use sim_engine::{Backend, Result, Run};

use crate::support::seeded;

const FUNCTIONS: &str = r#"
    const TABLE = #{ low: [1, 2], high: [5, 6, 7] };
    fn twice(x) { x += x; x }
    fn bump(by) { this += by; this % 3 }
    fn pair(sides) { let all = roll(2, 2 + abs(sides) % 2); if all[0] == all[1] { return 0; } sum(all) }
    fn offer(x) { if ask("take") { return x; } gain(1); roll(2) }
    fn depth(n) { if n <= 0 || roll(2) == 1 { 0 } else { 1 + depth(n - 1) } }
"#;

/// One that `is_quiet` has no throw or question, and so may stand in a closure.
fn number(is_quiet: bool) -> BoxedStrategy<String> {
    let mut leaves = vec![
        "a",
        "b",
        "a",
        "b",
        "1",
        "2",
        "-3",
        "list[0]",
        "list[-1]",
        "list.len()",
        "sum(list)",
        "count(list, a)",
        "map.x",
        "map[\"y\"]",
        "text.len",
        "TABLE.high[1]",
        "(map.keys().len())",
        "subsets(list).len()",
        "list.index_of(b)",
        "without(list, [a]).len()",
        "text.index_of(\"b\")",
        "(a.to_float() / 2.0).floor().to_int()",
    ];
    if !is_quiet {
        leaves.extend([
            "roll(2)",
            "roll([0, 0, 5])",
            "draw([1, 0, 2])",
            "pair(a)",
            "offer(b)",
            "depth(2)",
            "choose(\"n\", 1..3)",
            "choose(\"item\", list)",
            "roll(2, [\"x\", \"yy\"])[1].len",
            "b.bump(2)",
            "{ list.push(1); list.shift() }",
        ]);
    }
    let tree = select(leaves).prop_map(String::from).prop_recursive(3, 8, 3, |inner| {
        let operators = select(vec!["+", "-", "*", "&", "^"]);
        prop_oneof![
            4 => (inner.clone(), operators, inner.clone()).prop_map(|(a, op, b)| format!("({a} {op} ({b}))")),
            1 => (select(vec!["twice", "abs", "-", "sign"]), inner.clone()).prop_map(|(f, x)| format!("{f}({x})")),
            1 => (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("max({a}, {b})")),
            1 => (test(inner.clone()), inner.clone(), inner.clone()).prop_map(|(test, a, b)| format!("(if {test} {{ {a} }} else {{ {b} }})")),
            1 => [inner.clone(), inner.clone(), inner].prop_map(|[x, a, b]| format!("(switch ({x}) {{ 0 | 1 => ({a}), 2..5 if b > 0 => 7, _ => ({b}) }})")),
        ]
    });
    tree.prop_map(|number| format!("(({number}) % 9)")).boxed()
}

fn test(number: BoxedStrategy<String>) -> BoxedStrategy<String> {
    let simple = prop_oneof![
        3 => (number.clone(), select(vec!["==", "!=", "<", ">="]), number.clone()).prop_map(|(a, op, b)| format!("({a}) {op} ({b})")),
        1 => (number, select(vec!["in list", "!in TABLE.low", "in 0..3"])).prop_map(|(x, among)| format!("({x}) {among}")),
        1 => select(vec!["text == \"ab\"", "\"x\" in map", "list == [1, 2]", "list.is_empty()"]).prop_map(String::from),
    ];
    (simple.clone(), select(vec!["&&", "||", "&& !"]), simple)
        .prop_map(|(a, op, b)| format!("({a}) {op} ({b})"))
        .boxed()
}

fn statements() -> BoxedStrategy<String> {
    let with_a_number = select(vec![
        "a = #;",
        "b = #;",
        "a = (a + #) % 9;",
        "let a = #;",
        "let b = #;",
        "list[0] = #;",
        "list[-1] -= #;",
        "map.x = #;",
        "map[\"y\"] += #;",
        "gain(#);",
        "list = [#, a, 1];",
        "text = `${#}b`;",
        "say(`${#}`);",
        "list.push(#); list.sort(); list.truncate(3);",
        "let spare = #;",
        "map = #{ y: a, x: # };",
    ]);
    let with_a_closure = select(vec![
        "list = list.map(|x| (x + #) % 5);",
        "b = list.filter(|x| x > #).len();",
        "list.for_each(|| a = (a + this + #) % 9);",
        "let f = |x| x + #; b = f.call(1) % 9;",
        "try { a = [1, 2][#]; } catch { b = 4; }",
        "a = list.reduce(|all, x| all + x * #, 0) % 9;",
    ]);
    let filled = |(form, number): (&str, String)| form.replace("#{", "@").replace('#', &number).replace('@', "#{");
    // Rhai's interpreter refuses a closure that reads the list it is run on, so it has no answer to compare with.
    let in_a_closure = number(true).prop_map(|number| number.replace("list", "TABLE.high"));
    let simple = prop_oneof![5 => (with_a_number, number(false)).prop_map(filled), 1 => (with_a_closure, in_a_closure).prop_map(filled)];
    let tree = simple.prop_recursive(3, 8, 2, |inner| {
        let loops = select(vec!["for b in list", "for n in 0..2", "for (a, n) in TABLE.low", "while rounds < 2"]);
        let jump = select(vec!["break;", "continue;", "finish(a);", ""]);
        prop_oneof![
            2 => (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("{a} {b}")),
            1 => (test(number(false)), inner.clone(), inner.clone()).prop_map(|(test, a, b)| format!("if {test} {{ {a} }} else {{ {b} }}")),
            1 => (loops, test(number(false)), jump, inner).prop_map(|(head, test, jump, body)| {
                format!("{{ let rounds = 0; {head} {{ rounds += 1; if {test} {{ {jump} }} {body} }} }}")
            }),
        ]
    });
    tree.boxed()
}

fn outcomes(policy: &Policy, backend: Backend) -> Result<Vec<Outcome>> {
    let mut all = Vec::new();
    let mut keep = |_, outcome| {
        all.push(outcome);
        Ok(())
    };
    simulate([policy; 2], &Run::new(12).backend(backend), Some(&mut keep))?;
    Ok(all)
}

#[test]
fn the_compiled_game_is_the_plain_game() {
    let (played, solved) = (Cell::new(0), Cell::new(0));
    let agree = |(body, last)| {
        let text = format!(
            "{FUNCTIONS} let a = 2; let b = roll(2); let list = [1, 2]; let map = #{{ x: 1, y: 2 }}; let text = \"ab\";
            {body} finish(a + 10 * b + 100 * {last});"
        );
        let rules = Script::parse(text.as_bytes())
            .and_then(|script| Rules::new(&script, &[]))
            .map_err(|error| TestCaseError::fail(format!("{error}")))?;
        let random = Policy::random(&rules);
        let games = outcomes(&random, Backend::Portable)?;
        prop_assert_eq!(&games, &outcomes(&random, Backend::Plain)?);
        played.set(played.get() + 1);
        if text.matches("roll").count() + text.matches("(\"").count() < 12 && !text.contains("rounds") {
            let scores = distribution(&random, u64::MAX, &())?;
            prop_assert!((scores.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-12);
            prop_assert!(games.iter().all(|game| game.ending.scores().is_some_and(|it| scores.weight(it.of(0)) > 0.0)));
            let best = Solution::optimal(&rules, &())?.policy();
            prop_assert_eq!(outcomes(&best, Backend::Portable)?, outcomes(&best, Backend::Plain)?);
            solved.set(solved.get() + 1);
        }
        Ok(())
    };
    TestRunner::new(seeded(600)).run(&(statements(), number(false)), agree).unwrap();
    assert!(played.get() >= 600 && solved.get() > 100, "only {} were solved", solved.get());
}
