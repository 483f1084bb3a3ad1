//! An interrupted run saves the games that it has finished.

use std::io::{self, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::time::Duration;

use crate::support::{Folder, Ran, assert_says, rows, sim};

fn send(signal: i32, child: &std::process::Child) {
    // SAFETY: the child has not been waited for, so the number is still its own.
    assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
}

/// Starts the program as a terminal would, even where the tests run in the background or under `nohup`.
fn start_heeding(folder: &Folder, arguments: &str, signal: i32) -> std::process::Child {
    let mut command = folder.command(arguments);
    // SAFETY: `signal` is safe to call between fork and exec.
    unsafe { command.pre_exec(move || Ok(_ = libc::signal(signal, libc::SIG_DFL))) };
    command.spawn().unwrap()
}

/// Signals an endless run once its log shows that games are being played.
fn interrupt(folder: &Folder, arguments: &str, signal: i32) -> (Ran, String) {
    let mut child = start_heeding(folder, &format!("{arguments} -n 1e15 --log -"), signal);
    let (mut out, mut log) = (child.stdout.take().unwrap(), vec![0]);
    out.read_exact(&mut log).unwrap();
    send(signal, &child);
    io::copy(&mut out, &mut log).unwrap();
    (child.wait_with_output().unwrap().into(), String::from_utf8(log).unwrap())
}

#[test]
fn each_signal_gives_the_result_of_a_shorter_run() {
    for (game, signal) in [("elimination", libc::SIGINT), ("pig", libc::SIGTERM), ("shut-the-box", libc::SIGHUP)] {
        let folder = Folder::new();
        let (ran, log) = interrupt(&folder, game, signal);
        assert_eq!(ran.status, Some(130));
        assert_says(&ran.err, &["interrupted after", "mean score"]);

        let shorter = Folder::new();
        assert!(shorter.sim(&format!("{game} -n {} --log -", log.lines().count() - 1)) == log);
        let name = format!("results/{}", shorter.list("results")[0]);
        assert_eq!((folder.list("results").len(), folder.read(&name)), (1, shorter.read(&name)));
    }
}

#[test]
fn a_partial_result_goes_beside_an_earlier_one() {
    let folder = Folder::new();
    folder.write("scores.csv", "earlier");
    for name in ["scores.partial.csv", "scores.partial.2.csv"] {
        assert_says(&interrupt(&folder, "pig -o scores.csv", libc::SIGINT).0.err, &[&format!("Wrote {name}")]);
        assert!(folder.read(name).starts_with("score,"));
    }
    assert_eq!(folder.read("scores.csv"), "earlier");
}

#[test]
fn a_comparison_stops_with_every_pairing_at_the_same_game() {
    // A comparison shows no sign of life, so the signal comes later and later until it finds games.
    let (folder, compare) = (Folder::new(), "compare pig hold-at-19..21 --goal 30");
    let ran = (0..9).find_map(|attempt| {
        let child = start_heeding(&folder, &format!("{compare} -n 1e15 -o -"), libc::SIGINT);
        std::thread::sleep(Duration::from_millis(100 << attempt));
        send(libc::SIGINT, &child);
        Some(Ran::from(child.wait_with_output().unwrap())).filter(|ran| !ran.out.is_empty())
    });
    let ran = ran.unwrap();
    assert_eq!(ran.status, Some(130));
    assert_eq!(ran.out, sim(&format!("{compare} -n {} -o -", rows(&ran.out)[0]["games"])));
}

#[test]
fn a_solve_that_is_interrupted_replaces_no_file() {
    for command in ["solve", "review", "card"] {
        let folder = Folder::new();
        let outputs = ["old.csv", "old.svg"];
        outputs.iter().for_each(|name| folder.write(name, "earlier"));
        // The opponent says when it is being asked, and keeps the work from ending.
        folder.write("stuck.py", "import time\ndef hold(turn):\n    open('asked', 'w').close()\n    time.sleep(600)");
        let flags = "--opponent stuck.py --trust --time-limit 3000 -o old.csv --plot old.svg";
        let mut child = start_heeding(&folder, &format!("{command} pig --goal 20 {flags}"), libc::SIGINT);
        while !folder.path("asked").exists() {
            assert!(child.try_wait().unwrap().is_none(), "{command}");
            std::thread::sleep(Duration::from_millis(10));
        }
        send(libc::SIGINT, &child);
        let status = child.wait().unwrap();
        assert!(status.code() == Some(130) || status.signal() == Some(libc::SIGINT), "{command}: {status}");
        assert_eq!(outputs.map(|name| folder.read(name)), ["earlier"; 2], "{command}");
        assert_eq!(folder.list("."), ["asked", "old.csv", "old.svg", "stuck.py"]);
    }
}

#[test]
fn games_that_are_interrupted_replace_no_file() {
    for command in ["pig -n 1e15", "compare pig -n 1e15", "sweep pig --vary goal=10..900", "yacht -s slow.py -n 1e9"] {
        let folder = Folder::new();
        let outputs = ["old.csv", "old.svg"];
        outputs.iter().for_each(|name| folder.write(name, "earlier"));
        folder.write("slow.py", "import time\ndef keep(turn):\n    time.sleep(0.001)\n    return []");
        // The signal comes later and later, until it finds work that can be saved.
        let is_done = |attempt: u32| {
            let child = start_heeding(&folder, &format!("{command} -o old.csv --plot old.svg"), libc::SIGINT);
            std::thread::sleep(Duration::from_millis(200 << attempt));
            send(libc::SIGINT, &child);
            let status = child.wait_with_output().unwrap().status;
            assert!(status.code() == Some(130) || status.signal() == Some(libc::SIGINT), "{command}: {status}");
            assert_eq!(outputs.map(|name| folder.read(name)), ["earlier"; 2], "{command}");
            folder.path("old.partial.csv").exists()
        };
        assert!((0..8).any(is_done), "{command}");
    }
}

#[test]
fn a_kill_leaves_the_earlier_file() {
    let folder = Folder::new();
    folder.write("scores.csv", "earlier");
    assert_eq!(interrupt(&folder, "pig -o scores.csv --plot scores.svg", libc::SIGKILL).0.status, None);
    assert_eq!(folder.read("scores.csv"), "earlier");
    assert!(!folder.path("scores.svg").exists());
}

#[test]
fn a_run_that_saves_nothing_leaves_no_results_folder() {
    let folder = Folder::new();
    interrupt(&folder, "pig", libc::SIGKILL);
    assert!(folder.list(".").iter().all(|name| name != "results"));
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    for signal in [libc::SIGINT, libc::SIGHUP] {
        let folder = Folder::new();
        let mut command = folder.command("elimination -n 500000 --log -");
        // SAFETY: `signal` is safe to call between fork and exec.
        unsafe { command.pre_exec(move || Ok(_ = libc::signal(signal, libc::SIG_IGN))) };
        let mut child = command.spawn().unwrap();
        // The log is far longer than a pipe holds, so the games are still going.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        send(signal, &child);
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!((ran.status, ran.out.lines().count()), (Some(0), 500_001));
    }
}
