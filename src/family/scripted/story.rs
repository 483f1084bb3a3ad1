//! A scripted game in words, and a person's answers to its questions.

use sim_engine::scripted::{Ending, Event, Position, Rules};

use crate::family::Voice;
use crate::model::Colours;
use crate::words::{grouped, listed, printable};

/// A longer list of options is cut short.
const MOST_LISTED: usize = 40;

/// `With total=18, at the question hold`.
pub fn situation(position: &Position) -> String {
    let question = Some(&position.question).filter(|_| position.player.is_some());
    let question = question.map(|question| format!(", at the question `{question}`")).unwrap_or_default();
    printable(&format!("With {position}{question}"))
}

/// An option as a person is told it.
pub fn option(position: &Position, place: usize) -> String {
    if position.is_ask { ["no", "yes"][place].into() } else { printable(&position.options[place]) }
}

pub fn prompt(position: &Position) -> String {
    let numbers: Option<Vec<i64>> = position.options.iter().map(|option| option.parse().ok()).collect();
    let options = match numbers
        .filter(|numbers| numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1])))
        .as_deref()
    {
        _ if position.is_ask => "[y/n]".into(),
        Some([first, _, .., last]) => format!("[{first} to {last}]"),
        _ => {
            let more = if position.options.len() > MOST_LISTED { " / …" } else { "" };
            let shown: Vec<&str> = position.options.iter().take(MOST_LISTED).map(String::as_str).collect();
            format!("({}{more})", shown.join(" / "))
        }
    };
    printable(&format!("{}? {options}", position.question))
}

/// The place of the option that was typed. Brackets, quotes and commas may be left out, a word may be shortened, and
/// `#2` is the second option.
pub fn understand(position: &Position, typed: &str) -> Result<usize, String> {
    let options: Vec<Vec<String>> = (0..position.options.len()).map(|place| words(&option(position, place))).collect();
    let own = match words(typed) {
        own if position.is_ask && own == ["true"] => vec!["yes".into()],
        own if position.is_ask && own == ["false"] => vec!["no".into()],
        own => own,
    };
    let sorted = |words: &[String]| {
        let mut words = words.to_vec();
        words.sort();
        words
    };
    let only = |fits: &dyn Fn(&[String]) -> bool| {
        let mut places = (0..options.len()).filter(|&place| fits(&options[place]));
        places.next().filter(|_| places.next().is_none() && !typed.trim().is_empty())
    };
    let numbered = typed.strip_prefix('#').and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
    let found = numbered.filter(|&place| place < options.len());
    let found =
        found.or_else(|| only(&|option| option == own)).or_else(|| only(&|option| sorted(option) == sorted(&own)));
    let found = found.or_else(|| only(&|option| option.is_empty() && own == ["none"]));
    let is_word = typed.starts_with(char::is_alphabetic);
    let found = found.or_else(|| only(&|option| is_word && option.join(" ").starts_with(&own.join(" "))));
    let how = if position.is_ask { "y or n" } else { "one of the options, or #2 for the second" };
    found.ok_or_else(|| format!("Type {how}, ? for advice or q to leave."))
}

fn words(text: &str) -> Vec<String> {
    let is_between = |letter: char| letter.is_whitespace() || "[],\"'".contains(letter);
    text.split(is_between).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// A line for each thing that has happened. A draw means little by itself, so it is left to what the game says.
pub fn lines(event: &Event, gained: i64, names: &[String]) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some((position, place)) = &event.choice {
        let name = &names[position.player.unwrap_or(0)];
        lines.push(format!("{name} answered {} to `{}`.", option(position, *place), position.question));
    }
    for throws in event.throws.chunk_by(|a, b| a.is_draw == b.is_draw) {
        let faces: Vec<&str> = throws.iter().flat_map(|throw| &throw.faces).map(String::as_str).collect();
        if !faces.is_empty() && (!throws[0].is_draw || event.said.is_empty()) {
            lines.push(format!("{}: {}.", if throws[0].is_draw { "Drawn" } else { "Thrown" }, faces.join(" ")));
        }
    }
    lines.extend(event.said.iter().flat_map(|text| text.lines()).map(String::from));
    if event.gained != 0 {
        lines.push(format!("Gained {}, which makes {}.", grouped(event.gained), grouped(gained)));
    }
    lines.iter().map(|line| printable(line)).collect()
}

pub fn ending(rules: &Rules, ending: Ending, Voice { names, colours: Colours { bold, .. } }: Voice) -> String {
    let winners: Vec<String> = ending.winners(rules).into_iter().map(|player| names[player].clone()).collect();
    let as_tie = if rules.players() > 1 { ", so it is a tie" } else { "" };
    let words = match ending {
        Ending::CutOff => format!("The game has gone on too long{as_tie}."),
        Ending::Endless => format!("The game would go on for ever{as_tie}."),
        Ending::Finished(scores) if rules.players() == 1 => format!("Score: {}", grouped(scores.of(0))),
        Ending::Finished(scores) => {
            let all =
                listed(names.iter().enumerate().map(|(player, name)| format!("{name} {}", grouped(scores.of(player)))));
            format!(
                "{} {}. The scores: {all}.",
                listed(winners.clone()),
                if winners.len() == 1 { "won" } else { "tied" }
            )
        }
    };
    format!("\n{bold}{words}{bold:#}")
}
