//! One function for each study. Like a command of the program, it fills a request and runs it.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};
use sim::cli::numbers;
use sim::load::Contender;
use sim::report::Log;
use sim::study::{Advise, Compare, FindCard, Replay, Review, Simulate, Solve, Sweep};

use crate::files::Files;
use crate::keywords::Keywords;
use crate::report::Report;
use crate::values::{items, joined, parsed, word};

#[pyfunction]
pub fn simulate<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    let (py, (game, mut given)) = (game.py(), Keywords::of_game(game, keywords)?);
    let mut request = Simulate::new(game);
    (request.options, (request.trials, _)) = (given.options()?, given.trials()?);
    (request.strategy, request.opponent) = (given.contender("strategy")?, given.contender("opponent")?);
    let mut files = Files::open(&mut given, &["log", "convergence"], request.inputs())?;
    request.convergence = files.has("convergence");

    Report::of(py, given.finish()?, move |watcher| {
        let prepared = request.prepare(watcher)?;
        let summary = if files.has("log") {
            let logged = files.write("log", |file| {
                let mut log = Log::new(file);
                let summary = prepared.play_each(watcher, |game, end| Ok(log.add(game, &end)?))?;
                Ok(log.finish().map(|()| summary)?)
            });
            logged?.ok_or(sim::Error::Stopped)?
        } else {
            prepared.play(watcher)?
        };
        files.write_text("convergence", || summary.convergence_svg())?;
        files.publish(summary)
    })
}

#[pyfunction]
pub fn solve<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    let (py, (game, mut given)) = (game.py(), Keywords::of_game(game, keywords)?);
    let mut request = Solve::new(game);
    (request.options, request.turn) = (given.options()?, given.switch("turn")?);
    (request.strategy, request.opponent) = (given.contender("strategy")?, given.contender("opponent")?);
    let mut files = Files::open(&mut given, &["policy", "values", "lengths"], request.inputs())?;

    Report::of(py, given.finish()?, move |watcher| {
        let solved = request.run(watcher)?;
        files.write("policy", |file| solved.write_policy(file))?;
        files.write("values", |file| solved.write_values(file, watcher))?;
        files.write("lengths", |file| solved.write_lengths(file, watcher))?;
        files.publish(solved)
    })
}

#[pyfunction]
pub fn compare<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    let (py, (game, mut given)) = (game.py(), Keywords::of_game(game, keywords)?);
    let mut request = Compare::new(game);
    (request.options, (request.trials, _)) = (given.options()?, given.trials()?);
    (request.strategies, request.opponent) = (field(&mut given)?, given.contender("opponent")?);
    (request.rank_by, request.exact) = (given.parse("rank_by")?, given.switch("exact")?);
    (request.turn, request.against_optimal) = (given.switch("turn")?, given.switch("against_optimal")?);
    let files = Files::open(&mut given, &[], request.inputs())?;
    Report::of(py, given.finish()?, move |watcher| files.publish(request.run(watcher)?))
}

/// One strategy, a list of them, or a dict whose keys label its callables.
fn field(given: &mut Keywords) -> PyResult<Vec<Contender>> {
    const NAME: &str = "strategies";
    let Some(field) = given.take(NAME)? else { return Ok(Vec::new()) };
    if let Ok(labelled) = field.cast::<PyMapping>() {
        let enter = |pair: Bound<'_, PyAny>| {
            let (label, strategy): (Bound<PyAny>, Py<PyAny>) = pair.extract()?;
            given.callables.contender(NAME, strategy.bind(field.py()), Some(word(NAME, &label)?))
        };
        return labelled.items()?.iter().map(enter).collect();
    }
    let all = items(NAME, &field)?.unwrap_or_else(|| vec![field]);
    all.iter().map(|strategy| given.callables.contender(NAME, strategy, None)).collect()
}

#[pyfunction]
pub fn review<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    let (py, (game, mut given)) = (game.py(), Keywords::of_game(game, keywords)?);
    let mut request = Review::new(game);
    (request.options, request.rank_by) = (given.options()?, given.parse("rank_by")?);
    (request.strategy, request.opponent) = (given.contender("strategy")?, given.contender("opponent")?);
    let files = Files::open(&mut given, &[], request.inputs())?;
    Report::of(py, given.finish()?, move |watcher| files.publish(request.run(watcher)?))
}

#[pyfunction]
pub fn sweep<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    let (py, (game, mut given)) = (game.py(), Keywords::of_game(game, keywords)?);
    let vary = given.assignments("vary", joined)?;
    let vary: Vec<_> = vary.iter().map(|text| parsed("vary", text, str::parse)).collect::<PyResult<_>>()?;
    let mut request = Sweep::new(game, vary);
    (request.options, request.rank_by) = (given.options()?, given.parse("rank_by")?);
    (request.trials, request.simulate) = given.trials()?;
    (request.strategy, request.opponent) = (given.contender("strategy")?, given.contender("opponent")?);
    let files = Files::open(&mut given, &[], request.inputs())?;

    // A sweep goes on past a point that fails, and keeps only the words of its error.
    let raised = given.callables.raised();
    Report::of(py, given.finish()?, move |watcher| {
        let swept = request.run(watcher)?;
        raised.check(swept.points.iter().filter_map(|point| point.error.as_deref()))?;
        files.publish(swept)
    })
}

#[pyfunction]
pub fn card<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    let (py, (game, mut given)) = (game.py(), Keywords::of_game(game, keywords)?);
    let mut request = FindCard::new(game);
    (request.options, request.rank_by) = (given.options()?, given.parse("rank_by")?);
    (request.opponent, request.size) = (given.contender("opponent")?, given.whole("size")?.unwrap_or(request.size));
    let mut files = Files::open(&mut given, &["script"], request.inputs())?;

    Report::of(py, given.finish()?, move |watcher| {
        let found = request.run(watcher)?;
        files.write_text("script", || Ok(found.script()))?;
        files.publish(found)
    })
}

#[pyfunction]
pub fn advise<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    // Here `dice` is part of the position, and the rule goes by its flag's name alone.
    let keywords = keywords.copy()?;
    let dice = keywords.call_method1("pop", ("dice", game.py().None()))?;
    let (py, (game, mut given)) = (game.py(), Keywords::of_game(game, &keywords)?);
    let mut request = Advise::new(game);
    let list = |text: &str| numbers::list(text).map(|list| list.0);
    request.dice = (!dice.is_none()).then(|| parsed("dice", &joined("dice", &dice)?, list)).transpose()?;
    (request.open, request.rank_by) = (given.read("open", list)?, given.parse("rank_by")?);
    (request.score, request.opponent_score) = (given.whole("score")?, given.whole("opponent_score")?);
    (request.total, request.strikes) = (given.whole("total")?, given.whole("strikes")?);
    (request.throw, request.keep) = (given.joined("throw")?, given.joined("keep")?);
    request.reply = given.truth("reply")?;
    Report::of(py, given.finish()?, move |watcher| request.run(watcher))
}

#[pyfunction]
pub fn replay<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    let (py, (game, mut given)) = (game.py(), Keywords::of_game(game, keywords)?);
    let mut request = Replay::new(game);
    (request.options, request.number) = (given.options()?, given.whole("game")?.unwrap_or(request.number));
    (request.seed, request.max_turns) = (given.seed()?, given.whole("max_turns")?);
    (request.strategy, request.opponent) = (given.contender("strategy")?, given.contender("opponent")?);
    Report::of(py, given.finish()?, move |watcher| request.run(watcher))
}
