//! The commands, as the program, Python and the page all run them: flags in, and a report out.

mod arguments;
mod table;

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, FromArgMatches};

pub use self::arguments::{Arguments, Takes};
pub use self::table::{COMMANDS, SIMULATE};
use crate::family::EachGame;
use crate::load::Game;
use crate::report::Report;
use crate::report::output::Output;
use crate::{Error, Notice, Result, Watcher};

/// One kind of request, with all that a front end says about it.
pub struct Command {
    /// Such as `compare`.
    pub name: &'static str,
    /// A line on what it does.
    pub about: &'static str,
    /// The end of its help.
    pub examples: &'static str,
    /// The files that it can write, each with the help of its flag.
    pub outputs: &'static [(Output, &'static str)],
    request: fn(clap::Command) -> clap::Command,
    prepare: fn(&Call, &dyn Watcher) -> Result<Prepared>,
}

impl Command {
    /// The command of this name.
    pub fn called(name: &str) -> Result<&'static Self> {
        let found = COMMANDS.iter().chain([&SIMULATE]).find(|command| command.name == name);
        found.ok_or_else(|| Error::Name(format!("there is no command `{name}`")))
    }

    /// Adds the flags of its request and of its outputs.
    pub fn flags(&self, parser: clap::Command) -> clap::Command {
        let flag = |&(output, help): &(Output, &'static str)| {
            let name = output.key().name().to_owned();
            let flag = Arg::new(&name).long(name).value_name(output.placeholder()).help(help).help_heading(None);
            flag.short((output == Output::Csv).then_some('o')).value_parser(clap::value_parser!(PathBuf))
        };
        let force = Arg::new("force").long("force").action(ArgAction::SetTrue).help_heading(None);
        let force = force.help("Let --script replace a file that sim did not write");
        let writes_a_script = self.outputs.iter().any(|&(output, _)| output == Output::Script);
        (self.request)(parser).args(self.outputs.iter().map(flag)).args(writes_a_script.then_some(force))
    }
}

/// A command with its game and its flags.
pub struct Call {
    /// The command.
    pub command: &'static Command,
    /// The game.
    pub game: Game,
    /// What [`Command::flags`] has read.
    pub flags: ArgMatches,
    /// Whether anyone will read the report's text.
    pub wants_text: bool,
}

/// A call that has done all that is likely to fail.
pub enum Prepared {
    /// Nothing is left to do.
    Done(Box<dyn Report>),
    /// What is left can be cut short, and still gives a result.
    Games(Box<dyn Games>),
}

/// Games that are ready to be played.
pub trait Games {
    /// What there is to say before they are.
    fn notices(&self) -> &[Notice] {
        &[]
    }

    /// What [`Report::file_name`] will be if every game is played.
    fn file_name(&self) -> Option<String> {
        None
    }

    /// Plays a little, if the whole may take long, and says how many times as long that will take.
    fn rehearse(&self) -> Option<f64> {
        None
    }

    /// Plays them. Only a simulation has ends to give to `each`.
    fn play(self: Box<Self>, watcher: &dyn Watcher, each: Option<EachGame>) -> Result<Box<dyn Report>>;
}

impl Call {
    /// Gives the game those of the constants that are set which are its own.
    pub fn new(command: &'static Command, game: Game, flags: ArgMatches) -> Result<Self> {
        let constants: Vec<(String, String)> =
            flags.try_get_many("set").ok().flatten().into_iter().flatten().cloned().collect();
        Ok(Self { command, game: game.with_constants(&constants)?, flags, wants_text: true })
    }

    /// The files that were asked for.
    pub fn outputs(&self) -> impl Iterator<Item = (Output, &Path)> {
        let path = |output: Output| self.flags.get_one::<PathBuf>(output.key().name()).map(PathBuf::as_path);
        self.command.outputs.iter().filter_map(move |&(output, _)| Some((output, path(output)?)))
    }

    /// Whether this file was asked for.
    pub fn wants(&self, output: Output) -> bool {
        self.outputs().any(|(wanted, _)| wanted == output)
    }

    /// Its outputs, none of which is claimed yet.
    #[cfg(feature = "system")]
    pub fn files(&self) -> crate::save::Files {
        let strategies =
            self.flags.ids().filter_map(|id| self.flags.try_get_many::<crate::load::Contender>(id.as_str()).ok()?);
        let files = strategies.flatten().flat_map(|strategy| strategy.files(self.game.family()));
        let mut files = crate::save::Files::new(self.game.path().map(PathBuf::from).into_iter().chain(files).collect());
        files.force = self.wants(Output::Script) && self.flags.get_flag("force");
        files
    }

    /// Does all that comes before any games.
    pub fn prepare(&self, watcher: &dyn Watcher) -> Result<Prepared> {
        (self.command.prepare)(self, watcher)
    }

    /// Does it all, and gives `each` the end of every game of a simulation.
    pub fn run(&self, watcher: &dyn Watcher, each: Option<EachGame>) -> Result<Box<dyn Report>> {
        match self.prepare(watcher)? {
            Prepared::Done(report) => Ok(report),
            Prepared::Games(games) => games.play(watcher, each),
        }
    }

    fn request<R: FromArgMatches>(&self, new: fn(Game) -> R) -> Result<R> {
        filled(new(self.game.clone()), &self.flags)
    }
}

/// A request with the flags that were given. The others keep the request's own defaults.
pub fn filled<R: FromArgMatches>(mut request: R, flags: &ArgMatches) -> Result<R> {
    request.update_from_arg_matches(flags).map_err(|error| Error::setting(error.to_string()))?;
    Ok(request)
}
