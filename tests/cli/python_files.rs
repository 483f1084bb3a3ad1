//! What a Python file's top level does as it loads.

use crate::support::{Folder, assert_says, exact, json};

const HOLD: &str = "\ndef hold(turn):\n    return turn.total >= min(T, turn.goal - turn.score)\n";

fn assert_holds_at(folder: &Folder, flags: &str, total: u32) {
    let wanted = json(&format!("solve pig --goal 30 -s hold-at-{total}"));
    let found = folder.json(&format!("solve pig --goal 30 -s bot.py {flags}"));
    assert_eq!(exact(&found, "win_rate"), exact(&wanted, "win_rate"), "{}", folder.read("bot.py"));
}

#[test]
fn its_label_follows_the_files_that_it_imports_or_reads() {
    for (top, other, before) in
        [("from helper import T", "helper.py", "T = "), ("T = int(open('t.txt').read())", "t.txt", "")]
    {
        let folder = Folder::new();
        folder.write("bot.py", format!("import decimal\n{top}{HOLD}"));
        let [first, edited, restored] = [20, 10, 20].map(|total| {
            folder.write(other, format!("{before}{total}"));
            folder.json("pig --goal 30 -s bot.py -n 1k")["strategy"].clone()
        });
        assert!(first != edited && first == restored, "{first} {edited} {restored}");
        assert_eq!(folder.list("results").len(), 2);
    }
}

#[test]
fn a_constant_that_is_set_stays_set() {
    let folder = Folder::new();
    for top in ["T = 5\nif True:\n    T = 6", "T = 5\ntry:\n    import nothing\nexcept ImportError:\n    T = 6"] {
        folder.write("bot.py", format!("{top}{HOLD}"));
        assert_holds_at(&folder, "--set T=12", 12);
    }
    folder.write("bot.py", format!("MODE = 'a'\nT = 12 if MODE == '1' else 5{HOLD}"));
    assert_holds_at(&folder, "--set MODE=1", 12);

    folder.write("bot.py", format!("T = 5\ndef configure():\n    global T\n    T = 6\nconfigure(){HOLD}"));
    assert_says(&folder.run("solve pig --goal 30 -s bot.py --set T=12").err, &["error", "changes `T` again"]);
}

#[test]
fn a_cached_function_is_played() {
    let folder = Folder::new();
    folder.write("bot.py", format!("import functools\nT = 12\n@functools.cache{HOLD}"));
    assert_holds_at(&folder, "", 12);
}

#[test]
fn the_list_describes_the_file_that_a_name_finds() {
    let folder = Folder::new();
    folder.write("strategies/sprint.py", format!("# My very own\nT = 12{HOLD}"));
    assert_says(&folder.sim("list"), &["My very own"]);
}

#[test]
fn it_runs_as_it_would_in_python() {
    let folder = Folder::new();
    let pickled = "import pickle\nclass Plan:\n    at = 12\nT = pickle.loads(b'c__main__\\nPlan\\n)\\x81.').at";
    for top in [
        &b"# coding: gbk\nT = 10 + len('\xc4\xe3\xba\xc3')"[..],
        b"# -*- coding: latin-1 -*-\nT = 11 + len('\xe9')",
        pickled.as_bytes(),
        b"import os, sys\nos.write(sys.stdout.fileno(), b'hello')\nT = 12",
        b"import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())\nprint('hello')\nT = 12",
    ] {
        folder.write("bot.py", [top, HOLD.as_bytes()].concat());
        let wanted = json("solve pig --goal 30 -s hold-at-12");
        assert_eq!(exact(&folder.json("solve pig --goal 30 -s bot.py"), "win_rate"), exact(&wanted, "win_rate"));
    }
}

#[test]
fn its_label_follows_a_database_and_a_folder_of_any_name() {
    let database = "import sqlite3\nT = sqlite3.connect('t.db').execute('select at from t').fetchone()[0]";
    let fill = |total| {
        format!(
            "import sqlite3\nd = sqlite3.connect('t.db')\nd.executescript('drop table if exists t; create table t as select {total} as at')"
        )
    };
    let folder = Folder::new();
    folder.write("stored.py", format!("{database}{HOLD}"));
    folder.write("packed.py", format!("T = int(open('my-packages/t.txt').read()){HOLD}"));
    let [first, second] = [20, 10].map(|total| {
        let filled =
            std::process::Command::new("python3").args(["-c", &fill(total)]).current_dir(folder.path(".")).status();
        assert!(filled.unwrap().success());
        folder.write("my-packages/t.txt", total.to_string());
        ["stored", "packed"].map(|bot| folder.json(&format!("solve pig --goal 30 -s {bot}.py"))["strategy"].clone())
    });
    assert!(first[0] != second[0] && first[1] != second[1]);
}
