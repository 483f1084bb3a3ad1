//! An experiment: one of the program's commands, with its result in every form.

use serde::{Deserialize, Serialize};
use sim::internal::{Arguments, Block, Call, Command, Layout, Output, ShellLine, Solutions};
use sim::report;
use tsify::Tsify;

use crate::Worker;
use crate::failure::{Failure, in_words};
use crate::rules::Rules;
use crate::strategy::Strategy;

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
            None => experiment.run(solutions)?,
        };
        Ok(self.0.insert(finished))
    }
}

impl Experiment {
    fn run(self, solutions: &Solutions) -> Result<Finished, Failure> {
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
            line = line.option(key, Some(text));
        }
        if self.exact {
            arguments.switch("exact");
            line = line.option("exact", Some(""));
        }
        let line = line.changes(game.changes()).to_string();
        let result = Call::new(command, game, arguments.parse()?)?.run(&Worker, None)?;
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
        let single = single.into_iter().filter_map(|(key, text)| Some((key, text.as_ref()?)));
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
        let mut blocks = self.result.blocks();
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
