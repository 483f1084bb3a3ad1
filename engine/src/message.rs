//! Words for a user, in which settings are named by key, so that each front end can spell them its own way.

use std::fmt;

/// Something that a user can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A rule of the game, by its key in a game file.
    Rule(&'static str),
    /// A field of a request, such as `opponent` or `max_turns`.
    Option(&'static str),
}

impl Key {
    /// An option whose name is known only as the program runs. Names are few, so each is kept for good.
    pub fn option(name: &str) -> Self {
        Self::Option(internment::Intern::<str>::from(name).as_ref())
    }

    /// The key itself.
    pub fn name(self) -> &'static str {
        let (Self::Rule(name) | Self::Option(name)) = self;
        name
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.name())
    }
}

/// Words and keys. It displays each key in backticks, and [`Message::spelt`] writes them in any other way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Words(String),
    Key(Key),
}

impl Message {
    /// This message, and then another.
    #[must_use]
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// The keys that it names, in order.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.0.iter().filter_map(|piece| if let Piece::Key(key) = piece { Some(*key) } else { None })
    }

    /// The text, with each key as `spell` gives it.
    pub fn spelt(&self, spell: &dyn Fn(Key) -> String) -> String {
        let text = |piece: &Piece| match piece {
            Piece::Words(words) => words.clone(),
            Piece::Key(key) => spell(*key),
        };
        self.0.iter().map(text).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelt(&|key| key.to_string()))
    }
}

impl From<Key> for Message {
    fn from(key: Key) -> Self {
        Self(vec![Piece::Key(key)])
    }
}

impl From<String> for Message {
    fn from(words: String) -> Self {
        Self(vec![Piece::Words(words)])
    }
}

impl From<&String> for Message {
    fn from(words: &String) -> Self {
        words.clone().into()
    }
}

impl From<&str> for Message {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

/// Joins format strings, keys and other messages into a [`Message`]:
/// `message!(Key::Rule("goal"), " must be above {start}")`.
#[macro_export]
macro_rules! message {
    () => {
        $crate::Message::default()
    };
    ($words:literal $(, $($rest:tt)*)?) => {
        $crate::Message::from(format!($words)).and($crate::message!($($($rest)*)?))
    };
    ($part:expr $(, $($rest:tt)*)?) => {
        $crate::Message::from($part).and($crate::message!($($($rest)*)?))
    };
}
