//! An experiment: one of the program's commands, with its result in every form.

use serde::Deserialize;
use serde_json::{Value, json};
use sim::load::{Contender, Game, Options, Solutions};
use sim::report::{Block, Paper, Picture, Report, argument, flag};
use sim::study::{Balance, Compare, FindCard, Review, Simulate, Solve, Solved, Study, Sweep, Trials};
use sim::{Columns, Key, Notice, typed};

use crate::Worker;
use crate::failure::{Failure, in_words};
use crate::party::seed;
use crate::rules::Rules;
use crate::strategy::{self, Strategy};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Command {
    Simulate,
    Compare,
    Solve,
    Review,
    Sweep,
    Balance,
    Card,
}

/// Whatever is `None` has the command's default.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Experiment {
    study: Command,
    rules: Rules,
    /// Only a comparison has more than one.
    strategies: Vec<Strategy>,
    opponent: Option<Strategy>,
    games: Option<String>,
    seed: Option<String>,
    #[serde(default)]
    exact: bool,
    #[serde(default)]
    vary: Vec<String>,
    size: Option<String>,
    fallback: Option<Strategy>,
    columns: Option<String>,
}

/// A result of any study.
trait Outcome {
    fn json(&self) -> String;
    fn blocks(&self) -> Vec<Block>;
    fn csv(&self) -> Vec<u8>;
    fn notices(&self) -> &[Notice];
    fn picture(&self) -> &dyn Picture;
}

impl<R: Report + Picture> Outcome for R {
    fn json(&self) -> String {
        Report::json(self)
    }

    fn blocks(&self) -> Vec<Block> {
        Report::blocks(self)
    }

    fn csv(&self) -> Vec<u8> {
        let mut csv = Vec::new();
        // A vector takes every write.
        _ = self.rows().write_csv(&mut csv);
        csv
    }

    fn notices(&self) -> &[Notice] {
        Report::notices(self)
    }

    fn picture(&self) -> &dyn Picture {
        self
    }
}

enum Answer {
    /// Its distribution may still have to be worked out.
    Solved(Box<Solved>),
    Other(Box<dyn Outcome>),
}

pub struct Finished {
    experiment: Experiment,
    answer: Answer,
    /// Where none of its blocks is a verdict.
    verdict: Option<String>,
    script: Option<String>,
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
        let game = self.rules.game()?;
        let strategies: Vec<Contender> = self.strategies.iter().map(Strategy::contender).collect::<Result<_, _>>()?;
        let strategy = strategies.first().cloned();
        let opponent = strategy::optional(self.opponent.as_ref())?;
        let options = self.options(solutions)?;
        let trials = self.trials(game.usual_games(&strategies))?;
        let mut script = None;
        let (answer, verdict) = match self.study {
            Command::Simulate => {
                let mut request = Simulate::new(game);
                (request.strategy, request.opponent) = (strategy, opponent);
                (request.trials, request.options) = (trials, options);
                let summary = request.answer(&Worker)?;
                let verdict = summary.verdict();
                (Answer::Other(Box::new(summary)), Some(verdict))
            }
            Command::Compare => {
                let mut request = Compare::new(game);
                (request.strategies, request.opponent) = (strategies, opponent);
                (request.trials, request.options) = (trials, options);
                request.exact = self.exact;
                (Answer::Other(Box::new(request.answer(&Worker)?)), None)
            }
            Command::Solve => {
                let mut request = Solve::new(game);
                (request.strategy, request.opponent) = (strategy, opponent);
                request.options = options;
                let solved = request.answer(&Worker)?;
                let verdict = solved.summary.verdict();
                (Answer::Solved(solved.into()), Some(verdict))
            }
            Command::Review => {
                let mut request = Review::new(game);
                (request.strategy, request.opponent) = (strategy, opponent);
                request.games = self.games.as_ref().map(|_| trials.games);
                request.seed = self.seed.as_ref().map(|_| trials.seed);
                request.options = options;
                let reviewed = request.answer(&Worker)?;
                let verdict = reviewed.verdict();
                (Answer::Other(Box::new(reviewed)), Some(verdict))
            }
            Command::Sweep => {
                let vary = self.vary.iter().map(|text| text.parse()).collect::<sim::Result<Vec<_>>>()?;
                let mut request = Sweep::new(game, vary);
                (request.strategy, request.opponent) = (strategy, opponent);
                (request.trials, request.options) = (trials, options);
                request.simulate = self.games.is_some();
                (Answer::Other(Box::new(request.answer(&Worker)?)), None)
            }
            Command::Balance => {
                let mut request = Balance::new(game);
                request.strategy = strategy;
                request.trials = self.trials(request.usual_games())?;
                request.fewer_if_long = self.games.is_none();
                request.options = options;
                (Answer::Other(Box::new(request.answer(&Worker)?)), None)
            }
            Command::Card => {
                let mut request = FindCard::new(game);
                request.opponent = opponent;
                request.size =
                    field("size", &self.size, typed::within(1..=FindCard::MOST_SIZE.into()))?.unwrap_or(request.size);
                request.options = options;
                let found = request.answer(&Worker)?;
                script = Some(found.script());
                let verdict = found.verdict();
                (Answer::Other(Box::new(found)), Some(verdict))
            }
        };
        Ok(Finished { experiment: self, answer, verdict, script })
    }

    fn options(&self, solutions: &Solutions) -> Result<Options, Failure> {
        let mut options = Options::default();
        options.solutions = Some(solutions.clone());
        options.fallback = strategy::optional(self.fallback.as_ref())?;
        options.columns = self.columns.as_deref().map(Columns::try_parse).transpose()?.unwrap_or_default();
        Ok(options)
    }

    fn trials(&self, usual_games: u64) -> Result<Trials, Failure> {
        let mut trials = Trials::default();
        trials.games = field("games", &self.games, typed::games)?.unwrap_or(usual_games);
        trials.seed = self.seed.as_deref().map(seed).transpose()?.unwrap_or(trials.seed);
        Ok(trials)
    }

    /// The line that gives the same at a terminal.
    fn command(&self, game: &Game) -> String {
        let verb = match self.study {
            Command::Simulate => None,
            Command::Compare => Some("compare"),
            Command::Solve => Some("solve"),
            Command::Review => Some("review"),
            Command::Sweep => Some("sweep"),
            Command::Balance => Some("balance"),
            Command::Card => Some("card"),
        };
        let mut words: Vec<String> = ["sim"].into_iter().chain(verb).map(Into::into).collect();
        words.push(argument(&self.rules.typed()));
        let names = self.strategies.iter().map(|strategy| &strategy.name);
        let is_field = self.study == Command::Compare;
        words.extend(names.clone().filter(|_| is_field).map(|name| argument(name)));
        let options = [
            ("strategy", names.clone().next().filter(|_| !is_field)),
            ("opponent", self.opponent.as_ref().map(|it| &it.name)),
            ("games", self.games.as_ref()),
            ("seed", self.seed.as_ref()),
            ("size", self.size.as_ref()),
            ("fallback", self.fallback.as_ref().map(|it| &it.name)),
            ("columns", self.columns.as_ref()),
        ];
        for (key, value) in options.into_iter().chain(self.vary.iter().map(|vary| ("vary", Some(vary)))) {
            words.extend(value.map(|value| format!("{} {}", flag(Key::Option(key)), argument(value))));
        }
        words.extend(self.exact.then(|| flag(Key::Option("exact"))));
        for (setting, value) in game.changes() {
            let value = if let sim::Value::Word(word) = value { argument(word) } else { value.to_string() };
            words.push(format!("{} {value}", flag(Key::Rule(setting.key))));
        }
        words.join(" ")
    }

    /// The files that the command reads.
    fn files(&self) -> Value {
        let all = self.strategies.iter().chain(&self.opponent).chain(&self.fallback);
        let mut files: Vec<(String, &str)> =
            all.filter_map(|it| Some((it.name.clone(), it.text.as_deref()?))).collect();
        files.extend(self.rules.file());
        files.sort();
        files.dedup();
        files.into_iter().map(|(name, text)| json!({ "name": name, "text": text })).collect()
    }
}

fn field<T>(name: &str, text: &Option<String>, read: impl Fn(&str) -> Result<T, String>) -> Result<Option<T>, Failure> {
    text.as_deref().map(read).transpose().map_err(|why| Failure::plain(format!("“{name}”: {why}")))
}

impl Finished {
    fn outcome(&self) -> &dyn Outcome {
        match &self.answer {
            Answer::Solved(solved) => &**solved,
            Answer::Other(outcome) => &**outcome,
        }
    }

    /// The same, with any distribution that a solution has left out.
    fn whole(&self) -> Result<&dyn Outcome, Failure> {
        if let Answer::Solved(solved) = &self.answer {
            solved.whole(&Worker)?;
        }
        Ok(self.outcome())
    }

    pub fn report(&self) -> Result<Value, Failure> {
        let outcome = self.outcome();
        let verdict = self.verdict.clone().map(|verdict| Block::Verdict { paragraphs: vec![verdict] });
        let notice =
            |notice: &Notice| json!({ "text": in_words(&notice.message()), "is_warning": notice.is_warning() });
        Ok(json!({
            "blocks": outcome.blocks().into_iter().chain(verdict).collect::<Vec<_>>(),
            "notices": outcome.notices().iter().map(notice).collect::<Value>(),
            "json": outcome.json(),
            "command": self.experiment.command(&self.experiment.rules.game()?),
            "files": self.experiment.files(),
            "script": self.script,
        }))
    }

    pub fn pictures(&self) -> Result<Value, Failure> {
        let picture = self.whole()?.picture();
        Ok(json!({ "wide": picture.svg_on(Paper::Wide)?, "narrow": picture.svg_on(Paper::Narrow)? }))
    }

    pub fn csv(&self) -> Result<Value, Failure> {
        Ok(String::from_utf8_lossy(&self.whole()?.csv()).into())
    }
}
