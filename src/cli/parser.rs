//! The command line: its help, and what it asks for.

use std::ffi::OsString;

use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches, Subcommand};

use super::rule_flags::{RuleFlags, heading, with_defaults};
use super::terminal::{Signals, console};
use super::{Failure, Result, list, play, run, show};
use crate::command::{COMMANDS, Call, Command, SIMULATE};
use crate::family::{FAMILIES, Family};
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

/// The name of the argument that names the game, which is not the `--game` of a replay.
const GAME: &str = "game_name";

/// What the command line asks for.
pub enum Job {
    Report(Box<Call>),
    Other(Other),
}

/// The commands that only the program has.
#[derive(Debug, Subcommand)]
pub enum Other {
    /// Play at the prompt
    Play(Box<play::Flags>),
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

impl Job {
    pub fn run(self, signals: &Signals) -> Result<()> {
        match self {
            Self::Report(call) => run::run(&call, signals),
            Self::Other(Other::Play(flags)) => play::run(*flags),
            Self::Other(Other::List) => list::run(),
            Self::Other(Other::Show(flags)) => show::run(flags),
            Self::Other(Other::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut definition(&Game::all_built_in()), "sim", &mut script);
                console::print(String::from_utf8_lossy(&script).trim_end())
            }
        }
    }
}

/// The job, and the number of threads that was asked for.
pub fn parse(arguments: &[OsString]) -> Result<(Job, Option<usize>)> {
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

    let job = if Other::has_subcommand(&name) {
        Job::Other(Other::from_arg_matches(&matches)?)
    } else if let Some(command) = COMMANDS.iter().find(|command| command.name == name) {
        let game = matches.subcommand().and_then(|(_, flags)| flags.get_one::<String>(GAME));
        call(command, Game::find(game.map_or("", String::as_str))?, &matches)?
    } else {
        let game = find_game(&name, &lenient)?;
        if lenient.find_subcommand(&name).is_none() {
            // The flags after any other game's name can be read only now that it is known to be one.
            let command = with_negative_numbers(with_defaults(simulation(&name, &game), &game));
            matches = definition(&built_in).subcommand(command).try_get_matches_from(arguments)?;
        }
        call(&SIMULATE, game, &matches)?
    };
    Ok((job, matches.get_one("threads").copied()))
}

fn call(command: &'static Command, game: Game, matches: &ArgMatches) -> Result<Job> {
    let flags = matches.subcommand().map(|(_, flags)| flags.clone()).unwrap_or_default();
    let game = RuleFlags::from_arg_matches(&flags)?.apply(game)?;
    Ok(Job::Report(Box::new(Call { wants_text: !flags.get_flag("json"), ..Call::new(command, game, flags)? })))
}

/// Adds a command's own flags, and those that all have. One that only one family takes stands under its name.
fn with_flags(parser: clap::Command, command: &Command) -> clap::Command {
    let json =
        Arg::new("json").long("json").action(ArgAction::SetTrue).help("Print one JSON object in place of the text");
    command.flags(RuleFlags::augment_args(parser)).arg(json.help_heading(None)).mut_args(|flag| {
        match flag.get_help_heading().is_none().then(|| heading(flag.get_id().as_str())).flatten() {
            Some(family) => flag.help_heading(family),
            None => flag,
        }
    })
}

fn subcommand(command: &Command) -> clap::Command {
    let game = Arg::new(GAME)
        .value_name("GAME")
        .required(true)
        .help("The game: a name from `sim list`, or a .toml or .rhai file");
    let parser = with_flags(clap::Command::new(command.name).arg(game), command);
    parser.about(command.about).long_about(None).after_help(command.examples)
}

/// The command that simulates `game`. Its help leaves out other families' flags.
fn simulation(name: &str, game: &Game) -> clap::Command {
    let is_foreign = |flag: &Arg| {
        let is_its_own = |family: &Family| {
            family.settings.iter().any(|setting| flag.get_id() == setting.flag) || family.takes(flag.get_id().as_str())
        };
        !is_its_own(game.family()) && FAMILIES.iter().copied().any(is_its_own)
    };
    let examples = examples(game.name()).map(|flags| format!("\n  sim {name} {flags}")).concat();
    with_flags(clap::Command::new(name.to_owned()), &SIMULATE)
        .about(format!("{} {}", SIMULATE.about, game.title()))
        .long_about(None)
        .after_help(format!("Examples:{examples}"))
        .mut_args(|flag| if is_foreign(&flag) { flag.hide(true) } else { flag })
}

fn examples(game: &str) -> [&'static str; 2] {
    match game {
        "elimination" => ["--strategy greedy -n 1000000", "--strategy optimal-clear --seed random --plot scores.svg"],
        "shut-the-box" => ["--strategy optimal --one-die high-shut", "-n 1000 --log games.csv"],
        "dirty-dice" => {
            ["--strategy hold-at-21 --opponent hold-at-15 --goal 150", "--strategy roll-6 --opponent optimal --json"]
        }
        "pig" => ["--strategy keep-pace --opponent optimal", "--strategy hold-at-25 --first player -o scores.csv"],
        _ => ["--strategy optimal --plot scores.svg", "-n 1000 --log games.csv"],
    }
}

/// Lists the games under the commands, in place of among them.
fn with_games_apart(program: clap::Command, games: &[Game]) -> clap::Command {
    let names: Vec<&str> = games.iter().map(Game::name).collect();
    let (first, others): (Vec<&Game>, Vec<&Game>) = games.iter().partition(|game| FIRST_GAMES.contains(&game.name()));
    let first: String = first.iter().map(|game| format!("  {:13}{}\n", game.name(), game.about())).collect();
    let others = lines(&others.into_iter().map(Game::name).collect::<Vec<_>>().join(", "), 76).join("\n  ");
    let own = "The path of a .toml file or a .rhai program is a game too. `sim list` says more about each.";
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
fn definition(games: &[Game]) -> clap::Command {
    let threads = clap::Arg::new("threads")
        .long("threads")
        .help("Threads to work on; the results are the same for any number [default: every core]")
        .value_name("N")
        .value_parser(typed::threads)
        .allow_negative_numbers(true)
        .global(true)
        .display_order(100);
    let program = clap::Command::new("sim").subcommands(games.iter().map(|game| simulation(game.name(), game)));
    Other::augment_subcommands(program.subcommands(COMMANDS.iter().map(subcommand)))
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
