//! The figures of `balance`, against hand calculation and against the plain game.

use sim::Figure;
use sim::load::Game;
use sim::study::{Balance, Balanced};
use sim_engine::jeopardy::{Choice, Due, Event, HoldAt, Players, Policy, Rules, Solution, State};
use sim_engine::{Dice, Measure, Result};

use crate::house_support::rules_of;
use crate::support::assert_close;

const SEED: u64 = 5;
/// Few enough that `balance` rates the choices of them all.
const GAMES: u64 = 500;
const COIN: &str = "faces = ['tail', { name = 'head', points = 1 }]\nthrows = [{ with = 'tail', then = 'bust' }]";

fn balance(text: &str, strategy: &str, games: u64) -> Result<Balanced> {
    let mut request = Balance::new(Game::parse("test", text)?);
    request.strategy = Some(strategy.into());
    request.trials.games = games;
    request.trials.seed = SEED;
    request.run(&())
}

/// A turn gains one point or none, so the mover scores next two times in three. Whoever scores first thus wins 2 to 0
/// in a third of the games. Otherwise it is their move at 1 to 1, and they lose a third of those.
#[test]
fn a_race_to_two_heads_has_the_figures_worked_out_by_hand() -> Result<()> {
    let balanced = balance(&format!("goal = 2\n{COIN}"), "hold-at-1", GAMES)?;
    let first_wins = 2.0 / 3.0 * 7.0 / 9.0 + 1.0 / 3.0 * 2.0 / 9.0;
    assert_close(balanced.seats[0].exact.unwrap(), first_wins, 1e-12);
    assert_close(balanced.seats[1].exact.unwrap(), 1.0 - first_wins, 1e-12);
    // A game has 8/3 points, and each takes two turns.
    let turns = 16.0 / 3.0;
    for (measure, wanted) in [
        (Measure::Rounds, (turns + first_wins) / 2.0),
        (Measure::BustRate, 0.5),
        (Measure::LeadChanges, 2.0 / 9.0),
        (Measure::ComebackRate, 2.0 / 9.0),
        (Measure::Margin, 4.0 / 3.0),
        // Only a player's first point leaves a choice, and the loser gets one in two games of three.
        (Measure::Choices, 5.0 / 6.0),
        (Measure::CloseCalls, 0.0),
    ] {
        assert_close(balanced.figures[&measure].exact.unwrap(), wanted, 1e-12);
    }
    // The shortest game is head, any toss, head.
    assert_eq!(balanced.rounds.weight(1), 0.0);
    assert_close(balanced.rounds.weight(2), 1.0 / 4.0 + 3.0 / 16.0, 1e-12);
    Ok(())
}

/// Totals over some games.
#[derive(Default)]
struct Counts {
    wins: [f64; 6],
    rounds: f64,
    turns: f64,
    busts: f64,
    lead_changes: f64,
    comebacks: f64,
    margins: f64,
    choices: f64,
    close_calls: f64,
}

impl Counts {
    /// Steps through a game, and counts each thing as it is defined. `best` tells which choices are close.
    fn add_game(
        &mut self,
        rules: &Rules,
        policy: &Policy,
        best: Option<&Solution>,
        mut dice: Dice,
    ) -> sim_engine::Result<()> {
        let mut game = State::new(rules, &mut dice, u32::MAX);
        let (mut leader, mut first_halfway, mut has_held) = (None, None, false);
        loop {
            let (turn, mover) = (game.turn(), game.mover());
            match game.due() {
                Due::Choice => {
                    let would_win = !turn.reply() && turn.total() >= rules.need(turn.position());
                    if turn.may_hold() && !would_win {
                        self.choices += 1.0;
                        if let Some(best) = best {
                            self.close_calls += f64::from(best.advise_turn(&turn)?[1].cost <= 0.01);
                        }
                    }
                    let choice: Choice = [policy; 2].choose(game.seat(mover), &turn)?;
                    game.choose(choice, &mut dice)?;
                }
                Due::Keep(throw, options) => {
                    self.choices += 1.0;
                    if let Some(best) = best {
                        self.close_calls += f64::from(best.advise_keep(&turn, options)?[1].cost <= 0.01);
                    }
                    let pick = [policy; 2].keep(game.seat(mover), &turn, throw, options)?;
                    game.keep(pick, &mut dice)?;
                }
                Due::Over(outcome) => {
                    let winner = usize::from(outcome.best_place);
                    let mut others = game.scores();
                    let score = others.remove(winner);
                    self.wins[winner] += 1.0;
                    self.margins += f64::from(score - others.iter().max().unwrap());
                    self.comebacks += f64::from(first_halfway != Some(winner));
                    return Ok(());
                }
                _ => match game.advance(&mut dice)? {
                    Event::Held(_) => has_held = true,
                    Event::Ended { .. } => {
                        self.turns += 1.0;
                        self.rounds += f64::from(mover == 0);
                        self.busts += f64::from(!std::mem::take(&mut has_held));
                        let scores = game.scores();
                        if 2 * scores[mover] >= rules.start() + rules.goal() {
                            first_halfway.get_or_insert(mover);
                        }
                        let top = scores.iter().max();
                        let leaders: Vec<usize> = (0..scores.len()).filter(|&it| scores.get(it) == top).collect();
                        if let [sole] = leaders[..] {
                            self.lead_changes += f64::from(leader.replace(sole).is_some_and(|last| last != sole));
                        }
                    }
                    _ => {}
                },
            }
        }
    }
}

#[track_caller]
fn assert_counted(figure: Figure, counted: f64, what: &str) {
    let estimate = figure.estimate.unwrap();
    assert!((estimate.value - counted).abs() < 1e-10, "{what}: {figure:?}, but {counted} was counted");
    let allowed = 2.0 * estimate.interval.unwrap().margin() + 1e-10;
    assert!((figure.exact.expect(what) - counted).abs() <= allowed, "{what}: {figure:?}");
}

#[test]
fn the_figures_are_those_counted_in_the_plain_game() -> Result<()> {
    for (text, threshold) in [
        ("base = 'pig'\ngoal = 25", 8),
        ("base = 'pig'\ngoal = 12\nplayers = 3\nhead_start = [0, 2, 7]", 4),
        ("base = 'dirty-dice'\ngoal = 120", 9),
        ("base = 'two-dice-pig'\ngoal = 25\nopening = 12", 9),
        ("base = 'great-rolled-ones'\ngoal = 12", 5),
        ("goal = 12\ndice = 3\nkeep = [{ with = '1', points = 2 }, { with = '5', points = 1 }]\nhot_dice = 'must'", 4),
    ] {
        let rules = rules_of(text)?;
        let policy = Policy::new(&rules, &HoldAt(threshold))?;
        let best = (rules.players() == 2).then(|| Solution::optimal(&rules, &())).transpose()?;
        let mut counts = Counts::default();
        (0..GAMES).try_for_each(|game| counts.add_game(&rules, &policy, best.as_ref(), Dice::new(SEED, game)))?;

        let balanced = balance(text, &format!("hold-at-{threshold}"), GAMES)?;
        let games = GAMES as f64;
        assert_eq!(balanced.seats.len(), rules.players());
        for (&seat, wins) in balanced.seats.iter().zip(counts.wins) {
            assert_counted(seat, wins / games, text);
        }
        let mut counted = vec![
            (Measure::Rounds, counts.rounds / games),
            (Measure::BustRate, counts.busts / counts.turns),
            (Measure::LeadChanges, counts.lead_changes / games),
            (Measure::ComebackRate, counts.comebacks / games),
            (Measure::Margin, counts.margins / games),
            (Measure::Choices, counts.choices / games / rules.players() as f64),
        ];
        counted.extend(best.map(|_| (Measure::CloseCalls, counts.close_calls / counts.choices)));
        assert_eq!(balanced.figures.len(), counted.len(), "{text}");
        for (measure, value) in counted {
            assert_counted(balanced.figures[&measure], value, &format!("{text}\n{measure:?}"));
        }
    }
    Ok(())
}

#[test]
fn each_seat_begins_with_its_own_head_start() -> sim_engine::Result<()> {
    for (text, scores) in [
        ("base = 'pig'\nplayers = 4\nstart = 10\nhead_start = [1, 0, 5, 3]", &[11, 10, 15, 13][..]),
        ("base = 'farkle'\nhead_start = [0, 125]", &[0, 125]),
        ("base = 'pig'\nhead_start = -4", &[4, 0]),
        // Whatever one gains here, the other loses.
        ("base = 'dirty-dice'\nhead_start = [2, 7]", &[95, 105]),
    ] {
        assert_eq!(State::new(&rules_of(text)?, &mut Dice::new(SEED, 0), 1).scores(), scores, "{text}");
    }
    Ok(())
}
