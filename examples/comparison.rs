//! Compares thresholds in Pig, and saves the table and the picture. Run it with `cargo run --example comparison`.

use std::fs::{self, File};

use sim::load::Game;
use sim::report::{Picture, Report};
use sim::study::Compare;

fn main() -> sim::Result<()> {
    let mut compare = Compare::new(Game::find("pig")?);
    compare.strategies = vec!["hold-at-15..30:5".into()];
    compare.trials.games = 10_000;
    let ranking = compare.run(&())?;

    println!("{}", ranking.verdict());
    ranking.notices.iter().for_each(|notice| eprintln!("{notice}"));
    fs::create_dir_all("results")?;
    ranking.rows().write_csv(File::create("results/thresholds.csv")?)?;
    Ok(fs::write("results/thresholds.svg", ranking.svg()?)?)
}
