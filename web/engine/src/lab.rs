//! An experiment: one of the program's commands, with its result in every form.

use serde::{Deserialize, Serialize};
use sim::internal::{Arguments, Block, Call, Command, Layout, Output, ShellLine, Solutions, Team};
use sim::{Watcher, report};
use tsify::Tsify;

use crate::failure::Failure;
use crate::rules::Rules;
use crate::strategy::Strategy;
use crate::watcher::{Impatient, InTeam, Worker};
use crate::words::{in_words, without_commands};

/// Whatever is left out has the command's default.
#[derive(Clone, PartialEq, Deserialize, Tsify)]
pub struct Experiment {
    /// The command's name.
    study: String,
    rules: Rules,
    /// Only a comparison has more than one.
    strategies: Vec<Strategy>,
    #[tsify(optional)]
    opponent: Option<Strategy>,
    #[tsify(optional)]
    games: Option<String>,
    #[tsify(optional)]
    seed: Option<String>,
    #[serde(default)]
    exact: bool,
    #[serde(default)]
    vary: Vec<String>,
    #[tsify(optional)]
    size: Option<String>,
    #[tsify(optional)]
    fallback: Option<Strategy>,
    #[tsify(optional)]
    columns: Option<String>,
    #[tsify(optional)]
    max_turns: Option<String>,
    #[tsify(optional)]
    as_written: Option<String>,
}

/// A run of so many games, shared among so many workers.
#[derive(Clone, Copy, Deserialize, Tsify)]
pub struct Teamwork {
    games: u64,
    size: u64,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Attempted {
    Report(Report),
    SlowGames(u64),
}

#[derive(Serialize, Tsify)]
pub struct Report {
    blocks: Vec<Block>,
    notices: Vec<Notice>,
    json: String,
    /// The line that gives the same at a terminal, and the files that it reads.
    command: String,
    files: Vec<NamedText>,
    script: Option<String>,
    /// Whether its picture and its CSV need no more work.
    is_complete: bool,
}

#[derive(Serialize, Tsify)]
struct Notice {
    text: String,
    is_warning: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
struct NamedText {
    name: String,
    text: String,
}

#[derive(Serialize, Tsify)]
pub struct Pictures {
    wide: String,
    narrow: String,
}

pub struct Finished {
    experiment: Experiment,
    command: String,
    result: Box<dyn report::Report>,
}

/// The last experiment.
#[derive(Default)]
pub struct Lab(Option<Finished>);

impl Lab {
    pub fn run(&mut self, experiment: Experiment, solutions: &Solutions) -> Result<&Finished, Failure> {
        let finished = match self.0.take().filter(|last| last.experiment == experiment) {
            Some(finished) => finished,
            None => experiment.run(solutions, &Worker)?,
        };
        Ok(self.0.insert(finished))
    }

    pub fn attempt(&mut self, experiment: Experiment, solutions: &Solutions) -> Result<Attempted, Failure> {
        let watcher = Impatient::default();
        let finished = experiment.run(solutions, &watcher);
        Ok(match watcher.stopped_games() {
            Some(games) => Attempted::SlowGames(games),
            None => Attempted::Report(self.0.insert(finished?).report()),
        })
    }

    pub fn merge(
        &mut self,
        experiment: Experiment,
        team: Teamwork,
        parts: Vec<(u64, String)>,
        solutions: &Solutions,
    ) -> Result<Report, Failure> {
        let watcher = InTeam(Team::leader(team.games, team.size, parts));
        Ok(self.0.insert(experiment.run(solutions, &watcher)?).report())
    }
}

impl Experiment {
    /// One member's parts. The leader meets any failure for itself.
    pub fn share(self, team: Teamwork, member: u64, solutions: &Solutions) -> Vec<(u64, String)> {
        let watcher = InTeam(Team::member(team.games, team.size, member));
        _ = self.run(solutions, &watcher);
        watcher.0.take_parts()
    }

    fn run(self, solutions: &Solutions, watcher: &dyn Watcher) -> Result<Finished, Failure> {
        let command = Command::called(&self.study)?;
        let game = self.rules.game()?.sharing(solutions.clone());
        let mut arguments = Arguments::new(|parser| command.flags(parser));
        let verb = Some(command.name).filter(|&name| name != "simulate");
        let mut line = ShellLine::of_game(verb, &self.rules.typed());
        for (key, strategy) in self.strategies() {
            arguments.strategy(key, strategy.contender()?);
            line =
                if key == "strategies" { line.words([&strategy.name]) } else { line.option(key, Some(&strategy.name)) };
        }
        for (key, text) in self.texts() {
            arguments.text(key, text);
            // A flag whose value may be left out must be joined to it.
            line = match key {
                "as_written" => line.words([format!("--as-written={text}")]),
                _ => line.option(key, Some(text)),
            };
        }
        if self.exact {
            arguments.switch("exact");
            line = line.option("exact", Some(""));
        }
        let line = line.changes(game.changes()).to_string();
        let result = Call::new(command, game, arguments.parse()?)?.run(watcher, None)?;
        Ok(Finished { experiment: self, command: line, result })
    }

    /// Each strategy, with the key of its flag.
    fn strategies(&self) -> Vec<(&'static str, &Strategy)> {
        let key = if self.study == "compare" { "strategies" } else { "strategy" };
        let others = [("opponent", &self.opponent), ("fallback", &self.fallback)];
        let others = others.into_iter().filter_map(|(key, strategy)| Some((key, strategy.as_ref()?)));
        self.strategies.iter().map(|strategy| (key, strategy)).chain(others).collect()
    }

    /// The same for what was typed.
    fn texts(&self) -> Vec<(&'static str, &String)> {
        let single = [("games", &self.games), ("seed", &self.seed), ("size", &self.size), ("columns", &self.columns)];
        let rare = [("max_turns", &self.max_turns), ("as_written", &self.as_written)];
        let single = single.into_iter().chain(rare).filter_map(|(key, text)| Some((key, text.as_ref()?)));
        single.chain(self.vary.iter().map(|text| ("vary", text))).collect()
    }

    fn files(&self) -> Vec<NamedText> {
        let scripts = self.strategies().into_iter().filter_map(|(_, it)| Some((it.name.clone(), it.text.as_deref()?)));
        let mut files: Vec<NamedText> =
            scripts.chain(self.rules.file()).map(|(name, text)| NamedText { name, text: text.into() }).collect();
        files.sort();
        files.dedup();
        files
    }
}

impl Finished {
    pub fn report(&self) -> Report {
        let mut blocks: Vec<Block> = self.result.blocks().into_iter().filter_map(for_the_page).collect();
        if !blocks.iter().any(|block| matches!(block, Block::Verdict { .. })) {
            blocks.push(Block::Verdict { paragraphs: vec![self.result.verdict()] });
        }
        let notice =
            |notice: &sim::Notice| Notice { text: in_words(&notice.message()), is_warning: notice.is_warning() };
        Report {
            blocks,
            notices: self.result.notices().iter().map(notice).collect(),
            json: self.result.json(),
            command: self.command.clone(),
            files: self.experiment.files(),
            script: self.result.script(),
            is_complete: self.result.is_complete(),
        }
    }

    pub fn pictures(&self) -> Result<Pictures, Failure> {
        self.result.complete(&Worker)?;
        let picture = self.result.picture().ok_or_else(|| Failure::plain("this result has no picture"))?;
        Ok(Pictures {
            wide: picture.draw(Output::Plot, Layout::Wide)?,
            narrow: picture.draw(Output::Plot, Layout::Narrow)?,
        })
    }

    pub fn csv(&self) -> Result<String, Failure> {
        self.result.complete(&Worker)?;
        let mut csv = Vec::new();
        Output::Csv.write(&*self.result, "".as_ref(), &mut csv, &Worker)?;
        Ok(String::from_utf8_lossy(&csv).into())
    }
}

fn for_the_page(block: Block) -> Option<Block> {
    Some(match block {
        Block::Command { .. } | Block::Histogram { .. } => return None,
        Block::Note { text } => Block::Note { text: without_commands(&text) },
        Block::Paragraph { text } => Block::Paragraph { text: without_commands(&text) },
        Block::Section { title, paragraphs } => {
            Block::Section { title, paragraphs: paragraphs.iter().map(|text| without_commands(text)).collect() }
        }
        other => other,
    })
}
