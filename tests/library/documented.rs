//! The names that the manual and the examples show, used as a program that follows them would. None may change.

use sim::load::Game;
use sim::report::{Picture, Report};
use sim::study::Compare;
use sim::{Answer, Chance, Dice, Measure, Result, Run, jeopardy, scorecard, tiles};

struct Careless;

impl tiles::Player for Careless {
    fn dice(&mut self, _board: tiles::Board) -> Result<tiles::DiceCount> {
        Ok(tiles::DiceCount::Two)
    }

    fn pick(&mut self, _board: tiles::Board, _throw: tiles::Throw) -> Result<tiles::Pick> {
        Ok(tiles::Pick::Any)
    }
}

#[test]
fn tile_games() -> Result<()> {
    use tiles::{Board, Policy, Removal, Rules, Strategy, Tiles};
    let first: &dyn Strategy = &|_: Tiles, moves: &[Tiles]| moves[0];
    let policy = Policy::new(&Rules::elimination(), first)?;
    let estimate = tiles::simulate(&policy, &Run::new(10_000).seed(7))?.figures()[&Measure::MeanScore];
    assert!((estimate.value - tiles::evaluate(&policy).figures()[&Measure::MeanScore]).abs() < 1.0);

    let mut board = Board::new(12)?;
    board.remove(Removal::Double, 2, 3)?;
    assert_eq!((board.score(), board.to_string().matches('E').count()), (73, 10));
    assert!(tiles::loop_game(&Rules::elimination(), &mut Careless, &mut Dice::new(1, 0))?.score() < 78);
    Ok(())
}

struct Coin;

impl jeopardy::Strategy for Coin {
    fn choose(&self, _turn: &jeopardy::Turn) -> Answer<jeopardy::Choice> {
        Ok(jeopardy::Choice::HoldWith(Chance::new(0.5)?))
    }
}

struct Timid;

impl jeopardy::Players for Timid {
    fn choose(&mut self, _seat: jeopardy::Seat, turn: &jeopardy::Turn) -> Result<jeopardy::Choice> {
        Ok(jeopardy::Choice::hold_if(turn.rolls() > 0))
    }
}

#[test]
fn roll_or_hold_games() -> Result<()> {
    use jeopardy::{HoldAt, Policy, Roll, Rules, Seat};
    let pig = Rules::pig();
    let (usual, coin) = (Policy::new(&pig, &HoldAt(20))?, Policy::new(&pig, &Coin)?);
    let estimate = jeopardy::simulate([&usual, &coin], &Run::new(10_000))?.figures()[&Measure::WinRate];
    assert!((estimate.value - jeopardy::evaluate([&usual, &coin], &())?.figures()[&Measure::WinRate]).abs() < 0.02);

    let mut dice = Dice::new(1, 0).with_faces([1, 4]);
    assert_eq!(jeopardy::roll(&pig, &mut dice)?, Roll::Bust(1));
    assert_eq!(jeopardy::one_turn(&pig, Seat::Player, pig.opening(), &mut Timid, &mut dice)?, 4);
    let outcome = jeopardy::loop_game(&Rules::dirty_dice(), &mut Timid, &mut Dice::new(1, 0), 3)?;
    assert_eq!((outcome.winner, outcome.turns), (None, 3));
    Ok(())
}

struct KeepsAll;

impl scorecard::Strategy for KeepsAll {
    fn keep(&self, turn: &scorecard::Turn) -> Answer<Vec<u8>> {
        Ok(turn.dice.to_vec())
    }
}

#[test]
fn comparisons() -> Result<()> {
    let mut compare = Compare::new(Game::find("games/pocket-card.toml")?);
    compare.strategies = vec!["optimal".into(), sim::load::Contender::own("all", scorecard::own(KeepsAll))];
    compare.trials.games = 100;
    let ranking = compare.run(&())?;
    assert!(ranking.verdict().starts_with("optimal") && ranking.notices().is_empty());
    let mut csv = Vec::new();
    ranking.rows().write_csv(&mut csv)?;
    assert!(csv.starts_with(b"strategy,") && ranking.svg()?.contains("optimal"));
    Ok(())
}
