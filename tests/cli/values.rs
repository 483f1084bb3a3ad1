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
