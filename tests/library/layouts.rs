//! One policy gives the same play in every layout that people save, and a doubt is never guessed at.

use sim_engine::Aim;
use sim_engine::jeopardy::{self, Turn};
use sim_engine::tiles::{self, FaceMove, Strategy, Throw, Tiles};
use sim_engine::{Remark, Result};

use crate::scripts::win_rate;
use crate::support::{Careful, assert_close, assert_fails};
use crate::users_files::{hold_table, tile_csv, tile_table};

const GOAL: i32 = 14;

fn threshold(score: i32, opponent: i32) -> i32 {
    5 + (opponent - score + GOAL) / 4
}

fn pig(table: &str, columns: &str) -> Result<jeopardy::Policy> {
    let rules = jeopardy::Game::Pig.rules().goal(GOAL as u32).build()?;
    jeopardy::Policy::new(&rules, &jeopardy::Table::read(&rules, table.as_ref(), &columns.parse()?)?)
}

#[track_caller]
fn assert_is_the_policy(table: &str, columns: &str) {
    let read = pig(table, columns).unwrap();
    let rule = |turn: &Turn| turn.total() as i32 >= threshold(turn.score(), turn.opponent());
    assert!(read == jeopardy::Policy::new(read.rules(), &Careful(rule)).unwrap());
}

/// A line for each pair of scores, the goal included.
fn thresholds(header: &str, line: impl Fn(i32, i32, i32) -> String) -> String {
    let pairs = (0..=GOAL).flat_map(|score| (0..=GOAL).map(move |opponent| (score, opponent)));
    pairs.fold(format!("{header}\n"), |table, (i, j)| table + line(i, j, threshold(i, j)).as_str() + "\n")
}

fn positions(header: &str, [roll, hold]: [&str; 2]) -> String {
    let line = |i, j, k, at| format!("{i},{j},{k},{}\n", if k < at { roll } else { hold });
    thresholds(header, |i, j, at| (0..GOAL).map(|k| line(i, j, k, at)).collect())
}

fn grid(corner: Option<&str>, cell: fn(i32, i32) -> i32) -> String {
    let line = |label: String, cell: &dyn Fn(i32) -> i32| {
        corner
            .map(|_| label)
            .into_iter()
            .chain((0..GOAL).map(|across| cell(across).to_string()))
            .collect::<Vec<_>>()
            .join(",")
            + "\n"
    };
    let top = corner.map(|corner| line(corner.into(), &|across| across));
    top.into_iter().chain((0..GOAL).map(|down| line(down.to_string(), &|across| cell(down, across)))).collect()
}

#[test]
fn a_threshold_in_each_row() {
    let commas = |i, j, at| format!("{i},{j},{at}");
    for header in
        ["Your Score,Opponent Score, Total to Hold", "my_score,opp,hold_at", "own score,opponent's score,threshold"]
    {
        assert_is_the_policy(&thresholds(header, commas), "");
    }
    assert_is_the_policy(
        &thresholds("Your Score  Opponent Score  Hold At", |i, j, at| format!("{i:10} {j:15} {at:8}")),
        "",
    );
    assert_is_the_policy(&thresholds("# i j hold_at", |i, j, at| format!("{i} {j} {:e}", f64::from(at) - 0.5)), "");
    assert_is_the_policy(&thresholds("a,b,c", commas), "score=a,opponent=b,hold_at=c");
    assert_is_the_policy(&thresholds("Mine, best, so far\na,b,c", commas), "score=1,opponent=2,hold_at=3");
    assert_is_the_policy(&thresholds("", |i, j, at| format!("{at}\t{j}\t{i}")), "score=3,opponent=2,hold_at=1");

    assert_fails(pig(&thresholds("", commas), ""), &["`columns` score=1,opponent=2,hold_at=3"]);
    assert_fails(pig(&thresholds("score,b,hold_at", commas), ""), &["line 4", "`columns` opponent="]);
    assert_fails(pig(&thresholds("a,b,c", commas), "score=a,opponent=b,hold_at=d"), &["`d`", "`a`, `b`, `c`"]);
    assert_fails(pig("score,hold_at\n0,\"1,000\"", ""), &["line 2", "1,000"]);
    assert_fails(pig("", "points=1"), &["`points` is not one of score, opponent"]);
}

#[test]
fn a_row_with_no_opponent_holds_for_every_one() {
    let rows: String = (0..100).map(|score| format!("{score},{}\n", if score < 50 { 25 } else { 18 })).collect();
    let table = hold_table(&jeopardy::Rules::pig(), format!("Your Score,Total to Hold\n{rows}")).unwrap();
    assert_close(win_rate(&table), 0.480521678149, 1e-11);
    let [Remark::Reading(account)] = &table.remarks()[..] else { panic!() };
    assert!(account.contains("hold_at from `Total to Hold`") && account.contains("for every opponent"), "{account}");
}

#[test]
fn a_position_in_each_row() {
    assert_is_the_policy(&positions("i,j,k,roll", ["True", "False"]), "");
    assert_is_the_policy(&positions("my_score,opp_score,turn_total,should_hold", ["0", "1"]), "");
    assert_is_the_policy(&positions("score,opponent,round score,action", ["R", "hold"]), "");
    assert_is_the_policy(&positions("score,opponent,total,roll,hold", ["0.51,0.5", "0.5,0.5"]), "");
    assert_is_the_policy(&positions("score,opponent,total,roll,hold", ["0.1,", "1e-3,0.5"]), "");
    assert_is_the_policy(&positions("a,b,c,d", ["1", "0"]), "score=a,opponent=b,total=c,roll=d");

    let numbered = positions("i,j,k,action", ["0", "1"]);
    assert_fails(pig(&numbered, ""), &["could mean roll or hold", "`columns` roll=action", "hold=action"]);
    assert_is_the_policy(&numbered, "hold=action");
    assert_fails(pig(&positions("i,j,k,p_win", ["0.4", "0.6"]), ""), &["lacks choice"]);
}

#[test]
fn a_grid_of_thresholds() {
    let turned = |opponent, score| threshold(score, opponent);
    assert_is_the_policy(&grid(Some("score\\opponent"), threshold), "");
    assert_is_the_policy(&grid(Some("Opp / My score"), turned), "");
    assert_fails(pig(&grid(Some(""), threshold), ""), &["`columns` score=rows", "score=columns"]);
    assert_is_the_policy(&grid(Some(""), threshold), "score=rows");
    assert_is_the_policy(&grid(Some(""), turned).replace(',', " "), "score=columns");
    assert_fails(pig(&grid(None, threshold), ""), &["`columns` score=rows"]);
    assert_is_the_policy(&grid(None, threshold), "score=rows");
}

type Writer = fn(Tiles) -> String;

const SPACED: Writer = |tiles| tiles.to_string().replace("none", "").replace('+', " ");
const BRACKETS: Writer = |tiles| format!("{:?}", tiles.iter().collect::<Vec<_>>());
const BRACES: Writer = |tiles| format!("{tiles:?}");
const DIGITS: Writer = |tiles| tiles.to_string().replace("none", "0").replace('+', "");
const BITS: Writer = |tiles| (1..=9).map(|tile| if tiles.contains(tile) { '1' } else { '0' }).collect();
const BITS_REVERSED: Writer = |tiles| BITS(tiles).chars().rev().collect();
const MASK: Writer = |tiles| tiles.iter().map(|tile| 1 << (tile - 1)).sum::<u32>().to_string();

fn best() -> tiles::Solution {
    tiles::Solution::optimal(&tiles::Rules::shut_the_box(), Aim::Clear)
}

/// Perfect play, with a column for each throw.
fn by_throw(lists_shut: bool, [board, taken]: [Writer; 2], cell: fn(String) -> String) -> String {
    let (rules, best) = (tiles::Rules::shut_the_box(), best());
    let line = |open: Tiles| {
        let moves = (2..=12).map(|total| {
            match &rules.moves(open, Throw::Two(total / 2, total - total / 2)).collect::<Vec<_>>()[..] {
                [] => "N/A".into(),
                [only] => taken(*only),
                moves => taken(
                    *moves
                        .iter()
                        .find(|&&tiles| best.choose(open, moves).unwrap() == tiles::Pick::Move(tiles))
                        .unwrap(),
                ),
            }
        });
        let listed = if lists_shut { rules.board().open().without(open) } else { open };
        [board(listed), "0.19".into()].into_iter().chain(moves).map(cell).collect::<String>() + "\n"
    };
    rules.positions().map(line).collect()
}

fn shut_the_box(table: &str, columns: &str) -> Result<(tiles::Policy, Vec<Remark>)> {
    let rules = tiles::Rules::shut_the_box();
    let table = tiles::Table::read(&rules, table.as_ref(), &columns.parse()?)?;
    Ok((tiles::Policy::new(&rules, &table)?, table.remarks()))
}

#[test]
fn a_column_for_each_throw_in_every_notation() {
    let wanted = tiles::Policy::new(&tiles::Rules::shut_the_box(), &best()).unwrap();
    for (lists_shut, writers, words) in [
        (false, [SPACED, SPACED], "open tiles in `Position` as lists"),
        (true, [BRACES, BRACKETS], "shut tiles in `Position` as lists"),
        (false, [DIGITS, DIGITS], "a digit for each tile"),
        (false, [BITS, SPACED], "tile 1 first"),
        (true, [BITS_REVERSED, BITS_REVERSED], "shut tiles in `Position` as 0s and 1s with tile 1 last"),
        (false, [MASK, MASK], "bit mask"),
    ] {
        let rows = by_throw(lists_shut, writers, |cell| format!("\"{cell}\","));
        let (policy, remarks) =
            shut_the_box(&format!("Position,Win Probability,2,3,4,5,6,7,8,9,10,11,12\n{rows}"), "").unwrap();
        assert!(policy == wanted && format!("{remarks:?}").contains(words), "{remarks:?}");
    }
    for writer in [DIGITS, SPACED, BRACKETS] {
        let aligned = by_throw(true, [writer; 2], |cell| format!("{cell:30}"));
        assert!(shut_the_box(&aligned, "shut=1,throws=3..13").unwrap().0 == wanted);
        assert_fails(shut_the_box(&aligned, ""), &["`columns` shut=1,throws=3..13"]);
    }
    let aligned = by_throw(true, [DIGITS; 2], |cell| format!("{cell} "));
    assert!(shut_the_box(&aligned, "shut=1,throws=3..13").unwrap().0 == wanted);
    assert_fails(shut_the_box(&aligned, "open=1,throws=3..13"), &["illegal move"]);
    assert_fails(shut_the_box(&aligned, "shut=1,throws=4..13"), &["10 columns", "need 11"]);
}

#[test]
fn two_legal_readings_are_a_doubt() {
    let table = "state,roll,move\n7,3,1+2\n";
    assert_fails(shut_the_box(table, ""), &["every move is legal both", "notation=mask"]);
    assert_fails(shut_the_box(table, "open=1,notation=mask"), &["no row"]);
}

#[test]
fn tables_follow_the_rules_for_faces() {
    for &face_move in FaceMove::ALL {
        let rules = tiles::Game::Elimination.rules().tiles(9).face_move(face_move).build().unwrap();
        let last = |_: Tiles, moves: &[Tiles]| moves[moves.len() - 1];
        let table = tile_csv(&rules, &last).unwrap();
        let read = tiles::Policy::new(&rules, &tile_table(&rules, table).unwrap());
        assert!(read.unwrap() == tiles::Policy::new(&rules, &last).unwrap(), "{face_move}");
    }
}

#[test]
fn rows_may_have_labels_with_no_heading() {
    let label = |i, j| i * (GOAL + 1) + j;
    let printed = |i, j, at| format!("{:<4}{i:5} {j:9} {at:8}", label(i, j));
    assert_is_the_policy(&thresholds("     score  opponent  hold_at", printed), "");
    let written = |i, j, at| format!("\"{}\" {i} {j} {at}", label(i, j) + 1);
    assert_is_the_policy(&thresholds("\"score\" \"opponent\" \"hold_at\"", written), "");
    assert_is_the_policy(&thresholds("score,opponent,hold_at", |i, j, at| format!("{},{i},{j},{at}", label(i, j))), "");
}

#[test]
fn a_row_of_another_shape_is_refused_at_its_line() {
    for (odd, cause) in [("0,3,1,000", "4 cells"), ("0,3,\"8", "quote")] {
        let table =
            thresholds(
                "score,opponent,hold_at",
                |i, j, at| if (i, j) == (0, 3) { odd.into() } else { format!("{i},{j},{at}") },
            );
        assert_fails(pig(&table, ""), &["line 5", cause]);
    }
}

#[test]
fn moves_for_throws_that_cannot_come_draw_a_warning() {
    let rows = by_throw(false, [SPACED; 2], |cell| format!("{cell},")).replace('\n', "N/A,N/A\n");
    let (_, remarks) = shut_the_box(&format!("open,chance,2,3,4,5,6,7,8,9,10,11,12,13,14\n{rows}"), "").unwrap();
    assert!(remarks.iter().any(|it| matches!(it, Remark::Warning(text) if text.contains("other dice"))), "{remarks:?}");
}
