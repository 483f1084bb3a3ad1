//! Plugs in a strategy for each family. Run it with `cargo run --example own_strategy`.

use sim::jeopardy::{self, HoldAt, Turn};
use sim::tiles::{self, Tiles};
use sim::{Measure, Run};

fn main() -> sim::Result<()> {
    let run = Run::new(20_000).seed(7);

    // Elimination: take the sum while the board is full, and both faces later on.
    let change_of_heart = |open: Tiles, moves: &[Tiles]| if open.len() > 6 { moves[0] } else { moves[1] };
    let policy = tiles::Policy::new(&tiles::Rules::elimination(), &change_of_heart)?;
    let simulated = tiles::simulate(&policy, &run)?.figures()[&Measure::MeanScore].value;
    let exact = tiles::evaluate(&policy).figures()[&Measure::MeanScore];
    println!("Elimination: mean score {simulated:.3}, and exactly {exact:.3}");

    // Dirty Dice: be a little bolder when behind.
    let rules = jeopardy::Rules::dirty_dice();
    let catch_up = |turn: &Turn| {
        let has_won = turn.score() + turn.total() as i32 >= turn.rules().goal();
        has_won || turn.total() >= if turn.score() < turn.opponent() { 23 } else { 20 }
    };
    let (mine, usual) = (jeopardy::Policy::new(&rules, &catch_up)?, jeopardy::Policy::new(&rules, &HoldAt(21))?);
    let simulated = jeopardy::simulate([&mine, &usual], &run)?.figures()[&Measure::WinRate].value;
    let exact = jeopardy::evaluate([&mine, &usual], &())?.figures()[&Measure::WinRate];
    println!("Dirty Dice: win rate {simulated:.4} against hold-at-21, and exactly {exact:.4}");
    Ok(())
}
