//! A line of CSV for each of millions of games. It is here so as to be optimised as the kernels are.

/// A cell of a log. None needs quotes.
#[derive(Clone, Copy, Debug)]
pub enum Logged {
    /// A whole number.
    Number(i64),
    /// One of a few fixed words.
    Word(&'static str),
    /// Nothing.
    Empty,
}

/// Appends the line of one game to `text`.
pub fn log_line(text: &mut Vec<u8>, game: u64, cells: &[Logged]) {
    text.extend_from_slice(itoa::Buffer::new().format(game).as_bytes());
    for cell in cells {
        text.push(b',');
        match *cell {
            Logged::Number(number) => text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            Logged::Word(word) => text.extend_from_slice(word.as_bytes()),
            Logged::Empty => {}
        }
    }
    text.push(b'\n');
}
