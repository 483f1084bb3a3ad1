//! Nothing is lost: a file is written whole or not at all, and harms no other.

use crate::support::{Folder, assert_says};

#[test]
fn an_input_is_never_overwritten() {
    let (folder, script) = (Folder::new(), "fn hold(turn) { true }");
    folder.write("strategies/mine.rhai", script);
    std::fs::hard_link(folder.path("strategies/mine.rhai"), folder.path("link")).unwrap();
    for output in ["-o strategies/mine.rhai", "--log strategies/../strategies/mine.rhai", "-o link"] {
        let ran = folder.run(&format!("pig --opponent mine {output}"));
        assert_eq!((ran.status, folder.read("strategies/mine.rhai").as_str()), (Some(2), script));
        assert_says(&ran.err, &["also a strategy of this run"]);
    }
}

#[test]
fn a_run_that_fails_leaves_the_earlier_file() {
    let folder = Folder::new();
    folder.write("bad.rhai", "fn hold(turn) { 1 }");
    folder.write("scores.csv", "earlier");
    assert_eq!(folder.run("pig -s bad.rhai -o scores.csv --log log.csv").status, Some(1));
    assert_eq!(folder.list("."), ["bad.rhai", "scores.csv"]);
    assert_eq!(folder.read("scores.csv"), "earlier");
}

#[test]
fn a_reader_that_leaves_early_ends_the_program_quietly() {
    for arguments in ["elimination -n 1e15 --log -", "solve pig --policy -", "replay dirty-dice --goal 900", "list"] {
        let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
        drop(reader);
        let ran = crate::support::Ran::from(folder.command(arguments).stdout(writer).output().unwrap());
        assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""), "{arguments}");
    }
}

#[test]
fn the_other_outputs_outlive_the_reader_of_the_log() {
    let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
    drop(reader);
    let mut command = folder.command("pig -n 200000 --log - -o a.csv --plot a.svg");
    let ran = crate::support::Ran::from(command.stdout(writer).output().unwrap());
    assert_eq!(ran.status, Some(0));
    assert_says(&ran.err, &["200,000 games", "Wrote a.csv", "Wrote a.svg"]);
    assert!(folder.read("a.csv") == folder.sim("pig -n 200000 -o -") && folder.read("a.svg").contains("200,000 games"));
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;

    use crate::support::{Folder, Ran, assert_says, rows, sim};

    #[test]
    fn a_write_that_fails_half_way_stops_the_games_and_saves_the_rest() {
        let folder = Folder::new();
        folder.write("log.csv", "earlier");
        let mut command = folder.command("elimination -n 1e15 --log log.csv -o scores.csv");
        let limit = libc::rlimit { rlim_cur: 50_000, rlim_max: 50_000 };
        // SAFETY: `setrlimit` only reads `limit`, and is safe to call between fork and exec.
        unsafe { command.pre_exec(move || Ok(_ = libc::setrlimit(libc::RLIMIT_FSIZE, &limit))) };
        let ran = Ran::from(command.output().unwrap());

        assert_eq!((ran.status, folder.read("log.csv").as_str()), (Some(1), "earlier"));
        assert_eq!(folder.list("."), ["log.csv", "scores.csv"]);
        let games = &rows(&folder.read("scores.csv"))[0]["games"];
        assert!(folder.read("scores.csv") == sim(&format!("elimination -n {games} -o -")));
        assert_says(&ran.out, &["mean score", "Wrote scores.csv"]);
        assert_says(&ran.err, &["interrupted after", "cannot write log.csv"]);
    }

    #[test]
    fn standard_output_and_a_named_pipe_take_the_csv() {
        let (folder, csv) = (Folder::new(), sim("pig -n 100 -o -"));
        let ran = folder.run("pig -n 100 -o /dev/stdout");
        assert_eq!(ran.out, csv);
        assert_says(&ran.err, &["win rate"]);

        assert!(std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
        let child = folder.command("pig -n 100 -o pipe").spawn().unwrap();
        assert_eq!(folder.read("pipe"), csv);
        assert!(child.wait_with_output().unwrap().status.success());
    }

    #[test]
    fn a_replaced_file_keeps_its_links_and_permissions() {
        let folder = Folder::new();
        let mode = |name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777;
        folder.write("ordinary", "");
        folder.write("private.csv", "earlier");
        fs::set_permissions(folder.path("private.csv"), Permissions::from_mode(0o600)).unwrap();
        symlink("private.csv", folder.path("link.csv")).unwrap();
        folder.sim("pig -n 100 -o link.csv --log new.csv");
        assert!(folder.path("link.csv").is_symlink() && folder.read("private.csv").starts_with("score,"));
        assert_eq!((mode("private.csv"), mode("new.csv")), (0o600, mode("ordinary")));
    }
}
