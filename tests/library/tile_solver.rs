//! The tile solver, against worked examples, brute force and published figures.

use proptest::prelude::*;
use sim_engine::Aim;
use sim_engine::tiles::{
    self, Board, Decision, DiceCount, Event, FaceMove, Game, Greedy, HighestTile, OneDie, Pick, Player, Policy, Rules,
    Scoring, Solution, Strategy as TileStrategy, Throw, Tiles, Worst,
};
use sim_engine::{Dice, Measure};

use crate::support::{assert_close, chi_square, seeded};
use crate::tile_support::{TILE_STRATEGIES, set, tile_policy, tile_rules};

fn exact(rules: &Rules, strategy: &dyn TileStrategy) -> tiles::Exact {
    tiles::evaluate(&Policy::new(rules, strategy).unwrap())
}

fn optimal(rules: &Rules, aim: Aim) -> tiles::Exact {
    exact(rules, &Solution::optimal(rules, aim))
}

fn worst(rules: &Rules, aim: Aim) -> tiles::Exact {
    exact(rules, &Worst::new(rules, aim))
}

/// A policy that counts its throws.
struct Counting<'a>(&'a Policy, usize);

impl Player for Counting<'_> {
    fn dice(&mut self, board: Board) -> sim_engine::Result<DiceCount> {
        self.0.dice(board)
    }

    fn pick(&mut self, board: Board, throw: Throw) -> sim_engine::Result<Pick> {
        self.0.pick(board, throw)
    }

    fn observe(&mut self, event: Event) -> sim_engine::Result<()> {
        self.1 += usize::from(matches!(event, Event::Thrown(_)));
        Ok(())
    }
}

/// The least mean `loss` over the whole tree of play, with no table.
fn brute_force(rules: &Rules, open: Tiles, loss: &dyn Fn(Tiles) -> f64) -> f64 {
    if open.is_empty() {
        return loss(open);
    }
    // Many throws offer the same move, which need be followed only once.
    let followed = std::cell::RefCell::new(std::collections::BTreeMap::new());
    let after =
        |tiles| *followed.borrow_mut().entry(tiles).or_insert_with(|| brute_force(rules, open.without(tiles), loss));
    let faces = || 1..=rules.die().sides();
    let mean = |throws: Vec<Throw>| {
        let best = |&throw: &Throw| {
            let onward = rules.moves(open, throw).map(after);
            onward.reduce(f64::min).unwrap_or(loss(open))
        };
        throws.iter().map(best).sum::<f64>() / throws.len() as f64
    };
    let one = || mean(faces().map(Throw::One).collect());
    let two = || mean(faces().flat_map(|a| faces().map(move |b| Throw::Two(a, b))).collect());
    match rules.forced_dice(open) {
        Some(DiceCount::One) => one(),
        Some(_) => two(),
        None => one().min(two()),
    }
}

#[test]
fn two_tiles_and_two_coins_match_a_worked_example() {
    // 1 and 2 clears (2 in 4), double 1 leaves tile 1 for good, and double 2 has no move.
    let rules = Game::Elimination.rules().tiles(2).sides(2).build().unwrap();
    let exact = tiles::evaluate(&Policy::new(&rules, &Greedy).unwrap());
    assert_eq!(exact.scores.iter().collect::<Vec<_>>(), [(0, 0.5), (1, 0.25), (3, 0.25)]);
    assert_eq!(exact.clear_fraction, Some((1, 2)));
}

#[test]
fn shut_the_box_matches_the_published_chances() {
    // Bill Butler's 7.1432%, and UnaryPlus's fraction.
    assert_eq!(format!("{:.6}", optimal(&Rules::shut_the_box(), Aim::Clear).scores.weight(0)), "0.071432");
    let one_die = Game::ShutTheBox.rules().one_die(OneDie::LowTotal).build().unwrap();
    assert_eq!(optimal(&one_die, Aim::Clear).clear_fraction, Some((956_177_159, 9_795_520_512)));
}

#[test]
fn house_rules_match_the_published_chances() {
    // Mike French's Jackpot, the Fiddler's puzzle of 13 September 2024, and UnaryPlus's worst play.
    let jackpot = Game::Elimination.rules().tiles(9).face_move(FaceMove::One).build().unwrap();
    assert_eq!(format!("{:.6}", exact(&jackpot, &HighestTile).scores.weight(0)), "0.047706");
    let six_tiles = Game::ShutTheBox.rules().tiles(6).one_die(OneDie::Always).build().unwrap();
    assert_eq!(optimal(&six_tiles, Aim::Clear).clear_fraction, Some((145, 1944)));
    let low_total = Game::ShutTheBox.rules().one_die(OneDie::LowTotal).build().unwrap();
    assert_eq!(worst(&low_total, Aim::Clear).clear_fraction, Some((623_306_755, 58_773_123_072)));
}

#[test]
fn house_rules_match_a_separate_solver() {
    let mean = |exact: tiles::Exact, wanted| assert_close(exact.scores.mean(), wanted, 1e-9);
    let clears = |exact: tiles::Exact, wanted| assert_close(exact.scores.weight(0), wanted, 1e-9);
    let elimination = Game::Elimination.rules();
    for (face_move, wanted) in [
        (FaceMove::Doubles, [42.5682441595, 0.000414898392854, 42.524467597, 0.000564503436102]),
        (FaceMove::Open, [34.8203755986, 0.0046717370093, 34.710224114, 0.00530340581742]),
    ] {
        let rules = elimination.face_move(face_move).build().unwrap();
        mean(exact(&rules, &Greedy), wanted[0]);
        clears(exact(&rules, &Greedy), wanted[1]);
        mean(optimal(&rules, Aim::Mean), wanted[2]);
        clears(optimal(&rules, Aim::Clear), wanted[3]);
    }
    let jackpot = elimination.tiles(9).face_move(FaceMove::One).build().unwrap();
    clears(optimal(&jackpot, Aim::Clear), 0.0799873971743);
    mean(exact(&jackpot, &HighestTile), 14.7983387013);
    clears(exact(&jackpot, &HighestTile), 0.0477057935215);
    mean(optimal(&elimination.scoring(Scoring::Count).build().unwrap(), Aim::Mean), 6.26342136718);
    mean(optimal(&Game::ShutTheBox.rules().one_die(OneDie::HighForced).build().unwrap(), Aim::Mean), 11.6631742652);
    mean(worst(&Rules::elimination(), Aim::Mean), 50.8716168349);
}

#[test]
fn the_longest_games_fit_the_solvers_integers() {
    // Every move takes one tile, so a cleared board takes all 16 throws of 144 pairs.
    let rules = Game::Elimination.rules().tiles(16).sides(12).face_move(FaceMove::One).build().unwrap();
    let solution = Solution::optimal(&rules, Aim::Clear);
    let (played, solved) = (exact(&rules, &solution), solution.value(rules.board().open()).unwrap());
    let (numerator, denominator) = played.clear_fraction.unwrap();
    assert_close(numerator as f64 / denominator as f64, played.scores.weight(0), 1e-12);
    played.figures().iter().for_each(|(measure, &value)| assert_close(solved[measure], value, 1e-12));
}

#[test]
fn a_games_length_counts_the_throw_that_ends_it() {
    // Only double 1 leaves a tile and goes on, to a second throw that finds no move.
    let rules = Game::Elimination.rules().tiles(2).sides(2).build().unwrap();
    assert_eq!(
        tiles::lengths(&Policy::new(&rules, &Greedy).unwrap()).iter().collect::<Vec<_>>(),
        [(1, 0.75), (2, 0.25)]
    );
}

#[test]
fn a_strategy_with_chance_in_it_has_no_fraction() {
    assert_eq!(tiles::evaluate(&Policy::new(&Rules::elimination(), &tiles::Random).unwrap()).clear_fraction, None);
}

#[test]
fn advice_rates_each_move_by_what_follows() {
    // Taking 1+2 leaves the 3, which 2 throws in 36 clear. Taking 3 leaves 1+2: 2 clear it, and 1 takes the 2.
    let solution = Solution::optimal(&Rules::elimination(), Aim::Mean);
    let rated = solution.advise(set(&[1, 2, 3]), Some(Throw::Two(1, 2))).unwrap();
    assert_eq!([rated[0].decision, rated[1].decision], [Decision::Take(set(&[3])), Decision::Take(set(&[1, 2]))]);
    assert_close(rated[0].figures[&Measure::MeanScore], (33.0 * 3.0 + 1.0) / 36.0, 1e-14);
    assert_close(rated[1].figures[&Measure::MeanScore], 34.0 * 3.0 / 36.0, 1e-14);
    assert_close(rated[1].cost, 2.0 / 36.0, 1e-14);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn optimal_play_equals_brute_force(rules in tile_rules(5).prop_filter("small", |rules| rules.die().sides() <= 6)) {
        let open = rules.board().open();
        let mean = brute_force(&rules, open, &|open| rules.score(open) as f64);
        assert_close(optimal(&rules, Aim::Mean).scores.mean(), mean, 1e-12);
        let clears = -brute_force(&rules, open, &|open| -f64::from(open.is_empty()));
        assert_close(optimal(&rules, Aim::Clear).scores.weight(0), clears, 1e-12);
    }

    #[test]
    fn worst_play_equals_brute_force(rules in tile_rules(4).prop_filter("small", |rules| rules.die().sides() <= 5)) {
        let open = rules.board().open();
        let mean = -brute_force(&rules, open, &|open| -(rules.score(open) as f64));
        assert_close(worst(&rules, Aim::Mean).scores.mean(), mean, 1e-12);
        let clears = brute_force(&rules, open, &|open| f64::from(open.is_empty()));
        assert_close(worst(&rules, Aim::Clear).scores.weight(0), clears, 1e-12);
    }

    #[test]
    fn a_policys_departures_add_up_to_all_that_it_loses(rules in tile_rules(10), which in 0..TILE_STRATEGIES) {
        let policy = tile_policy(&rules, which);
        let lost = |aim| -> f64 {
            let departures = Solution::optimal(&rules, aim).departures(&policy).unwrap().positions;
            departures.iter().map(|departure| departure.chance * departure.made.cost).sum()
        };
        let own = tiles::evaluate(&policy).scores;
        assert_close(own.mean(), optimal(&rules, Aim::Mean).scores.mean() + lost(Aim::Mean), 1e-12);
        assert_close(own.weight(0) + lost(Aim::Clear), optimal(&rules, Aim::Clear).scores.weight(0), 1e-12);
    }

    #[test]
    fn played_games_follow_the_exact_lengths(rules in tile_rules(10), which in 0..TILE_STRATEGIES, seed: u64) {
        let (policy, mut counts) = (tile_policy(&rules, which), [0; 17]);
        for game in 0..2000 {
            let mut player = Counting(&policy, 0);
            tiles::loop_game(&rules, &mut player, &mut Dice::new(seed, game))?;
            counts[player.1] += 1;
        }
        let lengths = tiles::lengths(&policy);
        assert_close(lengths.iter().map(|(_, chance)| chance).sum(), 1.0, 1e-12);
        prop_assert!(chi_square(counts.into_iter().zip((0..).map(|throws| lengths.weight(throws)))) > 1e-5);
    }
}
