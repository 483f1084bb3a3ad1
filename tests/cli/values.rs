//! `solve --values` and `solve --lengths`.

use crate::support::{exact, json, rows, sim};

#[test]
fn each_value_of_a_board_is_that_of_the_play_that_is_best_for_it() {
    let table = rows(&sim("solve shut-the-box -s random --values -"));
    let of = |open: &str, column: &str| {
        table.iter().find(|row| row["open"] == open).unwrap()[column].parse::<f64>().unwrap()
    };
    let full = "1+2+3+4+5+6+7+8+9";
    assert!((of(full, "mean_score") - exact(&json("solve shut-the-box"), "mean_score")).abs() < 1e-12);
    assert!((of(full, "clear_rate") - exact(&json("solve shut-the-box -s optimal-clear"), "clear_rate")).abs() < 1e-14);
    assert!((of("7", "clear_rate") - 1.0 / 6.0).abs() < 1e-15 && (of("7", "mean_score") - 35.0 / 6.0).abs() < 1e-14);
}

#[test]
fn a_tile_games_length_is_its_throws() {
    assert_eq!(sim("solve elimination --tiles 2 --sides 2 --lengths -"), "turns,exact\n1,0.75\n2,0.25\n");
}

#[test]
fn pigs_lengths_match_the_published_ones() {
    let table = rows(&sim("solve pig -s hold-at-20 --opponent hold-at-20 --lengths -"));
    let chances: Vec<f64> = table.iter().map(|row| row["exact"].parse().unwrap()).collect();
    assert_eq!(
        [10, 17].map(|turns| format!("{} {:.8}", table[turns - 1]["turns"], chances[turns - 1])),
        ["10 0.01009313", "17 0.07534506"]
    );
    assert!((1.0 - chances.iter().sum::<f64>()).abs() < 1e-12);
}

#[test]
fn the_values_of_a_turn_are_those_that_advise_gives() {
    let text = sim("solve pig --goal 30 -s hold-at-5 --values -");
    assert!(text.starts_with("score,opponent,total,roll,hold\n"));
    let table = rows(&text);
    assert!(
        (table[0]["roll"].parse::<f64>().unwrap() - exact(&json("solve pig --goal 30"), "win_rate_first")).abs()
            < 1e-14
    );
    assert!(table.iter().all(|row| row["hold"].is_empty() == (row["total"] == "0")));

    let row = table.iter().find(|row| [&row["score"], &row["opponent"], &row["total"]] == ["4", "12", "9"]).unwrap();
    for choice in json("advise pig --goal 30 --score 4 --opponent-score 12 --total 9")["choices"].as_array().unwrap() {
        let value: f64 = row[choice["choice"].as_str().unwrap()].parse().unwrap();
        assert!((value - exact(choice, "win_rate")).abs() < 1e-15);
    }
}

#[test]
fn a_house_games_values_have_the_columns_that_matter() {
    let table = sim("solve great-rolled-ones --goal 8 --values -");
    assert!(table.starts_with("score,opponent,total,dice,strikes,reply,roll,hold\n0,0,0,5,0,true,"), "{table}");
    assert!(
        rows(&table).iter().any(|row| row["total"].parse::<u32>().unwrap() >= 8),
        "it can pay to roll past the goal"
    );
}
