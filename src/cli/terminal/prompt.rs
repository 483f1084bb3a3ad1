//! Questions and answers, at a terminal or through a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use crate::{Error, Result};

use crate::report::text::BOLD;
use crate::words::printable;

const LONGEST_LINE: u64 = 1000;

/// More than this with no end of line is not a person typing.
const MOST_SKIPPED: u64 = 64 << 20;

pub struct Prompt {
    /// Through a pipe nobody sees the answers, unless they are repeated.
    echoes: bool,
    /// The answers of this game, of which the first `given` have been given in this attempt at it.
    answers: Vec<String>,
    given: usize,
    is_undoing: bool,
}

impl Prompt {
    pub fn new() -> Self {
        Self { echoes: !io::stdin().is_terminal(), answers: Vec::new(), given: 0, is_undoing: false }
    }

    /// Says nothing of what an undo is only catching up with.
    pub fn say(&mut self, text: &str) -> Result<()> {
        if self.given == self.answers.len() {
            writeln!(anstream::stdout(), "{text}")?;
        }
        Ok(())
    }

    /// Runs `game`, which must ask the same questions whenever it gets the same answers. An undo runs it again,
    /// and gives it every earlier answer but the last.
    pub fn with_undo<T>(&mut self, mut game: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        self.answers.clear();
        loop {
            self.given = 0;
            let played = game(self);
            if !std::mem::take(&mut self.is_undoing) {
                return played;
            }
        }
    }

    /// Asks until `understand` accepts an answer, which it gets trimmed and in lower case. What it
    /// returns in place of one is shown. Leaving, or undoing, is [`Error::Stopped`].
    pub fn ask<T>(&mut self, question: &str, mut understand: impl FnMut(&str) -> Result<T, String>) -> Result<T> {
        let mut understood = None;
        self.ask_until(question, &mut |answer| understand(answer).map(|it| understood = Some(it)))?;
        understood.ok_or(Error::Stopped)
    }

    fn ask_until(&mut self, mut question: &str, understand: &mut dyn FnMut(&str) -> Result<(), String>) -> Result<()> {
        if let Some(answer) = self.answers.get(self.given) {
            self.given += 1;
            return understand(answer).map_err(|_| Error::Stopped);
        }
        loop {
            write!(anstream::stdout(), "{BOLD}{question}{BOLD:#} ")?;
            io::stdout().flush()?;
            let line = read_line(&mut io::stdin().lock())?;
            if self.echoes || line.is_none() {
                self.say(line.as_deref().unwrap_or_default())?;
            }
            match line.map(|line| line.to_lowercase()).as_deref() {
                None | Some("q" | "quit" | "exit") => return Err(Error::Stopped),
                Some("u" | "undo") if self.answers.is_empty() => self.say("There is nothing to undo.")?,
                Some("u" | "undo") => {
                    self.say("\nYour last choice is taken back. The dice stay as they were.")?;
                    (_, self.is_undoing) = (self.answers.pop(), true);
                    return Err(Error::Stopped);
                }
                Some(answer) => match understand(answer) {
                    Ok(()) => {
                        self.answers.push(answer.into());
                        self.given += 1;
                        return Ok(());
                    }
                    Err(reply) => self.say(&reply)?,
                },
            }
            question = question.trim_start_matches('\n');
        }
    }
}

/// The next line, trimmed, or `None` at the end of the input.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let length = input.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64;
    if length == LONGEST_LINE && !line.ends_with(b"\n") {
        let skipped = input.take(MOST_SKIPPED).skip_until(b'\n')? as u64;
        return Ok((skipped < MOST_SKIPPED).then(|| "(a very long line)".into()));
    }
    let text = String::from_utf8_lossy(&line).replace(['\t', '\u{feff}'], " ");
    Ok((length > 0).then(|| printable(text.trim())))
}

pub fn asks_for_advice(answer: &str) -> bool {
    matches!(answer, "?" | "help" | "hint" | "advice" | "advise")
}

pub fn yes_or_no(answer: &str) -> Option<bool> {
    match answer {
        "y" | "yes" => Some(true),
        "n" | "no" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_of_any_length_and_encoding_are_read_in_bounded_memory() {
        let bytes = [b"\xef\xbb\xbf Roll\t\r\n\xff\x1b\n".as_slice(), &[b'x'; 5000], b"\nh"].concat();
        let mut input = bytes.as_slice();
        let lines: Vec<String> = std::iter::from_fn(|| read_line(&mut input).unwrap()).collect();
        assert_eq!(lines, ["Roll", "\u{fffd}\u{fffd}", "(a very long line)", "h"]);
        assert_eq!(read_line(&mut io::BufReader::new(io::repeat(0))).unwrap(), None);
    }
}
