//! Standard output and standard error. Colour reaches only a terminal that wants it.

use std::io::{BufWriter, Write};

use anstyle::{AnsiColor, Style};

use crate::Notice;
use crate::cli::{Failure, Result};
use crate::model::Colours;
use crate::report::shell::flag;

pub fn print(text: &str) -> Result<()> {
    stream(&|out, _| Ok(writeln!(out, "{text}")?))
}

/// Lets `write` fill standard output, in the colours that suit it.
pub fn stream(write: &dyn Fn(&mut dyn Write, Colours) -> crate::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(anstream::stdout());
    let written = write(&mut out, colours()).and_then(|()| Ok(out.flush()?));
    written.map_err(|error| error.about("cannot write to standard output").into())
}

/// Those of standard output.
pub fn colours() -> Colours {
    if anstream::AutoStream::choice(&std::io::stdout()) == anstream::ColorChoice::Never {
        Colours::NONE
    } else {
        Colours::TERMINAL
    }
}

/// A failure here is let pass, since there is nowhere left to report it.
fn aside(text: &str) {
    _ = writeln!(anstream::stderr(), "{text}");
}

pub fn warn(message: &str) {
    labelled(AnsiColor::Yellow.on_default().bold(), "warning", message);
}

pub fn note(message: &str) {
    labelled(Style::new().bold(), "note", message);
}

pub fn notify(notices: &[Notice]) {
    for notice in notices {
        let message = notice.message().spelt(&flag);
        match notice {
            Notice::Printed { .. } => aside(&message),
            _ if notice.is_warning() => warn(&message),
            _ => note(&message),
        }
    }
}

/// Tells the user, and returns the exit status.
pub fn report(failure: Failure) -> u8 {
    if let Failure::Usage(message) | Failure::Failed(message) = &failure {
        labelled(AnsiColor::Red.on_default().bold(), "error", message);
    }
    failure.status()
}

fn labelled(style: Style, label: &str, message: &str) {
    aside(&format!("{style}{label}:{style:#} {message}"));
}
