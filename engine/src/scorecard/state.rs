//! A game in progress. Every way of playing one steps this.

use super::{Faces, Mark, Rules, Scorecard};
use crate::{Dice, Error, Result};

/// What a game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    /// The dice that are not kept must be thrown.
    Throw,
    /// The player keeps some dice, or fills a box at once.
    Keep,
    /// The player fills a box.
    Fill,
    /// Every box is filled.
    Over,
}

/// What a player can do with a throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Choice {
    /// Keep these dice and throw the rest. Keeping them all ends the throwing.
    Keep(Faces),
    /// Put the dice into the box at this place.
    Fill(usize),
}

/// A card, and how far its turn has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    pub(super) card: Scorecard,
    pub(super) dice: Faces,
    pub(super) rolls_left: u8,
}

impl State {
    /// The start of a turn.
    #[inline]
    pub fn new(rules: &Rules, card: Scorecard) -> Self {
        Self { card, dice: Faces::NONE, rolls_left: rules.rolls() }
    }

    /// A turn in which all the dice lie thrown.
    pub fn after_throw(rules: &Rules, card: Scorecard, faces: &[u8], rolls_left: u8) -> Result<Self> {
        if rules.open(card).is_empty() {
            return Err(Error::Position("every box is filled, so no more dice are thrown".into()));
        } else if faces.len() != usize::from(rules.dice()) {
            return Err(Error::Position(format!("a throw shows all {} dice, not {}", rules.dice(), faces.len())));
        }
        let rolls_left = crate::error::within("the throws left", rolls_left, 0..=rules.rolls() - 1)?;
        Ok(Self { card, dice: rules.set_of(faces)?, rolls_left })
    }

    /// The same moment with another card. One that is full has no turn.
    #[must_use]
    pub fn with_card(self, rules: &Rules, card: Scorecard) -> Self {
        if rules.open(card).is_empty() { Self::new(rules, card) } else { Self { card, ..self } }
    }

    /// The boxes filled so far.
    pub fn card(self) -> Scorecard {
        self.card
    }

    /// The dice on the table: all of them after a throw, and before one those that are kept.
    pub fn dice(self) -> Faces {
        self.dice
    }

    /// How many more throws this turn may have.
    pub fn rolls_left(self) -> u8 {
        self.rolls_left
    }

    /// What comes next.
    #[inline(always)]
    pub fn due(self, rules: &Rules) -> Due {
        match rules.lattice().is_throw(self.dice) {
            true if self.rolls_left > 0 => Due::Keep,
            true => Due::Fill,
            false if rules.open(self.card).is_empty() => Due::Over,
            false => Due::Throw,
        }
    }

    /// What the throw would put in each box that it may go into.
    pub fn marks(self, rules: &Rules) -> impl Iterator<Item = Mark> {
        let allowed = rules.lattice().is_throw(self.dice).then(|| rules.allowed(self.card, self.dice));
        allowed.into_iter().flatten().map(move |place| rules.mark(self.card, self.dice, place))
    }

    /// The boxes allowed, and then each way to keep some dice but not all, the most first.
    pub fn choices(self, rules: &Rules) -> Vec<Choice> {
        let parts = if self.due(rules) == Due::Keep { rules.lattice().parts(self.dice) } else { Vec::new() };
        let fills = self.marks(rules).map(|mark| Choice::Fill(mark.place));
        fills.chain(parts.into_iter().skip(1).map(Choice::Keep)).collect()
    }

    /// Makes the throw that is due.
    ///
    /// It spends one word however many dice are thrown, and their faces are that word's first digits. So players who
    /// keep different dice still meet the same luck.
    #[inline(always)]
    pub fn throw(&mut self, rules: &Rules, dice: &mut Dice) -> Result<()> {
        if self.due(rules) != Due::Throw {
            return Err(Error::Position("no throw is due".into()));
        } else if self.rolls_left == rules.rolls() {
            dice.start_turn();
        }
        let lattice = rules.lattice();
        while dice.faces_left().is_some() && !lattice.is_throw(self.dice) {
            self.dice = lattice.with(self.dice, dice.roll(rules.die())?);
        }
        let outcomes = lattice.outcomes(self.dice);
        self.dice = outcomes[dice.draw(outcomes.len() as u32) as usize];
        self.rolls_left -= 1;
        Ok(())
    }

    /// Makes a choice, if it is allowed.
    pub fn choose(&mut self, rules: &Rules, choice: Choice) -> Result<()> {
        let stops = choice == Choice::Keep(self.dice) && self.due(rules) == Due::Keep;
        if !stops && !self.choices(rules).contains(&choice) {
            return Err(Error::Position(format!("that choice is not allowed at {}", self.describe(rules))));
        }
        self.apply(rules, choice);
        Ok(())
    }

    /// Makes a choice that is known to be allowed.
    #[inline(always)]
    pub(super) fn apply(&mut self, rules: &Rules, choice: Choice) {
        match choice {
            Choice::Keep(kept) if kept == self.dice => self.rolls_left = 0,
            Choice::Keep(kept) => self.dice = kept,
            Choice::Fill(place) => *self = Self::new(rules, rules.with_throw(self.card, self.dice, place)),
        }
    }

    /// As an error names it.
    pub(super) fn describe(self, rules: &Rules) -> String {
        let open = rules.open_names(self.card);
        let Self { card, dice, rolls_left } = self;
        format!("dice {:?}, rolls_left {rolls_left}, upper {}, open {}", rules.faces(dice), card.upper, open.join(" "))
    }
}
