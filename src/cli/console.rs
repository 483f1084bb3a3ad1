//! Standard output and standard error. Colour reaches only a terminal that wants it.

use std::io::Write;

use anstyle::{AnsiColor, Style};

use super::{Failure, Result};

pub fn print(text: &str) -> Result<()> {
    writeln!(anstream::stdout(), "{text}").map_err(|why| Failure::from(why).about("cannot write to standard output"))
}

/// A failure here is let pass, since there is nowhere left to report it.
pub fn aside(text: &str) {
    _ = writeln!(anstream::stderr(), "{text}");
}

pub fn warn(message: &str) {
    labelled(AnsiColor::Yellow.on_default().bold(), "warning", message);
}

pub fn error(message: &str) {
    labelled(AnsiColor::Red.on_default().bold(), "error", message);
}

fn labelled(style: Style, label: &str, message: &str) {
    aside(&format!("{style}{label}:{style:#} {message}"));
}
