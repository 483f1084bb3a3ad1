//! The dice are fair, and a seed always gives the same ones.

use sim_engine::jeopardy::{self, Choice, Event, Players, Policy, Roll, Rules, Seat, Turn};
use sim_engine::{Dice, Die};

use crate::support::{Style, chi_square};

fn faces(seed: u64, game: u64, die: Die) -> impl Iterator<Item = u8> {
    let mut dice = Dice::new(seed, game);
    std::iter::repeat_with(move || dice.roll(die).unwrap())
}

/// Checks that every pair of faces comes up equally often.
#[track_caller]
fn assert_independent(die: Die, pairs: impl Iterator<Item = (u8, u8)>) {
    let sides = usize::from(die.sides());
    let mut counts = vec![0; sides * sides];
    pairs.take(100_000).for_each(|(a, b)| counts[usize::from(a - 1) * sides + usize::from(b - 1)] += 1);
    let p = chi_square(counts.iter().map(|&count| (count, 1.0 / counts.len() as f64)));
    assert!(p > 1e-4, "p = {p} for {sides} sides");
}

/// Notes the faces of each turn.
struct Recorder<'a>([&'a Policy; 2], Vec<Vec<u8>>);

impl Players for Recorder<'_> {
    fn choose(&mut self, seat: Seat, turn: &Turn) -> sim_engine::Result<Choice> {
        self.0.choose(seat, turn)
    }

    fn observe(&mut self, _seat: Seat, event: Event) -> sim_engine::Result<()> {
        match event {
            Event::Started(_) => self.1.push(Vec::new()),
            Event::Rolled { roll: Roll::Adds(face) | Roll::Bust(face), .. } => self.1.last_mut().unwrap().push(face),
            _ => {}
        }
        Ok(())
    }
}

fn turns(policies: [&Policy; 2], game: u64, max_turns: u32) -> Vec<Vec<u8>> {
    let mut recorder = Recorder(policies, Vec::new());
    jeopardy::loop_game(policies[0].rules(), &mut recorder, &mut Dice::new(1, game), max_turns).unwrap();
    recorder.1
}

#[test]
fn a_seed_gives_the_dice_that_it_always_has() {
    let first = |seed, game, sides| faces(seed, game, Die::new(sides).unwrap()).take(14).collect::<Vec<_>>();
    assert_eq!(first(1, 0, 6), [5, 2, 6, 3, 2, 3, 4, 4, 6, 3, 2, 3, 5, 5]);
    assert_eq!(first(7, 123_456, 8), [4, 7, 4, 7, 6, 3, 8, 6, 5, 1, 6, 2, 2, 2]);
    assert_eq!(first(u64::MAX, u64::MAX, 20), [5, 9, 13, 16, 18, 19, 13, 3, 19, 13, 10, 3, 9, 13]);
    let bold = Style::HoldAt(60).policy(&Rules::dirty_dice());
    assert_eq!(
        turns([&bold; 2], 0, 4),
        [vec![2, 3], vec![5, 6, 5, 1, 5, 5, 1, 2, 1, 4, 4, 1, 2, 4, 4, 3], vec![6, 3], vec![5, 3]]
    );
}

#[test]
fn faces_are_independent_within_a_game() {
    for die in (2..=20).map(|sides| Die::new(sides).unwrap()) {
        for lag in [1, 2, 5, 10] {
            // A prime stride, so that pairs share no face and fall at every place in a word.
            assert_independent(die, faces(1, 0, die).zip(faces(1, 0, die).skip(lag)).step_by(11));
        }
    }
}

#[test]
fn neighbouring_games_and_seeds_are_independent() {
    let face = |seed, game, place| faces(seed, game, Die::D6).nth(place).unwrap();
    for place in [0, 9, 10] {
        let pairs = |pair: &dyn Fn(u64) -> [(u64, u64); 2]| {
            let pairs = (0..).step_by(2).map(pair);
            assert_independent(Die::D6, pairs.map(|[a, b]| (face(a.0, a.1, place), face(b.0, b.1, place))));
        };
        pairs(&|k| [(1, k), (1, k + 1)]);
        pairs(&|k| [(1, k), (1, k + (1 << 32))]);
        pairs(&|k| [(k, 0), (k + 1, 0)]);
        pairs(&|k| [(1, k), (2, k)]);
        pairs(&|k| [(1, k + 1), (2, k)]);
    }
}

#[test]
fn one_turn_tells_nothing_of_the_next() {
    let policy = Style::Rolls(1).policy(&Rules::pig());
    let games = || (0..).map(|game| turns([&policy; 2], game, 3));
    assert_independent(Die::D6, games().map(|turns| (turns[0][0], turns[1][0])));
    assert_independent(Die::D6, games().map(|turns| (turns[0][0], turns[2][0])));
}

#[test]
fn no_choice_shifts_the_dice_of_a_later_turn() {
    let [bold, timid, gambler] =
        [Style::HoldAt(60), Style::HoldAt(4), Style::Gamble(0.5)].map(|style| style.policy(&Rules::dirty_dice()));
    for game in 0..200 {
        for (long, short) in turns([&bold; 2], game, 12).iter().zip(turns([&timid, &gambler], game, 12)) {
            assert!(long.starts_with(&short) || short.starts_with(long), "game {game}: {long:?} and {short:?}");
        }
    }
}
