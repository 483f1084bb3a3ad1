//! What a throw does, as a person states it.

use std::fmt::Write;

use crate::jeopardy::rules::HotDice;
use crate::macros::named;

/// A face of a die.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    pub(super) name: String,
    pub(super) weight: u32,
    pub(super) points: u32,
}

impl Face {
    /// A face that is worth its number.
    pub fn number(number: u32) -> Self {
        Self::named(number.to_string()).points(number)
    }

    /// A face with a name of one word, which is worth nothing.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), weight: 1, points: 0 }
    }

    /// Makes it this many times as likely as a face of weight 1.
    #[must_use]
    pub fn weight(self, weight: u32) -> Self {
        Self { weight, ..self }
    }

    /// Sets what it adds to a throw's sum.
    #[must_use]
    pub fn points(self, points: u32) -> Self {
        Self { points, ..self }
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.name == name
    }
}

/// What a [`Case`] does to the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Then {
    /// The turn ends, and gains only the bust points.
    Bust,
    /// The turn ends, and the player's score goes back to the start.
    Wipe,
    /// The throw scores, and the player must throw again.
    Again,
}

named! { Then { Bust = "bust", Wipe = "wipe", Again = "again" } }

/// A kind of throw, and what it does. The first case that fits a throw decides.
///
/// ```
/// # use sim_engine as sim;
/// use sim::jeopardy::{Case, Game, Then};
///
/// let cases = [Case::with("1 1").then(Then::Wipe), Case::with("1").then(Then::Bust)];
/// let two_dice_pig = Game::House.rules().goal(100).dice(2).throws(cases).build()?;
/// # Ok::<(), sim::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Case {
    pub(super) with: Option<String>,
    pub(super) total: Option<u32>,
    pub(super) then: Option<Then>,
    pub(super) points: Option<u32>,
    pub(super) times: Option<u32>,
}

impl Case {
    /// Fits every throw.
    pub fn any() -> Self {
        Self::default()
    }

    /// Fits a throw that includes these faces, such as `1 1 5`. A letter stands for any other face.
    pub fn with(pattern: impl Into<String>) -> Self {
        Self { with: Some(pattern.into()), ..Self::any() }
    }

    /// Fits only where the faces' points add up to this.
    pub fn total(self, total: u32) -> Self {
        Self { total: Some(total), ..self }
    }

    /// Ends the turn, or makes it go on.
    pub fn then(self, then: Then) -> Self {
        Self { then: Some(then), ..self }
    }

    /// Scores this in place of the throw's sum.
    pub fn points(self, points: u32) -> Self {
        Self { points: Some(points), ..self }
    }

    /// Scores this multiple of the throw's sum.
    pub fn times(self, times: u32) -> Self {
        Self { times: Some(times), ..self }
    }
}

/// A face that counts against the turn, which busts once it has come up often enough.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Strikes {
    pub(super) face: String,
    pub(super) limit: u32,
    pub(super) set_aside: bool,
}

impl Strikes {
    /// The turn busts when `limit` dice have shown `face`.
    pub fn new(face: impl Into<String>, limit: u32) -> Self {
        Self { face: face.into(), limit, set_aside: false }
    }

    /// Sets whether a struck die is left out of the turn's later throws.
    pub fn set_aside(self, set_aside: bool) -> Self {
        Self { set_aside, ..self }
    }
}

/// Dice that may be set aside for points, as in Farkle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    pub(super) with: String,
    pub(super) points: u32,
}

impl Group {
    /// The dice of `pattern`, such as `a a b b c c`, score `points`.
    pub fn new(pattern: impl Into<String>, points: u32) -> Self {
        Self { with: pattern.into(), points }
    }
}

/// All that decides what a throw does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spec {
    pub dice: u8,
    pub faces: Vec<Face>,
    pub cases: Vec<Case>,
    pub strikes: Option<Strikes>,
    pub groups: Vec<Group>,
    pub hot_dice: HotDice,
    /// The common divisor of the gains that come from no throw, or 0 if there are none.
    pub other_gains: u32,
}

impl Spec {
    /// A hash of the lists. Stored tables are matched by it, so the text that is hashed is frozen.
    pub fn fingerprint(&self) -> String {
        let words = |pattern: &str| crate::dice::pattern::words(pattern).collect::<Vec<_>>().join(" ").to_lowercase();
        let number = |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
        let mut text = String::new();
        for Face { name, weight, points } in &self.faces {
            _ = writeln!(text, "face,{},{weight},{points}", words(name));
        }
        for case in &self.cases {
            let (with, then) = (words(case.with.as_deref().unwrap_or("")), case.then.map_or("", Then::name));
            _ = writeln!(text, "case,{with},{then},{}", [case.total, case.points, case.times].map(number).join(","));
        }
        if let Some(Strikes { face, limit, set_aside }) = &self.strikes {
            _ = writeln!(text, "strikes,{},{limit},{set_aside}", words(face));
        }
        for Group { with, points } in &self.groups {
            _ = writeln!(text, "keep,{},{points}", words(with));
        }
        crate::fingerprint::fingerprint(text.as_bytes())[..8].to_owned()
    }
}
