//! Questions and answers, at a terminal or through a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use super::console;
use crate::words::printable;
use crate::{Error, Result};

const LONGEST_LINE: u64 = 1000;

/// More than this with no end of line is not a person typing.
const MOST_SKIPPED: u64 = 64 << 20;

pub struct Prompt {
    /// Through a pipe nobody sees the answers, unless they are repeated.
    echoes: bool,
}

pub enum Reply<T> {
    Given(T),
    Undo,
}

impl Prompt {
    pub fn new() -> Self {
        Self { echoes: !io::stdin().is_terminal() }
    }

    pub fn is_terminal(&self) -> bool {
        !self.echoes
    }

    pub fn say(&self, text: &str) -> Result<()> {
        Ok(writeln!(anstream::stdout(), "{text}")?)
    }

    /// Asks until `understand` accepts an answer, which it gets trimmed and in lower case. What it
    /// returns in place of one is shown. Leaving is [`Error::Stopped`].
    pub fn ask<T>(
        &self,
        mut question: &str,
        can_undo: bool,
        understand: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Reply<T>> {
        loop {
            match self.read_answer(question)?.as_deref() {
                None | Some("q" | "quit" | "exit") => return Err(Error::Stopped),
                Some("u" | "undo") if can_undo => return Ok(Reply::Undo),
                Some("u" | "undo") => self.say("There is nothing to undo.")?,
                Some(answer) => match understand(answer) {
                    Ok(understood) => return Ok(Reply::Given(understood)),
                    Err(reply) => self.say(&reply)?,
                },
            }
            question = question.trim_start_matches('\n');
        }
    }

    /// The same, where nothing has gone before that could be undone.
    pub fn ask_once<T>(&self, question: &str, understand: impl Fn(&str) -> Result<T, String>) -> Result<T> {
        match self.ask(question, false, understand)? {
            Reply::Given(understood) => Ok(understood),
            Reply::Undo => Err(Error::Stopped),
        }
    }

    fn read_answer(&self, question: &str) -> Result<Option<String>> {
        let bold = console::colours().bold;
        write!(anstream::stdout(), "{bold}{question}{bold:#} ")?;
        io::stdout().flush()?;
        let line = read_line(&mut io::stdin().lock())?;
        if self.echoes || line.is_none() {
            self.say(line.as_deref().unwrap_or_default())?;
        }
        Ok(line.map(|line| line.to_lowercase()))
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
    matches!(answer, "?" | "hint" | "advice" | "advise")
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
