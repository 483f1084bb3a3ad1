//! One function for each study. Like a command of the program, it fills a request and runs it.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};
use sim::load::Contender;
use sim::save::{Files, Form, Savable};
use sim::study::{Advise, Appendix, Balance, Compare, FindCard, Replay, Review, Simulate, Solve, Study, Sweep};
use sim::{Fault, Watcher, typed};

use crate::errors::{exception, raised};
use crate::keywords::Keywords;
use crate::report::{AnyReport, Report};
use crate::values::{items, joined, parsed, word};

/// The program streams a game's story, while here it is all in memory.
const MOST_TURNS_TOLD: u32 = 100_000;

/// Hands a result on once its files are written. Any that cannot be is an error.
fn saved<R: Savable>(result: R, files: Files, watcher: &dyn Watcher) -> Result<R, Fault> {
    files.save(&result, watcher)?.failures.into_iter().next().map_or(Ok(result), Err)
}

/// Reads the last keywords, runs the request, and writes its files.
fn run<S>(request: S, forms: &[Form], mut given: Keywords) -> PyResult<Report>
where
    S: Study<Answer: AnyReport + Savable> + Send + 'static,
{
    let files = given.files(forms, &request)?;
    Report::of(given, move |watcher| saved(request.answer(watcher)?, files, watcher))
}

#[pyfunction]
pub fn simulate<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    let (game, mut given) = Keywords::of_game(game, keywords)?;
    let mut request = Simulate::new(game);
    request.options = given.options()?;
    request.strategy = given.contender("strategy")?;
    (request.trials, _) = given.trials(request.game.usual_games(&request.strategy))?;
    request.opponent = given.contender("opponent")?;
    let mut files = given.files(&[Form::Log, Form::Convergence], &request)?;
    request.convergence = files.has(Form::Convergence);
    Report::of(given, move |watcher| {
        let summary = files.play(request.try_prepare(watcher)?, false, watcher)?;
        saved(summary, files, watcher)
    })
}

#[pyfunction]
pub fn solve<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    let (game, mut given) = Keywords::of_game(game, keywords)?;
    let mut request = Solve::new(game);
    request.options = given.options()?;
    request.turn = given.switch("turn")?;
    request.strategy = given.contender("strategy")?;
    request.opponent = given.contender("opponent")?;
    let files = given.files(&[Form::Policy, Form::Values, Form::Lengths], &request)?;
    request.distribution = given.switch("distribution")? || files.has(Form::Csv) || files.has(Form::Plot);
    if files.has(Form::Policy) {
        request.check_table(Appendix::Policy).map_err(exception)?;
    }
    Report::of(given, move |watcher| saved(request.answer(watcher)?, files, watcher))
}

#[pyfunction]
pub fn compare<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    let (game, mut given) = Keywords::of_game(game, keywords)?;
    let mut request = Compare::new(game);
    request.options = given.options()?;
    request.strategies = field(&mut given)?;
    (request.trials, _) = given.trials(request.game.usual_games(&request.strategies))?;
    request.opponent = given.contender("opponent")?;
    request.rank_by = given.parse("rank_by")?;
    request.exact = given.switch("exact")?;
    request.turn = given.switch("turn")?;
    request.against_optimal = given.switch("against_optimal")?;
    let files = given.files(&[Form::Standings, Form::Leaderboard], &request)?;
    request.findings = files.has(Form::Standings);
    Report::of(given, move |watcher| saved(request.answer(watcher)?, files, watcher))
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
    let (game, mut given) = Keywords::of_game(game, keywords)?;
    let mut request = Review::new(game);
    request.games = given.read("games", typed::games)?;
    request.seed = given.read("seed", typed::seed)?;
    request.options = given.options()?;
    request.rank_by = given.parse("rank_by")?;
    request.strategy = given.contender("strategy")?;
    request.opponent = given.contender("opponent")?;
    run(request, &[], given)
}

#[pyfunction]
pub fn sweep<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    let (game, mut given) = Keywords::of_game(game, keywords)?;
    let vary = given.assignments("vary", joined)?;
    let vary: Vec<_> = vary.iter().map(|text| parsed("vary", text, str::parse)).collect::<PyResult<_>>()?;
    let mut request = Sweep::new(game, vary);
    request.options = given.options()?;
    request.rank_by = given.parse("rank_by")?;
    request.strategy = given.contender("strategy")?;
    (request.trials, request.simulate) = given.trials(request.game.usual_games(&request.strategy))?;
    request.opponent = given.contender("opponent")?;
    let files = given.files(&[], &request)?;

    // A sweep goes on past a point that fails, but an exception of a callable must still come through.
    let crew = given.finish()?;
    let swept = crew.run(keywords.py(), move |watcher| request.answer(watcher))?;
    if let Some(exception) = swept.points.iter().find_map(|point| raised(point.fault.as_ref()?)) {
        return Err(exception);
    }
    Report::made_by(keywords.py(), crew, move |watcher| saved(swept, files, watcher))
}

#[pyfunction]
pub fn balance<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    let (game, mut given) = Keywords::of_game(game, keywords)?;
    let mut request = Balance::new(game);
    request.options = given.options()?;
    request.strategy = given.contender("strategy")?;
    let (trials, names_the_games) = given.trials(request.usual_games())?;
    request.trials = trials;
    request.fewer_if_long = !names_the_games;
    run(request, &[], given)
}

#[pyfunction]
pub fn card<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    let (game, mut given) = Keywords::of_game(game, keywords)?;
    let mut request = FindCard::new(game);
    request.options = given.options()?;
    request.rank_by = given.parse("rank_by")?;
    request.opponent = given.contender("opponent")?;
    request.size = given.whole("size")?.unwrap_or(request.size);
    run(request, &[Form::Script], given)
}

#[pyfunction]
pub fn advise<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    // Here `dice` is part of the position, and the rule goes by its flag's name alone.
    let keywords = keywords.copy()?;
    let dice = keywords.call_method1("pop", ("dice", game.py().None()))?;
    let (game, mut given) = Keywords::of_game(game, &keywords)?;
    given.put_back("dice", dice)?;
    let request = position(Advise::new(game), &mut given)?;
    Report::of(given, move |watcher| request.answer(watcher))
}

/// Fills a request for advice from the keywords that describe a position.
pub fn position(mut request: Advise, given: &mut Keywords) -> PyResult<Advise> {
    request.dice = given.read("dice", typed::list)?;
    request.open = given.read("open", typed::list)?;
    request.rank_by = given.parse("rank_by")?;
    request.score = given.whole("score")?;
    request.opponent_score = given.whole("opponent_score")?;
    request.total = given.whole("total")?;
    request.strikes = given.whole("strikes")?;
    request.throw = given.joined("throw")?;
    request.keep = given.joined("keep")?;
    request.filled = Some(given.assignments("filled", word)?).filter(|all| !all.is_empty()).map(|all| all.join(","));
    request.rolls_left = given.whole("rolls_left")?;
    request.reply = given.truth("reply")?;
    Ok(request)
}

#[pyfunction]
pub fn replay<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    let (game, mut given) = Keywords::of_game(game, keywords)?;
    let mut request = Replay::new(game);
    request.options = given.options()?;
    request.number = given.whole("game")?.unwrap_or(request.number);
    request.seed = given.seed()?;
    request.max_turns = given.whole("max_turns")?;
    request.strategy = given.contender("strategy")?;
    request.opponent = given.contender("opponent")?;
    Report::of(given, move |watcher| {
        let replayed = request.answer(watcher)?;
        if let Some(turns) = replayed.end.turns().filter(|&turns| turns > MOST_TURNS_TOLD) {
            let remedy = format!("set `max_turns` to {MOST_TURNS_TOLD} or less, or use the command");
            return Err(Fault::too_large(format!("a game of {turns} turns is too long to hold in memory: {remedy}")));
        }
        Ok(replayed)
    })
}
