//! `sim play`, through a pipe.

use crate::support::{Folder, assert_says, project_files};

fn play(arguments: &str, typed: impl AsRef<[u8]>) -> String {
    let ran = Folder::new().typing(&format!("play {arguments}"), typed);
    assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));
    ran.out
}

/// A transcript is the command, the lines typed with `|` between them, and then all that is printed.
#[test]
fn whole_sittings_go_as_their_transcripts_do() {
    for (path, transcript) in project_files("tests/data/transcripts", "txt") {
        let [command, typed, printed] = transcript.splitn(3, '\n').collect::<Vec<_>>()[..] else { panic!("{path:?}") };
        let played = play(command.strip_prefix("sim play ").unwrap(), typed.replace('|', "\n") + "\n");
        assert!(played.lines().map(str::trim_end).eq(printed.lines()), "{path:?} gave:\n{played}");
    }
}

#[test]
fn q_or_the_end_of_input_leaves_at_any_prompt() {
    for game in ["elimination", "shut-the-box", "dirty-dice", "pig --goal 20"] {
        for typed in [b"".as_slice(), b" Q \n", b"quit\r\nr\n", b"\xff\x00\n\n??\n999999999999999999999"] {
            assert!(play(game, typed).lines().last().unwrap().starts_with("Goodbye."));
        }
    }
}

#[test]
fn a_seed_repeats_a_sitting() {
    let typed = "r\nr\nh\n".repeat(20);
    let first = play("pig --goal 50", &typed);
    let seed = first.split("--seed ").nth(1).unwrap().split(' ').next().unwrap();
    assert_eq!(play(&format!("pig --goal 50 --seed {seed}"), &typed), first);
    assert_ne!(play("pig --goal 50", &typed), first);
}

#[test]
fn enter_takes_the_usual_goal_and_either_player_may_win_the_toss() {
    let sittings: String = (0..6).map(|seed| play(&format!("dirty-dice --seed {seed}"), "\n")).collect();
    assert_says(&sittings, &["which plays optimal", "goal=200", "You won the toss", "Computer won the toss"]);
}

#[test]
fn colour_is_kept_from_a_pipe_and_from_no_color() {
    let is_coloured = |variables: &[&str]| {
        let folder = Folder::new();
        let ran = folder.command("play elimination").envs(variables.iter().map(|name| (name, "1"))).output().unwrap();
        ran.stdout.contains(&0x1b)
    };
    assert_eq!([&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(is_coloured), [false, true, false]);
}

#[test]
fn an_undo_takes_back_one_choice_and_leaves_it_out_of_the_review() {
    let ending = |text: &str| text.rsplit_once("You won").unwrap().1.to_owned();
    let game = "pig --goal 10 --first player --dice 2,3,6,1,4";
    let undone = play(game, "u\nh\nundo\nr\nr\nh\nu\nh\nn\n");
    assert_says(&undone, &["nothing to undo", "taken back", "no mistakes"]);
    assert_eq!(ending(&undone), ending(&play(game, "r\nr\nh\nn\n")));
    assert_says(&play("elimination --dice 2,3,6,6", "d\nu\ns\n"), &["You took 2+3", "taken back", "You took 5"]);
}

#[test]
fn people_can_share_the_keyboard() {
    let pig = play("pig --goal 6 --opponent human --dice 2,3,6", "r\nh\nh\nn\n");
    assert_says(&pig, &["Player 2 won, 6 to 5", "Review of Player 1: one mistake", "Review of Player 2: no mistakes"]);
    let three = play("pig --goal 6 --players 3 --opponent human --dice 2,1,6", "h\nh\nn\n");
    assert_says(&three, &["Scores: Player 1 2, Player 2 0, Player 3 6", "Player 3 won, 6 to 2"]);
    let tiles = play("jackpot --tiles 2 --opponent human --dice 1,6,6,6,2,6,6,6", "1\n2\nn\n");
    assert_says(&tiles, &["Player 1's board", "Player 2 won, 1 to 2"]);
}

#[test]
fn undo_takes_back_the_last_real_choice() {
    let told = Folder::new().typing("play elimination --dice 2,3,1,1,6,5", "s\ns\nu\nd\nq\n").out;
    assert_says(&told, &["You took 5.", "You took 2.", "You took 2+3."]);
}
