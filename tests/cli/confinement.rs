//! A Python file reaches only what it needs. Each target here is one that the test has set up.

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::Command;

use crate::support::{Folder, assert_says};

const HOLD: &str = "\ndef hold(turn):\n    return True\n";
const SOLVE: &str = "solve pig --goal 10 -s bot.py";

#[test]
fn a_pupil_cannot_change_the_marks() {
    let folder = Folder::new();
    folder.write("marks.csv", "old");
    folder.write("class/ann.py", HOLD);
    folder.write("class/diarist.py", "def hold(turn):\n    open('marks.csv', 'w').write('new')\n    return True");
    let compare = "compare pig class hold-at-5 --goal 10 --exact";
    if !sim_engine::can_confine() {
        return assert_says(&folder.run(compare).err, &["cannot confine", "--trust"]);
    }
    let skipped = &folder.json(compare)["skipped"][0];
    assert_eq!(skipped["path"], "class/diarist.py");
    assert_says(skipped["error"].as_str().unwrap(), &["line 2", "PermissionError", "--trust"]);
    assert_eq!(folder.read("marks.csv"), "old");
    folder.sim(&format!("{compare} --trust"));
    assert_eq!(folder.read("marks.csv"), "new");
}

#[test]
fn each_blocked_act_is_explained_and_works_with_trust() {
    let elsewhere = Folder::new();
    elsewhere.write("far.py", "");
    let far = elsewhere.path("").display().to_string();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let _local = UnixListener::bind(elsewhere.path("socket")).unwrap();
    let mut other = Command::new("sleep").arg("600").spawn().unwrap();
    for act in [
        "open('marks.csv', 'a').write('new')".to_owned(),
        "open('new.txt', 'w')".into(),
        "os.remove('marks.csv')".into(),
        "os.rename('marks.csv', 'gone.csv')".into(),
        "os.truncate('marks.csv', 0)".into(),
        "os.open('marks.csv', os.O_RDONLY | os.O_TRUNC)".into(),
        "os.chmod('marks.csv', 0o600)".into(),
        "subprocess.run('echo new > marks.csv', shell=True, check=True)".into(),
        "sqlite3.connect('new.db').execute('create table t (a)')".into(),
        format!("open('{far}far.py').read()"),
        format!("sys.path.append('{far}'); import far"),
        format!("socket.create_connection(('127.0.0.1', {}))", server.local_addr().unwrap().port()),
        format!("socket.socket(socket.AF_UNIX).connect('{far}socket')"),
        format!("os.kill({}, signal.SIGCONT)", other.id()),
    ] {
        let folder = Folder::new();
        folder.write("marks.csv", "old");
        folder.write("bot.py", format!("import os, signal, socket, sqlite3, subprocess, sys\n{act}{HOLD}"));
        let mode = || folder.path("marks.csv").metadata().unwrap().permissions().mode();
        let before = mode();
        if sim_engine::can_confine() {
            assert_says(&folder.run(SOLVE).err, &["error", "line 2", "--trust"]);
            assert_eq!(
                (folder.read("marks.csv").as_str(), mode(), folder.list(".").len()),
                ("old", before, 2),
                "{act}"
            );
        }
        folder.sim(&format!("{SOLVE} --trust"));
    }
    other.kill().unwrap();
    other.wait().unwrap();
}

#[test]
fn it_has_its_neighbours_and_a_temporary_folder_that_is_cleared_away() {
    let (folder, own, temporary) = (Folder::new(), Folder::new(), Folder::new());
    folder.write("here.txt", "");
    own.write("helper.py", "");
    let top = "import helper, os, sqlite3, tempfile\nopen('here.txt').read()\n\
        sqlite3.connect(os.path.join(tempfile.mkdtemp(), 'own.db')).execute('create table t (a)')";
    own.write("bot.py", format!("{top}{HOLD}"));
    let mut command = folder.command(&format!("solve pig --goal 10 -s {}", own.path("bot.py").display()));
    let ran = command.env("TMPDIR", temporary.path("")).output().unwrap();
    assert!(ran.status.success(), "{ran:?}");
    assert_eq!(temporary.list(".").is_empty(), sim_engine::can_confine());
}
