//! How words are stressed.

use anstyle::{AnsiColor, Style};

/// A style for each kind of stress. A style displays as the code that starts it, and with `#` as the one that ends it.
#[derive(Clone, Copy, Debug)]
pub struct Colours {
    pub(crate) bold: Style,
    pub(crate) dim: Style,
    pub(crate) good: Style,
    pub(crate) bad: Style,
}

impl Colours {
    /// Text with no codes in it.
    pub const NONE: Self = Self { bold: Style::new(), dim: Style::new(), good: Style::new(), bad: Style::new() };

    /// Text for a terminal.
    pub const TERMINAL: Self = Self {
        bold: Style::new().bold(),
        dim: Style::new().dimmed(),
        good: AnsiColor::Green.on_default(),
        bad: AnsiColor::Red.on_default(),
    };
}
