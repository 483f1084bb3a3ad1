//! On any rules, each command gives its report in every form, or an error in words.

use proptest::prelude::*;
use proptest::sample::select;
use sim::internal::{Arguments, Call, Command, Output, Solutions};
use sim::load::Game;

use crate::house_support::house_files;
use crate::support::seeded;

/// Each command, with flags that keep it short.
const CALLS: [(&str, &[(&str, &str)]); 9] = [
    ("simulate", &[("games", "50"), ("max_turns", "200")]),
    ("compare", &[("games", "50"), ("max_turns", "200"), ("standings", "-")]),
    ("solve", &[]),
    ("review", &[]),
    ("sweep", &[("vary", "bust_points=0,1"), ("games", "50"), ("max_turns", "200")]),
    ("balance", &[("games", "50"), ("max_turns", "200")]),
    ("card", &[("size", "2")]),
    ("advise", &[]),
    ("replay", &[("max_turns", "200")]),
];

fn run(name: &str, flags: &[(&str, &str)], game: Game) -> sim::Result<()> {
    let command = Command::called(name)?;
    let mut arguments = Arguments::new(|parser| command.flags(parser));
    flags.iter().for_each(|(key, text)| arguments.text(key, text));
    let report = Call::new(command, game, arguments.parse().unwrap())?.run(&(), None)?;
    assert!(!report.text().is_empty() && serde_json::from_str::<serde_json::Value>(&report.json()).is_ok());
    let others =
        command.outputs.iter().map(|&(output, _)| output).filter(|&it| it != Output::Log && it != Output::Convergence);
    let written: Vec<_> = others.map(|output| output.write(&*report, "".as_ref(), &mut std::io::sink(), &())).collect();
    written.into_iter().collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_rules_make_a_command_panic_or_stop_without_a_word(
        text in house_files(1..=4),
        extreme in select(&[("opening", "0"), ("opening", "100"), ("least_hold", "60"), ("bust_points", "100")]),
    ) {
        let game = Game::parse("test", &text).and_then(|game| game.with(extreme.0, extreme.1));
        let game = game.map(|game| game.sharing(Solutions::default()));
        prop_assume!(game.as_ref().is_ok_and(|game| game.rules().is_ok_and(|it| it.solving_cost().is_none_or(|cost| cost < 30_000_000))));
        for (name, flags) in CALLS {
            let failure = run(name, flags, game.as_ref().unwrap().clone()).err();
            prop_assert!(failure.is_none_or(|error| !error.is_stop()), "{name}");
        }
    }
}

#[test]
fn every_command_works_on_odd_scripted_games() {
    let programs = [
        "let total = 0; while total < 9 && !ask(\"stop\") { total += roll(6); } finish(total % 9);",
        "const PLAYERS = 3; let all = []; for me in 0..3 { all.push(roll(choose(me, \"die\", [2, [1, 1, 3]]))); } finish(all);",
        "const PLAYERS = 2; while !ask(0, \"=a <b>\") && !ask(1, \"switch\") {} finish([roll(2), 1]);",
        "gain(-5); let way = choose(\"way\", [#{ pays: 1 }, #{ pays: -7 }]); gain(way.pays * roll(3)); finish(0);",
    ];
    for text in programs {
        for (name, flags) in CALLS {
            let flags = match name {
                "sweep" => &[("vary", "SPARE=0,1")],
                "solve" => continue,
                _ => flags,
            };
            let game = Game::program("odd", format!("const SPARE = 0; {text}")).unwrap();
            run(name, flags, game).unwrap_or_else(|error| panic!("{name} of {text}: {error}"));
        }
    }
}
