//! The commands and their flags.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use sim::tiles::Aim;
use sim::{Backend, Run};

use super::numbers::{self, List, within};
use super::rules::{Family, Game, JEOPARDY_HEADING, RuleFlags, TILE_HEADING, one_of};

/// Simulates, solves and plays dice games, with the exact answer beside every estimate
#[derive(Debug, Parser)]
#[command(
    version,
    max_term_width = 110,
    after_help = "Examples:
  sim elimination --strategy greedy -n 1000000
  sim dirty-dice --strategy hold-at-21 --opponent hold-at-15
  sim compare dirty-dice hold-at-15..25
  sim solve pig
  sim play dirty-dice"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Threads to work on; the results are the same for any number [default: every core]
    #[arg(long, global = true, value_name = "N", value_parser = within::<usize>(1..=1024), display_order = 100)]
    #[arg(allow_negative_numbers = true)]
    pub threads: Option<usize>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Simulate Elimination
    #[command(after_help = "Examples:
  sim elimination --strategy greedy -n 1000000
  sim elimination --strategy optimal-clear --seed random --plot scores.svg")]
    Elimination(Simulate),
    /// Simulate Shut the Box
    #[command(after_help = "Examples:
  sim shut-the-box --strategy optimal --one-die high-shut
  sim shut-the-box -n 1000 --log games.csv")]
    ShutTheBox(Simulate),
    /// Simulate Dirty Dice
    #[command(after_help = "Examples:
  sim dirty-dice --strategy hold-at-21 --opponent hold-at-15 --goal 150
  sim dirty-dice --strategy roll-6 --opponent optimal --json")]
    DirtyDice(Simulate),
    /// Simulate Pig
    #[command(after_help = "Examples:
  sim pig --strategy keep-pace --opponent optimal
  sim pig --strategy hold-at-25 --first player -o scores.csv")]
    Pig(Simulate),
    /// Rank strategies, and tell real gaps from noise
    Compare(Compare),
    /// Work out exact figures, or how to play perfectly
    Solve(Solve),
    /// Rate the choices in one position
    Advise(Advise),
    /// Play at the prompt
    Play(Play),
    /// Tell one game of a simulation, move by move
    Replay(Replay),
    /// List the games and strategies
    List,
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

/// The whole command line. A game's own help leaves out the other family's flags.
pub fn command() -> clap::Command {
    // So that `-n -5` is told what -n accepts, and `--score -5` works.
    let allow_negatives = |arg: clap::Arg| {
        let takes_a_value = arg.get_action().takes_values();
        arg.allow_negative_numbers(takes_a_value)
    };
    let command = Cli::command().mut_subcommands(|command| command.mut_args(allow_negatives));
    Game::value_variants().iter().fold(command, |command, game| {
        let other = if game.family() == Family::Tiles { JEOPARDY_HEADING } else { TILE_HEADING };
        let hide = |arg: clap::Arg| if arg.get_help_heading() == Some(other) { arg.hide(true) } else { arg };
        command.mut_subcommand(game.name(), |command| command.mut_args(hide))
    })
}

#[derive(Debug, Args)]
pub struct Simulate {
    #[command(flatten)]
    pub players: Players,
    #[command(flatten)]
    pub run: RunFlags,
    #[command(flatten)]
    pub output: OutputFlags,
    /// Write a CSV row for each game
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  sim compare dirty-dice hold-at-15..25
  sim compare dirty-dice hold-at-10..40 --opponent optimal --exact --plot thresholds.svg
  sim compare elimination greedy-sum prefer-double optimal")]
pub struct Compare {
    /// The game to play
    #[arg(ignore_case = true)]
    pub game: Game,
    /// Names, files, or ranges such as hold-at-10..40:5 and roll-3..8 [default: a field that suits the game]
    pub strategies: Vec<String>,
    /// Give the exact values alone, with no simulation
    #[arg(long)]
    pub exact: bool,
    #[command(flatten)]
    pub run: RunFlags,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    pub rank_by: RankBy,
    /// Have everyone play this strategy, in place of a round robin
    #[arg(long, value_name = "NAME", help_heading = JEOPARDY_HEADING)]
    pub opponent: Option<String>,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  sim solve dirty-dice
  sim solve dirty-dice --strategy hold-at-22 --opponent hold-at-21
  sim solve pig --strategy hold-at-20 --turn
  sim solve shut-the-box --policy optimal.csv")]
#[command(mut_arg("strategy", |arg| arg.help("A name from `sim list`, a .rhai script or a .csv policy [default: optimal]")))]
#[command(mut_arg("opponent", |arg| arg.help("The other player's strategy [default: optimal]")))]
#[command(mut_arg("output", |arg| arg.help("Write the exact score distribution as CSV; - is standard output")))]
pub struct Solve {
    /// The game to solve
    #[arg(ignore_case = true)]
    pub game: Game,
    #[command(flatten)]
    pub players: Players,
    #[command(flatten)]
    pub output: OutputFlags,
    /// Write the strategy's choice for every position
    #[arg(long, value_name = "FILE.csv")]
    pub policy: Option<PathBuf>,
    /// Solve the opening turn's gain, in place of the whole game
    #[arg(long, help_heading = JEOPARDY_HEADING)]
    pub turn: bool,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  sim advise elimination --open 1,2,3,5,9 --dice 2,3
  sim advise dirty-dice --score 130 --total 18
  sim advise pig --score 40 --opponent-score 62 --total 18")]
pub struct Advise {
    /// The game being played
    #[arg(ignore_case = true)]
    pub game: Game,
    /// Print one JSON object in place of the table
    #[arg(long)]
    pub json: bool,
    /// The tiles still open [default: all]
    #[arg(long, value_name = "1,2,…", value_parser = numbers::list, help_heading = TILE_HEADING)]
    pub open: Option<List>,
    /// The faces thrown; without them, the position before the throw is rated
    #[arg(long, value_name = "A,B", value_parser = numbers::list, help_heading = TILE_HEADING)]
    pub dice: Option<List>,
    #[command(flatten)]
    pub rank_by: RankBy,
    /// Your score, without the turn total [default: the start]
    #[arg(long, value_name = "N", help_heading = JEOPARDY_HEADING)]
    pub score: Option<i32>,
    /// The other player's score; in dirty-dice it follows from yours
    #[arg(long, value_name = "N", help_heading = JEOPARDY_HEADING)]
    pub opponent_score: Option<i32>,
    /// The turn total so far [default: 0]
    #[arg(long, value_name = "N", value_parser = within::<u32>(0..=1_000_000), help_heading = JEOPARDY_HEADING)]
    pub total: Option<u32>,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(Debug, Args)]
#[command(after_help = "At any prompt, ? rates your choices and q leaves.

Examples:
  sim play elimination
  sim play dirty-dice --goal 130 --opponent hold-at-15")]
pub struct Play {
    /// The game to play
    #[arg(ignore_case = true)]
    pub game: Game,
    /// A number that repeats a sitting's dice
    #[arg(long, value_name = "N", default_value = "random", value_parser = numbers::seed)]
    pub seed: u64,
    /// Use these faces in order, in place of random ones
    #[arg(long, value_name = "4,3,…", value_parser = numbers::list)]
    pub dice: Option<List>,
    /// The computer's strategy [default: optimal]
    #[arg(long, value_name = "NAME", help_heading = JEOPARDY_HEADING)]
    pub opponent: Option<String>,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(Debug, Args)]
#[command(after_help = "Give the rules and strategies that the simulation had.

Examples:
  sim replay elimination --seed 7 --game 123456
  sim replay pig --strategy optimal --game 0")]
pub struct Replay {
    /// The game that was simulated
    #[arg(ignore_case = true)]
    pub game: Game,
    /// The game's number, counted from 0 as in --log
    #[arg(long = "game", value_name = "K", default_value = "0", value_parser = within::<u64>(0..=u64::MAX))]
    pub number: u64,
    #[command(flatten)]
    pub players: Players,
    #[command(flatten)]
    pub series: Series,
    /// Print the result as one JSON object, in place of the moves
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(Debug, Args)]
pub struct Players {
    /// A name from `sim list`, a .rhai script or a .csv policy [default: greedy-sum; hold-at-21 in dirty-dice,
    /// hold-at-20 in pig]
    #[arg(short, long, value_name = "NAME")]
    pub strategy: Option<String>,
    /// The other player's strategy [default: hold-at-21; hold-at-20 in pig]
    #[arg(long, value_name = "NAME", help_heading = JEOPARDY_HEADING)]
    pub opponent: Option<String>,
}

/// What fixes each numbered game, beside the rules and the strategies.
#[derive(Debug, Args)]
pub struct Series {
    /// A number that fixes the dice of every game, or `random`
    #[arg(long, value_name = "N", default_value = "1", value_parser = numbers::seed)]
    pub seed: u64,
    /// Give a game up after this many turns [default: 1000000]
    #[arg(long, value_name = "N", value_parser = within::<u32>(1..=1_000_000_000), help_heading = JEOPARDY_HEADING)]
    pub max_turns: Option<u32>,
}

impl Series {
    pub fn turn_cap(&self) -> u32 {
        self.max_turns.unwrap_or(Run::DEFAULT_MAX_TURNS)
    }
}

#[derive(Debug, Args)]
pub struct RunFlags {
    /// Games to play, for each pairing in a comparison: 1000000, 1e6, 10M
    #[arg(short = 'n', long, value_name = "N", default_value = "1000000", value_parser = numbers::games)]
    pub games: u64,
    #[command(flatten)]
    pub series: Series,
    /// Force avx512, avx2, neon, portable or plain; the results are the same [default: the fastest]
    #[arg(long, value_name = "NAME", env = "SIM_BACKEND", hide_env_values = true, display_order = 101)]
    pub backend: Option<Backend>,
}

#[derive(Debug, Args)]
pub struct OutputFlags {
    /// Where the CSV goes; - is standard output [default: a new name in results/]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Draw the result
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    /// Print one JSON object in place of the summary
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct RankBy {
    /// What is best: the least mean score, or the best chance of clearing [default: mean]
    #[arg(long, value_name = "AIM", value_parser = one_of!(Aim), ignore_case = true, help_heading = TILE_HEADING)]
    rank_by: Option<Aim>,
}

impl RankBy {
    pub fn aim(&self, game: Game) -> super::Result<Aim> {
        game.check_flags(Family::Tiles, &[("--rank-by", self.rank_by.is_some())])?;
        Ok(self.rank_by.unwrap_or(Aim::Mean))
    }
}

#[test]
fn the_flags_are_consistent() {
    command().debug_assert();
}
