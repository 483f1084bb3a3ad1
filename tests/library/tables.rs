//! Policy tables read back whole, however they were saved, and nothing in them is guessed.

use proptest::prelude::*;
use sim_engine::jeopardy::{self, HoldAt};
use sim_engine::{Aim, tiles};

use crate::support::{Careful, Style, assert_fails, jeopardy_rules, seeded};
use crate::tile_support::tile_rules;
use crate::users_files::{hold_csv, hold_table, tile_csv, tile_table};

/// Pig to 4 with a three-sided die has real choices only at scores 0 and 1.
const PIG: &str = "score,opponent,total_from,total_to,choice
0,0,1,2,roll
0,0,3,3,hold
0,2,1,3,roll
0,3,1,3,roll
";

const TILES: &str = "open,throw,choice
1+2+3+4,1+2,3
1+2+3+4,1+3,1+3
1+2+3,1+2,1+2
1+3+4,1+3,4
";

fn pig_rules() -> jeopardy::Rules {
    jeopardy::Game::Pig.rules().goal(4).sides(3).build().unwrap()
}

fn pig(table: impl AsRef<[u8]>) -> sim_engine::Result<jeopardy::Policy> {
    jeopardy::Policy::new(&pig_rules(), &hold_table(&pig_rules(), table)?)
}

fn elimination(table: impl AsRef<[u8]>) -> sim_engine::Result<tiles::Policy> {
    let rules = tiles::Game::Elimination.rules().tiles(4).sides(3).build().unwrap();
    tiles::Policy::new(&rules, &tile_table(&rules, table)?)
}

/// The same table, as other programs and people save it.
fn variants(table: &str) -> Vec<Vec<u8>> {
    let by_line = |change: &dyn Fn(&str) -> String| table.lines().map(|line| change(line) + "\n").collect::<String>();
    let by_cell =
        |change: &dyn Fn(&str) -> String| by_line(&|line| line.split(',').map(change).collect::<Vec<_>>().join(","));
    let texts = [
        format!("\u{feff}{table}"),
        table.replace('\n', "\r\n"),
        table.replace('\n', "\r"),
        table.replace(',', ";"),
        format!("sep=;\n{}", table.replace(',', ";")),
        table.replace(',', "\t"),
        table.to_uppercase(),
        table.trim_end().to_owned(),
        table.replace('\n', "\n\n,,,\n"),
        format!("My policy, second try\n\n{table}"),
        format!("{table}{table}"),
        by_line(&|line| format!("note,{line},\"more, notes\"")),
        by_line(&|line| line.rsplit(',').collect::<Vec<_>>().join(",")),
        by_cell(&|cell| format!("  {cell} ")),
        by_cell(&|cell| format!(" \"{cell}\"")),
        by_cell(&|cell| cell.parse::<u8>().map_or(cell.to_owned(), |number| format!("{number}.0"))),
    ];
    let utf16 = |text: String, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let encoded = [
        utf16(format!("\u{feff}{}", table.replace(',', "\t")), u16::to_le_bytes),
        utf16(format!("\u{feff}{table}"), u16::to_be_bytes),
        [b"Strat\xe9gie\n", table.as_bytes()].concat(),
    ];
    texts.into_iter().map(String::into_bytes).chain(encoded).collect()
}

#[test]
fn a_table_means_what_it_says() {
    let rule = |turn: &jeopardy::Turn| turn.opponent() == 0 && turn.total() == 3;
    assert_eq!(pig(PIG).unwrap(), jeopardy::Policy::new(&pig_rules(), &Careful(rule)).unwrap());

    let policy = elimination(TILES).unwrap();
    let rule =
        |open: tiles::Tiles, moves: &[tiles::Tiles]| moves[usize::from((open.len() == 4) == (moves[0].sum() == 4))];
    assert_eq!(policy, tiles::Policy::new(policy.rules(), &rule).unwrap());
    assert_eq!(policy, elimination(TILES.replace("1+2,3", "2+1,S").replace("1+3,1+3", "1 3,d")).unwrap());
}

#[test]
fn utf16_with_no_mark_is_refused_by_name() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    assert_fails(pig(utf16(PIG)), &["UTF-16", "save it as UTF-8"]);
    assert_fails(crate::users_files::hold_script(&pig_rules(), utf16("fn hold(turn) { true }")), &["UTF-16"]);
    assert_fails(sim::load::Game::parse("mine", utf16("base = 'pig'")), &["UTF-16"]);
}

#[test]
fn every_way_of_saving_a_table_reads_the_same() {
    for variant in variants(PIG) {
        assert_eq!(pig(&variant).ok(), Some(pig(PIG).unwrap()), "{}", String::from_utf8_lossy(&variant));
    }
    for variant in variants(TILES) {
        assert_eq!(
            elimination(&variant).ok(),
            Some(elimination(TILES).unwrap()),
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn a_fault_names_its_row_or_position() {
    assert_fails(pig(PIG.replace("0,2,1,3", "0,2,1,2")), &["no row", "score 0, opponent 2, total 3"]);
    assert_fails(pig(format!("{PIG}\n0,0,2,2,hold")), &["line 7", "total 2", "line 2 says roll"]);
    assert_fails(pig(PIG.replace("hold", "stop")), &["line 3", "roll or hold", "`stop`"]);
    assert_fails(pig(PIG.replace("3,3,hold", "3.5,3,hold")), &["line 3", "`total_from`", "`3.5`"]);
    assert_fails(pig(PIG.replace("1,2,roll", "2,1,roll")), &["line 2", "no range"]);
    assert_fails(pig(format!("{PIG}50,0,1,2,roll")), &["line 6", "other rules"]);
    assert_fails(pig(PIG.replace("opponent", "other")), &["lacks opponent"]);
    assert_fails(pig(PIG.replace("choice", "choice,Choice")), &["two columns"]);
    assert_fails(pig(""), &["needs the columns score, opponent"]);

    assert_fails(elimination(TILES.replace("1+3+4,1+3,4\n", "")), &["no row", "open tiles 1+3+4, throw 1+3"]);
    assert_fails(elimination(format!("{TILES}1+2+3,2+1,3")), &["line 6", "line 4 says 1+2"]);
    assert_fails(elimination(TILES.replace("1+2,3", "1+2,4")), &["line 2", "illegal move"]);
    assert_fails(elimination(format!("{TILES}1+9,1+2,3")), &["line 6", "no tile 9"]);
    assert_fails(elimination(format!("{TILES}1+4,1+6,4")), &["line 6", "no throw of 3-sided dice"]);
}

#[test]
fn a_table_is_refused_under_other_rules() {
    let table = hold_csv(&jeopardy::Game::Pig.rules().goal(4).build().unwrap(), &HoldAt(2)).unwrap();
    assert_fails(pig(&table), &["line 2", "other rules", "sides=6", "sides=3"]);
    assert_fails(hold_table(&jeopardy::Rules::dirty_dice(), &table), &["made for `pig`, not dirty-dice"]);
}

#[test]
fn a_written_table_leaves_out_what_a_strategy_cannot_answer_but_is_never_cut_short() {
    struct Fails(fn(String) -> sim_engine::Error);

    impl tiles::Strategy for Fails {
        fn choose(&self, open: tiles::Tiles, moves: &[tiles::Tiles]) -> sim_engine::Answer<tiles::Pick> {
            if open.len() == 9 { Ok(tiles::Pick::Move(moves[0])) } else { Err(self.0("no answer".into()).into()) }
        }
    }

    let rules = tiles::Rules::shut_the_box();
    let table = tile_csv(&rules, &Fails(sim_engine::Error::setting)).unwrap();
    assert_eq!(table.iter().filter(|&&byte| byte == b'\n').count(), 1 + (3..=12).count());
    assert_fails(tile_csv(&rules, &Fails(sim_engine::Error::too_large)), &["no answer"]);
}

#[test]
fn chance_and_counts_of_rolls_cannot_be_written() {
    assert_fails(hold_csv(&pig_rules(), &jeopardy::RollCount(2)), &["counts rolls"]);
    assert_fails(hold_csv(&pig_rules(), &jeopardy::Random), &["by chance"]);
    assert_fails(tile_csv(&tiles::Rules::shut_the_box(), &tiles::Random), &["by chance"]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_tile_table_reads_back(rules in tile_rules(9)) {
        let strategy = tiles::Solution::optimal(&rules, Aim::Clear);
        let table = tile_csv(&rules, &strategy)?;
        prop_assert!(tiles::Policy::new(&rules, &tile_table(&rules, table)?)? == tiles::Policy::new(&rules, &strategy)?);
    }

    #[test]
    fn any_jeopardy_table_reads_back(rules in jeopardy_rules(25)) {
        let table = hold_csv(&rules, &Style::Erratic)?;
        prop_assert!(jeopardy::Policy::new(&rules, &hold_table(&rules, table)?)? == Style::Erratic.policy(&rules));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_table_is_read_or_refused_in_one_line(
        at in 0..60_usize, cut in 0..4_usize, junk in "[-0-9+,.\"\n]{0,6}|[0-9]{9,12}|\\PC{0,4}",
    ) {
        let damaged = |table: &str| format!("{}{junk}{}", &table[..at], &table[at + cut..]);
        for error in [pig(damaged(PIG)).err(), elimination(damaged(TILES)).err()].into_iter().flatten() {
            prop_assert!(matches!(error, sim_engine::Error::Text { .. } | sim_engine::Error::Strategy { .. }), "{}", error);
            prop_assert_eq!(error.to_string().lines().count(), 1);
        }
    }
}
