//! The summary of `sim balance`.

use super::summary::figure_row;
use crate::Value;
use crate::model::{Block, blocks};
use crate::report::balance::{Line, ladder_name, lines, reading, whose_play};
use crate::report::shell::ShellLine;
use crate::study::Balanced;
use crate::words::{Scale, counted};

const DIGITS: i32 = 4;

pub fn balanced(balanced: &Balanced) -> Vec<Block> {
    let subject = format!("balance when {}, {}", whose_play(balanced), counted(balanced.sampling.games, "game"));
    blocks![
        balanced.setup.heading(&subject),
        figures(balanced),
        (!balanced.ladder.is_empty()).then(|| ladder(balanced)),
        Block::Verdict { paragraphs: reading(balanced) },
        with_head_starts(balanced).map(|line| Block::command("To see the game with those head starts, run:", line)),
    ]
}

fn figures(balanced: &Balanced) -> Block {
    let row = |Line { name, measure, figure, known }| {
        let known = known.map(|value| Scale::brief(measure, value)).unwrap_or_default();
        [figure_row(&name, measure, figure, DIGITS), vec![known]].concat()
    };
    let known = balanced.known.as_ref().map(|known| format!("for scale: {}", known.setup.title)).unwrap_or_default();
    Block::table(&["<", "estimate", "95% interval", "exact", &known], lines(balanced).into_iter().map(row))
}

fn ladder(balanced: &Balanced) -> Block {
    let rows = balanced.ladder.iter().map(|it| figure_row(&it.strategy.name, balanced.measure, it.result, DIGITS));
    let heading = format!("<{}", ladder_name(balanced));
    Block::table(&[heading.as_str(), "estimate", "95% interval", "exact"], rows)
}

fn with_head_starts(Balanced { setup, strategy, head_starts, .. }: &Balanced) -> Option<ShellLine> {
    let points: Vec<i64> = head_starts.as_ref()?.points.iter().map(|&points| points.into()).collect();
    let setup = setup.with_change("head_start", Value::numbers(&points))?;
    let command = ShellLine::new("balance", &setup).rules(&setup).option("strategy", Some(&strategy.typed));
    strategy.can_be_typed.then(|| command.files([strategy]))
}
