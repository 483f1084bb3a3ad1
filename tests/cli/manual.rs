//! The commands in the manual and in `--help` work, and print what the manual shows.

use crate::support::{Folder, assert_says, project_files, sim};

/// Whether `shown` is the lines `printed`, where `…` stands for any number of lines.
fn shows(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((&"…", rest)) => (0..=printed.len()).any(|skipped| shows(rest, &printed[skipped..])),
        Some((line, rest)) => printed.first() == Some(line) && shows(rest, &printed[1..]),
    }
}

/// Each `$ sim …` of a `console` block is run, and checked against any lines under it.
fn check_block(folder: &Folder, block: &str) {
    for example in format!("\n{block}").split("\n$ ").skip(1) {
        let lines: Vec<&str> = example.trim_end().lines().collect();
        let (command, shown) = (lines[0].strip_prefix("sim ").unwrap(), &lines[1..]);
        let ran = folder.run(command);
        let is_refusal = shown.first().is_some_and(|line| line.starts_with("error:"));
        assert_eq!(ran.status != Some(0), is_refusal, "sim {command}: {}", ran.err);
        let printed: Vec<&str> = if is_refusal { &ran.err } else { &ran.out }.lines().map(str::trim_end).collect();
        assert!(!ran.err.contains("rolls on") || command.contains("twenty"), "sim {command}: {}", ran.err);
        assert!(shown.is_empty() || shows(shown, &printed), "sim {command} prints:\n{}{}", ran.out, ran.err);
    }
}

fn pages() -> impl Iterator<Item = (std::path::PathBuf, String)> {
    [".", "docs", "docs/contributing", "results"].into_iter().flat_map(|folder| project_files(folder, "md"))
}

#[test]
fn the_manuals_commands() {
    let mut checked = 0;
    for (_, page) in pages() {
        let folder = Folder::new();
        for block in page.split("```").skip(1).step_by(2) {
            let (label, block) = block.split_once('\n').unwrap();
            match label.split_once(' ') {
                // A block such as "rhai mine.rhai" is a file for the commands after it.
                Some((_, name)) => folder.write(name, block),
                None if label == "console" => {
                    check_block(&folder, block);
                    checked += 1;
                }
                None => {}
            }
        }
    }
    assert_eq!(checked, pages().map(|(_, page)| page.matches("```console").count()).sum::<usize>());
    assert!(checked > 0);
}

#[test]
fn the_manuals_links() {
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.is_empty() && !target.starts_with("https:")) {
            assert!(path.with_file_name(target).exists(), "{path:?} links to {target}");
        }
    }
}

#[test]
fn the_examples_in_the_help() {
    for command in [
        "",
        "elimination",
        "shut-the-box",
        "dirty-dice",
        "pig",
        "compare",
        "solve",
        "review",
        "sweep",
        "card",
        "balance",
        "advise",
        "play",
        "replay",
    ] {
        let help = sim(&format!("{command} --help"));
        for example in help.split_once("Examples:\n").unwrap().1.lines().take_while(|line| !line.is_empty()) {
            let fewer_games = if example.contains("compare") { "-n 1000" } else { "" };
            sim(&format!("{} {fewer_games}", example.strip_prefix("  sim ").unwrap()));
        }
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_says(&sim(&format!("completions {shell}")), &["dirty-dice", "bust-face"]);
    }
}
