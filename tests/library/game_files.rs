//! Game files mean what they say, however they were saved, and a fault names its line.

use proptest::prelude::*;
use sim::load::Game;
use sim_engine::jeopardy::{self, Effect, HoldAt, Policy, Rules, Turn};
use sim_engine::{Error, Run};

use crate::house_support::rules_of;
use crate::support::{assert_fails, seeded};

/// What the first throw of a turn does: each option's points and dice kept.
fn options(rules: &Rules, faces: &[u8]) -> Vec<(u32, u8)> {
    match Turn::new(rules, rules.opening(), 0, 0).effect(rules.throw(faces).unwrap()).unwrap() {
        Effect::Scores(options) => options.iter().map(|option| (option.points, option.kept)).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn kept_dice_score_their_best_split() {
    let farkle = rules_of("base = 'farkle'").unwrap();
    assert_eq!(options(&farkle, &[1, 5, 1, 2, 3, 4]), [(250, 3), (200, 2), (150, 2), (100, 1), (50, 1)]);
    assert_eq!(options(&farkle, &[1, 1, 1, 1, 3, 4]), [(1100, 4), (1000, 3), (200, 2), (100, 1)]);
    assert_eq!(options(&farkle, &[2, 2, 3, 3, 4, 6]), []);
    assert_eq!((farkle.unit(), farkle.stages().len()), (50, 6));
}

#[test]
fn different_letters_are_different_faces_and_none_that_is_named() {
    let fits = |pattern: &str, faces: &[u8]| {
        let text = format!("goal = 9\ndice = 4\nthrows = [{{ with = '{pattern}', then = 'bust' }}]");
        options(&rules_of(&text).unwrap(), faces).is_empty()
    };
    assert!(fits("a a b b", &[2, 5, 5, 2]) && !fits("a a b b", &[2, 2, 2, 2]) && !fits("a a b b", &[2, 2, 2, 5]));
    assert!(fits("1 a a", &[1, 3, 3, 3]) && !fits("1 a a", &[1, 1, 1, 3]));
    assert!(fits("a a", &[4, 4, 4, 1]) && !fits("a a", &[1, 2, 3, 4]));
}

#[test]
fn a_file_that_states_a_released_game_plays_its_very_games() {
    let pig = "goal = 100\nfaces = [1, 2, 3, 4, 5, 6]\nthrows = [{ total = 1, then = 'bust' }]";
    let dirty_dice = "start = 100\ngoal = 200\nsteal = true\nbust_face = 3\nbust_points = 3";
    for (text, released) in [(pig, Rules::pig()), (dirty_dice, Rules::dirty_dice())] {
        let [stated, released] = [rules_of(text).unwrap(), released].map(|rules| {
            let policy = Policy::new(&rules, &HoldAt(20)).unwrap();
            jeopardy::simulate([&policy; 2], &Run::new(3000)).map(|played| (played.scores, played.turns)).unwrap()
        });
        assert_eq!(stated, released);
    }
}

#[test]
fn however_it_is_saved_it_is_the_same_game() {
    let text = Game::find("farkle").unwrap().file().editable();
    let utf16: Vec<u8> =
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let name = |bytes: &[u8]| Game::parse("mine", bytes).unwrap().name().to_owned();
    for saved in [
        format!("\u{feff}{text}").into_bytes(),
        text.replace('\n', "\r\n").into(),
        text.replace(" = ", "=").into(),
        utf16,
    ] {
        assert_eq!(name(&saved), name(text.as_bytes()));
    }
    assert!(name(text.as_bytes()).starts_with("Farkle@"));
    assert_ne!(name(text.replace("points = 600", "points = 650").as_bytes()), name(text.as_bytes()));
}

#[test]
fn every_built_in_game_reads_back_from_its_text_with_every_comment_switched_on() {
    for game in Game::all_built_in().into_iter().filter(|game| !game.file().is_program()) {
        let text = game.file().editable();
        let (own, others) = text.split_once("change one.\n").unwrap();
        let switched_on =
            format!("{own}\n{}", others.lines().map(|line| format!("{}\n", &line[2..])).collect::<String>());
        assert_eq!(Game::parse("copy", switched_on).unwrap().name(), Game::parse("copy", &text).unwrap().name());
        assert!(!game.about().is_empty() && game.rules().is_ok());
    }
}

#[test]
fn a_key_replaces_that_of_the_base_and_a_change_replaces_the_files() {
    let rules = rules_of("base = 'pass-the-pigs'\nsides = 8\nbust_face = 8").unwrap();
    assert!(rules.is_simple() && rules.die().sides() == 8);
    let game = Game::parse("unfinished", "dice = 2\nbust_face = 1").unwrap();
    assert_fails(game.rules(), &["`goal` is missing"]);
    assert!(game.with("goal", "50").unwrap().rules().is_ok());
}

#[test]
fn a_fault_names_its_line_and_its_cause() {
    for (text, words) in [
        ("goal = 9\ngaol = 3", &["line 2", "no key `gaol`", "did you mean `goal`"][..]),
        ("goal = 9\nname = “Mine”", &["line 2", "curly"]),
        ("# goal = 9\n", &["it is empty"]),
        ("goal = 10,000", &["line 1", "no commas"]),
        ("goal = 10.000", &["line 1", "whole number"]),
        ("goal = 9\ngoal = 8", &["line 2", "duplicate"]),
        ("base = 'farkel'", &["line 1", "did you mean `farkle`"]),
        ("goal = 9\ntiles = 9", &["line 2", "for tile games"]),
        ("base = 'elimination'\none_die = 'always'", &["line 2", "shut-the-box"]),
        ("goal = 9\nending = 'last'", &["line 2", "last-turn"]),
        ("goal = 9\nsides = 4\nfaces = [1, 2]", &["line 3", "only one"]),
        ("goal = 9\nfaces = [1,\n-2]", &["line 3", "0 or more"]),
        ("goal = 9\nfaces = ['a b']", &["line 2", "one word"]),
        ("goal = 9\nthrows = [\n{ with = '1', then = 'bust' },\n{ with = '7' }]", &["line 4", "no face \"7\""]),
        ("goal = 9\ndice = 2\nthrows = [{ with = '11' }]", &["line 3", "a space between"]),
        ("goal = 9\nthrows = [\n{ with = '1 1' }]", &["line 3", "no throw can fit"]),
        ("goal = 9\ndice = 2\nthrows = [{ with = '1', total = 9 }]", &["line 3", "no throw can fit"]),
        ("goal = 9\nthrows = [{ with = '1', then = 'bsut' }]", &["line 2", "did you mean `bust`"]),
        ("goal = 9\nthrows = [{ with = '1', point = 3 }]", &["line 2", "did you mean `points`"]),
        ("goal = 9\nthrows = [{ points = -1 }]", &["line 2", "`points` must be 0 or more"]),
        ("goal = 9\nthrows = [{ points = 1, times = 2 }]", &["line 2", "exclude each other"]),
        ("goal = 9\nfaces = ['brain', 'shot']\nstrikes = { face = 'shoot', limit = 1 }", &["line 3", "\"shot\"?"]),
        ("goal = 9\nstrikes = { face = 1, limit = 2, set_aside = true }", &["line 2", "from 1 to 1"]),
        ("base = 'pig'\nkeep = [{ with = '1', points = 1 }]", &["line 2", "`keep` excludes"]),
        ("base = 'two-dice-pig'\nsteal = true", &["line 2", "wipe"]),
        ("base = 'dirty-dice'\nplayers = 3", &["line 2", "two players"]),
        ("base = 'pig'\nplayers = 3\nhead_start = 2", &["line 3", "a number for each seat"]),
        ("goal = 9\nthrows = [{ then = 'again' }]", &["line 2", "a turn cannot end"]),
        ("goal = 9\nfaces = ['blank']", &["line 2", "a turn cannot end"]),
        ("goal = 9\nthrows = [{ then = 'bust' }]", &["line 2", "no one can finish"]),
        ("goal = 9\nfaces = [1]\nstrikes = { face = 1, limit = 3 }\nopening = 3", &["line 4", "no one can finish"]),
        ("base = 'farkle'\ngoal = 500050", &["line 2", "10,000 steps of 50"]),
        ("goal = 9\ndice = 8\nsides = 20\nkeep = [{ with = '1', points = 1 }]", &["line 2", "lower `dice`"]),
    ] {
        assert_fails(Game::parse("test", text).and_then(|game| game.rules().cloned()), words);
    }
}

#[test]
fn a_seed_gives_the_house_games_that_it_always_has() {
    let sums = ["two-dice-pig", "pass-the-pigs", "farkle", "great-rolled-ones"].map(|base| {
        [2, 3].map(|players| {
            let rules = rules_of(&format!("base = '{base}'\nplayers = {players}")).unwrap();
            let (best, random) = (jeopardy::BestTurn::new(&rules), Policy::new(&rules, &jeopardy::Random).unwrap());
            let played =
                jeopardy::simulate([&Policy::new(&rules, &best).unwrap(), &random], &Run::new(1000).seed(7)).unwrap();
            played.turns.iter().map(|(turns, count)| turns as u64 * count).sum::<u64>()
        })
    });
    assert_eq!(sums, [[25_972, 34_722], [19_857, 27_868], [45_263, 68_426], [11_774, 17_403]]);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_pattern_is_read_or_refused_in_one_line(
        pattern in "[1-7abcA ,]{0,12}|\\PC{0,6}", dice in 1..=4_u32, key in prop::sample::select(&["throws", "keep"]),
    ) {
        if let Err(error) = rules_of(&format!("goal = 9\ndice = {dice}\n{key} = [{{ with = {pattern:?}, points = 2 }}]")) {
            prop_assert!(matches!(error, Error::Text { line: Some(3), .. }) && !error.to_string().contains('\n'), "{}", error);
        }
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_in_one_line(
        which in 0..3_usize, at in 0..400_usize, cut in 0..4_usize, junk in "[-0-9.,\"\\[\\]{}=\n]{0,4}|[0-9]{9,20}|\\PC{0,3}",
    ) {
        let text = Game::find(["big-pig", "great-rolled-ones", "jackpot"][which]).unwrap().file().editable();
        let at = 120 + at % 200;
        let damaged = format!("{}{junk}{}", &text[..at], &text[at + cut..]);
        if let Err(error) = Game::parse("test", damaged).and_then(|game| game.rules().cloned()) {
            prop_assert!(matches!(error, Error::Text { .. }) && !error.to_string().contains('\n'), "{}", error);
        }
    }
}
