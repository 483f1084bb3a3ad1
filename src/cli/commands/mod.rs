//! The commands. Each file has one command's flags, and turns them into a request for the library.

mod advise;
mod balance;
mod card;
mod compare;
mod list;
mod play;
mod replay;
mod review;
mod show;
mod simulate;
mod solve;
mod sweep;

use std::ffi::OsString;

use clap::{FromArgMatches, Subcommand};

use super::flags::with_defaults;
use super::terminal::{Signals, console};
use super::{Failure, Result};
use crate::load::Game;
use crate::typed;
use crate::words::{lines, printable, suggestion};

const EXAMPLES: &str = "Examples:
  sim elimination --strategy greedy -n 1000000
  sim compare dirty-dice hold-at-15..25
  sim solve pig
  sim play dirty-dice";
const FIRST_GAMES: [&str; 2] = ["elimination", "dirty-dice"];
const HELP: &str = "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";
const USAGE: &str = "sim <GAME> [OPTIONS]            to simulate a game\n       sim <COMMAND> <GAME> [OPTIONS]";

#[derive(Debug, Subcommand)]
pub enum Command {
    /// A game's name is the command that simulates it.
    #[command(skip)]
    Simulate(Box<Game>, simulate::Flags),
    /// Rank strategies, and tell real gaps from noise
    Compare(compare::Flags),
    /// Work out exact figures, or how to play perfectly
    Solve(solve::Flags),
    /// Show where a strategy loses, and how much
    Review(review::Flags),
    /// Try a range of values for a rule, or for a number in your strategy
    Sweep(sweep::Flags),
    /// Tell whether a game is fair, tense, and worth playing well
    Balance(balance::Flags),
    /// Find a good strategy that is short enough to remember
    Card(card::Flags),
    /// Rate the choices in one position
    Advise(advise::Flags),
    /// Play at the prompt
    Play(play::Flags),
    /// Show one game of a simulation, move by move
    Replay(replay::Flags),
    /// List the games and strategies
    List,
    /// Print a game as a file to edit
    Show(show::Flags),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub fn run(self, signals: &Signals) -> Result<()> {
        match self {
            Self::Simulate(game, flags) => simulate::run(*game, flags, signals),
            Self::Compare(flags) => compare::run(flags, signals),
            Self::Solve(flags) => solve::run(flags),
            Self::Review(flags) => review::run(flags),
            Self::Sweep(flags) => sweep::run(flags, signals),
            Self::Balance(flags) => balance::run(flags),
            Self::Card(flags) => card::run(flags),
            Self::Advise(flags) => advise::run(flags),
            Self::Play(flags) => play::run(flags),
            Self::Replay(flags) => replay::run(flags),
            Self::List => list::run(),
            Self::Show(flags) => show::run(flags),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut definition(&Game::all_built_in()), "sim", &mut script);
                console::print(String::from_utf8_lossy(&script).trim_end())
            }
        }
    }
}

/// The command, and the number of threads that was asked for.
pub fn parse(arguments: &[OsString]) -> Result<(Command, Option<usize>)> {
    let built_in = Game::all_built_in();
    // Working out a game's rules takes a moment, so only a game that is named has them in its help.
    let named = built_in.iter().filter(|game| arguments.iter().any(|argument| argument == game.name()));
    let asks_for_help = arguments.iter().any(|argument| ["-h", "--help", "help"].iter().any(|word| argument == word));
    let lenient = named.filter(|_| asks_for_help).fold(definition(&built_in), |program, game| {
        program.mut_subcommand(game.name(), |command| with_defaults(command, game))
    });
    let lenient = with_games_apart(lenient, &built_in).allow_external_subcommands(true);
    let mut matches = lenient.clone().try_get_matches_from(arguments)?;
    let name = matches.subcommand_name().unwrap_or_default().to_owned();

    let game = if Command::has_subcommand(&name) { None } else { Some(find_game(&name, &lenient)?) };
    if let (Some(game), None) = (&game, lenient.find_subcommand(&name)) {
        // The flags after any other game's name can be read only now that it is known to be one.
        let command = with_negative_numbers(with_defaults(simulate::command(&name, game), game));
        matches = definition(&built_in).subcommand(command).try_get_matches_from(arguments)?;
    }
    let command = match game.zip(matches.subcommand_matches(&name)) {
        Some((game, flags)) => Command::Simulate(game.into(), simulate::Flags::from_arg_matches(flags)?),
        None => Command::from_arg_matches(&matches)?,
    };
    Ok((command, matches.get_one("threads").copied()))
}

/// Lists the games under the commands, in place of among them.
fn with_games_apart(program: clap::Command, games: &[Game]) -> clap::Command {
    let names: Vec<&str> = games.iter().map(Game::name).collect();
    let (first, others): (Vec<&Game>, Vec<&Game>) = games.iter().partition(|game| FIRST_GAMES.contains(&game.name()));
    let first: String = first.iter().map(|game| format!("  {:13}{}\n", game.name(), game.about())).collect();
    let others = lines(&others.into_iter().map(Game::name).collect::<Vec<_>>().join(", "), 76).join("\n  ");
    let own = "The path of a .toml file with your own rules is a game too. `sim list` says more about each.";
    let heading = *program.get_styles().get_header();
    let program = program.after_help(format!("{heading}Games:{heading:#}\n{first}  {others}\n\n{own}"));
    program.mut_subcommands(|command| {
        let is_game = names.contains(&command.get_name());
        command.hide(is_game)
    })
}

/// A word that is neither a game nor a command may be a slip for either.
fn find_game(name: &str, program: &clap::Command) -> Result<Game> {
    Game::find(name).map_err(|error| match error {
        crate::Error::Name(_) if !name.contains(['.', '/']) => {
            let files = Game::files().into_iter().filter_map(|path| Some(printable(path.file_stem()?.to_str()?)));
            let known = program.get_subcommands().map(|command| command.get_name().to_owned()).chain(files);
            let (name, hint) = (printable(name), suggestion(&name.to_lowercase(), known));
            Failure::Usage(format!("there is no command or game `{name}`{hint}; `sim --help` lists them"))
        }
        error => error.into(),
    })
}

/// The whole command line, with a command for each of `games`.
pub fn definition(games: &[Game]) -> clap::Command {
    let threads = clap::Arg::new("threads")
        .long("threads")
        .help("Threads to work on; the results are the same for any number [default: every core]")
        .value_name("N")
        .value_parser(typed::threads)
        .allow_negative_numbers(true)
        .global(true)
        .display_order(100);
    let program = clap::Command::new("sim").subcommands(games.iter().map(|game| simulate::command(game.name(), game)));
    Command::augment_subcommands(program)
        .about("Simulates, solves and plays dice games, with the exact answer beside an estimate where there is one")
        .version(env!("CARGO_PKG_VERSION"))
        .bin_name("sim")
        .max_term_width(110)
        .before_help(EXAMPLES)
        .override_usage(USAGE)
        .help_template(HELP)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .arg(threads)
        .mut_subcommands(with_negative_numbers)
}

/// So that `-n -5` is told what -n accepts, and `--score -5` works.
fn with_negative_numbers(command: clap::Command) -> clap::Command {
    command.mut_args(|arg| {
        let takes_a_value = arg.get_action().takes_values();
        arg.allow_negative_numbers(takes_a_value)
    })
}

#[test]
fn the_flags_are_consistent() {
    definition(&Game::all_built_in()).debug_assert();
}
