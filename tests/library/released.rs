//! The interface of version 0.1.0, used as a program of that time would. Nothing here may change.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use sim::{
    Answer, Backend, Chance, Dice, Die, Distribution, Error, Estimate, Figures, Gap, Gaps, Interval, Measure, Result,
    Run, Watcher, jeopardy, tiles,
};

fn is_plain<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
fn is_named<T: Copy + Debug + Display + Eq + FromStr<Err = Error> + Hash>() {}
fn is_shareable<T: Clone + Debug + Send + Sync>() {}

struct Patient;

impl Watcher for Patient {
    fn progress(&self, _done: u64, _total: u64) {}

    fn should_stop(&self) -> bool {
        false
    }
}

fn run() -> Run<'static> {
    Run::new(1000).seed(7).max_turns(Run::DEFAULT_MAX_TURNS).backend(Backend::Portable).watcher(&Patient)
}

#[test]
fn dice_and_statistics() -> Result<()> {
    is_named::<Backend>();
    is_plain::<(Chance, Die, Measure)>();
    is_shareable::<(Dice, Distribution<f64>, Estimate, Gap, Gaps)>();
    assert!(Backend::available().any(|backend| backend == Backend::fastest()) && Run::MAX_GAMES == 10_u64.pow(15));

    let mut dice = Dice::new(1, 0).with_faces([4_u8, 2]);
    assert_eq!((dice.roll(Die::D6)?, dice.faces_left()), (4_u8, Some([2_u8].as_slice())));
    assert_eq!((Die::new(8)?.sides(), Die::D6.check_face(6)?), (8_u8, 6_u8));
    assert_eq!(Chance::new(0.5)?.probability(), Chance::HALF.probability());
    assert!(matches!(Die::new(1), Err(Error::Setting(message)) if !message.is_empty()));

    let interval = Interval { low: 1.0, high: 3.0 };
    assert!(interval.contains(2.0) && interval.margin() == 1.0);
    assert!(Measure::WinRateFirst.is_rate() && Measure::MeanTurns.key() == "mean_turns");
    Ok(())
}

struct LastMove;

impl tiles::Strategy for LastMove {
    fn choose(&self, _open: tiles::Tiles, moves: &[tiles::Tiles]) -> Answer<tiles::Pick> {
        Ok(tiles::Pick::Move(moves[moves.len() - 1]))
    }

    fn dice(&self, _open: tiles::Tiles) -> Answer<Option<tiles::DiceCount>> {
        Ok(Some(tiles::DiceCount::Two))
    }
}

struct Careless;

impl tiles::Player for Careless {
    fn dice(&mut self, _board: tiles::Board) -> Result<tiles::DiceCount> {
        Ok(tiles::DiceCount::One)
    }

    fn pick(&mut self, _board: tiles::Board, _throw: tiles::Throw) -> Result<tiles::Pick> {
        Ok(tiles::Pick::Any)
    }

    fn observe(&mut self, event: tiles::Event) -> Result<()> {
        assert!(matches!(event, tiles::Event::Facing(_) | tiles::Event::Thrown(_) | tiles::Event::Took(_)));
        Ok(())
    }
}

#[test]
fn tile_rules() -> Result<()> {
    use tiles::{Aim, Board, DiceCount, Game, IllegalMove, OneDie, Removal, Rules, Scoring, Throw, Tiles};
    let _ = (is_named::<Aim>, is_named::<Game>, is_named::<OneDie>, is_named::<Scoring>);
    is_plain::<(Board, DiceCount, Throw, Tiles)>();

    let builder = Game::ShutTheBox.rules().tiles(6).sides(None).scoring(Scoring::Digits);
    let rules: Rules = builder.max_tiles(2).one_die(OneDie::HighShut).build()?;
    assert_eq!(rules.to_string(), "tiles=6 sides=6 scoring=digits one-die=high-shut max-tiles=2");
    assert_eq!((rules.game(), rules.die(), builder.build()?.board().size()), (Game::ALL[1], Die::D6, 6_u8));

    let (throw, pair) = (Throw::Two(2, 3), Tiles::new([2_u8, 3])?);
    assert_eq!((throw.total(), throw.count(), throw.faces().count()), (5_u32, DiceCount::Two, 2));
    assert!(pair.contains(2) && pair.len() == 2 && pair.sum() == 5_u32 && pair.without(pair).is_empty());
    let open = rules.apply(rules.board(), throw, pair)?.open();
    assert_eq!((rules.score(open), rules.forced_dice(open), rules.position(open)?.open()), (1456_u64, None, open));
    assert_eq!((rules.moves(open, throw).count(), rules.name_throw(throw)), (2, "5".to_owned()));

    let mut board = Board::new(12)?;
    board.remove(Removal::Double, 2, 3)?;
    assert_eq!((board.score(), board.take(pair)), (73_u32, Err(IllegalMove::Gone(2))));
    assert_eq!(Removal::Sum.tiles(2, 3)?.iter().collect::<Vec<u8>>(), [5]);
    assert_ne!(tiles::loop_game(&Rules::shut_the_box(), &mut Careless, &mut Dice::new(1, 0))?, Board::default());
    Ok(())
}

#[test]
fn tile_strategies() -> Result<()> {
    use tiles::{Aim, Decision, Greedy, HighestTile, Policy, PreferDouble, Random, Solution, Strategy, Table, Throw};
    let rules = tiles::Rules::elimination();
    let (solution, mut csv) = (Solution::optimal(&rules, Aim::Mean), Vec::new());
    Table::write(&rules, &solution, &mut csv)?;
    let (table, script) = (Table::read(&rules, csv)?, tiles::Script::new("fn choose(open, moves) { moves[0] }")?);
    let first = |_: tiles::Tiles, moves: &[tiles::Tiles]| moves[0];
    let all: [&dyn Strategy; 8] = [&Greedy, &script, &first, &HighestTile, &table, &PreferDouble, &LastMove, &Random];
    let policies = all.into_iter().map(|strategy| Policy::new(&rules, strategy)).collect::<Result<Vec<_>>>()?;
    assert!(policies[..4].iter().all(|policy| *policy == policies[0] && *policy.rules() == rules));

    let mut scores: Vec<(u64, u64)> = Vec::new();
    let played = tiles::simulate_each(&policies[0], &run(), |game, score| {
        scores.push((game, score));
        Ok(())
    })?;
    assert_eq!((played.games, played.scores.total()), (1000, 1000));
    assert_eq!(played.best_game, scores.iter().min_by_key(|(_, score)| score).map(|(game, _)| *game));
    assert_eq!(played, tiles::simulate(&policies[0], &run())?);

    let exact: tiles::Exact = tiles::evaluate(&policies[0]);
    let (figures, fraction): (Figures<f64>, Option<(u128, u128)>) = (exact.figures(), exact.clear_fraction);
    assert!(figures[&Measure::MeanScore] == exact.scores.mean() && fraction.is_some());
    assert!(exact.scores.spread() > 0.0 && exact.scores.skewness() < 0.0 && exact.scores.quantile(0.0) == Some(0_i64));

    let compared = tiles::compare(&[&policies[0], &policies[5]], Aim::Mean, &run())?;
    let gap = compared.gaps.between(0, 1).unwrap();
    assert!(compared.rows[0] == played && gap.is_real() && gap.games_to_show(gap.value).is_some());

    let best = &solution.advise(rules.board().open(), Some(Throw::Two(2, 3)))?[0];
    assert!(matches!(best.decision, Decision::Take(_)) && best.cost == 0.0 && best.figures.len() == 2);
    let tiles::Departures { choices, positions, .. } = solution.departures(&policies[0])?;
    let tiles::Departure { open, throw, made, best, chance, .. } = &positions[0];
    assert!(choices > *chance && made.decision != *best && throw.is_some() && !open.is_empty());
    Ok(())
}

struct Coin;

impl jeopardy::Strategy for Coin {
    fn choose(&self, _turn: &jeopardy::Turn) -> Answer<jeopardy::Choice> {
        Ok(jeopardy::Choice::HoldWith(Chance::HALF))
    }
}

struct Timid(Vec<jeopardy::Event>);

impl jeopardy::Players for Timid {
    fn choose(&mut self, _seat: jeopardy::Seat, turn: &jeopardy::Turn) -> Result<jeopardy::Choice> {
        Ok(jeopardy::Choice::hold_if(turn.rolls() > 0))
    }

    fn observe(&mut self, _seat: jeopardy::Seat, event: jeopardy::Event) -> Result<()> {
        self.0.push(event);
        Ok(())
    }
}

#[test]
fn jeopardy_rules() -> Result<()> {
    use jeopardy::{Event, First, Game, Position, Roll, Rules, Seat, Turn};
    let _ = (is_named::<First>, is_named::<Game>, is_named::<Seat>);
    is_plain::<(Position, Rules, jeopardy::Choice)>();

    let builder = Game::DirtyDice.rules().goal(150).start(None).sides(8).bust_face(2);
    let rules = builder.bust_points(1).first(First::Player).build()?;
    assert_eq!(rules.to_string(), "start=100 goal=150 sides=8 bust-face=2 bust-points=1 first=player");
    assert_eq!((rules.start(), rules.goal(), rules.bust_face(), rules.bust_points()), (100_i32, 150_i32, 2_u8, 1_u32));
    assert_eq!((rules.game(), rules.first(), rules.die()), (Game::DirtyDice, First::Player, builder.build()?.die()));
    let ahead = rules.after(rules.opening(), 5);
    assert_eq!(
        (ahead.swapped(), rules.need(ahead), rules.break_even()),
        (Position { score: 95, opponent: 105 }, 45, 35)
    );
    assert!(rules.steals() && rules.is_total(1) && rules.positions().len() == 99);
    rules.check_position(ahead, 3)?;
    let turn = Turn::new(&rules, ahead, 7, 2);
    assert_eq!((turn.score(), turn.opponent(), turn.total(), turn.rolls()), (105_i32, 95_i32, 7_u32, 2_u32));
    assert_eq!((turn.rules(), turn.position()), (&rules, ahead));

    let (pig, mut timid, mut dice) = (Rules::pig(), Timid(Vec::new()), Dice::new(1, 0).with_faces([1, 4]));
    assert_eq!(jeopardy::roll(&pig, &mut dice)?, Roll::Bust(1));
    assert_eq!(jeopardy::one_turn(&pig, Seat::Player.other(), pig.opening(), &mut timid, &mut dice)?, 4_u32);
    let ended = Event::Ended { gain: 4, position: Position { score: 4, opponent: 0 } };
    let rolled = Event::Rolled { roll: Roll::Adds(4), total: 4 };
    assert_eq!(timid.0, [Event::Started(pig.opening()), rolled, Event::Held(4), ended]);
    let outcome = jeopardy::loop_game(&Rules::dirty_dice(), &mut timid, &mut Dice::new(1, 0), 3)?;
    let (winner, [mine, theirs]): (Option<Seat>, [i32; 2]) = (outcome.winner, outcome.scores);
    assert_eq!((winner, outcome.turns, mine + theirs), (None, 3_u32, 200));
    // `Seat` may be matched exhaustively.
    let (Seat::Player | Seat::Opponent) = outcome.first;
    Ok(())
}

#[test]
fn jeopardy_strategies() -> Result<()> {
    use jeopardy::{Choice, Field, HoldAt, Policy, Random, RollCount, Script, Seat, Solution, Strategy, Table, Turn};
    is_shareable::<(Policy, Solution, Table, jeopardy::Exact, jeopardy::Simulation, jeopardy::Comparison)>();
    let (rules, mut csv) = (jeopardy::Game::Pig.rules().goal(30).build()?, Vec::new());
    Table::write(&rules, &HoldAt(9), &mut csv)?;
    let (table, script) = (Table::read(&rules, csv)?, Script::new(&rules, "fn hold(turn) { turn.total >= 9 }")?);
    let closure = |turn: &Turn| turn.total() >= 9;
    let all: [&dyn Strategy; 7] = [&HoldAt(9), &table, &script, &closure, &Random, &Coin, &RollCount(2)];
    let policies = all.into_iter().map(|strategy| Policy::new(&rules, strategy)).collect::<Result<Vec<_>>>()?;
    assert!(policies[..4].iter().all(|policy| *policy == policies[0]) && policies[4] == policies[5]);
    assert_eq!(policies[0].choice(&Turn::new(policies[0].rules(), rules.opening(), 9, 2))?, Choice::Hold);

    let (mut pair, mut outcomes) = ([&policies[0], &policies[4]], Vec::new());
    let played = jeopardy::simulate_each(pair, &run(), |_: u64, outcome| {
        outcomes.push(outcome);
        Ok(())
    })?;
    assert_eq!(outcomes[3], jeopardy::loop_game(&rules, &mut pair, &mut Dice::new(7, 3), 1000)?);
    assert_eq!((played.games, played.unfinished, played.turns.total(), played.scores.total()), (1000, 0, 1000, 1000));
    assert_eq!(jeopardy::simulate(pair, &run())?.figures(), played.figures_for(Seat::Player));

    let exact = jeopardy::evaluate(pair, &Patient)?;
    assert_eq!(exact.figures_for(Seat::Player)[&Measure::MeanScore], exact.scores.mean());
    assert!(jeopardy::evaluation_cost(pair) > Some(0_u64));
    let (gains, bust): (Distribution<f64>, f64) = jeopardy::opening_turn(pair[0]);
    assert_eq!(gains.weight(0), bust);

    let field = Field::against(&pair, &policies[6])?;
    let (pairing, [player, _]) = field.pairings().next().unwrap();
    assert_eq!((pairing.seats, pairing.mutual, pairing.sides().count(), player), ([0, 2], false, 1, pair[0]));
    let compared = jeopardy::compare(&Field::round_robin(&pair)?, &run())?;
    assert_eq!((compared.games, compared.unfinished, &compared.pairings[0][0]), (1000, 0, &played.figures()));
    assert!(compared.rows.len() == 2 && compared.gaps.between(0, 1).is_some());
    const { assert!(jeopardy::MAX_FIELD >= 250 && jeopardy::MAX_ROUND_ROBIN >= 100 && tiles::MAX_FIELD >= 100) };

    let (optimal, response) = (Solution::optimal(&rules, &())?, Solution::best_response(pair[0], &Patient)?);
    let [best, other] = optimal.advise(optimal.rules().opening(), 2)?;
    assert!(best.choice == Choice::Roll && best.win_rate > other.win_rate && other.cost > 0.0);
    assert!(response.advise(rules.opening(), 2)?[0].win_rate > best.win_rate);
    Ok(())
}
