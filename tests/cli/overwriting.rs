//! A result replaces earlier results, and nobody's work.

use crate::support::{Folder, assert_says};

const BOT: &str = "def hold(turn):\n    return True\n";

#[test]
fn no_result_replaces_a_script_a_game_or_a_table() {
    let folder = Folder::new();
    let grid = "21 21 22 22\n".repeat(10);
    for (name, text) in [
        ("ann.py", BOT),
        ("BEN.PY", ""),
        ("mine.rhai", "// To do."),
        ("bot.txt", BOT),
        ("game.toml", "goal = "),
        ("game", "base = 'pig'"),
        ("table.csv", "Your Score;Total to Hold\r\n0;25\r\n"),
        ("rewards.csv", "score,opponent,total,roll,hold\n0,0,2,-1.7,-2.6\n"),
        ("grid.txt", &grid),
    ] {
        folder.write(name, text);
        for command in ["pig -n 10 -o", "pig -n 10 --log", "compare pig --exact --standings", "solve pig --lengths"] {
            let ran = folder.run(&format!("{command} {name}"));
            assert_eq!((ran.status, ran.out.as_str()), (Some(2), ""), "{command} {name}");
            assert_says(&ran.err, &[name, "may not replace"]);
            assert_eq!(folder.read(name), text);
        }
    }
    folder.sim("solve pig --goal 10 --policy table.csv");
    assert_eq!(folder.run("solve pig --goal 10 --policy bot.txt").status, Some(2));
    assert_eq!(folder.run("solve pig --goal 10 --values table.csv").status, Some(2));
}

#[cfg(unix)]
#[test]
fn a_link_is_as_safe_as_its_file() {
    let folder = Folder::new();
    folder.write("ann.py", "x = 1 +");
    std::os::unix::fs::symlink("ann.py", folder.path("out.csv")).unwrap();
    assert_eq!(folder.run("pig -n 10 -o out.csv").status, Some(2));
    assert_eq!(folder.read("ann.py"), "x = 1 +");
}

#[test]
fn every_result_replaces_every_other() {
    let folder = Folder::new();
    folder.write("pocket.toml", include_str!("../../games/pocket-card.toml"));
    for command in [
        "pig -n 100 -o",
        "pig -n 100 --log",
        "elimination -n 100 --log",
        "compare pig --goal 20 --exact -o",
        "compare pig --goal 20 --exact --standings",
        "solve pig --goal 20 --lengths",
        "solve elimination --tiles 6 --values",
        "solve pocket.toml --values",
        "review pig --goal 30 -o",
        "review elimination --tiles 9 -s random -o",
        "review pocket.toml -n 50 -o",
        "sweep pig --vary goal=10..20 -o",
        "balance pig --goal 20 -n 100 -o",
        "card pig --goal 20 -o",
        "card shut-the-box -o",
        "pig -n 100 -o",
    ] {
        folder.sim(&format!("{command} out.csv"));
    }
    for command in
        ["solve pig --goal 20 --values v.csv", "solve pig --goal 20 --policy p.csv", "pig -n 9 -o o.json --plot p.svg"]
    {
        folder.sim(command);
        folder.sim(command);
    }
}

#[test]
fn a_card_replaces_only_a_card_that_is_unedited() {
    let (folder, card) = (Folder::new(), "card pig --goal 20 --script card.rhai");
    folder.write("card.rhai", include_str!("../data/released/pig-card.rhai"));
    folder.sim(card);
    let written = folder.read("card.rhai");
    folder.write("card.rhai", written.replace('\n', "\r\n"));
    folder.sim(card);
    for own in
        [written.replace("return true", "return false"), written.clone() + "// Mine.", "fn hold(turn) { true }".into()]
    {
        folder.write("card.rhai", &own);
        assert_says(&folder.run(card).err, &["error", "--force"]);
        assert_eq!(folder.read("card.rhai"), own);
        folder.sim(&format!("{card} --force"));
        assert_eq!(folder.read("card.rhai"), written);
    }
}

#[test]
fn the_marks_may_be_kept_in_the_folder_of_the_class() {
    let folder = Folder::new();
    folder.write("class/ann.py", BOT);
    folder.write("class/late/bot.py", BOT);
    let compare = "compare pig class hold-at-5 --goal 20 --exact --standings class/marks.csv";
    let first = folder.json(compare);
    assert_eq!(first["skipped"][0]["path"], "class/late");
    assert_eq!(first["skipped"], folder.json(compare)["skipped"]);
}

#[test]
fn a_file_has_the_format_that_its_name_promises() {
    let folder = Folder::new();
    let printed = folder.sim("pig -n 100 -o x.json --json");
    assert_eq!(folder.read("x.json"), printed);
    for command in
        ["pig -o x.xlsx", "pig --log x.jsonl", "solve pig --values v.json", "pig -o new.py", "card pig --script c.py"]
    {
        let ran = folder.run(command);
        assert_eq!(ran.status, Some(2), "{command}");
        assert_says(&ran.err, &["so name it"]);
    }
    assert_eq!(folder.list("."), ["x.json"]);
}
