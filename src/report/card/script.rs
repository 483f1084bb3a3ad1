//! Cards as Rhai scripts.

use crate::{jeopardy, tiles};

pub fn of_tiles(card: &tiles::Card) -> String {
    format!(
        "
// Makes the move whose tiles are worth most, and the earliest in a tie.
fn choose(open, moves) {{
    let worth = {:?};
    let best = moves[0];
    let most = -1;
    for tiles in moves {{
        let sum = 0;
        for tile in tiles {{
            sum += worth[tile - 1];
        }}
        if sum > most {{
            best = tiles;
            most = sum;
        }}
    }}
    best
}}
",
        card.weights()
    )
}

pub fn of_thresholds(card: &jeopardy::Card) -> String {
    let below =
        |field: &str, starts: &[i32]| starts[1..].iter().map(|start| format!("turn.{field} < {start}")).collect();
    let columns: Vec<String> = match card.stages() {
        [_] => below("opponent", card.opponents()),
        stages => {
            stages.iter().map(|(dice, strikes)| format!("turn.dice == {dice} && turn.strikes == {strikes}")).collect()
        }
    };
    let holds = |threshold: &Option<u32>| {
        vec![threshold.map_or("return false;".into(), |it| format!("return turn.total >= {it};"))]
    };
    let rows = card.thresholds().iter().map(|row| cases(&columns, row.iter().map(holds).collect()));
    let lines = cases(&below("score", card.scores()), rows.collect());
    format!("\nfn hold(turn) {{\n{}\n}}\n", indented(lines).collect::<Vec<_>>().join("\n"))
}

/// Puts each body under its condition, but the last, which is for all that is left.
fn cases(conditions: &[String], mut bodies: Vec<Vec<String>>) -> Vec<String> {
    let otherwise = bodies.pop().unwrap_or_default();
    let case = |(condition, body): (&String, Vec<String>)| match &body[..] {
        [line] => vec![format!("if {condition} {{ {line} }}")],
        _ => [format!("if {condition} {{")].into_iter().chain(indented(body)).chain(["}".into()]).collect(),
    };
    conditions.iter().zip(bodies).flat_map(case).chain(otherwise).collect()
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {line}"))
}
