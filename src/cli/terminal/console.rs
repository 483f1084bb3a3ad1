//! Standard output and standard error. Colour reaches only a terminal that wants it.

use std::io::Write;

use anstyle::{AnsiColor, Style};

use crate::cli::{Failure, Result};
use crate::report::flag;
use crate::{Fault, Notice};

pub fn print(text: &str) -> Result<()> {
    writeln!(anstream::stdout(), "{text}")
        .map_err(|why| Fault::from(why).about("cannot write to standard output").into())
}

/// A failure here is let pass, since there is nowhere left to report it.
pub fn aside(text: &str) {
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
